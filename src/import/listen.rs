//! Receiving problems from the Competitive Companion browser extension.
//!
//! The HTTP here is only what the extension sends: one POST with a length. General servers read or
//! allocate a body before their caller can refuse it, and this one must never.

use super::companion::Task;
use super::draft::{Draft, with_origin};
use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::text;
use anyhow::{Result, anyhow};
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

/// The ports that the extension always sends to. Those that editors use come last.
const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const MAX_HEAD: u64 = 32 << 10;
const MAX_BODY: u64 = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(10);
/// Browsers open connections ahead of need, and an idle one must not hold up the rest.
const READERS: usize = 8;

/// An HTTP status line, and the reason for the user.
type Refusal = (&'static str, String);

pub struct Listener {
    pub address: SocketAddr,
    tasks: Receiver<Result<Task, Diagnostic>>,
    arrived: HashMap<String, usize>,
}

pub struct Delivery {
    pub draft: Result<Draft, Diagnostic>,
    /// It is a lone problem, or the last of its contest.
    pub ends_batch: bool,
}

impl Listener {
    /// Listens on loopback, at `port` or else at the first free one that the extension knows.
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let socket = TcpListener::bind(&addresses[..]).map_err(|error| {
            anyhow!(Diagnostic::new(
                format!("cannot listen on port {}: {}", ports[0], error.kind()),
                "Choose another with --port, and add it in the extension's options."
            ))
        })?;
        let (sender, tasks) = mpsc::sync_channel(READERS);
        for _ in 0..READERS {
            let (socket, sender) = (socket.try_clone()?, sender.clone());
            std::thread::Builder::new().spawn(move || {
                socket.incoming().flatten().try_for_each(|stream| serve(&stream, &sender))
            })?;
        }
        Ok(Self { address: socket.local_addr()?, tasks, arrived: HashMap::new() })
    }

    /// Waits for the next request.
    pub fn next(&mut self, cancel: &Cancel) -> Result<Delivery> {
        let task = loop {
            cancel.check()?;
            match self.tasks.recv_timeout(Duration::from_millis(100)) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                received => break received?,
            }
        };
        let ends_batch = task.as_ref().is_ok_and(|task| {
            task.batch.as_ref().is_none_or(|batch| {
                let arrived = self.arrived.entry(batch.id.clone()).or_default();
                *arrived += 1;
                *arrived >= batch.size
            })
        });
        let draft = task.and_then(|task| with_origin(&task.title(), task.into_draft()));
        Ok(Delivery { draft, ends_batch })
    }
}

/// Answers one connection and passes on what it said, if anything. `None` once nobody listens.
///
/// A task may end the listening. So it is passed on after its reply, and a refusal before its
/// reply, where the sender's next request cannot overtake it.
fn serve(mut stream: &TcpStream, tasks: &SyncSender<Result<Task, Diagnostic>>) -> Option<()> {
    let mut reader = BufReader::new(Timed { stream, deadline: Instant::now() + PATIENCE });
    if !reader.fill_buf().is_ok_and(|start| !start.is_empty()) {
        return Some(());
    }
    let task = read_body(&mut reader)
        .and_then(|body| Task::parse(&body).map_err(|skipped| ("400 Bad Request", skipped.cause)));
    let mut reply = |status: &str| {
        let head = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        // The extension ignores replies, and may have gone.
        let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
    };
    match task {
        Ok(task) => {
            reply("200 OK");
            tasks.send(Ok(task)).ok()
        }
        Err((status, reason)) => {
            let passed_on = tasks.send(Err(Diagnostic::at("a request", reason, ""))).ok();
            reply(status);
            // Closing with bytes unread would reset the connection before the reply is seen.
            reader.get_mut().deadline = Instant::now() + Duration::from_millis(500);
            let _ = io::copy(&mut reader, &mut io::sink());
            passed_on
        }
    }
}

fn read_body(reader: &mut impl BufRead) -> Result<String, Refusal> {
    let broken = || ("400 Bad Request", "it is not a whole HTTP request".to_owned());
    let mut head = Vec::new();
    let mut lines = reader.by_ref().take(MAX_HEAD).lines();
    loop {
        match lines.next().and_then(Result::ok).ok_or_else(broken)? {
            line if line.is_empty() => break,
            line => head.push(line.to_lowercase()),
        }
    }
    let header = |name: &'static str| {
        head.iter().filter_map(move |line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    };
    if let Some(page) =
        header("origin").find(|origin| !EXTENSIONS.iter().any(|each| origin.starts_with(each)))
    {
        return Err((
            "403 Forbidden",
            format!("it came from a web page ({})", text::cut(page, 60)),
        ));
    }
    // A page whose own name resolves to this machine sends that name.
    let is_local =
        |host: &str| ["localhost", "127.0.0.1"].contains(&host.split(':').next().unwrap_or(host));
    if !header("host").all(is_local) {
        return Err(("403 Forbidden", "it was not addressed to localhost".into()));
    }
    if !head.first().is_some_and(|line| line.starts_with("post ")) {
        return Err(("405 Method Not Allowed", "it is not a POST".into()));
    }
    // A page cannot send this type without asking first, and asking is refused above.
    if !header("content-type")
        .any(|ty| ty.split(';').next().map(str::trim) == Some("application/json"))
    {
        return Err(("415 Unsupported Media Type", "its type is not application/json".into()));
    }
    let length = header("content-length").next().and_then(|length| length.parse::<u64>().ok());
    let length = length.ok_or(("411 Length Required", "it gives no length".into()))?;
    if length > MAX_BODY {
        return Err((
            "413 Content Too Large",
            format!("it is over {}", text::units::bytes(MAX_BODY)),
        ));
    }
    let mut body = String::new();
    let read = reader.take(length).read_to_string(&mut body);
    read.ok().filter(|&read| read as u64 == length).map(|_| body).ok_or_else(broken)
}

/// A stream with one deadline for all reads, however slowly the bytes come.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Once the time is up this is zero, which is refused as a timeout: an error either way.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}
