//! `init`: a workspace with the two bundled problems, or the GitHub workflows.

use crate::model::Diagnostic;
use crate::text;
use crate::workspace::survey::Survey;
use crate::workspace::{Settings, store};
use anyhow::{Result, bail};
use include_dir::{Dir, include_dir};
use std::path::Path;

const WORKFLOW: &str = ".github/workflows/thumbwar.yml";
const COMMENT_WORKFLOW: &str = ".github/workflows/thumbwar-comment.yml";

static BUNDLE: [(&str, Dir); 4] = [
    ("cases/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/cases/keypad-press")),
    ("cases/number-typing", include_dir!("$CARGO_MANIFEST_DIR/cases/number-typing")),
    ("solutions/keypad-press", include_dir!("$CARGO_MANIFEST_DIR/solutions/keypad-press")),
    ("solutions/number-typing", include_dir!("$CARGO_MANIFEST_DIR/solutions/number-typing")),
];

/// Files that exist are kept. With `github`, the problems are written only into a folder that has
/// neither cases nor solutions yet. `source` is where the workflow gets thumbwar.
pub fn init(dir: &Path, github: bool, source: Option<&str>) -> Result<Vec<String>> {
    let root = dir.strip_prefix(".").unwrap_or(dir);
    let source = source.unwrap_or(env!("CARGO_PKG_REPOSITORY"));
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ":/.-_~".contains(c);
    if !(source.is_empty() || source.starts_with("https://") && source.chars().all(is_plain)) {
        bail!(Diagnostic::at(
            "--source",
            "this is not a public Git address",
            "Give one like https://github.com/OWNER/thumbwar, with no user name or token."
        ));
    }
    let wants_problems = !(github && (root.join("cases").exists() || has_solutions(dir)));
    let files = BUNDLE.iter().filter(|_| wants_problems).flat_map(|(folder, dir)| {
        dir.files().map(move |file| (root.join(folder).join(file.path()), file.contents()))
    });
    let workflow = include_str!("workflow.yml").replace("{{source}}", source.trim_end_matches('/'));
    let workflows =
        [(WORKFLOW, workflow.as_str()), (COMMENT_WORKFLOW, include_str!("workflow-comment.yml"))];
    let workflows = workflows
        .into_iter()
        .filter(|_| github)
        .map(|(name, text)| (root.join(name), text.as_bytes()));
    let (kept, new): (Vec<_>, Vec<_>) =
        files.chain(workflows).partition(|(path, _)| path.symlink_metadata().is_ok());
    store::create(&new)?;
    let kept = if kept.is_empty() {
        String::new()
    } else {
        format!(", and kept {} already there", kept.len())
    };
    let shown = |name| text::slashed(&root.join(name));
    let next = match github {
        true if source.is_empty() => format!(
            "in {}, set THUMBWAR_GIT to the Git address of thumbwar,\nand commit it with {}.",
            shown(WORKFLOW),
            shown(COMMENT_WORKFLOW)
        ),
        true => format!("commit {} and {}.", shown(WORKFLOW), shown(COMMENT_WORKFLOW)),
        false => format!("thumbwar judge {}", shown("cases/")),
    };
    let said = format!("Wrote {}{kept}.\nNext: {next}", text::count(new.len(), "file"));
    Ok(said.lines().map(Into::into).collect())
}

fn has_solutions(dir: &Path) -> bool {
    let survey = Settings::load(dir).and_then(|settings| Survey::of(dir, &settings, &[]));
    survey.is_ok_and(|survey| !survey.problems.is_empty())
}
