//! The files in which tools keep a problem: a page, leetgo's cases, or a comment in a solution.

use super::heading::{self, Heading};
use super::sections::{Example, Sections};
use super::{draft, plain, read_text};
use crate::import::Draft;
use crate::model::Diagnostic;
use crate::text;
use regex_lite::{Captures, Regex};
use std::path::Path;
use std::sync::LazyLock;

const PAGES: [&str; 3] = ["readme_en.md", "readme.md", "question.md"];
const CASES: &str = "testcases.txt";
/// The endings of the sources that editors' extensions write.
const SOURCES: [&str; 18] = [
    "c", "cc", "cpp", "cs", "dart", "go", "java", "js", "kt", "php", "py", "py3", "rb", "rs",
    "scala", "sql", "swift", "ts",
];
const MAX_BYTES: u64 = 1 << 20;

/// The problem in the file at `path`. `None` means that it holds none of LeetCode's, or that a
/// file beside it tells the same problem better.
pub fn read_saved(origin: &str, path: &Path) -> Option<Result<Draft, Diagnostic>> {
    let name = |path: &Path| Some(text::nfc(path.file_name()?.to_str()?));
    let (file, folder) = (name(path)?.to_lowercase(), path.parent()?);
    let read = |path: &Path| text::read(path, MAX_BYTES).ok();
    let has = |file: &str| folder.join(file).is_file();
    let folder_name = || name(&Path::new(".").join(folder).canonicalize().ok()?);

    if PAGES.contains(&file.as_str()) {
        // Of a page in two languages, the English one is read, and only once.
        if file == "readme_en.md" && has("README.md") {
            return None;
        }
        let english = folder.join("README_EN.md");
        let (origin, path) = match file == "readme.md" && english.is_file() {
            true => (&origin.replace("README.md", "README_EN.md")[..], english.as_path()),
            false => (origin, path),
        };
        let page = read(path).filter(|page| crate::import::page::heading(page).is_none())?;
        let cases = read(&folder.join(CASES)).unwrap_or_default();
        let text = plain::text_of(&page);
        let mut sections = Sections::of(&text);
        sections.examples.extend(Sections::of(&cases).examples);
        // Other pages with examples lie in folders of any name.
        let is_placed = heading::linked_slug(&page).is_some() || !sections.notes.is_empty();
        let named = folder_name();
        let named = named.as_deref();
        let is_numbered = named.and_then(text::slug::numbered).is_some();
        return (is_placed || is_numbered).then(|| read_text(origin, named, &page, &sections))?;
    }
    if file == CASES && !has("question.md") {
        return from_cases(origin, &folder_name()?, &read(path)?, folder);
    }
    file.rsplit_once('.').filter(|(_, ending)| SOURCES.contains(ending))?;
    from_comment(origin, &name(Path::new(path.file_stem()?))?, &read(path)?)
}

/// leetgo's cases, where it was set to put the statement in the solution instead of in a page.
fn from_cases(
    origin: &str,
    name: &str,
    cases: &str,
    folder: &Path,
) -> Option<Result<Draft, Diagnostic>> {
    text::slug::numbered(name)?;
    let files = folder.read_dir().ok()?.flatten();
    let mut sources = files.filter_map(|file| text::read(&file.path(), MAX_BYTES).ok());
    let source = sources.find(|source| source.contains("@lc code=begin"));
    let comment = plain::text_of(&comment_of(source.as_deref().unwrap_or_default()));
    let mut sections = Sections::of(&comment);
    let own = Sections::of(cases).examples;
    if own.is_empty() {
        return None;
    }
    sections.examples.extend(own);
    Some(draft(origin, &Heading::find(heading::linked_slug(&comment), "", Some(name)), &sections))
}

/// What vscode-leetcode writes above the code, and the cases that its `@lcpr` fork writes below.
fn from_comment(origin: &str, stem: &str, source: &str) -> Option<Result<Draft, Diagnostic>> {
    let (_, marker) = source.split_once("@lc app=leetcode")?;
    let id = marker.lines().next()?.split_whitespace().find_map(|word| word.strip_prefix("id="));
    let comment = comment_of(source);
    let mut sections = Sections::of(&comment);
    let title = comment.lines().find(|line| line.starts_with('[')).unwrap_or_default();
    let found = Heading::find(heading::linked_slug(&comment), title, Some(stem));
    let heading = Heading { number: id.and_then(|id| id.parse().ok()).or(found.number), ..found };

    let blocks = source.split("@lcpr case=start").skip(1);
    let inputs: Vec<String> = (blocks.filter_map(|block| block.split_once("@lcpr case=end")))
        .map(|(block, _)| argument_lines(&uncommented(block)))
        .collect();
    let unanswered = inputs.iter().map(|input| Example { input: input.trim(), ..<_>::default() });
    sections.examples.extend(unanswered);
    Some(draft(origin, &heading, &sections))
}

/// A written `\n` ends an argument, except inside a string.
fn argument_lines(case: &str) -> String {
    static STRING_OR_END: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r#"("(?:[^"\\]|\\.)*")|\\n"#));
    let kept = |found: &Captures| found.get(1).map_or("\n", |string| string.as_str()).to_owned();
    STRING_OR_END.replace_all(case, kept).into_owned()
}

/// The text above the submission, without the marks of a comment.
fn comment_of(source: &str) -> String {
    let ends = ["@lcpr-template-start", "@lc code="].map(|end| source.find(end));
    uncommented(&source[..ends.into_iter().flatten().min().unwrap_or(source.len())])
}

fn uncommented(comment: &str) -> String {
    let bare = |line: &str| {
        let line = line.trim();
        let marks = ["/**", "/*", "*/", "//", "\"\"\"", "--", "#", "*"];
        marks.iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line).trim().to_owned()
    };
    comment.lines().map(|line| bare(line) + "\n").collect()
}
