//! Everything that one source says about itself: in its path, in its text and in the page beside it.

use super::Filed;
use crate::model::Site;
use crate::workspace::naming::vocabulary::period;
use crate::workspace::naming::{PathPart, SourceSigns, split_extension};
use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Default)]
pub struct Trail {
    pub path: PathBuf,
    pub name: String,
    /// Its folders, and last its own name without the extension.
    pub parts: Vec<Rc<PathPart>>,
    pub site: Option<Site>,
    /// The part that holds its problem's id.
    pub id_depth: Option<usize>,
    /// A known problem that it names, and the part that does.
    pub known: Option<(usize, usize)>,
    /// What thumbwar.toml says that its problem is.
    pub corrected: Option<String>,
    /// The nearest folder that holds examples, or a page about one problem.
    pub page_depth: Option<usize>,
    /// Who first committed it, and when.
    pub origin: Option<(usize, i64)>,
    pub member: Option<String>,
    /// The part that names its member, and the folded spelling there.
    pub member_place: Option<(usize, String)>,
    /// The README that may tell its problem.
    pub readme: Option<PathBuf>,
    /// Filled by [`Self::contents`].
    pub contents: OnceCell<SourceSigns>,
}

impl Trail {
    pub fn id(&self) -> Option<&str> {
        self.parts[self.id_depth?].id.as_deref()
    }

    /// The path of its first `length` folders.
    pub fn folder(&self, length: usize) -> &str {
        let end = length.checked_sub(1).and_then(|skip| self.name.match_indices('/').nth(skip));
        &self.name[..end.map_or(0, |(at, _)| at)]
    }

    /// The depth of its own name.
    pub fn file_depth(&self) -> usize {
        self.parts.len() - 1
    }

    pub fn file_part(&self) -> &PathPart {
        &self.parts[self.file_depth()]
    }

    pub fn author(&self) -> Option<usize> {
        self.origin.map(|(person, _)| person)
    }

    /// The folded spelling of its member's name, if the part at `depth` has it.
    pub fn member_at(&self, depth: usize) -> Option<&str> {
        let (at, key) = self.member_place.as_ref()?;
        (*at == depth).then_some(key.as_str())
    }

    pub fn own_folder(&self) -> &str {
        self.folder(self.file_depth())
    }

    /// Its own name without the extension.
    pub fn stem(&self) -> &str {
        split_extension(&self.name).0.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_file(&self, depth: usize) -> bool {
        depth == self.file_depth()
    }

    pub fn contents(&self) -> &SourceSigns {
        self.contents.get_or_init(|| SourceSigns::read(&self.path, self.readme.as_deref()))
    }

    pub fn filed(&self) -> Filed {
        let date = |(depth, part): (usize, &Rc<PathPart>)| {
            let is_date = part.may_be_date && self.id_depth != Some(depth) && !self.is_file(depth);
            is_date.then(|| self.name.split('/').nth(depth).map(str::to_owned)).flatten()
        };
        // Each year, month or season may count its weeks from 1.
        let week = self.parts.iter().enumerate().find_map(|(depth, part)| {
            let week = part.week.as_ref()?;
            let above = self.name.split('/').take(depth).filter(|_| week.starts_with(['W', 'D']));
            let periods: Vec<String> = above.filter_map(period).collect();
            Some(format!("{} {week}", periods.join("-")).trim_start().to_owned())
        });
        Filed {
            path: self.path.clone(),
            name: self.name.clone(),
            member: self.member.clone(),
            week: week.or_else(|| self.parts.iter().enumerate().find_map(date)),
            added: self.origin.map(|(_, time)| time),
        }
    }
}
