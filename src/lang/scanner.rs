//! What the judge needs to know about a language's sources. Each language's folder has one
//! [`Scanner`], beside its entry in `language.toml` and its driver.

use super::code::{Code, Dialect};
use super::definition::{Definition, Target};
use super::recipe::Recipe;
use std::ops::Range;

pub struct Scanner {
    /// The text of its `language.toml`.
    pub entries: &'static str,
    /// The text of its `leetcode.toml`.
    pub leetcode: &'static str,
    /// The extension under which the compiler is given the main file.
    pub extension: &'static str,
    pub dialect: Dialect,
    /// The functions that a source defines. Of several with one name, the one to call comes first.
    pub definitions: fn(&Code) -> Vec<Definition>,
    /// Whether it does something when it is run as a program.
    pub has_main: fn(&Code) -> bool,
    /// The statements that only wait for a key before a window closes, and so read no input.
    pub pauses: &'static [&'static str],
    /// Adds what a build needs besides the user's files: for a function, its driver.
    pub prepare: fn(&Code, Option<&Target>, &mut Recipe),
    /// The files that a source, which is staged under the given name, may include or import.
    pub imports: fn(&Code, &str) -> Vec<Import>,
    /// The extensions of the files that an import may bring into a build.
    pub importable: &'static [&'static str],
    /// A stack frame that holds one of these is the driver's or the runtime's.
    pub foreign_frames: &'static [&'static str],
    /// The lines of the stack frame that the line at an index names. Empty if it names none.
    pub frame_at: fn(&[&str], usize) -> Range<usize>,
    /// A line of a trace, less what differs between the turns of a recursion.
    pub without_addresses: fn(&str) -> &str,
    /// A line of its tools' output that starts with one of these tells the user nothing.
    pub chatter: &'static [&'static str],
    /// One of these on stderr shows an uncaught exception.
    pub crash_marks: &'static [&'static str],
    /// A compiler's words that show a part of its toolchain to be missing, each with what to do.
    pub missing_parts: &'static [(&'static str, &'static str)],
    /// Its driver provides `/dev/stdin` on Windows. If not, that path is replaced in the source.
    pub provides_dev_stdin: bool,
}

impl Scanner {
    /// For a language of which nothing is known. The others start from it.
    pub const PLAIN: Self = Self {
        entries: "",
        leetcode: "",
        extension: "",
        dialect: Dialect { single_quoted_strings: true, ..Dialect::PLAIN },
        definitions: |_| Vec::new(),
        has_main: |_| false,
        pauses: &[],
        prepare: |_, _, _| {},
        imports: |_, _| Vec::new(),
        importable: &[],
        foreign_frames: &[],
        frame_at: |lines, at| at..at + usize::from(lines[at].trim_start().starts_with("at ")),
        without_addresses: |line| line,
        chatter: &[],
        crash_marks: &[],
        missing_parts: &[],
        provides_dev_stdin: false,
    };
}

/// A mention of another file.
pub struct Import {
    /// The path as the source spells it, where it spells one.
    pub spelled: String,
    /// What it may mean, from the folder of the file that mentions it or from the main file's.
    pub candidates: Vec<String>,
}

impl Import {
    pub fn of_path(path: &str) -> Self {
        Self { spelled: path.into(), candidates: vec![path.into()] }
    }
}
