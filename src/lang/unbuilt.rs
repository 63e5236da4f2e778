//! Why a source gives no program.

use crate::model::Verdict;
use crate::system::tells_of_full_disk;
use serde::Deserialize;

/// Something that the site has and a machine may not.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lack {
    /// A failure that says one of these is for want of it.
    signs: Vec<String>,
    message: String,
}

impl Lack {
    /// What to tell the user, if a failure that said `errors` is for want of one of `lacks`.
    pub fn behind<'a>(lacks: &'a [Self], errors: &str) -> Option<&'a str> {
        let shows = |lack: &&Self| lack.signs.iter().any(|sign| errors.contains(sign));
        lacks.iter().find(shows).map(|lack| lack.message.as_str())
    }
}

/// CE for a fault in the source, JE for one of the judge, or else why it cannot be run here.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
}

impl Unbuilt {
    pub fn new(verdict: Verdict, why: impl ToString) -> Self {
        Self { verdict, message: why.to_string() }
    }

    /// What to say of the solution, after its name.
    pub fn summary(&self) -> &'static str {
        if self.verdict == Verdict::Skipped { "cannot run here" } else { "does not build" }
    }

    /// A build that fails for want of something that the site has is skipped.
    pub fn skipped_if_lacking(self, lacks: &[Lack]) -> Self {
        let Some(lack) = Lack::behind(lacks, &self.message) else { return self };
        Self::new(Verdict::Skipped, format!("{lack}\n{}", self.message))
    }

    pub fn rejected(why: impl ToString) -> Self {
        Self::new(Verdict::Ce, why)
    }

    pub(super) fn unsupported(reason: impl std::fmt::Display) -> Self {
        Self::new(Verdict::Unchecked, format!("it was not run: {reason}"))
    }
}

impl<E: Into<anyhow::Error>> From<E> for Unbuilt {
    fn from(error: E) -> Self {
        let cause = format!("{:#}", error.into());
        let step = if tells_of_full_disk(&cause) {
            "\nFree some space, or run `thumbwar clean`."
        } else {
            ""
        };
        Self::new(Verdict::Je, format!("the build could not be done: {cause}{step}"))
    }
}
