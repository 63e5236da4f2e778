//! Rendering reports. Every format renders the same `Report`.

pub mod table;
