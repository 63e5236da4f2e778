//! Deciding which problem a file solves, from its path and then from the links in it.

use super::catalog::{Catalog, Known, only};
use super::{leetcode, namesake};
use crate::model::Site;
use crate::text;
use crate::workspace::naming::{
    Link, ONLY_PROGRAMMERS, Words, fold, is_number, site_of, split_extension,
};
use regex_lite::Regex;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

static DATE: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"\b20\d\d([-._]\d\d?[-._]\d\d?\b|년)"));

/// A folder such as `1541. 잃어버린 괄호` or `[150368] 이모티콘 할인행사`. `240301` is a date.
static NUMBERED_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"(?:^|/)\[?([1-9]\d{3,4}|1\d{5})[.\]]([^/]+)/"));

/// A name of fewer bytes, such as `a` or `dp`, counts only as a whole file or folder name.
const SHORT_NAME: usize = 4;
/// Korean is often typed with no separator, so a title this long counts inside a word too.
const LONG_TITLE: usize = 6;

/// How programs read their input, which a function for Programmers never does.
const STDIN: [&str; 6] = ["input(", "stdin", "System.in", "cin >>", "scanf(", "readLine("];

/// Lower case without spaces, and with full-width punctuation as ASCII.
fn plain(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    text.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// What a path says for one problem. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    id: bool,
    name_length: usize,
    whole_name: bool,
    /// With its punctuation, which alone tells `A+B` from `A-B`.
    exact_title: bool,
    /// An id that could as well be a year or a week.
    weak_id: bool,
    /// The path names the problem's site.
    site: bool,
    depth: usize,
}

/// A path, taken apart once for all problems.
struct ParsedPath<'a> {
    whole: Words<'a>,
    parts: Vec<Words<'a>>,
    plain: String,
    sites: Vec<Site>,
    /// The id in a folder that BaekjoonHub made, which is beyond doubt.
    stated_id: Option<String>,
    /// The id and the folded title of a numbered folder, in a path that names a site.
    numbered: Option<(String, String)>,
}

impl<'a> ParsedPath<'a> {
    fn new(path: &'a str) -> Self {
        let whole = Words::new(path);
        let stated = path.split('/').filter_map(|part| part.split_once(".\u{2005}"));
        let sites: Vec<_> = whole.iter().filter_map(site_of).collect();
        let numbered = NUMBERED_FOLDER.captures(path).filter(|_| !sites.is_empty());
        Self {
            numbered: numbered.map(|found| (found[1].to_owned(), fold(&found[2]))),
            parts: path.split('/').map(Words::new).collect(),
            plain: plain(path),
            sites,
            stated_id: stated.map(|(id, _)| id.to_owned()).find(|id| is_number(id)),
            whole,
        }
    }

    /// `괄호` is only a word in `1541. 잃어버린 괄호`, unless its problem has that id.
    fn is_in_another_title(&self, name: &str, known: &Known) -> bool {
        let Some((id, title)) = &self.numbered else { return false };
        let has_other_id = !known.ids.is_empty() && !known.ids.contains(id);
        has_other_id && title.contains(name) && !known.names.contains(title)
    }

    fn evidence(&self, known: &Known) -> Option<Evidence> {
        let is_stated_otherwise = |id| !known.ids.is_empty() && !known.ids.contains(id);
        if self.stated_id.as_ref().is_some_and(is_stated_otherwise) {
            return None;
        }
        let mut found = Evidence::default();
        for (depth, part) in self.parts.iter().enumerate() {
            for id in known.ids.iter().filter(|&id| part.iter().any(|word| word == id)) {
                let is_year = id.len() == 4 && ("2010".."2040").contains(&id.as_str());
                let near_file = depth + 2 >= self.parts.len();
                if self.stated_id.is_some() || (id.len() >= 4 && !is_year) {
                    (found.id, found.depth) = (true, depth);
                } else if near_file && (is_year || part.folded == *id) {
                    (found.weak_id, found.depth) = (true, depth);
                }
            }
        }
        for name in known.names.iter().filter(|name| self.whole.folded.contains(name.as_str())) {
            let (length, whole) =
                (name.chars().count(), self.parts.iter().any(|part| part.folded == *name));
            let is_long_title = length >= LONG_TITLE && !name.contains(|c: char| c.is_ascii());
            let in_words = name.len() >= SHORT_NAME && self.whole.find(name).next().is_some();
            if (whole || in_words || is_long_title) && !self.is_in_another_title(name, known) {
                (found.name_length, found.whole_name) =
                    (found.name_length, found.whole_name).max((length, whole));
                let depth = self.parts.iter().rposition(|part| part.folded.contains(name.as_str()));
                found.depth = found.depth.max(depth.unwrap_or(0));
            }
        }
        (found.id || found.weak_id || found.name_length > 0).then(|| Evidence {
            exact_title: known
                .title
                .as_ref()
                .is_some_and(|title| self.plain.contains(&plain(title))),
            site: known
                .links
                .iter()
                .filter_map(|link| link.site)
                .any(|it| self.sites.contains(&it)),
            ..found
        })
    }
}

/// The problem of the file at `path` in the folder named `root`. `read` gives its source, and
/// `read_pages` the READMEs around it.
pub fn find(
    catalog: &Catalog,
    root: &str,
    path: &str,
    read: &dyn Fn() -> String,
    read_pages: &dyn Fn() -> Vec<String>,
) -> Option<usize> {
    let (source, pages) = (LazyCell::new(read), LazyCell::new(read_pages));
    let links = LazyCell::new(|| Link::all_in(&source));
    let path = split_extension(path).0;
    let rooted = format!("{root}/{path}");
    let undated = DATE.replace_all(&rooted, " ");

    let is_namesake = |known: &Known| {
        namesake::is_shown_by_number(known, &undated) || namesake::is_shown_by_page(known, &pages)
    };
    let by_leetcode_name = |path: &str| {
        leetcode::by_name(catalog, path).filter(|&index| !is_namesake(&catalog.problems[index]))
    };

    // Sites reuse each other's ids and titles, but people also file solutions under the wrong
    // site. So a path and a source that both point elsewhere rule a problem out.
    let is_plausible = |place: &ParsedPath, known: &Known, found: Evidence| {
        let Some(own) = known.links.first() else { return true };
        let is_by_title = !found.id && !found.weak_id;
        let filed_elsewhere = own.site.is_some()
            && match place.sites[..] {
                [] => is_by_title && !known.may_be(site_of(&fold(root)), None),
                _ => !found.site,
            };
        let is_program = || is_by_title && STDIN.iter().any(|it| source.contains(it));
        let has_site_form =
            || own.site == Some(Site::Programmers) && source.contains("solution") && !is_program();
        let links_elsewhere =
            || links.iter().any(|link| (link.site, &link.host) == (own.site, &own.host));
        let is_unique = own.id.parse().is_ok_and(|id: u64| id >= ONLY_PROGRAMMERS);
        (found.id && (found.name_length > 0 || is_unique))
            || ((!filed_elsewhere || (place.stated_id.is_none() && has_site_form()))
                && (found.id || found.whole_name || !links_elsewhere())
                && !(is_by_title && is_namesake(known)))
            || links.iter().any(|link| known.links.contains(link))
    };
    let best_in = |path: &str, is_enough: fn(Evidence) -> bool| {
        let undated = DATE.replace_all(path, " ");
        let place = ParsedPath::new(&undated);
        // LeetCode's problems are found in paths by rules of their own.
        let others = catalog.problems.iter().enumerate().filter(|(_, known)| !known.is_leetcode);
        let mut candidates: BTreeMap<Evidence, Vec<usize>> = BTreeMap::new();
        for (index, known) in others {
            if let Some(found) = place.evidence(known)
                && is_enough(found)
                && is_plausible(&place, known, found)
            {
                candidates.entry(found).or_default().push(index);
            }
        }
        only(candidates.last_key_value()?.1)
    };
    // The root's name speaks for every file in it, so a passing word in it is not enough.
    let is_beyond_doubt = |found: Evidence| {
        found.id || found.whole_name || found.name_length >= LONG_TITLE && found.exact_title
    };
    by_leetcode_name(path)
        .or_else(|| best_in(path, |_| true))
        .or_else(|| links.iter().find_map(|link| catalog.linked(link)))
        .or_else(|| by_leetcode_name(&rooted))
        .or_else(|| leetcode::by_number(catalog, &undated, &source))
        .or_else(|| best_in(root, is_beyond_doubt))
}
