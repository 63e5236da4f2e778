//! Compiler errors and stack traces in the user's terms.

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
    pub(super) foreign_frames: Vec<&'static str>,
    pub(super) chatter: Vec<&'static str>,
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
        let lines = own_lines(&text, self);
        let text = if folds { fold(&lines) } else { lines.join("\n") };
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

fn own_lines<'a>(text: &'a str, cleaner: &TraceCleaner) -> Vec<&'a str> {
    let mut kept = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let is_foreign = cleaner.foreign_frames.iter().any(|sign| line.contains(sign));
        if is_foreign && line.starts_with("  File \"") {
            // Python quotes the source below a frame.
            while lines.next_if(|next| next.starts_with("    ")).is_some() {}
        } else if is_foreign && line.starts_with('\t') && line.contains(".go:") {
            // Go names the function above it.
            kept.pop();
        } else if !(is_foreign && line.trim_start().starts_with("at ")
            || cleaner.chatter.iter().any(|start| line.starts_with(start)))
        {
            kept.push(line);
        }
    }
    kept
}

fn fold(lines: &[&str]) -> String {
    // Go's frames differ in their arguments and addresses.
    fn essence<'a>(line: &&'a str) -> &'a str {
        let cut = if line.starts_with("main.") { "(" } else { " fp=0x" };
        line.rsplit_once(cut).map_or(line, |(start, _)| start)
    }
    let keys: Vec<&str> = lines.iter().map(essence).collect();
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
        let foreign_frames = crate::lang::Language::default().markers(|it| it.foreign_frames);
        let cleaner = TraceCleaner { staged, original, foreign_frames, chatter: Vec::new() };
        cleaner.clean(text, Path::new("/cache/builds/abc"), true)
    }

    #[test]
    fn frames_of_the_driver_go_and_names_are_the_users() {
        let trace = "main.solution(0x1)\n\t/cache/staging/.tmp1/tw_main.go:3\n\
                     main.main()\n\t/cache/staging/.tmp1/tw_driver.go:9\n";
        assert_eq!(clean(trace), "main.solution(0x1)\n\t두 수.go:3");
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
