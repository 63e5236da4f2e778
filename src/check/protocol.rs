//! What a checker's or an interactor's ending means.

use super::Ruling;
use crate::model::Verdict;
use crate::sandbox::{Execution, Exit};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl Protocol {
    /// `name` is the checker's, `said` is its message, and `crash_marks` show an uncaught exception.
    pub fn ruling(
        self,
        name: &str,
        execution: &Execution,
        said: &str,
        crash_marks: &[&str],
    ) -> Ruling {
        let status = match execution.exit {
            Exit::Code(status) if execution.stopped.is_none() => Some(status),
            _ => None,
        };
        // Interpreters exit with 1 on an uncaught exception, which is also testlib's WA.
        let crashed = crash_marks.iter().any(|mark| execution.stderr.contains(mark));
        let verdict = match (self, status) {
            // A crash in a thread or a promise leaves the status at 0.
            (Self::Testlib, _) if crashed => Verdict::Je,
            // Partial credit is no pass. `_pc(n)` exits with n, so only the message shows it.
            (Self::Testlib, Some(_)) if said.starts_with("partially correct") => Verdict::Wa,
            (Self::Testlib, Some(7)) if said.starts_with("points ") => Verdict::Wa,
            (Self::Testlib, Some(0)) | (Self::Kattis, Some(42)) => return Ruling::of(Verdict::Ac),
            (Self::Testlib, Some(1 | 2 | 4 | 8)) => Verdict::Wa,
            (Self::Kattis, Some(43)) => Verdict::Wa,
            _ => Verdict::Je,
        };
        let rule = match self {
            Self::Testlib => "exit with 0 to accept or 1 to reject, without crashing",
            Self::Kattis => "exit with 42 to accept or 43 to reject",
        };
        let message = match (verdict, said.trim()) {
            (Verdict::Wa, "") => format!("{name} rejected it"),
            (Verdict::Wa, said) => format!("{name}: {said}"),
            (_, said) => format!("{name} {}; it must {rule}\n{said}", execution.ending()),
        };
        Ruling::saying(verdict, message.trim_end())
    }
}
