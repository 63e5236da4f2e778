//! What a name, a link or a source says about a problem. `repository` and `survey` both go by it.

mod contents;
mod link;
mod part;
pub mod vocabulary;
mod words;

pub use contents::{SourceSigns, only_link, source_start};
pub use link::{Link, ONLY_PROGRAMMERS, Website, site_of};
pub use part::PathPart;
pub use words::{Words, fold, is_number, split_extension, title_key, untagged};
