//! Two problems may have the very same title. What stands around a file can show that it solves the
//! other one, even if that one has no folder.

use super::catalog::Known;
use crate::workspace::naming::{PathPart, Words, fold, only_link, site_of};

/// How many of a page's first lines may hold its title.
const HEADING_LINES: usize = 5;

/// Whether one of `pages` has the problem's title over a link to another problem.
pub fn is_shown_by_page(known: &Known, pages: &[String]) -> bool {
    pages.iter().any(|page| {
        let mut top = page.lines().take(HEADING_LINES).map(Words::new);
        top.any(|line| known.names.iter().any(|name| line.find(name).next().is_some()))
            && only_link(page).is_some_and(|link| {
                !known.ids.contains(&link.id) && !known.may_be(link.site, Some(&link.id))
            })
    })
}

/// Whether `path` has another problem's number right beside the title, as `boj/1068/트리` has.
pub fn is_shown_by_number(known: &Known, path: &str) -> bool {
    let (whole, site) = (fold(path), Words::new(path).iter().filter_map(site_of).last());
    path.split('/').any(|written| {
        let part = PathPart::new(written, site);
        let Some(id) = part.id.as_ref().filter(|id| is_anothers(id, known, site.is_some())) else {
            return false;
        };
        known.names.iter().filter(|name| !name.contains(id)).any(|name| {
            let joined = [format!("{id}{name}"), format!("{id}번{name}"), format!("{name}{id}")];
            // A name that is only a number may be a member's, unless it is filed under a site.
            let is_problems =
                fold(written).contains(name) || (part.pieces.is_empty() && site.is_some());
            is_problems && joined.iter().any(|it| whole.contains(it))
        })
    })
}

fn is_anothers(id: &str, known: &Known, has_site: bool) -> bool {
    let may_be_id = match id.parse().unwrap_or(0) {
        // Tools give LeetCode's problems numbers of their own, but none of five digits.
        number if known.is_leetcode => return (10_000..100_000).contains(&number),
        // A folder of a hundred or a thousand problems.
        number if number % 100 == 0 => false,
        // A day, as `1203` is, or a year.
        number @ 1001..1232 if number % 100 <= 31 => has_site,
        2010..2040 => false,
        number => (1000..190_000).contains(&number),
    };
    let is_slip = |own: &String| strsim::damerau_levenshtein(own, id) <= 1;
    may_be_id && !known.ids.is_empty() && !known.ids.iter().any(is_slip)
}
