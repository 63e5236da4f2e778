use super::{Console, Status, session};
use crate::text::{self, units};
use anyhow::Result;

/// Empty the build cache
#[derive(clap::Args)]
#[command(after_help = "Example:\n  thumbwar clean")]
pub struct Args {}

pub fn run(_: &Args, console: &Console) -> Result<Status> {
    let cache = session::open_cache()?;
    let (size, root) =
        (units::bytes(cache.size()), text::escape(&cache.root().display().to_string()));
    cache.clean()?;
    console.print(&format!("Removed {size} from {root}.\n"))?;
    Ok(Status::Ok)
}
