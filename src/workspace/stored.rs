//! One problem's folder, read without the workspace around it.

use crate::workspace::manifest::Manifest;
use crate::workspace::settings::Settings;
use crate::workspace::{Problem, cases};
use anyhow::Result;
use std::path::Path;

impl Problem {
    /// Only what the problem is known by. A problem.toml that cannot be read says nothing.
    pub fn identified(dir: &Path) -> Self {
        let name = super::repository::name_of(Path::new(dir.file_name().unwrap_or_default()));
        let mut problem = Self { name, dir: dir.to_owned(), ..Self::default() };
        Manifest::find(dir).iter().flatten().for_each(|manifest| manifest.identify(&mut problem));
        problem
    }

    /// Its configuration and cases, with no solutions.
    pub fn stored(dir: &Path) -> Result<Self> {
        let mut problem = Self::identified(dir);
        if let Some(manifest) = Manifest::find(dir)? {
            manifest.configure(&mut problem, &Settings::load(&dir.join("../.."))?)?;
        }
        problem.cases = cases::find(dir)?;
        Ok(problem)
    }

    pub fn is_configured(dir: &Path) -> bool {
        !matches!(Manifest::find(dir), Ok(None))
    }

    /// Whether case files lie directly in `dir`.
    pub fn has_loose_cases(dir: &Path) -> bool {
        cases::pairs(dir, 1).is_ok_and(|pairs| !pairs.is_empty())
    }
}
