use super::{Cli, Console, Status};
use anyhow::Result;
use clap::CommandFactory;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar completions bash > ~/.local/share/bash-completion/completions/thumbwar
  thumbwar completions zsh > ~/.zfunc/_thumbwar
  thumbwar completions fish > ~/.config/fish/completions/thumbwar.fish")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "thumbwar", &mut script);
    console.print_raw(&String::from_utf8_lossy(&script))?;
    Ok(Status::Ok)
}
