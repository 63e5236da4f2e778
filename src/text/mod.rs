//! Text as people save it and as terminals show it.

mod decode;
mod display;
mod names;
pub mod sentences;
pub mod slug;
mod stored;
pub mod units;
mod words;

pub use decode::{
    Ending, clean_into, decode, decode_lossy, is_clean, is_hangul, read, sniffed, unfenced,
};
pub use display::{
    count, cut, cut_start, escape, first_few, head, in_column, lossy, pad, quoted, widest, width,
    without_newline, wrap,
};
pub use names::{file_name, file_stem, natural_cmp, nearest, nfc, slashed};
pub use stored::Text;
pub use words::{identifiers, letters, one_line, regex};
