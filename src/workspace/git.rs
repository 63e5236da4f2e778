//! Asking Git about a folder. Nothing here writes to a repository or fetches.

use crate::model::Diagnostic;
use crate::system::{path_from_bytes, real_path};
use crate::text;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A file that differs from a commit, whether or not the difference is committed.
pub struct Edit {
    /// Under the top of the repository.
    pub path: PathBuf,
    /// What it held at the commit, at this path or before it was moved. `None` if it is new.
    pub old_blob: Option<String>,
    pub is_only_moved: bool,
}

/// What Git printed. An error has its complaint as the evidence.
pub fn run(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Diagnostic> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).stdin(Stdio::null());
    command.envs([("LC_ALL", "C"), ("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1")]);
    let output = command.output().map_err(|error| {
        Diagnostic::new(format!("git cannot be run: {}", error.kind()), "Install Git.")
    })?;
    if !output.status.success() {
        let fault = Diagnostic::at(folder, "git cannot read the repository", "");
        return Err(fault.with_evidence(text::lossy(&output.stderr)));
    }
    Ok(output.stdout)
}

/// The one line that Git printed, if it printed any.
pub fn line(folder: &Path, arguments: &[&str]) -> Option<String> {
    let printed = run(folder, arguments).ok()?;
    Some(text::lossy(&printed).trim().to_owned()).filter(|line| !line.is_empty())
}

/// The top of the repository that holds `folder`, if one does.
pub fn top(folder: &Path) -> Result<Option<PathBuf>, Diagnostic> {
    match run(folder, &["rev-parse", "--show-toplevel"]) {
        Ok(printed) => {
            let top = path_from_bytes(printed.strip_suffix(b"\n").unwrap_or(&printed));
            Ok(Some(real_path(&top).unwrap_or(top)))
        }
        Err(fault) if fault.evidence.contains("not a git repository") => Ok(None),
        Err(fault) => Err(fault),
    }
}

/// The commit that a branch, a tag or a commit's name stands for.
pub fn commit_named(folder: &Path, name: &str) -> Option<String> {
    let commit = format!("{name}^{{commit}}");
    line(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])
}

/// Where this branch left `commit`. What others have added since then is no change made here.
pub fn fork_point(folder: &Path, commit: &str) -> Option<String> {
    line(folder, &["merge-base", commit, "HEAD"])
}

/// Every file that is edited, new or deleted. A moved file is there under both of its paths.
pub fn edits_since(top: &Path, commit: &str) -> Result<Vec<Edit>, Diagnostic> {
    let edit = |path: &[u8], old_blob, is_only_moved| Edit {
        path: path_from_bytes(path),
        old_blob,
        is_only_moved,
    };
    let mut edits = Vec::new();
    let diff = run(top, &["diff", "--raw", "--no-abbrev", "-M", "-z", commit, "--"])?;
    let mut fields = diff.split(|&byte| byte == 0);
    while let (Some(header), Some(path)) = (fields.next(), fields.next()) {
        let header = text::lossy(header);
        let [_, _, blob, _, status] = header.split(' ').collect::<Vec<_>>()[..] else { break };
        let old_blob = (status != "A").then(|| blob.to_owned());
        if status.starts_with('R') {
            edits.extend(fields.next().map(|to| edit(to, old_blob.clone(), status == "R100")));
        }
        edits.push(edit(path, old_blob, false));
    }
    let untracked = run(top, &["ls-files", "--others", "--exclude-standard", "-z"])?;
    let untracked = untracked.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    edits.extend(untracked.map(|path| edit(path, None, false)));
    Ok(edits)
}
