//! The `[board]` table of thumbwar.toml, for what the survey gets wrong.

use crate::text;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corrections {
    /// Paths that hold no solutions.
    ignore: Vec<String>,
    /// For each member: their other names, in paths or in Git, and their paths.
    pub(super) members: BTreeMap<String, Vec<String>>,
    /// For each problem, given by its link, id or title: its paths.
    problems: BTreeMap<String, Vec<String>>,
}

impl Corrections {
    pub(super) fn ignores(&self, name: &str) -> bool {
        covers(&self.ignore, name)
    }

    pub(super) fn member_of(&self, name: &str) -> Option<&str> {
        owner(&self.members, name)
    }

    pub(super) fn problem_of(&self, name: &str) -> Option<&str> {
        owner(&self.problems, name)
    }
}

fn owner<'a>(table: &'a BTreeMap<String, Vec<String>>, name: &str) -> Option<&'a str> {
    table.iter().find(|(_, paths)| covers(paths, name)).map(|(owner, _)| owner.as_str())
}

/// Each pattern is a file, a folder or a glob. Names such as `[1043] 거짓말` need no escaping.
fn covers(patterns: &[String], name: &str) -> bool {
    patterns.iter().any(|pattern| {
        let pattern = text::nfc(pattern).replace('\\', "/");
        let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
        let mut places = name.match_indices('/').map(|(at, _)| &name[..at]).chain([name]);
        let glob = pattern.contains('*').then(|| pattern.replace('[', "\\[").replace(']', "\\]"));
        places.any(|place| {
            place == pattern || glob.as_ref().is_some_and(|glob| fast_glob::glob_match(glob, place))
        })
    })
}
