use crate::lang::Lack;
use crate::model::Verdict;
use crate::system::tells_of_full_disk;

/// Why there is no program: CE, SKIPPED for a missing toolchain, or JE.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
}

impl Unbuilt {
    /// What to say of the solution, after its name.
    pub fn summary(&self) -> &'static str {
        if self.verdict == Verdict::Skipped { "cannot run here" } else { "does not build" }
    }

    /// A build that fails for want of something that the site has is skipped.
    pub(super) fn skipped_if_lacking(self, lacks: &[Lack]) -> Self {
        let Some(lack) = Lack::behind(lacks, &self.message) else { return self };
        Self { verdict: Verdict::Skipped, message: format!("{lack}\n{}", self.message) }
    }

    pub(super) fn rejected(why: impl ToString) -> Self {
        Self { verdict: Verdict::Ce, message: why.to_string() }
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
        Self {
            verdict: Verdict::Je,
            message: format!("the build could not be done: {cause}{step}"),
        }
    }
}
