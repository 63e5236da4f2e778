//! The folders and files that a language's flags name, as in `-isystem DIR`.

use super::Language;
use std::path::{Path, PathBuf};

const OPTIONS: [&str; 6] = ["-isystem", "-idirafter", "-iquote", "-include", "-I", "-L"];

/// Each flag that holds a path, by its index, with the offset at which the path starts.
fn places(flags: &[String]) -> Vec<(usize, usize)> {
    let place = |(index, flag): (usize, &String)| {
        let option = OPTIONS.iter().find(|option| flag.starts_with(**option))?;
        let place = if flag == option { (index + 1, 0) } else { (index, option.len()) };
        (place.0 < flags.len()).then_some(place)
    };
    flags.iter().enumerate().filter_map(place).collect()
}

impl Language {
    /// What the compiler must be able to read for the sake of its flags.
    pub fn searched_paths(&self) -> Vec<PathBuf> {
        let paths =
            places(&self.flags).into_iter().map(|(index, at)| Path::new(&self.flags[index][at..]));
        paths
            .filter(|path| path.is_absolute())
            .filter_map(|path| path.canonicalize().ok())
            .collect()
    }

    /// Makes those paths absolute that exist under `root` or start with `~`, since a compiler runs
    /// in a folder of its own.
    pub(super) fn anchor_paths(&mut self, root: &Path) {
        for (index, at) in places(&self.flags) {
            let path = &self.flags[index][at..];
            let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
            let whole = in_home.map_or(root.join(path), |(rest, home)| home.join(rest));
            if let Some(whole) = std::path::absolute(whole).ok().filter(|whole| whole.exists()) {
                self.flags[index].replace_range(at.., &whole.to_string_lossy());
            }
        }
    }
}
