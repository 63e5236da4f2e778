use super::{Console, Status};
use crate::text;
use crate::workspace::store;
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::path::PathBuf;

/// Write a workspace with the two bundled problems
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar init demo && cd demo && thumbwar judge cases/
  thumbwar init --github")]
pub struct Args {
    /// Where to write it; files that exist there are kept
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Write a GitHub Actions workflow, and the problems only if there is no cases/ yet
    #[arg(long)]
    github: bool,
}

const WORKFLOW: &str = ".github/workflows/thumbwar.yml";

static BUNDLE: [(&str, Dir); 4] = [
    ("cases/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/cases/keypad-press")),
    ("cases/number-typing", include_dir!("$CARGO_MANIFEST_DIR/cases/number-typing")),
    ("solutions/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/solutions/keypad-press")),
    ("solutions/number-typing", include_dir!("$CARGO_MANIFEST_DIR/solutions/number-typing")),
];

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let root = args.dir.strip_prefix(".").unwrap_or(&args.dir);
    let wants_problems = !(args.github && root.join("cases").exists());
    let files = BUNDLE.iter().filter(|_| wants_problems).flat_map(|(folder, dir)| {
        dir.files().map(move |file| (root.join(folder).join(file.path()), file.contents()))
    });
    let workflow = args.github.then(|| (root.join(WORKFLOW), &include_bytes!("workflow.yml")[..]));
    let (kept, new): (Vec<_>, Vec<_>) =
        files.chain(workflow).partition(|(path, _)| path.symlink_metadata().is_ok());
    store::create(&new)?;
    let kept = if kept.is_empty() {
        String::new()
    } else {
        format!(", and kept {} already there", kept.len())
    };
    let shown = |name| text::escape(&root.join(name).display().to_string());
    let next = match args.github {
        true => format!(
            "commit {}, and on GitHub set the repository\n\
             variable THUMBWAR_GIT to the Git address of thumbwar's source.",
            shown(WORKFLOW)
        ),
        false => format!("thumbwar judge {}", shown("cases/")),
    };
    console.print(&format!("Wrote {}{kept}.\nNext: {next}\n", text::count(new.len(), "file")))?;
    Ok(Status::Ok)
}
