//! Compiler errors and stack traces in the user's terms.

use super::scanner::Scanner;
use super::syntax::Syntax;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

/// Stands for `..` in a staged name, which must stay inside the build folder.
pub const PARENT: &str = "tw_up";
/// What a leftover test `main` is renamed to, so that the driver's can take its place.
pub const RENAMED_MAIN: &str = "thumbwar_main";
/// What goes before any name of the user's that is in a driver's way.
pub const RENAMED: &str = "thumbwar_";

/// The most lines that one turn of a recursion is looked for in.
const MAX_PERIOD: usize = 12;
const LEAST_REPEATS: usize = 4;

#[derive(Clone, Debug, Default, Hash)]
pub struct TraceCleaner {
    /// The main file's name in the build, and its own.
    pub(super) staged: String,
    pub original: String,
    pub(super) syntax: Option<Syntax>,
}

impl TraceCleaner {
    /// `dir` is the build folder that the text may mention. With `folds`, lines that repeat are
    /// shown once.
    pub fn clean(&self, text: &str, dir: &Path, folds: bool) -> String {
        let text = without_cache_folders(text, dir)
            .replace(&format!("./{}", self.staged), &self.staged)
            .replace(&format!("./{PARENT}/"), "../")
            .replace(&format!("{PARENT}/"), "../")
            .replace("tw_invoke_0", "solution")
            .replace(RENAMED, "");
        let scanners = Syntax::scanners(self.syntax);
        let lines = scanners.iter().fold(text.lines().collect(), |lines, it| own_lines(lines, it));
        let text = if folds { fold(&lines, scanners) } else { lines.join("\n") };
        text.trim_end().trim_start_matches('\n').replace(&self.staged, &self.original)
    }
}

/// A program remembers the folder where it was compiled, which lies as deep in the cache as `dir`.
fn without_cache_folders(text: &str, dir: &Path) -> String {
    let Some(cache) = dir.ancestors().nth(2) else { return text.to_owned() };
    let cache = format!("{}{MAIN_SEPARATOR}", cache.display());
    // On Windows some tools turn the slashes round.
    let slashed = cache.replace(MAIN_SEPARATOR, "/");
    let address = format!("file:///{}", slashed.trim_start_matches('/'));
    let text = text.replace(&address, &cache).replace(&slashed, &cache);
    let mut pieces = text.split(&cache);
    let start = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.splitn(3, is_separator).nth(2).unwrap_or(piece));
    std::iter::once(start).chain(rest).collect()
}

fn own_lines<'a>(lines: Vec<&'a str>, scanner: &Scanner) -> Vec<&'a str> {
    let mut is_own = vec![true; lines.len()];
    for (at, line) in lines.iter().enumerate() {
        if scanner.foreign_frames.iter().any(|sign| line.contains(sign)) {
            is_own[(scanner.frame_at)(&lines, at)].fill(false);
        }
        is_own[at] &= !scanner.chatter.iter().any(|start| line.starts_with(start));
    }
    lines.into_iter().zip(is_own).filter_map(|(line, is_own)| is_own.then_some(line)).collect()
}

fn fold(lines: &[&str], scanners: &[&Scanner]) -> String {
    let key = |line| scanners.iter().fold(line, |line, it| (it.without_addresses)(line));
    let keys: Vec<&str> = lines.iter().copied().map(key).collect();
    let (mut folded, mut at) = (String::new(), 0);
    while at < lines.len() {
        let repeats = |period: usize| {
            let turns = keys[at..].chunks_exact(period);
            (period, turns.take_while(|turn| *turn == &keys[at..at + period]).count())
        };
        let run = (1..=MAX_PERIOD).map(repeats).find(|&(_, count)| count >= LEAST_REPEATS);
        let (period, count) = run.unwrap_or((1, 1));
        folded.extend(lines[at..at + period].iter().flat_map(|line| [line, "\n"]));
        if count > 1 {
            let what = if period == 1 { "line".into() } else { format!("{period} lines") };
            folded += &format!("  … the {what} above, {} more times\n", count - 1);
        }
        at += period * count;
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clean(text: &str) -> String {
        let (staged, original) = ("tw_main.go".into(), "두 수.go".into());
        let cleaner = TraceCleaner { staged, original, syntax: None };
        cleaner.clean(text, Path::new("/cache/builds/abc"), true)
    }

    #[test]
    fn frames_of_the_driver_go_and_names_are_the_users() {
        let trace = "main.solution(0x1)\n\t/cache/staging/.tmp1/tw_main.go:3\n\
                     main.main()\n\t/cache/staging/.tmp1/tw_driver.go:9\n";
        assert_eq!(clean(trace), "main.solution(0x1)\n\t두 수.go:3");
    }

    #[test]
    fn a_drivers_frame_in_python_goes_with_the_source_that_it_quotes() {
        let own = "  File \"a.py\", line 2, in solution\n    return 1 // 0\nZeroDivisionError";
        let driver =
            "  File \"tw_driver.py\", line 9, in call\n    return entry()\n           ^^^^^^^\n";
        assert_eq!(clean(&format!("Traceback\n{driver}{own}")), format!("Traceback\n{own}"));
    }

    #[test]
    fn mutual_recursion_folds_to_one_turn() {
        let trace = format!("boom\n{}end", "\tat a\n\tat b\n".repeat(500));
        assert_eq!(
            clean(&trace),
            "boom\n\tat a\n\tat b\n  … the 2 lines above, 499 more times\nend"
        );
    }
}
