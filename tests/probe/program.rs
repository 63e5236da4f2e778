//! One program that does whatever its input says, so that many tests share one build.
//!
//! Each line is a command, carried out as soon as it is read. As a checker it takes its commands
//! from the answer file, and as an interactor from the input file: the first file among its
//! arguments that starts with `judge`.

use std::fs;
use std::hint::black_box;
use std::io::{self, BufRead, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};

/// Nothing here outlasts this, even if the judge fails to stop it.
const LIFETIME: Duration = Duration::from_secs(90);

extern "C" {
    fn signal(signal: i32, handler: usize) -> usize;
    fn kill(pid: i32, signal: i32) -> i32;
    fn setsid() -> i32;
    fn clock() -> i64;
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == "--child") {
        return args[1].split(';').for_each(|line| obey(line, &args));
    }
    let mut files = args.iter().filter_map(|path| fs::read_to_string(path).ok());
    if let Some(script) = files.find(|text| text.starts_with("judge\n")) {
        return script.lines().skip(1).for_each(|line| obey(line, &args));
    }
    while let Some(line) = hear() {
        obey(&line, &args);
    }
}

fn hear() -> Option<String> {
    io::stdin().lock().lines().next().map(Result::unwrap)
}

fn say(bytes: impl AsRef<[u8]>) {
    io::stdout().write_all(bytes.as_ref()).and_then(|()| io::stdout().flush()).unwrap();
}

fn report<T, E>(attempt: Result<T, E>) {
    say(if attempt.is_ok() { "allowed\n" } else { "refused\n" });
}

fn obey(line: &str, args: &[String]) {
    let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (first, second) = rest.split_once(' ').unwrap_or((rest, ""));
    let number = || first.parse::<u64>().unwrap();
    let exit_unless = |holds: bool| {
        if !holds {
            process::exit(number() as i32)
        }
    };
    let started = Instant::now();
    match command {
        "say" => say(format!("{rest}\n")),
        "hex" => say(rest
            .split(' ')
            .map(|byte| u8::from_str_radix(byte, 16).unwrap())
            .collect::<Vec<_>>()),
        "print" => say(rest.replace("\\n", "\n")),
        "repeat" => say(second.replace("\\n", "\n").repeat(number() as usize)),
        "rest" => say(format!("{:?}\n", io::read_to_string(io::stdin()).unwrap())),
        "count" => say(format!("{}\n", io::stdin().lock().bytes().count())),
        "cat" => say(fs::read(rest).unwrap()),
        "args" => say(args.join(" ") + "\n"),
        "env" => say(std::env::var(rest).unwrap_or("unset".into()) + "\n"),
        "log" => eprintln!("{rest}"),
        "log-mib" => (0..number()).for_each(|_| eprint!("{}", "debug..\n".repeat(1 << 17))),
        "flood" => {
            while started.elapsed() < LIFETIME {
                let _ = io::stdout().write_all(&[b'\n'; 4096]);
            }
        }
        "spin" => {
            // SAFETY: `clock` takes no arguments. It counts microseconds of CPU time.
            while (unsafe { clock() } as u64) < number() * 1000 && started.elapsed() < LIFETIME {
                (0..100_000).for_each(|step| drop(black_box(step)));
            }
        }
        "sleep" => std::thread::sleep(Duration::from_millis(number()).min(LIFETIME)),
        "touch-mib" => std::mem::forget(black_box(vec![1u8; (number() as usize) << 20])),
        "exit" => process::exit(number() as i32),
        "abort" => process::abort(),
        "panic" => panic!("{rest}"),
        // SAFETY: none; the crash is the purpose.
        "segfault" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
        // SAFETY: 15 is SIGTERM and 1 is SIG_IGN.
        "ignore-term" => drop(unsafe { signal(15, 1) }),
        // SAFETY: `setsid` takes no arguments.
        "setsid" => assert!(unsafe { setsid() } > 0),
        // Its commands, separated by `;`, stay visible in the list of processes.
        "children" => (0..number()).for_each(|_| {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let _ = child.args(["--child", second]).stdin(Stdio::null()).spawn();
        }),
        "await-file" => {
            while fs::metadata(rest).is_err() && started.elapsed() < LIFETIME {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        "create" => fs::write(rest, "made\n").unwrap(),
        "fill-mib" => {
            (0..number()).for_each(|file| fs::write(file.to_string(), vec![1; 1 << 20]).unwrap())
        }
        "try-read" => report(fs::read(rest)),
        "try-list" => report(fs::read_dir(rest)),
        "try-write" => report(fs::write(rest, "changed\n")),
        "try-remove" => report(fs::remove_file(rest)),
        "try-link" => report(fs::hard_link(rest, "link").and_then(|()| fs::read("link"))),
        "try-chmod" => {
            report(fs::set_permissions(rest, std::os::unix::fs::PermissionsExt::from_mode(0)))
        }
        "try-tcp" => report(std::net::TcpStream::connect(rest)),
        "try-udp" => report(
            std::net::UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.send_to(b"x", rest)),
        ),
        "try-unix" => report(std::os::unix::net::UnixStream::connect(rest)),
        // SAFETY: signal 0 only asks whether a signal would be allowed.
        "try-signal" => report((unsafe { kill(number() as i32, 0) } == 0).then_some(()).ok_or(())),
        // For checkers and interactors. Those that take a status exit with it on a mismatch.
        "hear" => exit_unless(hear().as_deref() == Some(second)),
        "hear-end" => exit_unless(hear().is_none()),
        "has-flags" => exit_unless(args[3..].join(" ") == second),
        "second-file-is" => exit_unless(fs::read_to_string(&args[1]).unwrap().trim_end() == second),
        "write-second-file" => fs::write(&args[1], rest).unwrap(),
        "feedback" => fs::write(format!("{}judgemessage.txt", args[2]), rest).unwrap(),
        "#" => {}
        _ => panic!("unknown command {line:?}"),
    }
}
