//! Parts of the keys under which results are remembered.

use super::LimitOverrides;
use crate::build::Cache;
use crate::lang::{Reading, Source};
use crate::model::Key;
use crate::system::{self, Stamp};
use crate::workspace::{Case, Origin, Problem};
use std::path::Path;
use std::sync::LazyLock;

/// A file of this size is read only when its stamp changes.
const LARGE_FILE: u64 = 256 << 10;

/// Tells apart two builds of one version, which may read a page or rule on a run differently.
pub static THIS_BUILD: LazyLock<Option<u64>> =
    LazyLock::new(|| Some(std::env::current_exe().ok()?.metadata().ok()?.len()));

/// Digests all that a problem's verdicts depend on. What counts as a change to a file is the
/// caller's choice: a save, or other content.
pub struct Digester<'a> {
    pub problem: &'a Problem,
    pub file: &'a dyn Fn(&Path) -> Option<Key>,
    pub source: fn(&Problem, &Source) -> Key,
}

impl<'a> Digester<'a> {
    /// Any save is a change, so no case has to be read.
    pub fn by_saves(problem: &'a Problem) -> Self {
        let source = |problem: &Problem, source: &Source| {
            // A package's sources may be copies, made afresh at every reading.
            let saved = (problem.origin != Origin::Package).then(|| Stamp::of(&source.path));
            Key::of((&source.language, saved, source.ingredients()))
        };
        Self { problem, file: &|path| Stamp::of(path).map(Key::of), source }
    }

    pub fn source(&self, source: &Source) -> Key {
        (self.source)(self.problem, source)
    }

    /// Covers its settings and its own programs. `limits` are the user's.
    pub fn problem(&self, limits: LimitOverrides) -> Key {
        let (problem, jury) = (self.problem, &self.problem.jury);
        let roles = (jury.protocol, jury.checkers.len(), jury.interactor.is_some(), jury.time);
        let mut parts: Vec<Key> = jury.judges().map(|it| self.source(it)).collect();
        parts.extend(self.reference());
        // A derived time limit depends on the runs that it is derived from.
        if let Some(timing) = problem.timing.as_ref().filter(|_| limits.time.is_none()) {
            parts.push(Key::of([timing.multiplier, timing.resolution].map(f64::to_bits)));
            for (solution, cases) in &timing.runs {
                parts.extend(solution.source.iter().map(|it| self.source(it)));
                parts.extend(cases.iter().map(|case| self.case(case)));
            }
        }
        Key::of((&problem.identity.url, &problem.spec, roles, parts))
    }

    /// Whether the reference is a function decides how answers are read.
    fn reference(&self) -> Option<Key> {
        let problem = self.problem;
        let reference =
            problem.jury.reference.as_ref().filter(|_| problem.spec.returns.is_none())?;
        let source = reference.source.as_ref().ok()?;
        Some(match source.reading(&reference.text(), &problem.declared(reference)).ok()? {
            Reading::Sure(mode) => Key::of(mode),
            Reading::Either => self.source(source),
        })
    }

    pub fn case(&self, case: &Case) -> Key {
        let setup = self.problem.setup(case);
        let paths = case.files().chain(setup.files.values());
        let contents: Vec<_> = paths.map(|path| (self.file)(path)).collect();
        let inline = case.files().next().is_none().then_some(case);
        let arguments = (&setup.args, &setup.checker_args, Vec::from_iter(setup.files.keys()));
        Key::of((&case.name, &setup.comparison, &setup.doubt, arguments, inline, contents))
    }
}

/// The same for the same bytes, wherever and whenever they were written.
pub fn content_key(path: &Path, cache: &Cache) -> Option<Key> {
    let file = system::open(path).ok()?;
    let digest = || Some(blake3::Hasher::new().update_reader(&file).ok()?.finalize().to_string());
    if file.metadata().ok()?.len() < LARGE_FILE {
        return digest().map(Key::of);
    }
    let stamp = Key::of(("content", path, Stamp::of(path)));
    let known = cache.load::<String>(stamp);
    known.or_else(|| digest().inspect(|digest| cache.store(stamp, digest))).map(Key::of)
}
