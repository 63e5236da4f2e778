//! A package that came as a `.zip` or a `.kpp`.

use super::{entries, is_package};
use crate::model::{KIB, MIB};
use crate::text::units;
use anyhow::{Result, anyhow, bail};
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const MAX_UNPACKED: u64 = 8 * KIB * MIB;

pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["zip", "kpp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A temporary folder, and the place in it of the package or the folder of packages.
pub fn unpack(path: &Path) -> Result<(TempDir, PathBuf)> {
    let temporary = tempfile::Builder::new().prefix("thumbwar-").tempdir()?;
    let root = temporary.path().join("unpacked").join(path.file_stem().unwrap_or_default());
    let extract = || -> Result<()> {
        let mut archive = zip::ZipArchive::new(File::open(path)?)?;
        if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED.into()) {
            bail!("it holds more than {}", units::bytes(MAX_UNPACKED));
        }
        Ok(archive.extract(&root)?)
    };
    extract().map_err(|why| {
        anyhow!(
            "{}: cannot unpack it: {why}\nUnpack it yourself, and give the folder.",
            path.display()
        )
    })?;
    if !is_package(&root) && !entries(&root)?.iter().any(|(_, inner)| is_package(inner)) {
        bail!(
            "{}: this is not a Kattis package, since it has no problem.yaml\nFor an archive of cases, use `thumbwar import`.",
            path.display()
        );
    }
    Ok((temporary, root))
}
