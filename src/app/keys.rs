//! Parts of the keys under which results are remembered, by `board` and by `judge --watch`.

use crate::build::Cache;
use crate::lang::{Reading, Source};
use crate::model::Key;
use crate::system::{self, Stamp};
use crate::workspace::Problem;
use std::path::Path;
use std::sync::LazyLock;

/// A file of this size is read only when its stamp changes.
const LARGE_FILE: u64 = 256 << 10;

/// Tells apart two builds of one version, which may read a page or rule on a run differently.
pub static THIS_BUILD: LazyLock<Option<u64>> =
    LazyLock::new(|| Some(std::env::current_exe().ok()?.metadata().ok()?.len()));

/// Covers the part that a problem's own programs have in a verdict. `source_key` covers one of them.
pub fn jury_key(problem: &Problem, source_key: impl Fn(&Source) -> Key) -> Key {
    let jury = &problem.jury;
    let roles = (jury.protocol, jury.checkers.len(), jury.interactor.is_some(), jury.time);
    let programs: Vec<Key> = jury.judges().map(&source_key).collect();
    // Whether the reference is a function decides how answers are read.
    let reference = jury.reference.as_ref().filter(|_| problem.spec.returns.is_none());
    let reference = reference.and_then(|reference| {
        let source = reference.source.as_ref().ok()?;
        Some(match source.reading(&reference.text(), &problem.declared(reference)).ok()? {
            Reading::Sure(mode) => Key::of(mode),
            Reading::Either => source_key(source),
        })
    });
    Key::of((roles, programs, reference))
}

/// The same for the same bytes, wherever and whenever they were written.
pub fn content_key(path: &Path, cache: &Cache) -> Option<Key> {
    let file = system::open(path).ok()?;
    let digest = || Some(blake3::Hasher::new().update_reader(&file).ok()?.finalize().to_string());
    if file.metadata().ok()?.len() < LARGE_FILE {
        return digest().map(Key::of);
    }
    let stamp = Key::of(("content", path, Stamp::of(path)));
    let known = cache.note::<String>(stamp);
    known.or_else(|| digest().inspect(|digest| cache.keep_note(stamp, digest))).map(Key::of)
}
