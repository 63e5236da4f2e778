//! thumbwar runs every solution on every case. Each module uses only those listed before it:
//! `model`, `system`; `text`; `value`, `sandbox`; `lang`, `check`, `generate`; `workspace`; `build`;
//! `judge`; `stress`, `bench`, `import`, `report`; `app`; `cli`. Start reading at `app`.

mod app;
mod bench;
mod build;
mod check;
mod cli;
mod generate;
mod import;
mod judge;
mod lang;
mod model;
mod report;
mod sandbox;
mod stress;
mod system;
mod text;
mod value;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|argument| argument == sandbox::supervisor::ARGUMENT)
    {
        // A supervisor ends when the judge closes its socket; there is no one left to tell.
        let _ = sandbox::supervisor::main();
        return ExitCode::SUCCESS;
    }
    if cfg!(windows) {
        // Its first thread has an eighth of the stack that the other systems give.
        let roomy = std::thread::Builder::new().stack_size(8 << 20).spawn(cli::main);
        if let Ok(thread) = roomy {
            return thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
    cli::main()
}
