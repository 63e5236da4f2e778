use super::{Console, Status};
use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &Console) -> Result<Status> {
    bail!("stress is not built yet")
}
