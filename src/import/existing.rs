//! Adding to a problem that is already there: only what is new, in the problem's own spelling.

use super::draft::{Draft, NewCase};
use crate::model::Diagnostic;
use crate::model::import::Installed;
use crate::text::Text;
use crate::value::{Spelling, Value, read_answer, spell_answer};
use crate::workspace::{Problem, Settings, declaration_in, first_misfit};
use anyhow::{Result, anyhow};
use blake3::Hash;
use std::collections::{HashMap, HashSet};
use std::path::Path;

#[derive(Default)]
pub struct Changes {
    /// The files to create, by their names under the problem's folder.
    pub files: Vec<(String, Text)>,
    pub report: Installed,
}

impl Changes {
    pub fn for_new(draft: &Draft) -> Self {
        let mut plan = Self::default();
        plan.configure(draft);
        for case in &draft.cases {
            plan.add(&case.name, case.input.clone(), case.answer.clone());
        }
        plan
    }

    fn configure(&mut self, draft: &Draft) {
        let config = Some(draft.config()).filter(|config| !config.is_empty());
        self.files
            .extend(config.map(|config| ("problem.toml".to_owned(), Text::Inline(config.into()))));
    }

    fn add(&mut self, name: &str, input: Text, answer: Option<Text>) {
        self.files.push((format!("{name}.in"), input));
        self.files.extend(answer.map(|answer| (format!("{name}.out"), answer)));
        self.report.added += 1;
    }
}

pub struct Existing {
    pub problem: Problem,
    spelling: Spelling,
    /// Indices of the problem's cases, by what their inputs mean.
    by_input: HashMap<Hash, Vec<usize>>,
}

/// A case as the problem would hold it.
struct Fitted {
    input: (Text, Hash),
    answer: Option<(Text, Hash)>,
}

impl Existing {
    pub fn read(dir: &Path, settings: &Settings) -> Result<Self> {
        let problem = Problem::in_folder_under(dir, settings)?;
        let mut existing = Self { spelling: problem.spelling(), problem, by_input: HashMap::new() };
        for (index, case) in existing.problem.cases.iter().enumerate() {
            // An invalid case of the user's is the judge's to report.
            let digest = existing
                .input(&case.input)
                .map(|(_, digest)| digest)
                .or_else(|_| case.input.digest())?;
            existing.by_input.entry(digest).or_default().push(index);
        }
        Ok(existing)
    }

    /// Whether it already has one of the draft's cases, and so is the same problem.
    pub fn overlaps(&self, draft: &Draft) -> bool {
        let mut fitted = draft.cases.iter().filter_map(|case| self.fit(case).ok());
        fitted.any(|case| self.has(&case))
    }

    /// Gives a folder of bare cases a problem.toml, with as much as those cases allow.
    fn configure(&self, draft: &Draft, plan: &mut Changes) {
        let misfit =
            |inputs: Option<&_>, returns| first_misfit(&self.problem.cases, inputs, returns);
        if let Some((case, _)) = misfit(draft.declaration.as_ref(), draft.returns.as_ref()) {
            let input = &case.input;
            plan.report
                .warnings
                .push(format!("wrote no problem.toml, since its types do not fit {input}"));
            return;
        }
        let declared = draft.limits.as_ref().and_then(|it| declaration_in(&it.config()).ok()?);
        match misfit(declared.as_ref(), None) {
            Some(_) => plan.configure(&Draft { limits: None, ..draft.clone() }),
            None => plan.configure(draft),
        }
    }

    pub fn plan(&self, draft: &Draft) -> Result<Changes> {
        let mut plan = Changes::default();
        let dir = self.problem.dir();
        if !Problem::is_configured(dir) {
            self.configure(draft, &mut plan);
        }
        let mut taken: HashSet<String> =
            self.problem.cases.iter().map(|case| case.name.to_lowercase()).collect();
        for case in &draft.cases {
            let fitted = self.fit(case).map_err(|why| {
                anyhow!(Diagnostic::at(
                    &draft.origin,
                    format!("{} does not fit {}: {why}", case.name, dir.display()),
                    "Correct its problem.toml, or import under another --name."
                ))
            })?;
            let Some(twins) = self.by_input.get(&fitted.input.1) else {
                let name = free_name(&case.name, &mut taken);
                plan.add(&name, fitted.input.0, fitted.answer.map(|(answer, _)| answer));
                continue;
            };
            plan.report.present += 1;
            let is_news = !self.has(&fitted);
            let Some((answer, _)) = fitted.answer.filter(|_| is_news) else { continue };
            let (name, twin) = (&case.name, &self.problem.cases[twins[0]]);
            let (input, file) = (&twin.input, format!("{}.out", twin.name));
            if let Some(kept) = &twin.answer {
                plan.report.warnings.push(format!(
                    "{name} has the input of {input} but another answer; kept {kept}"
                ));
            } else if plan.files.iter().all(|(other, _)| *other != file) {
                plan.files.push((file, answer));
                plan.report
                    .warnings
                    .push(format!("{input} had no answer, and now has that of {name}"));
            }
        }
        Ok(plan)
    }

    fn has(&self, case: &Fitted) -> bool {
        let mut twins = self.by_input.get(&case.input.1).into_iter().flatten();
        twins.any(|&index| {
            let Some((_, wanted)) = &case.answer else { return true };
            let answer = self.problem.cases[index].answer.as_ref();
            answer.is_some_and(|answer| {
                self.answer(answer).is_ok_and(|(_, digest)| digest == *wanted)
            })
        })
    }

    fn fit(&self, case: &NewCase) -> Result<Fitted> {
        let answer = case.answer.as_ref().map(|answer| self.answer(answer)).transpose()?;
        Ok(Fitted { input: self.input(&case.input)?, answer })
    }

    fn input(&self, input: &Text) -> Result<(Text, Hash)> {
        let as_it_is = || Ok((input.clone(), input.digest()?));
        let Some(declaration) = &self.problem.spec.declaration else { return as_it_is() };
        let values = match declaration.read(&input.read()?) {
            Ok(values) => values,
            Err(_) if self.problem.spec.has_guessed_layout => return as_it_is(),
            Err(error) => return Err(anyhow!(error.message)),
        };
        let respelled = respell(input, || declaration.spell(&values, self.spelling));
        Ok((respelled, meaning(&Value::List(values))))
    }

    fn answer(&self, answer: &Text) -> Result<(Text, Hash)> {
        let Some(ty) = self.problem.answer_file_type() else {
            return Ok((answer.clone(), answer.digest()?));
        };
        let value = read_answer(&answer.read()?, ty).map_err(|error| anyhow!(error.message))?;
        Ok((respell(answer, || spell_answer(&value, ty, self.spelling)), meaning(&value)))
    }
}

/// `wish`, or else the first numbered name that is not `taken` in any letter case.
fn free_name(wish: &str, taken: &mut HashSet<String>) -> String {
    let stem = if wish.starts_with("example-") { "example" } else { wish };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(wish.to_owned()).chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// The problem's programs could not read a table's literals. Files are already for programs.
fn respell(content: &Text, spell: impl Fn() -> String) -> Text {
    match content {
        Text::Inline(_) => Text::Inline(spell().into()),
        Text::File(_) => content.clone(),
    }
}

fn meaning(value: &Value) -> Hash {
    blake3::hash(value.to_string().as_bytes())
}
