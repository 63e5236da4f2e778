//! `import --listen`, with requests like Competitive Companion's.

mod common;

use common::Workspace;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

const EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

struct Listening {
    child: Child,
    stderr: BufReader<ChildStderr>,
    address: SocketAddr,
}

impl Listening {
    fn start(workspace: &Workspace) -> Self {
        let mut command = workspace.command(&["import", "--listen", "--port", "0", "--once"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        let address = line.split_whitespace().last().unwrap().parse().unwrap();
        Self { child, stderr, address }
    }

    /// The status code of the reply.
    fn post(&self, headers: &str, length: u64, body: &str) -> String {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let request =
            format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().to_owned()
    }

    fn send(&self, headers: &str, body: &str) -> String {
        self.post(headers, body.len() as u64, body)
    }

    fn finish(mut self) -> String {
        let mut said = String::new();
        self.stderr.read_to_string(&mut said).unwrap();
        assert!(self.child.wait().unwrap().success(), "{said}");
        said
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn task(name: &str, id: u32, batch_size: u32) -> String {
    let task = serde_json::json!({
        "name": name, "url": format!("https://example.org/problem/{id}"), "timeLimit": 1000, "memoryLimit": 64,
        "tests": [{"input": "2 9\n", "output": "11\n"}], "batch": {"id": "b", "size": batch_size},
    });
    task.to_string()
}

fn names(workspace: &Workspace, folder: &str) -> Vec<String> {
    let entries = workspace.path(folder).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_contest_arrives_on_loopback_and_stays_inside_cases() {
    let workspace = Workspace::new();
    let listening = Listening::start(&workspace);
    assert!(listening.address.ip().is_loopback());
    let _idle = TcpStream::connect(listening.address).unwrap();
    assert_eq!(listening.send(EXTENSION, &task("B. Frogs", 1, 2)), "200");
    assert_eq!(listening.send(EXTENSION, &task("../up", 2, 2)), "200");
    listening.finish();
    assert_eq!(names(&workspace, ""), ["cases"]);
    assert_eq!(names(&workspace, "cases"), ["b-frogs", "up"]);
    assert_eq!(workspace.read("cases/b-frogs/example-1.out"), "11\n");
    assert!(
        workspace
            .read("cases/b-frogs/problem.toml")
            .contains("time_limit = \"1s\"\nmemory_limit = \"64MiB\"")
    );
}

#[test]
fn web_pages_and_bad_requests_are_refused_and_listening_goes_on() {
    let workspace = Workspace::new();
    let listening = Listening::start(&workspace);
    for (from, to, status) in [
        ("chrome-extension://abc", "https://example.org", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("localhost", "localhost.example.org", "403"),
        ("application/json", "text/plain", "415"),
    ] {
        assert_eq!(
            listening.send(&EXTENSION.replace(from, to), &task("refused", 1, 1)),
            status,
            "{to}"
        );
    }
    assert_eq!(listening.post(EXTENSION, 1 << 50, "{"), "413");
    assert_eq!(listening.send(EXTENSION, "{\"name\": 1}"), "400");
    assert_eq!(listening.send(EXTENSION, &task("taken", 2, 1)), "200");
    assert!(listening.finish().contains("it came from a web page (https://example.org)"));
    assert_eq!(names(&workspace, "cases"), ["taken"]);
}
