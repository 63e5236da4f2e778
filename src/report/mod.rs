//! Rendering, splitting and joining reports. Every format renders the same `Report`.

pub mod html;
pub mod junit;
pub mod markdown;
pub mod merge;
pub mod saved;
pub mod shard;
pub mod table;
pub mod wording;
