//! The cache folder. An entry appears whole or not at all, and is verified before each use.
//!
//! Every judge holds a shared lock while it works. Removing entries takes the exclusive lock, so
//! none disappears from under a run.

use crate::model::{Diagnostic, KIB, Key, MIB};
use crate::sandbox::path_for_tools;
use crate::system::{self, patiently};
use crate::text::units;
use anyhow::{Context, Result, bail};
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use tempfile::TempDir;
use walkdir::WalkDir;

const DEFAULT_BOUND: u64 = 2 * KIB * MIB;
pub const BUILDS: &str = "thumbwar-builds";
const STAGING: &str = "thumbwar-staging";
const NOTES: &str = "thumbwar-notes";
/// Holds the digest of the rest of its entry. Its modification time is the entry's last use.
pub(super) const SEAL: &str = "thumbwar.seal";

pub struct Cache {
    root: PathBuf,
    /// The least recently used entries go once the cache is larger than this.
    bound: u64,
    lock: File,
    has_grown: AtomicBool,
}

impl Cache {
    /// `THUMBWAR_CACHE_DIR`, or the user's cache folder.
    pub fn default_root() -> PathBuf {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        variable("THUMBWAR_CACHE_DIR").unwrap_or_else(|| {
            let under_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
            let caches = variable(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" })
                .or_else(|| Some(std::env::home_dir()?.join(under_home)));
            caches.unwrap_or_else(std::env::temp_dir).join("thumbwar")
        })
    }

    /// The cache at the default root, of the size that `THUMBWAR_CACHE_SIZE` allows.
    pub fn open_default() -> Result<Self> {
        let bound = match std::env::var("THUMBWAR_CACHE_SIZE") {
            Ok(size) => units::parse_bytes(&size).map_err(|it| it.placed("THUMBWAR_CACHE_SIZE"))?,
            Err(_) => DEFAULT_BOUND,
        };
        Self::open(&Self::default_root(), bound)
    }

    pub fn open(root: &Path, bound: u64) -> Result<Self> {
        let open = || -> Result<Self> {
            [BUILDS, STAGING, NOTES]
                .iter()
                .try_for_each(|part| fs::create_dir_all(root.join(part)))?;
            let root = path_for_tools(&system::real_path(root)?);
            if root.to_str().is_none() {
                bail!("its path is not UTF-8");
            }
            let lock = lock_file(&root.join("thumbwar.lock"))?;
            lock.lock_shared()?;
            Ok(Self { root, bound, lock, has_grown: AtomicBool::new(false) })
        };
        open().map_err(|why| {
            anyhow::anyhow!(Diagnostic::at(
                root,
                format!("cannot use the build cache: {why}"),
                "Set THUMBWAR_CACHE_DIR to a writable folder."
            ))
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where an entry is, or would be.
    pub(super) fn folder(&self, key: Key) -> PathBuf {
        self.root.join(BUILDS).join(key.to_string())
    }

    /// The entry's folder, if it exists and is undamaged.
    pub fn entry(&self, key: Key) -> Option<PathBuf> {
        let dir = self.folder(key);
        let intact = fs::read_to_string(dir.join(SEAL)).ok()? == digest(&dir).ok()?;
        self.mark_used(&dir);
        intact.then_some(dir)
    }

    /// Puts an entry last in line to be dropped.
    pub fn mark_used(&self, entry: &Path) {
        let seal = File::options().write(true).open(entry.join(SEAL));
        let _ = seal.and_then(|seal| seal.set_modified(SystemTime::now()));
    }

    /// An empty folder in which to make an entry.
    pub fn stage(&self) -> Result<TempDir> {
        self.has_grown.store(true, Ordering::Relaxed);
        TempDir::new_in(self.root.join(STAGING)).with_context(|| self.unwritable())
    }

    /// Makes the staged folder the entry, unless another judge got there first.
    pub fn publish(&self, staged: TempDir, key: Key) -> Result<PathBuf> {
        let dir = self.folder(key);
        let publish = || -> Result<()> {
            fs::write(staged.path().join(SEAL), digest(staged.path())?)?;
            // One publisher at a time, or two could each take the other's entry for the damaged one.
            let turn = lock_file(&self.root.join(NOTES).join("publishing.lock"))?;
            turn.lock()?;
            if self.entry(key).is_none() {
                let _ = fs::rename(&dir, self.stage()?.path().join("damaged"));
                patiently(|| fs::rename(staged.path(), &dir))?;
            }
            Ok(())
        };
        publish().with_context(|| self.unwritable()).map(|()| dir)
    }

    /// A small value kept under `key`. One that cannot be read is simply absent.
    pub fn load<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_slice(&fs::read(self.root.join(NOTES).join(key.to_string())).ok()?).ok()
    }

    pub fn store(&self, key: Key, value: &impl Serialize) {
        if let Ok(file) = tempfile::NamedTempFile::new_in(self.root.join(STAGING))
            && serde_json::to_vec(value).is_ok_and(|json| fs::write(&file, json).is_ok())
        {
            let _ = file.persist(self.root.join(NOTES).join(key.to_string()));
        }
    }

    pub fn size(&self) -> u64 {
        [BUILDS, STAGING, NOTES].iter().map(|part| size_of(&self.root.join(part))).sum()
    }

    /// Removes everything of thumbwar's, and nothing else that the folder may hold.
    pub fn clean(self) -> Result<()> {
        if !self.lock_exclusively() {
            bail!(Diagnostic::at(
                &self.root,
                "another thumbwar is using the cache",
                "Run this again when it has finished."
            ));
        }
        let remove = |part| patiently(|| fs::remove_dir_all(self.root.join(part)));
        [BUILDS, STAGING, NOTES].into_iter().try_for_each(remove).with_context(|| self.unwritable())
    }

    /// False if another judge is at work. Windows cannot turn a shared lock into an exclusive one.
    fn lock_exclusively(&self) -> bool {
        let _ = self.lock.unlock();
        self.lock.try_lock().is_ok()
    }

    fn trim(&self) -> io::Result<()> {
        // With no other judge at work, whatever is staged was left by one that was killed.
        for abandoned in fs::read_dir(self.root.join(STAGING))?.flatten() {
            let _ =
                fs::remove_dir_all(abandoned.path()).or_else(|_| fs::remove_file(abandoned.path()));
        }
        let mut entries: Vec<PathBuf> =
            fs::read_dir(self.root.join(BUILDS))?.flatten().map(|entry| entry.path()).collect();
        entries.sort_by_cached_key(|dir| {
            dir.join(SEAL).metadata().and_then(|seal| seal.modified()).ok()
        });
        let mut kept = 0;
        for dir in entries.iter().rev() {
            kept += size_of(dir);
            if kept > self.bound {
                fs::remove_dir_all(dir)?;
            }
        }
        Ok(())
    }

    fn unwritable(&self) -> String {
        format!(
            "cannot write to the cache in {} (free some space, or set THUMBWAR_CACHE_DIR)",
            self.root.display()
        )
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.has_grown.get_mut() && self.lock_exclusively() {
            let _ = self.trim();
        }
    }
}

fn lock_file(path: &Path) -> io::Result<File> {
    File::options().create(true).read(true).append(true).open(path)
}

/// Covers the name, the execute bit and the content of every file but the seal.
fn digest(dir: &Path) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    for entry in WalkDir::new(dir).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() != SEAL {
            let file = patiently(|| File::open(entry.path()))?;
            let (name, metadata) =
                (entry.path().strip_prefix(dir).unwrap_or(dir), file.metadata()?);
            hasher.update(
                format!("{name:?} {} {}", metadata.len(), system::is_executable(&metadata))
                    .as_bytes(),
            );
            hasher.update_reader(file)?;
        }
    }
    Ok(hasher.finalize().to_hex().to_string())
}

fn size_of(dir: &Path) -> u64 {
    let files = WalkDir::new(dir).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}
