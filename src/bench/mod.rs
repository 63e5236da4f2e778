//! The bench stage.
