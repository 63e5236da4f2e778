//! The JSON that Competitive Companion sends, and that cph keeps in `.prob` files.

use super::draft::{ADD_BY_HAND, Draft, NewCase, SET_INTERACTOR, folder_name};
use crate::lang::NamedFiles;
use crate::model::Diagnostic;
use crate::text;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
    src_path: Option<String>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

/// A contest arrives as `size` tasks with one `id`.
#[derive(Clone, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// Reads a `.prob` file, or a saved request.
pub fn read(json: &str) -> Result<Draft, Diagnostic> {
    Task::parse(json)?.into_draft()
}

impl Task {
    pub fn parse(json: &str) -> Result<Self, Diagnostic> {
        serde_json::from_str(json).map_err(|error| {
            format!("not a problem from cph or Competitive Companion: {error}").into()
        })
    }

    pub fn title(&self) -> String {
        text::one_line(self.name.trim_start_matches("Local: "))
    }

    pub fn into_draft(self) -> Result<Draft, Diagnostic> {
        if self.interactive == Some(true) {
            return Err(Diagnostic::new(
                "an interactive problem needs an interactor",
                SET_INTERACTOR,
            ));
        }
        let title = self.title();
        // cph saves a box that was left blank as an empty string.
        let is_cph = self.src_path.is_some();
        let cases: Vec<NewCase> = (self.tests.into_iter())
            .map(|test| {
                (test.input, test.output.filter(|output| !(is_cph && output.trim().is_empty())))
            })
            .filter(|(input, answer)| !input.trim().is_empty() || answer.is_some())
            .enumerate()
            .map(|(index, (input, answer))| NewCase::example(index, input, answer))
            .collect();
        if cases.is_empty() {
            return Err(Diagnostic::new("it has no tests", ADD_BY_HAND));
        }

        let mut warnings = Vec::new();
        let mut keys = Vec::new();
        for (key, stream) in [("input_file", self.input), ("output_file", self.output)] {
            let Some(stream) = stream.filter(|it| !it.kind.starts_with("std")) else { continue };
            match stream.file_name.filter(|name| NamedFiles::is_inside(name)) {
                Some(name) => keys.push((key, name.into())),
                None => {
                    warnings.push(format!("the site uses named files; set `{key}` in problem.toml"))
                }
            }
        }
        if self.custom_checker_path.is_some_and(|path| !path.trim().is_empty()) {
            warnings.push("its cph checker was left out; set `checker` in problem.toml".into());
        }
        let name = folder_name(&title);
        let mut aliases = Vec::new();
        let unlettered = title.split_once(". ").or_else(|| title.split_once(" - "));
        let unlettered = unlettered.filter(|(index, _)| index.len() <= 2).map(|(_, rest)| rest);
        let file = self.src_path.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
        let stem = file.and_then(|file| file.rsplit_once('.')).map(|(stem, _)| stem);
        for alias in unlettered.into_iter().chain(stem) {
            let key = folder_name(&alias.replace('_', " "));
            if key != name && !["main", "solution", "sol", "problem"].contains(&key.as_str()) {
                aliases.push(text::nfc(alias));
            }
        }
        aliases.dedup();
        let limit = |limit: Option<f64>, max: f64| {
            limit.filter(|limit| (1.0..=max).contains(limit)).map(|limit| limit.round() as u64)
        };
        let url = self.url.filter(|url| url.starts_with("http://") || url.starts_with("https://"));
        Ok(Draft {
            // Every contest folder has an `a.cpp`.
            name_is_vague: url.is_none(),
            link_is_vague: true,
            name,
            title: Some(title).filter(|title| !title.is_empty()),
            url,
            aliases,
            time_limit_ms: limit(self.time_limit, 86_400_000.0),
            memory_limit_mib: limit(self.memory_limit, 1_048_576.0),
            cases,
            warnings,
            keys,
            ..Draft::default()
        })
    }
}
