use super::{Console, Status};
use crate::text;
use crate::workspace::store;
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

/// Write a workspace with the two bundled problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  thumbwar init demo && cd demo && thumbwar judge cases/")]
pub struct Args {
    /// Where to write it; files that exist there are kept
    #[arg(default_value = ".")]
    dir: PathBuf,
}

static BUNDLE: [(&str, Dir); 4] = [
    ("cases/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/cases/keypad-press")),
    ("cases/number-typing", include_dir!("$CARGO_MANIFEST_DIR/cases/number-typing")),
    ("solutions/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/solutions/keypad-press")),
    ("solutions/number-typing", include_dir!("$CARGO_MANIFEST_DIR/solutions/number-typing")),
];

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let root = args.dir.strip_prefix(".").unwrap_or(&args.dir);
    let files = BUNDLE.iter().flat_map(|(folder, dir)| {
        dir.files().map(move |file| (root.join(folder).join(file.path()), file.contents()))
    });
    let (kept, new): (Vec<_>, Vec<_>) =
        files.partition(|(path, _)| path.symlink_metadata().is_ok());
    store::create(&new)?;
    let kept = if kept.is_empty() {
        String::new()
    } else {
        format!(", and kept {} already there", kept.len())
    };
    let cases = text::escape(&root.join(Path::new("cases/")).display().to_string());
    console.print(&format!(
        "Wrote {}{kept}.\nNext: thumbwar judge {cases}\n",
        text::count(new.len(), "file")
    ))?;
    Ok(Status::Ok)
}
