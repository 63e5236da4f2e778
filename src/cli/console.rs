//! The terminal: results on stdout; progress, warnings and errors on stderr.

use crate::text;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};

pub struct Console {
    color: ColorChoice,
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self { color }
    }

    /// The columns that output may take: 80 in a pipe.
    pub fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout())
            .map_or(80, |(width, _)| usize::from(width.0).clamp(60, 160))
    }

    /// Prints text whose styles are dropped where colour is off. Users' text must be escaped.
    pub fn print(&self, styled: &str) -> Result<()> {
        finish(AutoStream::new(io::stdout().lock(), self.color), styled)
    }

    /// Prints a document byte for byte.
    pub fn print_raw(&self, document: &str) -> Result<()> {
        finish(io::stdout().lock(), document)
    }

    pub fn note(&self, message: &str) {
        self.report("", Style::new(), message);
    }

    pub fn warn(&self, message: &str) {
        self.report("warning: ", AnsiColor::Yellow.on_default().bold(), message);
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.report("error: ", AnsiColor::Red.on_default().bold(), &format!("{error:#}"));
    }

    /// A bar on stderr that shows only on a terminal, and clears itself when dropped.
    pub fn progress(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(0)
            .with_style(style.progress_chars("=> "))
            .with_finish(indicatif::ProgressFinish::AndClear)
    }

    /// The first line says what is wrong; any others give detail and the next step.
    fn report(&self, label: &str, style: Style, message: &str) {
        let lines: Vec<String> = message.lines().map(text::escape).collect();
        let _ = writeln!(
            AutoStream::new(io::stderr().lock(), self.color),
            "{style}{label}{style:#}{}",
            lines.join("\n  ")
        );
    }
}

/// A reader that has seen enough, such as `head`, is not an error.
fn finish(mut out: impl Write, text: &str) -> Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}
