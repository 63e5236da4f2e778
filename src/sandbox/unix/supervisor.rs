//! The supervisor process: it starts and supervises one run after another, until the judge goes away.

use super::channel::{self, Launch, Setup};
use super::{launch, platform, scratch, watch};
use crate::model::Diagnostic;
use crate::sandbox::Execution;
use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::Arc;

/// The first argument that makes this executable a supervisor.
pub const ARGUMENT: &str = "--supervise";

pub fn main() -> io::Result<()> {
    #[cfg(any(target_os = "macos", test))]
    if let [_, _, mode, arguments @ ..] = &std::env::args_os().collect::<Vec<_>>()[..]
        && mode == platform::seatbelt::SELF_TEST
    {
        return platform::seatbelt::answer_self_test(arguments);
    }
    for inherited in 3..256 {
        // SAFETY: nothing in this process has opened a descriptor yet, so none has an owner.
        unsafe { libc::close(inherited) };
    }
    // With 3 and 4 taken, a driver's descriptors can be moved there without a collision.
    let _reserved = [File::open("/dev/null")?, File::open("/dev/null")?];
    // SAFETY: the judge made stdin a socket, and nothing else here reads stdin.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    // The supervisor must outlive the judge to clean up. Handlers, unlike ignoring, end at `exec`.
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE] {
        signal_hook::flag::register(signal, Arc::default())?;
    }

    let (setup, _) = channel::receive::<Setup>(&socket)?;
    let served = serve(&socket, &setup);
    let _ = scratch::remove(Path::new(&setup.scratch));
    served
}

fn serve(socket: &UnixStream, setup: &Setup) -> io::Result<()> {
    let scratch = Path::new(&setup.scratch);
    let platform = platform::for_supervisor(setup);
    channel::send(
        socket,
        &platform.as_ref().map(drop).map_err(|error| Diagnostic::from(error.to_string())),
        &[],
    )?;
    let mut platform = platform?;
    let mut last = None;
    loop {
        let (request, streams) = channel::receive::<Option<Launch>>(socket)?;
        last = request.or(last);
        let Launch { command, budget } = last.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        let outcome: Result<Execution, Diagnostic> =
            launch::start(command, budget, streams, scratch, &mut *platform)
                .and_then(|child| {
                    watch::watch(child, setup.role, budget, scratch, socket, &*platform)
                })
                .map_err(|error| {
                    format!(
                        "cannot run {}: {error}",
                        command.argv.first().map_or("", String::as_str)
                    )
                    .into()
                });
        channel::send(socket, &outcome, &[])?;
    }
}
