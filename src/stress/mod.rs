//! The stress stage.
