use super::{Console, Status, session};
use crate::build::Builder;
use crate::lang::{Language, Languages};
use crate::sandbox::Cancel;
use crate::text::{self, units};
use crate::workspace::Workspace;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// Show the toolchains and protections found, and how to get the missing ones
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  thumbwar doctor\n  thumbwar doctor --format json")]
pub struct Args {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

#[derive(Serialize)]
struct Findings {
    format: u32,
    languages: Vec<LanguageFinding>,
    protections: Vec<ProtectionFinding>,
    cache: CacheFinding,
}

#[derive(Serialize)]
struct LanguageFinding {
    name: String,
    title: String,
    extensions: Vec<String>,
    found: bool,
    version: Option<String>,
    path: Option<String>,
    /// What is missing, and how to get it.
    advice: Option<String>,
    /// The language that takes its files meanwhile.
    fallback: Option<String>,
}

#[derive(Serialize)]
struct ProtectionFinding {
    name: &'static str,
    promise: &'static str,
    by: Option<&'static str>,
}

#[derive(Serialize)]
struct CacheFinding {
    path: PathBuf,
    bytes: u64,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let languages = Workspace::nearby_settings()?.languages;
    let (sandbox, cancel) = (Arc::new(session::sandbox(true, &[])), Cancel::on_interrupt()?);
    let protections = sandbox.protections().into_iter();
    let builder = Builder::new(session::open_cache()?, languages.clone(), sandbox, cancel.clone());
    let examine = |language: &Arc<Language>| examine(language, &languages, &builder);
    let mut findings = Findings {
        format: 1,
        languages: languages.all().par_iter().map(examine).collect(),
        protections: protections
            .map(|each| ProtectionFinding { name: each.name, promise: each.promise, by: each.by })
            .collect(),
        cache: CacheFinding { path: builder.cache.root().to_owned(), bytes: builder.cache.size() },
    };
    cancel.check()?;
    findings.languages.sort_by_key(|language| language.title.to_lowercase());
    match args.format {
        Format::Json => console.print_raw(&(serde_json::to_string_pretty(&findings)? + "\n"))?,
        Format::Table => console.print(&table(&findings, console.width()))?,
    }
    Ok(Status::Ok)
}

fn examine(language: &Language, languages: &Languages, builder: &Builder) -> LanguageFinding {
    let found = builder.toolchain(language);
    let toolchain = found.as_ref().ok();
    let fallback = language.fallback.as_ref().and_then(|name| languages.named(name));
    LanguageFinding {
        name: language.name.clone(),
        title: language.title.clone(),
        extensions: language.extensions.clone(),
        found: found.is_ok(),
        version: toolchain.and_then(|toolchain| toolchain.version_number()),
        path: toolchain.and_then(|toolchain| Some(toolchain.main_tool(language)?.to_str()?.into())),
        fallback: fallback
            .filter(|other| found.is_err() && builder.toolchain(other).is_ok())
            .map(|other| other.title.clone()),
        advice: found.err(),
    }
}

fn table(findings: &Findings, width: usize) -> String {
    let version = |language: &LanguageFinding| language.version.clone().unwrap_or_default();
    let longest = findings.languages.iter().map(|language| text::width(&version(language))).max();
    let languages = findings.languages.iter().map(|language| {
        let detail = match (&language.advice, &language.fallback) {
            (Some(advice), Some(other)) => format!("{advice} (until then, {other} is used)"),
            (Some(advice), None) => advice.clone(),
            (None, _) => {
                let version = text::pad(&version(language), longest.unwrap_or(0));
                format!("{version}  {}", language.path.as_deref().unwrap_or(""))
            }
        };
        (language.found, language.title.as_str(), detail)
    });
    let protections = findings.protections.iter().map(|each| match each.by {
        Some(by) => (true, each.name, format!("{} ({by})", each.promise)),
        None => (false, each.name, format!("this system cannot ensure that {}", each.promise)),
    });
    let sections: [(&str, Vec<_>); 2] =
        [("Languages", languages.collect()), ("Protections", protections.collect())];
    let rows = sections.iter().flat_map(|(_, rows)| rows);
    let names = rows.map(|(_, name, _)| text::width(name)).max().unwrap_or(0);
    let (bold, mut out) = (Style::new().bold(), String::new());
    for (heading, rows) in &sections {
        out += &format!("{bold}{heading}{bold:#}\n");
        for (is_there, name, detail) in rows {
            let (mark, color) =
                if *is_there { ('✓', AnsiColor::Green) } else { ('✗', AnsiColor::Yellow) };
            let (style, name) = (color.on_default(), text::pad(&text::escape(name), names));
            let (detail, room) = (text::escape(detail), width.saturating_sub(names + 6).max(20));
            // A path is left whole, so that it can be copied.
            let is_path = *is_there && detail.contains('/');
            let lines = if is_path { vec![detail] } else { text::wrap(&detail, room) };
            let detail = lines.join(&format!("\n{}", " ".repeat(names + 6)));
            out += &format!("  {style}{mark}{style:#} {name}  {detail}\n");
        }
        out.push('\n');
    }
    let path = text::escape(&findings.cache.path.to_string_lossy());
    let size = units::bytes(findings.cache.bytes);
    out + &format!("{bold}Cache{bold:#}\n  {size} in {path} (`thumbwar clean` empties it)\n")
}
