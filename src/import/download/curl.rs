//! One request, made by the system's `curl`. Windows, macOS and nearly every Linux have it, and it
//! knows the system's certificates and proxy variables.

use super::Failure;
use crate::sandbox::Cancel;
use crate::text::{self, units};
use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const USER_AGENT: &str =
    concat!("thumbwar/", env!("CARGO_PKG_VERSION"), " (a local judge; saves a problem's examples)");
/// LeetCode's list of all problems, the largest reply, is about 2 MiB.
const MAX_BYTES: u64 = 16 << 20;
const CONNECT_SECONDS: &str = "10";
const TOTAL_SECONDS: &str = "30";
pub const POLL: Duration = Duration::from_millis(20);

pub struct Reply {
    pub status: u16,
    headers: Vec<(String, String)>,
    pub body: String,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unexpected(format!("cannot keep the reply in a temporary file: {}", error.kind()))
    }
}

impl Reply {
    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// `head` holds a proxy's and any interim headers too. The site's own come last.
    pub(super) fn parse(head: &str, body: String) -> Self {
        let (mut status, mut headers) = (0, Vec::new());
        for line in head.lines() {
            if line.starts_with("HTTP/") {
                status = line.split(' ').nth(1).and_then(|code| code.parse().ok()).unwrap_or(0);
                headers.clear();
            } else if let Some((name, value)) = line.split_once(':') {
                headers.push((name.to_lowercase(), value.trim().to_owned()));
            }
        }
        Self { status, headers, body }
    }
}

/// A GET, or a POST of `json`. Redirects are not followed.
pub fn request(url: &str, json: Option<&str>, cancel: &Cancel) -> Result<Reply, Failure> {
    let folder = tempfile::tempdir()?;
    let [head, body, sent, errors] =
        ["head", "body", "sent", "errors"].map(|name| folder.path().join(name));
    // Not a bare name, which Windows would also look for in the current folder.
    let program = which::which("curl")
        .map_err(|_| Failure::SiteDown("downloads need curl, which is not installed".into()))?;
    let mut curl = Command::new(program);
    // The first flag keeps out the user's .curlrc, which may hold cookies or a login.
    curl.args(["--disable", "--silent", "--show-error", "--globoff", "--proto", "=https,http"]);
    curl.args(["--connect-timeout", CONNECT_SECONDS, "--max-time", TOTAL_SECONDS]);
    curl.args(["--user-agent", USER_AGENT, "--url", url]);
    curl.arg("--dump-header").arg(&head).stdin(Stdio::null());
    if let Some(json) = json {
        fs::write(&sent, json)?;
        curl.args(["--header", "Content-Type: application/json", "--data-binary", "@-"]);
        curl.stdin(fs::File::open(&sent)?);
    }
    curl.stdout(fs::File::create(&body)?).stderr(fs::File::create(&errors)?);
    let mut child = curl
        .spawn()
        .map_err(|error| Failure::SiteDown(format!("cannot start curl: {}", error.kind())))?;

    let is_too_large = || body.metadata().is_ok_and(|file| file.len() > MAX_BYTES);
    let status = loop {
        if cancel.is_cancelled() || is_too_large() {
            let _ = child.kill();
            break child.wait()?;
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(POLL),
        }
    };
    cancel.check().map_err(|_| Failure::Cancelled)?;
    if is_too_large() {
        return Err(Failure::Unexpected(format!("the reply is over {}", units::bytes(MAX_BYTES))));
    }
    let read = |path: &Path| fs::read(path).map(|bytes| text::decode_lossy(&bytes));
    let said = read(&errors)?;
    let reason = said.lines().next().unwrap_or_default();
    let reason = reason.split_once(") ").map_or(reason, |(_, reason)| reason);
    match status.code() {
        Some(0) => Ok(Reply::parse(&read(&head)?, read(&body)?)),
        // A cut-off reply, a timeout, an empty reply, or a failure to send or receive.
        Some(16 | 18 | 28 | 52 | 55 | 56 | 92) => {
            Err(Failure::NoAnswer(format!("the site did not answer: {reason}")))
        }
        _ => Err(Failure::SiteDown(format!("cannot reach the site: {reason}"))),
    }
}
