//! An input that the user gives on the command line or on stdin.

use crate::cli::Console;
use crate::model::MAX_CASE_BYTES;
use crate::text::{self, units};
use crate::workspace::Problem;
use anyhow::{Context, Result, bail};
use std::io::{self, IsTerminal, Read};

/// The lines of `--input`, or else stdin. Call it before Ctrl-C is taken over, as it may wait.
pub fn read(lines: &[String], console: &Console) -> Result<String> {
    if !lines.is_empty() && lines != ["-"] {
        return Ok(ended(text::decode_lossy(lines.join("\n").as_bytes())));
    }
    if io::stdin().is_terminal() {
        console.note("Type the input, then press Ctrl-D on an empty line.");
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_CASE_BYTES + 1)
        .read_to_end(&mut bytes)
        .context("stdin: cannot read it")?;
    if bytes.len() as u64 > MAX_CASE_BYTES {
        bail!(
            "stdin: an input may be at most {}\nUse a smaller one.",
            units::bytes(MAX_CASE_BYTES)
        );
    }
    if bytes.is_empty() {
        bail!(
            "no input was given\nPass --input TEXT, once for each line, or send the input to stdin."
        );
    }
    let input =
        text::decode(&bytes).context("stdin: this is not text\nSave the input as UTF-8.")?;
    Ok(ended(input))
}

pub fn ended(text: String) -> String {
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// Shells pass `\n` on as two characters. It is a line break only where the declaration shows that
/// it must be, since a backslash may also be data.
pub fn with_line_breaks(input: String, problem: &Problem, console: &Console) -> String {
    if !input.contains("\\n") || input.lines().count() > 1 {
        return input;
    }
    let broken = input.replace("\\n", "\n");
    match &problem.declaration {
        Some(declaration) if declaration.read(&input).is_err() && declaration.read(&broken).is_ok() => {
            return broken;
        }
        Some(_) => {}
        None => console.warn("the input keeps \\n as a backslash and an n\nFor several lines, pass --input once for each."),
    }
    input
}
