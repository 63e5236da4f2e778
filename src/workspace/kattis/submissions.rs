//! `submissions/`, with its submissions.yaml.

use super::programs::{Programs, is_document};
use super::yaml::{Constants, Node};
use super::{Package, Remarks, entries, expectations};
use crate::lang::Source;
use crate::model::{Mode, Rule, Verdict};
use crate::workspace::solutions::Unsupported;
use crate::workspace::{Case, Solution};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub const SUBMISSIONS: &str = "submissions";
/// Any other key of an entry is a glob of cases.
const KEYS: &str = "permitted required score message language entrypoint use_for_time_limit \
    authors model_solution";

/// A solution, and the cases on which its time bounds a derived limit from below.
pub type Submission = (Solution, Vec<Case>);

/// One entry of submissions.yaml, or one of the entries for some cases inside it.
struct Listed {
    pattern: String,
    submissions: String,
    cases: Option<Vec<String>>,
    keys: Node,
}

impl Package<'_> {
    pub(super) fn submissions(
        &mut self,
        cases: &[Case],
        programs: &mut Programs,
    ) -> Result<Vec<Submission>> {
        let (dir, is_legacy, remarks) =
            (self.dir.join(SUBMISSIONS), self.metadata.is_legacy, &mut self.remarks);
        let mut found: Vec<(String, PathBuf)> = Vec::new();
        for (folder, path) in entries(&dir)? {
            let inner =
                entries(&path)?.into_iter().map(|(name, path)| (format!("{folder}/{name}"), path));
            found.extend(inner.chain(path.is_file().then(|| (folder.clone(), path.clone()))));
        }
        found.retain(|(name, path)| {
            path.is_dir() || !is_document(name.rsplit('/').next().unwrap_or(name))
        });
        let listed = listed(&dir.join("submissions.yaml"), cases, remarks)?;
        for entry in listed.iter().filter(|entry| entry.cases.is_none()) {
            if !found.iter().any(|(name, _)| covers(&entry.submissions, name)) {
                let cause = format!("`{}` matches no submission", entry.pattern);
                remarks.warnings.push(entry.keys.error(cause, "Correct or remove it."));
            }
        }
        let read_one = |(name, path): (String, PathBuf)| {
            let own: Vec<&Listed> =
                listed.iter().filter(|entry| covers(&entry.submissions, &name)).collect();
            let (language, entry) = (stated(&own, "language")?, stated(&own, "entrypoint")?);
            let files = programs.files(&path)?;
            let source = programs.submission(files, language.as_deref(), entry.as_deref());
            let source = source.map_err(|why| Unsupported { language: None, reason: why.cause });
            let path = source.as_ref().map_or(path, |source| source.path.clone());
            let rules = rules(&name, &path, &own, is_legacy, remarks)?;
            let expected = expectations::labelled(rules);
            let mut timed_on = Vec::new();
            for case in cases {
                let by_default = match is_legacy {
                    true => name.starts_with("accepted/"),
                    false => !expected.permits(&case.name, Verdict::Tle),
                };
                if source.is_ok() && is_timed(&own, &case.name)?.unwrap_or(by_default) {
                    timed_on.push(case.clone());
                }
            }
            let (label, mode) = (name.clone(), Some(Mode::Program));
            Ok((Solution { name, label, path, source, expected, mode }, timed_on))
        };
        found.into_iter().map(read_one).collect()
    }
}

fn listed(file: &Path, cases: &[Case], remarks: &mut Remarks) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for (pattern, keys) in Node::load(file, &Constants::default())?.entries()? {
        let submissions = glob(&pattern, &keys)?;
        let entry = |cases, keys| Listed {
            pattern: pattern.clone(),
            submissions: submissions.clone(),
            cases,
            keys,
        };
        listed.push(entry(None, keys.clone()));
        for (key, inner) in
            keys.entries()?.into_iter().filter(|(key, _)| KEYS.split(' ').all(|known| known != key))
        {
            let matcher = glob(&key, &inner)?;
            let names = cases.iter().map(|case| case.name.to_string());
            let names: Vec<String> = names.filter(|name| covers(&matcher, name)).collect();
            if names.is_empty() {
                bail!(inner.error(
                    format!("`{key}` is not a known key, and matches no case"),
                    "Use permitted, required, or cases like secret/*."
                ));
            }
            remarks.warnings.extend(inner.unknown_keys(KEYS)?);
            listed.push(entry(Some(names), inner));
        }
    }
    for (entry, key) in listed.iter().flat_map(|entry| [(entry, "message"), (entry, "score")]) {
        let node = entry.keys.get(key);
        if node.is_present() && remarks.refusal.is_none() {
            remarks.warnings.push(
                node.error(format!("`{key}` is not supported"), "Only the verdicts are checked."),
            );
        }
    }
    Ok(listed)
}

fn glob(pattern: &str, place: &Node) -> Result<String> {
    // People space out the choices in braces: `{ a, b }`.
    let pieces = pattern.trim_end_matches('/').split_inclusive(['{', ',', '}']);
    let (mut glob, mut depth) = (String::new(), 0usize);
    for piece in pieces {
        let (text, mark) = piece.split_at(piece.trim_end_matches(['{', ',', '}']).len());
        glob += if depth > 0 { text.trim() } else { text };
        glob += mark;
        depth = (depth + usize::from(mark == "{")).saturating_sub(usize::from(mark == "}"));
    }
    let fault = |error: fast_glob::Error| {
        place.error(format!("`{pattern}` is not a glob: {error}"), "Use names, * and {a,b}.")
    };
    fast_glob::validate(&glob).map_err(fault)?;
    Ok(glob)
}

/// A glob stands for what it matches and everything under that.
fn covers(glob: &str, name: &str) -> bool {
    let folders = name.match_indices('/').map(|(slash, _)| &name[..slash]);
    folders.chain([name]).any(|part| fast_glob::glob_match(glob, part))
}

/// What the last entry that has the key says.
fn stated(own: &[&Listed], key: &str) -> Result<Option<String>> {
    own.iter().try_fold(None, |earlier, entry| Ok(entry.keys.get(key).text()?.or(earlier)))
}

/// An entry named after the folder changes the folder's own rule; any other adds one.
fn rules(
    name: &str,
    path: &Path,
    own: &[&Listed],
    is_legacy: bool,
    remarks: &mut Remarks,
) -> Result<Vec<Rule>> {
    let (folder, text) = (name.split_once('/').map_or("", |parts| parts.0), Source::read(path));
    let commented = expectations::of_comment(folder, &text.unwrap_or_default())
        .map_err(|why| why.placed(path))?;
    let usual = commented.or_else(|| expectations::of_folder(folder, is_legacy));
    if usual.is_none() && own.is_empty() && remarks.refusal.is_none() {
        let cause = "nothing says which verdict this should get, so any is allowed";
        remarks.warn(path, cause, "Move it to a folder such as accepted/ or wrong_answer/.");
    }
    let mut rules = vec![usual.unwrap_or_else(expectations::anything)];
    for entry in own {
        if entry.cases.is_none() && entry.pattern.trim_end_matches('/') == folder {
            rules[0] = expectations::stated(&entry.keys, rules[0].clone())?;
        } else if ["permitted", "required"].iter().any(|key| entry.keys.get(key).is_present()) {
            let open = Rule { cases: entry.cases.clone(), ..expectations::anything() };
            rules.push(expectations::stated(&entry.keys, open)?);
        }
    }
    Ok(rules)
}

/// What `use_for_time_limit` says about one case, if anything.
fn is_timed(own: &[&Listed], case: &str) -> Result<Option<bool>> {
    let mut is_timed = None;
    let has_case = |names: &Vec<String>| names.iter().any(|name| name == case);
    for entry in own.iter().filter(|entry| entry.cases.as_ref().is_none_or(has_case)) {
        let node = entry.keys.get("use_for_time_limit");
        match node.text()?.as_deref() {
            None | Some("true") => {}
            Some("lower") => is_timed = Some(true),
            Some("false" | "upper") => is_timed = Some(false),
            Some(other) => {
                bail!(
                    node.error(format!("`{other}` is not a use"), "Write false, lower or upper.")
                );
            }
        }
    }
    Ok(is_timed)
}
