//! What the commands that run solutions share.
