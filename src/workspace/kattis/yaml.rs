//! A package's YAML files, with errors that point into them.

use crate::model::{Diagnostic, MIB};
use crate::text;
use anyhow::{Error, Result};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use yaml_rust2::{Yaml, YamlLoader};

/// `constants` in problem.yaml: each `{{name}}` with its replacement.
#[derive(Clone, Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Constants {
    pub fn fill(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    }
}

/// A value in a file. Looking up what is absent gives an absent value.
#[derive(Clone)]
pub struct Node {
    file: Rc<(PathBuf, String)>,
    /// The keys that lead here.
    keys: Vec<String>,
    value: Yaml,
}

impl Node {
    /// The whole of a file, which must be a map if it exists and is not empty.
    pub fn load(path: &Path, constants: &Constants) -> Result<Self> {
        let text = if path.exists() {
            constants.fill(&text::unfenced(text::read(path, MIB)?).replace('\u{a0}', " "))
        } else {
            String::new()
        };
        let documents = YamlLoader::load_from_str(&text).map_err(|error| {
            let (line, cause) = (error.marker().line(), error.info());
            let has_tab =
                text.lines().nth(line.saturating_sub(1)).is_some_and(|it| it.starts_with('\t'));
            let step = if has_tab { "Indent with spaces, not tabs." } else { "Correct that line." };
            Diagnostic::at(
                format!("{}:{line}", path.display()),
                format!("this is not YAML: {cause}"),
                step,
            )
        })?;
        let value = documents.into_iter().next().unwrap_or(Yaml::Null);
        let root = Self { file: Rc::new((path.to_owned(), text)), keys: Vec::new(), value };
        root.entries()?;
        Ok(root)
    }

    pub fn get(&self, key: &str) -> Self {
        self.child(key.to_owned(), &self.value[key])
    }

    fn child(&self, key: String, value: &Yaml) -> Self {
        let keys = [&self.keys[..], &[key]].concat();
        Self { file: self.file.clone(), keys, value: value.clone() }
    }

    pub fn is_present(&self) -> bool {
        !matches!(self.value, Yaml::Null | Yaml::BadValue)
    }

    pub fn is_map(&self) -> bool {
        self.value.is_hash()
    }

    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        let entry = |(key, value)| scalar(key).map(|key| (key.clone(), self.child(key, value)));
        match &self.value {
            Yaml::Hash(map) => map.iter().map(entry).collect(),
            _ => (!self.is_present()).then(Vec::new),
        }
        .ok_or_else(|| self.misfit("a map", "Write lines like `key: value`."))
    }

    pub fn text(&self) -> Result<Option<String>> {
        let text =
            || scalar(&self.value).ok_or_else(|| self.misfit("a single value", "Correct it."));
        self.is_present().then(text).transpose()
    }

    /// A list as it is, or one string split at its spaces.
    pub fn words(&self) -> Result<Option<Vec<String>>> {
        let Yaml::Array(items) = &self.value else {
            return Ok(self.text()?.map(|text| text.split_whitespace().map(Into::into).collect()));
        };
        let words = items.iter().map(scalar).collect::<Option<_>>();
        words.map(Some).ok_or_else(|| self.misfit("a list of words", "Write it like [a, b]."))
    }

    pub fn positive(&self) -> Result<Option<f64>> {
        let number = |text: String| {
            let number = text.parse().ok().filter(|number| (0.001..=1e6).contains(number));
            number.ok_or_else(|| {
                self.misfit("a number from 0.001 to 1000000", "Write it with no unit.")
            })
        };
        self.text()?.map(number).transpose()
    }

    /// A warning for each key that is not among the space-separated `known`.
    pub fn unknown_keys(&self, known: &str) -> Result<Vec<Diagnostic>> {
        let unknown = self
            .entries()?
            .into_iter()
            .filter(|(key, _)| !known.split(' ').any(|each| each == key));
        let warning = |(key, node): (String, Self)| {
            let step = text::nearest(&key, known.split(' '))
                .map_or("Remove it.".into(), |nearest| format!("Did you mean `{nearest}`?"));
            node.error(format!("the unknown key `{key}` has no effect"), &step)
        };
        Ok(unknown.map(warning).collect())
    }

    /// A fault at this value's line.
    pub fn error(&self, cause: impl Display, step: impl Display) -> Diagnostic {
        let (path, text) = &*self.file;
        // The parser keeps no positions, so each key is looked for below the one before it.
        let line = self.keys.iter().fold(0, |from, key| {
            let names_key =
                |line: &str| !line.trim_start().starts_with('#') && line.contains(key.as_str());
            from + text.lines().skip(from).position(names_key).unwrap_or(0)
        });
        Diagnostic::at(format!("{}:{}", path.display(), line + 1), cause, step)
    }

    fn misfit(&self, wanted: &str, step: &str) -> Error {
        let name = self.keys.last().map_or("the file".into(), |key| format!("`{key}`"));
        self.error(format!("{name} is not {wanted}"), step).into()
    }
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}
