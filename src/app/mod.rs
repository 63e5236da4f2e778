//! The commands. Each is a function from a request to its result, and knows nothing of flags or
//! terminals: what happens on the way goes out as events.
//!
//! To follow one judging from top to bottom, start at [`judge::judge`].

pub mod add;
pub mod bench;
pub mod board;
mod brief;
pub mod debug;
mod gather;
pub mod import;
pub mod init;
pub mod judge;
mod keep;
pub mod machine;
pub mod merge;
pub mod new;
mod own_files;
pub mod run;
mod setup;
pub mod stress;
mod subject;

pub use gather::advice_on_copy;
pub use setup::Options;
pub use subject::Subject;

use crate::model::{Diagnostic, Event, Events};
use crate::sandbox::Cancel;

/// What every command is given besides its request.
#[derive(Clone)]
pub struct Context {
    pub cancel: Cancel,
    pub events: Events,
}

impl Context {
    fn emit(&self, event: Event) {
        (self.events)(event);
    }

    fn note(&self, note: impl Into<String>) {
        self.emit(Event::Note(note.into()));
    }

    fn warn(&self, warning: Diagnostic) {
        self.emit(Event::Warning(warning));
    }

    /// Reports a failure after which the command goes on.
    fn error(&self, error: Diagnostic) {
        self.emit(Event::Error(error));
    }
}
