//! A package that came as a `.zip` or a `.kpp`.

use super::{entries, is_package};
use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::workspace::zip::Zip;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

const MAX_BYTES: u64 = 8 << 30;

pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["zip", "kpp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A temporary folder, and the place in it of the package or the folder of packages.
pub fn unpack(path: &Path, cancel: &Cancel) -> Result<(TempDir, PathBuf)> {
    let temporary = tempfile::Builder::new().prefix("thumbwar-").tempdir()?;
    let root = temporary.path().join("unpacked").join(path.file_stem().unwrap_or_default());
    fs::create_dir_all(&root)?;
    let (mut zip, mut links) = (Zip::open(path, MAX_BYTES)?, Vec::new());
    for entry in zip.entries.clone() {
        let file = root.join(&entry.name);
        zip.unpack(&entry, &file, cancel)?;
        if entry.is_link {
            links.push((file.with_file_name("").join(fs::read_to_string(&file)?), file.clone()));
            fs::remove_file(file)?;
        }
    }
    // A link may lead to another, which must be resolved first.
    while let Some(next) = links.iter().position(|(target, _)| target.exists()) {
        let (target, link) = links.remove(next);
        copy_in_place_of_link(&target.canonicalize()?, &link, &root.canonicalize()?)?;
    }
    if let Some((_, link)) = links.first() {
        bail!(Diagnostic::at(
            path,
            format!("its link {} leads nowhere", link.strip_prefix(&root)?.display()),
            "Unpack it yourself, and give the folder."
        ));
    }
    if !is_package(&root) && !entries(&root)?.iter().any(|(_, inner)| is_package(inner)) {
        bail!(Diagnostic::at(
            path,
            "this is not a Kattis package, since it has no problem.yaml",
            "For an archive of cases, use `thumbwar import`."
        ));
    }
    Ok((temporary, root))
}

/// Hard links stand in for a symbolic one, so that nothing in the package can lead out of `root`.
fn copy_in_place_of_link(target: &Path, link: &Path, root: &Path) -> Result<()> {
    if !target.starts_with(root) {
        bail!(Diagnostic::at(
            link.file_name().unwrap_or_default(),
            "this link leads out of the package",
            "Get the package from a source that you trust."
        ));
    }
    let files: Vec<_> =
        WalkDir::new(target).into_iter().flatten().filter(|it| it.file_type().is_file()).collect();
    for file in files {
        let copy = link
            .components()
            .chain(file.path().strip_prefix(target)?.components())
            .collect::<PathBuf>();
        copy.parent().map(fs::create_dir_all).transpose()?;
        fs::hard_link(file.path(), &copy).or_else(|_| fs::copy(file.path(), &copy).map(drop))?;
    }
    Ok(())
}
