//! Kits: what many builds share and is made once, such as a compiled driver or a precompiled header.

use super::{Builder, Program, Unbuilt};
use crate::lang::{Kit, Placeholders};
use crate::model::Key;
use crate::system::Stamp;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

impl Builder {
    /// Gives the program the folder of each of `kits` that its commands use, building it if need be.
    pub(super) fn add_kits(&self, program: &mut Program, kits: &[&Kit]) -> Result<(), Unbuilt> {
        let language = program.language.clone();
        let commands = language.compile_steps(program.mode()).0.iter().flatten();
        let run = program.run_step().to_vec();
        let words = commands.chain(&run).chain(&language.server);
        for kit in kits.iter().filter(|kit| Placeholders::is_in(kit.name, words.clone())) {
            if kit.not_for.is_some_and(|word| program.toolchain.version.contains(word)) {
                continue;
            }
            let key = self.key(program, kit);
            match self.kits.get(key, || self.kit(program, kit, key)) {
                Ok(dir) => {
                    program.words.set(kit.name, [dir.display()]);
                    program.access.read.push(dir);
                }
                Err(_) if kit.is_optional => {}
                Err(unbuilt) => return Err(unbuilt),
            }
        }
        Ok(())
    }

    fn kit(&self, program: &Program, kit: &Kit, key: Key) -> Result<PathBuf, Unbuilt> {
        // Reading all of a precompiled header would cost a third of the rebuild that it is for.
        let verified = self.cache.load::<(PathBuf, Vec<Stamp>)>(key);
        if let Some((dir, _)) = verified
            .filter(|(dir, seen)| dir.starts_with(self.cache.root()) && stamps(dir) == *seen)
        {
            self.cache.mark_used(&dir);
            return Ok(dir);
        }
        let dir = match self.cache.entry(key) {
            Some(dir) => dir,
            None => {
                let staging = self.cache.stage()?;
                let staged = Program { dir: staging.path().to_owned(), ..program.clone() };
                self.compiler.make(&staged, kit)?;
                self.cache.publish(staging, key)?
            }
        };
        self.cache.store(key, &(&dir, stamps(&dir)));
        Ok(dir)
    }
}

/// Changes whenever anything in the folder but its seal is written, replaced or removed.
fn stamps(dir: &Path) -> Vec<Stamp> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    let entries = entries.filter(|entry| entry.file_name() != super::cache::SEAL);
    entries.filter_map(|entry| Stamp::of(entry.path())).collect()
}
