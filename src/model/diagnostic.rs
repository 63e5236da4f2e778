//! The one shape of an error or a warning: where it is, what is wrong, and what to do next.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::path::Path;

/// A part that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    /// A path, a `path:line` or a flag.
    pub place: String,
    pub cause: String,
    /// Quoted lines that show the cause, such as a compiler's errors.
    pub evidence: String,
    pub step: String,
}

impl Diagnostic {
    pub fn new(cause: impl Display, step: impl Display) -> Self {
        Self::at("", cause, step)
    }

    pub fn at(place: impl AsRef<Path>, cause: impl Display, step: impl Display) -> Self {
        let (place, cause, step) =
            (place.as_ref().display().to_string(), cause.to_string(), step.to_string());
        Self { place, cause, evidence: String::new(), step }
    }

    /// Several faults as one, for when they must all end the command together.
    pub fn joined(all: Vec<Self>) -> Self {
        all.iter().map(Self::to_string).collect::<Vec<_>>().join("\n").into()
    }

    pub fn placed(self, place: impl AsRef<Path>) -> Self {
        Self { place: place.as_ref().display().to_string(), ..self }
    }

    pub fn with_evidence(self, evidence: impl Display) -> Self {
        Self { evidence: evidence.to_string().trim_end().to_owned(), ..self }
    }

    /// Gives it a next step if it has none of its own.
    pub fn or_step(self, step: impl Display) -> Self {
        if self.step.is_empty() { Self { step: step.to_string(), ..self } } else { self }
    }
}

impl From<String> for Diagnostic {
    fn from(cause: String) -> Self {
        Self { cause, ..Self::default() }
    }
}

impl From<&str> for Diagnostic {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

/// An error of another type, such as the system's, becomes a cause with no place or step.
impl From<anyhow::Error> for Diagnostic {
    fn from(error: anyhow::Error) -> Self {
        let whole = format!("{error:#}");
        error.downcast().ok().filter(|it: &Self| it.to_string() == whole).unwrap_or(whole.into())
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.cause)?;
        let mut further = [&self.evidence, &self.step].into_iter().filter(|part| !part.is_empty());
        further.try_for_each(|part| write!(f, "\n{part}"))
    }
}

impl std::error::Error for Diagnostic {}
