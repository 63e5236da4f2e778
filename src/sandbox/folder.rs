//! What every runner does with the scratch folder in which a run starts.

use super::{Argument, Command, Job};
use crate::system::real_path;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{MAIN_SEPARATOR, Path};
use walkdir::WalkDir;

/// Every run finds its case under this name, which many solutions read when not on a real judge.
pub const USUAL_INPUT: &str = "input.txt";
/// What an entry counts for at least, so that countless empty files are bounded too.
pub const ENTRY_BYTES: u64 = 32 << 10;

/// Puts the job's files in `scratch`, and gives its command with all of its arguments.
pub fn furnish(scratch: &Path, job: &Job) -> Result<Command> {
    for folder in &job.folders {
        fs::create_dir_all(scratch.join(folder))?;
    }
    for (name, content) in &job.files {
        put(scratch, name, content)
            .with_context(|| format!("{name}: cannot copy the file to a scratch folder"))?;
    }
    let mut command = job.command.clone();
    command.argv.extend(job.arguments.iter().map(|argument| match argument {
        Argument::Word(word) => word.clone(),
        Argument::InScratch(name) => format!("{}{MAIN_SEPARATOR}{name}", scratch.display()),
    }));
    Ok(command)
}

/// Copies `content` to `name`, in place of whatever is there, such as the link to stdin.
pub fn put(scratch: &Path, name: &str, mut content: &File) -> io::Result<()> {
    let path = scratch.join(name);
    path.parent().map(fs::create_dir_all).transpose()?;
    let _ = fs::remove_file(&path);
    content.rewind()?;
    io::copy(&mut content, &mut File::create_new(path)?)?;
    content.rewind()
}

/// Opens those of the files that a process left. A link is refused, since it could lead the judge
/// outside.
pub fn collect(scratch: &Path, names: &[&str]) -> BTreeMap<String, File> {
    let open = |name: &&str| {
        let path = real_path(scratch).ok()?.join(name);
        let is_plain = real_path(&path).is_ok_and(|real| real == path && real.is_file());
        Some(((*name).to_owned(), is_plain.then(|| crate::system::open(&path).ok())??))
    };
    names.iter().filter_map(open).collect()
}

pub fn exceeds(scratch: &Path, limit: u64) -> bool {
    let mut total = 0;
    WalkDir::new(scratch).into_iter().flatten().any(|entry| {
        // Windows lists the size that a file had when it was last closed, so each is asked itself.
        let file = entry.path().symlink_metadata();
        total += file.map_or(0, |file| file.len()).max(ENTRY_BYTES);
        total > limit
    })
}

/// The context of a failure to make a scratch folder.
pub fn no_room() -> String {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    format!(
        "cannot make a scratch folder in {} (free some space, or set {variable})",
        std::env::temp_dir().display()
    )
}
