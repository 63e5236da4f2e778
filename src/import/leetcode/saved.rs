//! The files in which tools keep a problem: a page, leetgo's cases, or a comment in a solution.

use super::heading::{self, Heading};
use super::sections::{Example, Sections};
use super::{draft, plain, read_text};
use crate::import::draft::{Draft, with_origin};
use crate::model::Diagnostic;
use crate::system;
use crate::text::{self, slug};
use regex_lite::{Captures, Regex};
use std::path::Path;
use std::sync::LazyLock;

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
    let (file, folder) = (text::file_name(path).to_lowercase(), path.parent()?);
    let has = |file: &str| folder.join(file).is_file();
    let found = match file.as_str() {
        // Of a page in two languages, the English one is read, and only once.
        "readme_en.md" if has("README.md") => None,
        "readme.md" if has("README_EN.md") => {
            let origin = origin.replace("README.md", "README_EN.md");
            return Some(with_origin(&origin, from_page(&folder.join("README_EN.md"), folder)?));
        }
        "readme_en.md" | "readme.md" | "question.md" => from_page(path, folder),
        CASES if !has("question.md") => from_cases(&read(path)?, folder),
        _ if SOURCES.contains(&file.rsplit_once('.')?.1) => {
            from_comment(&text::file_stem(path), &read(path)?)
        }
        _ => None,
    };
    Some(with_origin(origin, found?))
}

fn read(path: &Path) -> Option<String> {
    text::read(path, MAX_BYTES).ok()
}

fn name_of(folder: &Path) -> String {
    text::file_name(system::resolved(&Path::new(".").join(folder)))
}

/// A page, with the cases that leetgo keeps beside it.
fn from_page(path: &Path, folder: &Path) -> Option<Result<Draft, Diagnostic>> {
    let page = read(path).filter(|page| crate::import::page::heading(page).is_none())?;
    let (text, cases) = (plain::text_of(&page), read(&folder.join(CASES)).unwrap_or_default());
    let (mut sections, name) = (Sections::of(&text), name_of(folder));
    sections.examples.extend(Sections::of(&cases).examples);
    // Other pages with examples lie in folders of any name.
    let is_placed = heading::linked_slug(&page).is_some() || !sections.notes.is_empty();
    (is_placed || slug::numbered(&name).is_some())
        .then(|| read_text(Some(&name), &page, &sections))?
}

/// leetgo's cases, where it was set to put the statement in the solution instead of in a page.
fn from_cases(cases: &str, folder: &Path) -> Option<Result<Draft, Diagnostic>> {
    let name = Some(name_of(folder)).filter(|name| slug::numbered(name).is_some())?;
    let mut sources = folder.read_dir().ok()?.flatten().filter_map(|file| read(&file.path()));
    let source = sources.find(|source| source.contains("@lc code=begin"));
    let comment = plain::text_of(&comment_of(source.as_deref().unwrap_or_default()));
    let mut sections = Sections::of(&comment);
    let own = Sections::of(cases).examples;
    if own.is_empty() {
        return None;
    }
    sections.examples.extend(own);
    Some(draft(&Heading::find(heading::linked_slug(&comment), "", Some(&name)), &sections))
}

/// What vscode-leetcode writes above the code, and the cases that its `@lcpr` fork writes below.
fn from_comment(stem: &str, source: &str) -> Option<Result<Draft, Diagnostic>> {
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
    Some(draft(&heading, &sections))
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
