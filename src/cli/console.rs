//! The terminal: results on stdout; progress, warnings and errors on stderr.

use crate::app;
use crate::model::Diagnostic;
use crate::report::table::Screen;
use crate::text;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use std::io::{self, Write};

#[derive(Clone)]
pub struct Console {
    color: ColorChoice,
    /// On stderr, and only on a terminal. It is hidden while anything else is printed.
    pub bar: ProgressBar,
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        let bar = ProgressBar::new(0);
        bar.finish_and_clear();
        Self { color, bar }
    }

    /// The columns that output may take: 80 in a pipe.
    pub fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout())
            .map_or(80, |(width, _)| usize::from(width.0).clamp(60, 160))
    }

    /// Prints text whose styles are dropped where colour is off. Users' text must be escaped.
    pub fn print(&self, styled: &str) -> Result<()> {
        self.bar.suspend(|| finish(AutoStream::new(io::stdout().lock(), self.color), styled))
    }

    pub fn print_screen(&self, write: impl FnOnce(&mut Screen)) -> Result<()> {
        self.print(&Screen::written(self.width(), write))
    }

    /// Prints a document byte for byte.
    pub fn print_raw(&self, document: &str) -> Result<()> {
        finish(io::stdout().lock(), document)
    }

    pub fn note(&self, message: &str) {
        self.report("", Style::new(), message);
    }

    pub fn warn(&self, warning: &Diagnostic) {
        self.report("warning: ", AnsiColor::Yellow.on_default().bold(), &warning.to_string());
    }

    pub fn error(&self, error: &Diagnostic) {
        self.report("error: ", AnsiColor::Red.on_default().bold(), &error.to_string());
    }

    /// The first line says what is wrong; any others give detail and the next step.
    fn report(&self, label: &str, style: Style, message: &str) {
        let lines: Vec<String> =
            message.lines().chain(app::advice_on_copy(message)).map(text::escape).collect();
        let text = format!("{style}{label}{style:#}{}\n", lines.join("\n  "));
        let _ =
            self.bar.suspend(|| finish(AutoStream::new(io::stderr().lock(), self.color), &text));
    }
}

/// A reader that has seen enough, such as `head`, is not an error.
fn finish(mut out: impl Write, text: &str) -> Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}
