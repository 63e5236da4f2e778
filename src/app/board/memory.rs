//! Results, remembered in the cache by the content of all that they depend on.

use super::Request;
use crate::judge::digest::{Digester, THIS_BUILD, content_key};
use crate::judge::{Judge, LimitOverrides};
use crate::lang::{Languages, Source};
use crate::model::board::Judged;
use crate::model::{Key, Verdict};
use crate::workspace::{Problem, Settings, Solution};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::OnceLock;

pub struct Memory<'a> {
    pub judge: &'a Judge,
    languages: &'a Languages,
    /// For each language, a digest of its toolchain, found when it is first needed.
    toolchains: HashMap<&'a str, OnceLock<String>>,
    /// Covers what holds for every run: this program, the languages and the flags.
    setting: Key,
    limits: LimitOverrides,
    is_fresh: bool,
}

#[derive(Serialize, Deserialize)]
struct Remembered {
    result: Judged,
    toolchain: String,
    /// Where its build looked for files to bring in, so that recalling it needs no scan.
    import_places: BTreeSet<String>,
    /// A digest of the files that were there.
    imports: Option<String>,
}

impl<'a> Memory<'a> {
    pub fn new(judge: &'a Judge, settings: &'a Settings, request: &Request) -> Self {
        let (languages, limits) = (&settings.languages, request.options.limits);
        let flags = (limits.time, limits.memory, limits.output, request.options.is_confined);
        Self {
            judge,
            languages,
            toolchains: languages
                .all()
                .iter()
                .map(|it| (it.name.as_str(), OnceLock::new()))
                .collect(),
            setting: Key::of(("board", *THIS_BUILD, languages.all(), flags)),
            limits,
            is_fresh: request.fresh,
        }
    }

    pub fn problem_key(&self, problem: &Problem) -> Key {
        let file = |path: &Path| content_key(path, &self.judge.builder.cache);
        let digester = Digester { problem, file: &file, source: |_, it| imports_key(it) };
        let cases: Vec<Key> = problem.cases.iter().map(|case| digester.case(case)).collect();
        let for_stress = problem.jury.generator.iter().chain(&problem.jury.validator);
        let for_stress: Vec<Key> = for_stress.map(imports_key).collect();
        Key::of((self.setting, digester.problem(self.limits), for_stress, cases))
    }

    /// `text` is the solution's. Its file's name counts, since messages hold it.
    pub fn solution_key(&self, problem: Key, solution: &Solution, text: &str) -> Key {
        Key::of((problem, solution.path.file_name(), solution.mode, &solution.expected, text))
    }

    pub fn recall(&self, key: Key, solution: &Solution) -> Option<Judged> {
        let Remembered { result, toolchain, import_places, imports } = self.load(key)?;
        let source = solution.source.as_ref().ok()?;
        let holds = *self.toolchain(&result.language)? == toolchain
            && self.imports(source, &import_places) == imports;
        holds.then_some(Judged { imports, ..result })
    }

    /// A missing toolchain or a fault of the judging deserves another try.
    pub fn keep(&self, key: Key, solution: &Solution, result: &mut Judged) {
        if let (Ok(source), Some(toolchain)) = (&solution.source, self.toolchain(&result.language))
            && !matches!(result.verdict, Verdict::Skipped | Verdict::Je)
        {
            let import_places = source.import_places();
            let imports = self.imports(source, &import_places);
            result.imports = imports.clone();
            let (result, toolchain) = (result.clone(), toolchain.clone());
            self.store(key, &Remembered { result, toolchain, import_places, imports });
        }
    }

    pub fn load<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        (!self.is_fresh).then(|| self.judge.builder.cache.load(key))?
    }

    pub fn store(&self, key: Key, value: &impl Serialize) {
        self.judge.builder.cache.store(key, value);
    }

    /// A digest of the source's companions and of the files at `places`, if there are any.
    fn imports(&self, source: &Source, places: &BTreeSet<String>) -> Option<String> {
        let imported = places.iter().map(|place| (place, source.path.with_file_name(place)));
        let companions = source.companions.iter().map(|(name, path)| (name, path.clone()));
        let files = imported.chain(companions).filter(|(_, path)| path.is_file());
        let keys: Vec<_> = files
            .map(|(name, path)| (name, content_key(&path, &self.judge.builder.cache)))
            .collect();
        (!keys.is_empty()).then(|| Key::of(keys).to_string())
    }

    fn toolchain(&self, name: &str) -> Option<&String> {
        let language = self.languages.named(name)?;
        let digest =
            || self.judge.builder.toolchain(language).map(|it| it.fingerprint().to_string());
        Some(self.toolchains.get(name)?.get_or_init(|| digest().unwrap_or_default()))
    }
}

/// Covers a source and the files that it brings in.
pub fn imports_key(source: &Source) -> Key {
    Key::of(source.ingredients())
}
