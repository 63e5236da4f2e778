//! The title of a source whose path has no id: a folder's name, or the file's own.

use super::trail::Trail;
use crate::model::Site;
use crate::text::is_hangul;
use crate::workspace::naming::vocabulary::SUPPORT;
use crate::workspace::naming::{PathPart, Words, fold, title_key};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The longest piece of a part, without the member's name.
pub fn text_at(trail: &Trail, depth: usize) -> Option<String> {
    let member = trail.member_at(depth);
    let without_member = |piece: &String| {
        let words = Words::new(piece);
        let Some(run) = member.and_then(|key| words.find(key).next()) else {
            return Some(piece.clone());
        };
        let name = words.span(run);
        let (before, after) = (&piece[..name.start], &piece[name.end..]);
        let rest = if before.len() > after.len() { before } else { after };
        let rest = PathPart::new(rest.trim_matches(|c: char| !c.is_alphanumeric()), None);
        rest.pieces.into_iter().next()
    };
    trail.parts[depth].pieces.iter().filter_map(without_member).max_by_key(String::len)
}

/// The number at the end of a part, unless it belongs to a member's name, as in `user2`.
fn index_at(trail: &Trail, depth: usize) -> Option<String> {
    let part = &trail.parts[depth];
    let is_whole_name =
        trail.member.as_ref().zip(trail.member_at(depth)).is_some_and(|(member, key)| {
            part.pieces.last().is_some_and(|piece| fold(piece) == key)
                && key.strip_prefix(fold(member).as_str()).is_none_or(str::is_empty)
        });
    part.index.clone().filter(|_| !is_whole_name)
}

/// What the sources directly or indirectly in each folder are called.
pub struct Folders<'a>(HashMap<&'a str, Vec<&'a Trail>>);

impl<'a> Folders<'a> {
    pub fn of(trails: &'a [Trail]) -> Self {
        let mut folders: HashMap<&str, Vec<&Trail>> = HashMap::new();
        for trail in trails.iter().filter(|trail| trail.id_depth.is_none()) {
            if let Some(depth) = Self::titled_folder(trail) {
                folders.entry(trail.folder(depth + 1)).or_default().push(trail);
            }
        }
        Self(folders)
    }

    /// The innermost folder whose name could be a title.
    fn titled_folder(trail: &Trail) -> Option<usize> {
        (0..trail.file_depth()).rfind(|&depth| text_at(trail, depth).is_some())
    }

    /// The title of a source with no id, and the part that holds it.
    pub fn title(&self, trail: &Trail) -> Option<(usize, String)> {
        let last = trail.file_depth();
        let mut pieces = trail.parts[..last].iter().flat_map(|part| &part.pieces);
        if pieces.any(|piece| SUPPORT.has(&fold(piece))) {
            return None;
        }
        let own = text_at(trail, last);
        let is_member_file = trail.member_at(last).is_some();
        // `Linked List/Sort List/mina.py` is about a problem, though its title sounds like a topic.
        let topics: Vec<usize> = (0..=last).filter(|&at| trail.parts[at].topic.is_some()).collect();
        let folder = Self::titled_folder(trail);
        if let [.., outer, inner] = topics[..]
            && own.is_none()
            && folder < Some(outer)
        {
            return Some((inner, trail.parts[inner].topic.clone()?));
        }
        let Some(depth) = folder else {
            let is_solution = || {
                let contents = trail.contents();
                trail.site.is_some()
                    || is_member_file
                    || last > 0
                    || contents.parameters.is_some()
                    || contents.has_solution_class
            };
            let by_page =
                || trail.page_depth.map(|depth| (depth, trail.folder(depth + 1).replace('/', " ")));
            return own.filter(|_| is_solution()).map(|title| (last, title)).or_else(by_page);
        };
        let (title, siblings) = (text_at(trail, depth)?, &self.0[trail.folder(depth + 1)]);
        if trail.page_depth == Some(depth) {
            return Some((depth, title));
        }
        // A folder in which each member has many names is a category, and its files are problems.
        let unlike_name =
            |it: &Trail| text_at(it, it.file_depth()).filter(|own| !is_alike(own, &title));
        let named = |it: &&Trail| Some((it.member.clone(), unlike_name(it)?));
        let names: HashSet<(Option<String>, String)> = siblings.iter().filter_map(named).collect();
        let members: HashSet<&Option<String>> = names.iter().map(|it| &it.0).collect();
        let is_category = 2 * names.len() > 3 * members.len() && 2 * names.len() > siblings.len();
        let own = unlike_name(trail).filter(|own| is_category || own.contains(is_hangul));
        // So are the titled files in one of its weeks.
        if own.is_some() && trail.parts[depth + 1..].iter().any(|part| part.week.is_some()) {
            return Some((last, own?));
        }
        // A contest's folder holds its problems by number, by letter or by week.
        let index = |trail: &Trail| {
            let (file, is_lettered) =
                (trail.file_part(), matches!(trail.site, Some(Site::AtCoder | Site::Codeforces)));
            let letter = file.pieces.first().filter(|it| is_lettered && it.len() == 1).cloned();
            let below = trail.parts[depth + 1..].iter();
            letter
                .or_else(|| below.clone().find_map(|it| it.week.clone()))
                .or_else(|| (depth + 1..trail.parts.len()).find_map(|at| index_at(trail, at)))
        };
        let is_bare = |part: &&Rc<PathPart>| {
            part.pieces.is_empty() && (part.index.is_some() || part.week.is_some())
        };
        let is_generic =
            trail.name.rsplit('/').next().is_some_and(|name| name.starts_with(char::is_alphabetic))
                && trail.parts[last].pieces.is_empty();
        let indices: Option<HashSet<String>> = siblings.iter().map(|it| index(it)).collect();
        let is_numbered = trail.parts[depth + 1..=last - usize::from(is_generic)]
            .iter()
            .any(|part| is_bare(&part));
        if let Some(index) =
            index(trail).filter(|_| is_numbered || indices.is_some_and(|all| all.len() > 1))
        {
            return Some((last, format!("{title} {index}")));
        }
        Some(own.map_or((depth, title), |own| (last, own)))
    }
}

/// Whether two titles are one, shortened or misspelt.
pub fn is_alike(a: &str, b: &str) -> bool {
    let (a, b) = (title_key(a), title_key(b));
    a.contains(&b) || b.contains(&a) || strsim::normalized_levenshtein(&a, &b) >= 0.6
}
