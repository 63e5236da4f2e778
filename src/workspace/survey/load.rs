//! Loading a discovered problem, with the same loaders as any other.

use super::{Discovered, Filed};
use crate::model::Diagnostic;
use crate::workspace::load::load_parts;
use crate::workspace::solutions::{self, Candidates};
use crate::workspace::{Identity, Problem, Settings, Solution};
use anyhow::Result;

impl Discovered {
    pub fn solutions(&self, settings: &Settings) -> Vec<Solution> {
        let solution =
            |file: &Filed| solutions::at(file.path.clone(), file.name.clone(), &settings.languages);
        self.files.iter().map(solution).collect()
    }

    /// The problem whose cases `identity` has, with this one's sources as its solutions.
    pub fn load(
        &self,
        identity: Identity,
        settings: &Settings,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Problem> {
        let mut judged = self.solutions(settings);
        solutions::label(&mut judged, &identity);
        // The reference that problem.toml names may lie in the workspace's own `solutions/`.
        let home = identity.dir.with_file_name("").with_file_name("solutions").join(&identity.name);
        let alone = std::slice::from_ref(&identity);
        let at_home = match home.is_dir() {
            true => solutions::assign(alone, &home, &settings.languages, true)?.solutions.pop(),
            false => None,
        };
        let mut candidates = Candidates { judged, at_home };
        let mut parts = load_parts(identity, settings, &mut candidates, warnings)?;
        warnings.extend(parts.refusal.clone());
        // There, problem.toml knows solutions by shorter names.
        for own in candidates.at_home.iter().flatten() {
            if let Some(same) = parts.solutions.iter_mut().find(|it| it.is_same_file(own)) {
                (same.expected, same.mode) = (own.expected.clone(), own.mode);
                parts.reference =
                    parts.reference.map(|it| if it.is_same_file(same) { same.clone() } else { it });
            }
        }
        Ok(parts.into())
    }
}
