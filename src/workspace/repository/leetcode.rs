//! Matching paths to LeetCode's problems, whose titles contain each other and whose numbers are
//! small enough to be weeks. A slug decides; a number counts only where no title contradicts it.

use super::catalog::{Catalog, Known, only};
use super::label::FILING;
use crate::model::Site;
use crate::text::slug;
use crate::workspace::naming::vocabulary::{self, WordList};
use crate::workspace::naming::{Words, is_number, site_of};
use std::ops::Range;

/// The longest title, in words.
const TITLE_WORDS: usize = 20;
/// Beside a title, one of these makes it another problem's.
static SEQUELS: WordList = WordList::of("ii iii iv v vi vii viii ix");
/// The same, unless punctuation sets it apart from the title.
static QUALIFIERS: WordList = WordList::of(
    "abbreviation biggest calculate closest delete factor find insertion \
    inverse longest maximum minimum prefix product queries smaller sort special square sum super \
    total unique valid validate word",
);
/// Titles that are also the names of folders full of other problems.
const TOPICS: [&str; 4] = ["binarysearch", "permutations", "combinations", "subsets"];
const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];
/// Words that may stand before a problem's number.
const NUMBER_MARKS: [&str; 6] = ["lc", "no", "p", "q", "problem", "leet"];

/// The problem that the outermost part of `path` with a whole title names.
pub fn by_name(catalog: &Catalog, path: &str) -> Option<usize> {
    let parts = parts(path)?;
    parts.iter().enumerate().find_map(|(depth, part)| {
        let (name, problem) = title(part, catalog)?;
        // In `Backtracking/Subsets/KimMina.js` the topic is above it, so two words are a member's.
        let has_topic = depth > 0 && parts[depth - 1].iter().any(|it| vocabulary::TOPICS.has(it));
        let longest_name = if has_topic && depth + 2 == parts.len() { 2 } else { 1 };
        let is_about_another = |inner: &Words| {
            let has_number = inner.iter().any(|it| is_number(it) && (2..=4).contains(&it.len()));
            let lacks_inputs = content(inner).count() > longest_name || has_number;
            (lacks_inputs && inner.find(&name).next().is_none())
                || title(inner, catalog).is_some_and(|(_, other)| other != problem)
        };
        let is_topic = TOPICS.contains(&name.as_str())
            && !has_number_of(part, &catalog.problems[problem])
            && parts[depth + 1..].iter().any(is_about_another);
        (!is_topic).then_some(problem)
    })
}

/// Whether `path` has the problem's title only as the name of a folder of other problems.
pub fn is_only_topic(catalog: &Catalog, path: &str, problem: usize) -> bool {
    let Known { is_leetcode, names, .. } = &catalog.problems[problem];
    *is_leetcode
        && names.iter().any(|name| TOPICS.contains(&name.as_str()))
        && by_name(catalog, path) != Some(problem)
}

/// The problem whose number `path` has. Since a number alone could be any site's, the path or the
/// source must be LeetCode's.
pub fn by_number(catalog: &Catalog, path: &str, source: &str) -> Option<usize> {
    let parts = parts(path)?;
    let is_sign =
        |word: &str| site_of(word).is_some() || word == "lc" || DIFFICULTIES.contains(&word);
    if !parts.iter().any(|part| part.iter().any(is_sign)) && !is_submission(source) {
        return None;
    }
    for part in parts.iter().rev() {
        let marked = number(part, true);
        // Words beside a number, or under it, are a title; had it been known, it would have matched.
        if content(part).count() > if marked.is_some() { 2 } else { 1 } {
            return None;
        }
        if let Some(number) = marked.or_else(|| number(part, false)) {
            let is_slug = slug::numbered(part.written).is_some() && !part.written.contains(' ');
            return only(&catalog.called(&number.to_string(), |it| it.is_leetcode))
                .filter(|_| !is_slug);
        }
    }
    None
}

/// The names of its folders and file. `None` if the path is filed under another site.
fn parts(path: &str) -> Option<Vec<Words<'_>>> {
    let parts: Vec<Words> = path.split('/').map(Words::new).collect();
    let nearest_site = parts.iter().flat_map(|part| part.iter().filter_map(site_of)).last();
    nearest_site.is_none_or(|site| site == Site::LeetCode).then_some(parts)
}

/// The longest known title in a name, if the other words do not make it a longer one.
fn title(part: &Words, catalog: &Catalog) -> Option<(String, usize)> {
    let owners = |name: &str| catalog.called(name, |it| it.is_leetcode);
    let (count, mut longest) = (part.count(), None::<(String, Range<usize>)>);
    for first in 0..count {
        let mut name = String::new();
        for last in first..count.min(first + TITLE_WORDS) {
            name += part.text(last);
            let is_longer = longest.as_ref().is_none_or(|(known, _)| name.len() > known.len());
            if is_longer && !is_number(&name) && !owners(&name).is_empty() {
                longest = Some((name.clone(), first..last + 1));
            }
        }
    }
    let (name, run) = longest?;
    let owners = owners(&name);
    let numbered = owners.iter().copied().find(|&it| has_number_of(part, &catalog.problems[it]));
    let problem = numbered.or_else(|| only(&owners).filter(|_| is_whole_title(part, run)))?;
    Some((name, problem))
}

fn has_number_of(part: &Words, problem: &Known) -> bool {
    let is_same = |a: &str, b: &str| a.trim_start_matches('0') == b.trim_start_matches('0');
    part.iter().any(|word| problem.ids.iter().any(|id| is_same(id, word)))
}

/// The indices of the words that could belong to an English title.
fn content(part: &Words) -> impl Iterator<Item = usize> {
    (0..part.count()).filter(|&index| {
        let word = part.text(index);
        word.is_ascii() && !is_number(word) && !FILING.has(word) && !is_mark(word)
    })
}

fn is_whole_title(part: &Words, run: Range<usize>) -> bool {
    let count = part.count();
    let is_sequel = |word: &str| SEQUELS.has(word) || ["2", "3", "4"].contains(&word);
    let is_version =
        run.end + 1 < count && part.text(run.end) == "v" && part.gap_before(run.end + 1).is_empty();
    if run.end < count && is_sequel(part.text(run.end)) && !is_version {
        return false;
    }
    // `two-sum_mina` and `TwoSum-mina` change their punctuation where the title ends.
    let inner: Vec<&str> = (run.start + 1..run.end).map(|at| part.gap_before(at)).collect();
    let is_apart = |at: usize| {
        let gap = part.gap_before(at);
        !gap.is_empty() && gap != " " && !inner.is_empty() && !inner.contains(&gap)
    };
    let joined: Vec<&str> = content(part)
        .filter(|&at| {
            if at < run.start { !is_apart(run.start) } else { at >= run.end && !is_apart(run.end) }
        })
        .map(|at| part.text(at))
        .collect();
    match joined[..] {
        [] => true,
        // A tool's own name for a problem has nothing but the title after its number.
        [word] => !QUALIFIERS.has(word) && !is_tool_made(part),
        _ => false,
    }
}

fn is_tool_made(part: &Words) -> bool {
    slug::numbered(part.written).is_some() && !part.written.contains('_')
}

/// A problem's number: one after a word such as `leetcode` if `is_marked`, or else one that
/// starts the name and is no date or position, as `0307` may be and `07` is.
fn number(part: &Words, is_marked: bool) -> Option<u32> {
    let count = part.count();
    let fits = |&at: &usize| {
        let word = part.text(at);
        let next = (at + 1 < count).then(|| part.text(at + 1));
        let is_counted = next.is_some_and(|next| {
            is_number(next)
                || (FILING.has(next) && next != "번" && part.gap_before(at + 1).is_empty())
        });
        is_number(word)
            && word.len() <= 4
            && !is_counted
            && match is_marked {
                true => at > 0 && is_mark(part.text(at - 1)),
                false => at == 0 && !(word.len() == 2 && word.starts_with('0')),
            }
    };
    part.text((0..count).find(fits)?).parse().ok()
}

/// Whether a source has the form of a LeetCode submission.
fn is_submission(source: &str) -> bool {
    ["class Solution", "impl Solution", "@lc app=", "@param {"].iter().any(|it| source.contains(it))
        && !source.contains(" solution(")
}

fn is_mark(word: &str) -> bool {
    site_of(word).is_some() || DIFFICULTIES.contains(&word) || NUMBER_MARKS.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::super::{Catalog, matcher};
    use crate::workspace::Identity;

    #[test]
    fn a_slug_decides_and_a_number_needs_a_sign_of_the_site() {
        let problem = |(number, slug): (u32, &str)| Identity {
            name: slug.into(),
            url: Some(format!("https://leetcode.com/problems/{slug}/")),
            aliases: vec![number.to_string()],
            ..Identity::default()
        };
        let problems = [
            (1, "odd-socks"),
            (3, "3socks"),
            (213, "odd-socks-iii"),
            (283, "move-boxes"),
            (704, "binary-search"),
            (1013, "path-sum"),
        ]
        .map(problem);
        let catalog = Catalog::new(&problems);
        let (bare, submission) = ("print(1)", "class Solution:");
        for (path, source, wanted) in [
            ("0001-odd-socks/0001-odd-socks.py", bare, "odd-socks"),
            ("LeetCode/Easy/1-odd-socks/solution.py", bare, "odd-socks"),
            ("solution/0000-0099/0001.Odd Socks/Solution2.java", bare, "odd-socks"),
            ("python/0003.3socks/solution.py", bare, "3socks"),
            ("Tree/Odd_Socks_III/mina.py", bare, "odd-socks-iii"),
            ("week3/OddSocks_kim_mina.kt", bare, "odd-socks"),
            ("week3/odd_socks_mina.py", bare, "odd-socks"),
            ("odd-socks/kim-mina2.py", bare, "odd-socks"),
            // The folder's number is the site's internal one, and another problem's public one.
            ("1013-move-boxes/1013-move-boxes.c", bare, "move-boxes"),
            ("1013-fold-shirts/1013-fold-shirts.c", submission, ""),
            ("0198-odd-socks-ii/a.py", submission, ""),
            ("odd-socks-ii/a.py", submission, ""),
            ("OddSocks2/a.py", submission, ""),
            ("minimum-path-sum/a.py", submission, ""),
            ("odd-socks-in-a-drawer/a.py", submission, ""),
            ("binary-search/mina.py", bare, "binary-search"),
            ("binary-search/7012345678.py", bare, "binary-search"),
            ("Array/Binary_Search/KimMina.py", bare, "binary-search"),
            ("Binary_Search/FoldShirts.py", submission, ""),
            ("Binary_Search/Move_Boxes/mina.py", bare, "move-boxes"),
            ("Binary_Search/Fold_Shirts/mina.py", submission, ""),
            ("2023-01-03/leetcode_283_mina.js", bare, "move-boxes"),
            ("Easy_283/Solution.java", bare, "move-boxes"),
            ("leetcode/283/mina.py", bare, "move-boxes"),
            ("mina/283.py", submission, "move-boxes"),
            ("283.移动箱子.py", submission, "move-boxes"),
            ("mina/283.py", bare, ""),
            ("42747. Odd Socks/mina.py", bare, ""),
            ("boj/1013.py", submission, ""),
            ("leetcode/week3/mina.py", submission, ""),
            ("leetcode/3주차/mina.py", submission, ""),
            ("leetcode/01/mina.py", submission, ""),
            ("leetcode/3/fold_shirts.py", submission, ""),
            ("mina/a.py", "# https://leetcode.com/problems/path-sum/description/", "path-sum"),
        ] {
            let found = matcher::find(&catalog, "study", path, &|| source.to_owned(), &Vec::new);
            assert_eq!(found.map_or("", |index| &problems[index].name), wanted, "{path}");
        }
    }
}
