//! `import URL` and `import DIR --download`, against a server that each test starts on loopback.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace, assert_verdict, has};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const LESSON: &str = "https://school.programmers.co.kr/learn/courses/30/lessons/";
const DOUBLE: &str = "fn solution(n: i32) -> i32 { 2 * n }";

struct Site {
    address: String,
    /// Each request's head and body, and when it came.
    requests: Arc<Mutex<Vec<(String, Instant)>>>,
}

impl Site {
    /// `reply` is given a request and how many came before it, and gives a status line's end, any
    /// headers after it, and a body.
    fn start(reply: impl Fn(&str, usize) -> (&'static str, String) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        std::thread::spawn(move || {
            for (count, stream) in listener.incoming().flatten().enumerate() {
                let (mut reader, mut request) = (BufReader::new(&stream), String::new());
                while reader.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok());
                reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
                log.lock().unwrap().push((request.clone(), Instant::now()));
                let (status, body) = reply(&request, count);
                let head = format!(
                    "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}",
                    body.len()
                );
                let _ = (&stream).write_all(format!("{head}\r\n\r\n{body}").as_bytes());
            }
        });
        Self { address, requests }
    }

    fn command(&self, workspace: &Workspace, args: &[&str]) -> Command {
        let mut command = workspace.command(args);
        command
            .env("THUMBWAR_SITE_URL", &self.address)
            .env("THUMBWAR_CACHE_DIR", workspace.path(".cache"));
        command.env("no_proxy", "127.0.0.1");
        command
    }

    fn run(&self, workspace: &Workspace, args: &[&str]) -> Output {
        Output::of(&mut self.command(workspace, args))
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(|(request, _)| request.clone()).collect()
    }

    fn gaps(&self) -> Vec<Duration> {
        self.requests.lock().unwrap().windows(2).map(|pair| pair[1].1 - pair[0].1).collect()
    }
}

fn lesson(title: &str) -> (&'static str, String) {
    let page = format!(
        "<!DOCTYPE html><html><body><table><tr><th>menu<th>result<tr><td>1<td>2</table>\
         <span class=\"challenge-title\">\n  {title}\n</span>\
         <div class=\"guide-section-description\"><h6>문제 설명</h6><div class=\"markdown solarized-dark\">\
         <p>다람쥐가 도토리를 두 배로 불립니다.</p><h5>제한사항</h5><ul><li>1 ≤ <code>n</code> ≤ 10<sup>3</sup></li></ul>\
         <h5>입출력 예</h5><table class=\"table\"><thead><tr><th>n</th><th>result</th></tr></thead>\
         <tbody><tr><td>3</td><td>6</td></tr><tr><td>10</td><td>20</td></tr></tbody></table></div></div></body></html>"
    );
    ("200 OK", page)
}

fn question(is_paid: bool) -> (&'static str, String) {
    let content = "<p>Double the acorns.</p><p><strong>Example 1:</strong></p><pre><strong>Input:</strong> n = 3\n\
                   <strong>Output:</strong> 6</pre><p><strong>Constraints:</strong></p>\
                   <ul><li><code>1 &lt;= n &lt;= 10<sup>4</sup></code></li></ul>";
    let question = json!({
        "title": "Double Acorns", "questionFrontendId": "9001", "isPaidOnly": is_paid,
        "content": (!is_paid).then_some(content), "metaData": r#"{"name": "doubleAcorns"}"#,
    });
    ("200 OK", json!({"data": {"question": question}}).to_string())
}

#[test]
fn an_address_gives_examples_and_limits_but_no_statement() {
    if !has("curl") {
        return;
    }
    let site = Site::start(|request, _| match request.starts_with("POST /graphql ") {
        true => question(false),
        false => lesson("../../도토리 &lt;b&gt;"),
    });
    let workspace = Workspace::new();
    let urls = [
        &format!("{LESSON}900001?language=java"),
        "leetcode.com/problems/double-acorns/description/",
    ];
    site.run(&workspace, &["import", urls[0], urls[1]]).exits(0).says(Stdout, "2 problems");

    assert_eq!(workspace.read("cases/도토리-b/example-2.out"), "20\n");
    let config = workspace.read("cases/도토리-b/problem.toml");
    assert!(config.contains(&format!("\"{LESSON}900001\"")) && config.contains("1000"), "{config}");
    assert!(!config.contains("다람쥐"));
    let config = workspace.read("cases/double-acorns/problem.toml");
    assert!(
        config.contains("doubleAcorns") && config.contains("9001") && config.contains("10_000"),
        "{config}"
    );

    let requests = site.requests();
    assert!(requests[0].starts_with("GET /learn/courses/30/lessons/900001 "), "{}", requests[0]);
    assert!(requests[0].contains("User-Agent: thumbwar/") && !requests[0].contains("Cookie"));
    assert!(requests[1].contains(r#""titleSlug":"double-acorns""#), "{}", requests[1]);
    assert!(site.gaps()[0] >= Duration::from_secs(1));
}

#[test]
fn what_cannot_be_had_is_explained_and_nothing_is_written() {
    if !has("curl") {
        return;
    }
    let site = Site::start(|request, _| {
        match request.split(' ').nth(1).unwrap().rsplit('/').next().unwrap() {
            "graphql" => question(true),
            "1" => ("302 Found\r\nLocation: /account/sign_in", String::new()),
            "2" => ("200 OK", "<html><input type=password></html>".into()),
            "3" => ("200 OK", "<html><p>새 단장</p></html>".into()),
            "4" => ("200 OK", " ".repeat(17 << 20)),
            "5" => ("429 Slow\r\nRetry-After: 3600", String::new()),
            _ => ("404 Not Found", String::new()),
        }
    });
    let workspace = Workspace::new();
    let causes = [
        "login",
        "login",
        "layout may have changed",
        "over 16 MiB",
        "60 minutes",
        "no such problem",
    ];
    let lessons =
        causes.iter().enumerate().map(|(at, cause)| (format!("{LESSON}{}", at + 1), *cause));
    for (url, cause) in lessons.chain([("https://leetcode.com/problems/a-b/".into(), "paid")]) {
        site.run(&workspace, &["import", &url])
            .exits(2)
            .says(Stderr, cause)
            .says(Stderr, "thumbwar import -");
    }
    site.run(&workspace, &["import", "https://www.acmicpc.net/problem/1000"])
        .exits(2)
        .says(Stderr, "Paste");
    assert_eq!(site.requests().len(), 7);
    assert!(!workspace.path("cases").exists());
}

#[test]
fn a_busy_site_is_tried_three_times_and_as_late_as_it_asks() {
    if !has("curl") {
        return;
    }
    let site = Site::start(|_, count| match count {
        0 => ("429 Slow\r\nRetry-After: 2", String::new()),
        1 => lesson("도토리"),
        _ => ("503 Busy\r\nRetry-After: 0", String::new()),
    });
    let workspace = Workspace::new();
    let urls = [1, 2, 3].map(|id| format!("{LESSON}90000{id}"));
    let output = site.run(&workspace, &["import", &urls[0], &urls[1], &urls[2]]);
    output.exits(2).says(Stdout, "created").says(Stderr, "HTTP 503").says(Stderr, "1 more problem");
    assert_eq!(site.requests().len(), 5);
    assert!(site.gaps()[0] >= Duration::from_secs(2));
}

#[test]
fn a_proxy_is_used() {
    if has("curl") {
        let (proxy, site) =
            (Site::start(|_, _| lesson("도토리")), Site::start(|_, _| lesson("도토리")));
        let workspace = Workspace::new();
        let mut command = site.command(&workspace, &["import", &format!("{LESSON}900001")]);
        Output::of(
            command.env("http_proxy", &proxy.address).env_remove("no_proxy").env_remove("NO_PROXY"),
        )
        .exits(0);
        assert_eq!((proxy.requests().len(), site.requests().len()), (1, 0));
    }
}

#[test]
fn a_repository_gets_what_it_lacks_and_only_once() {
    if !has("curl") {
        return;
    }
    let site = Site::start(|request, _| match request.split(' ').nth(1).unwrap() {
        path if path.ends_with("search=") => {
            let listed = json!([{"id": 900002, "title": "[1차] 밤 줍기"}, {"id": 900003, "title": "밤 줍기 2"}]);
            ("200 OK", json!({"result": listed, "totalPages": 1}).to_string())
        }
        path if path.contains("search=") => {
            ("200 OK", json!({"result": [], "totalPages": 0}).to_string())
        }
        path if path.ends_with("900001") => lesson("도토리"),
        path if path.ends_with("900002") => lesson("[1차] 밤 줍기"),
        _ => ("404 Not Found", String::new()),
    });
    let workspace = Workspace::with(&[
        ("study/mina/programmers/900001.rs", DOUBLE),
        ("study/mina/programmers/밤줍기.rs", DOUBLE),
        ("study/joon/programmers/밤줍기.rs", DOUBLE),
        ("study/joon/boj/1000.rs", "fn main() {}"),
    ]);
    site.run(&workspace, &["import", "study"]).exits(2);
    assert_eq!(site.requests().len(), 0);

    let download = ["import", "study", "--download"];
    site.run(&workspace, &download)
        .exits(0)
        .says(Stderr, "1 problem cannot be downloaded")
        .says(Stdout, "thumbwar board study");
    assert!(workspace.read("cases/1차-밤-줍기/problem.toml").contains("900002"));
    site.run(&workspace, &download).exits(0).says(Stderr, "Nothing to download");
    assert_eq!(site.requests().len(), 4);

    // A download is found from any folder.
    std::fs::remove_dir_all(workspace.path("cases")).unwrap();
    site.run(&workspace, &["judge", "study/mina/programmers/900001.rs"])
        .exits(0)
        .says(Stdout, "2 cases");
    workspace.write("study/joon/programmers/밤줍기.rs", "fn solution(n: i32) -> i32 { n + 3 }");
    let board = site.run(&workspace, &["board", "study", "--format", "json"]).exits(0).json();
    for (name, verdict) in [
        ("mina/programmers/900001.rs", "AC"),
        ("mina/programmers/밤줍기.rs", "AC"),
        ("joon/programmers/밤줍기.rs", "WA"),
    ] {
        assert_verdict(&board, name, verdict);
    }
    let rows = board["problems"].as_array().unwrap().iter();
    assert_eq!(rows.filter(|row| row["cases_from"] == "download").count(), 2, "{board:#}");
    assert_eq!(site.requests().len(), 4);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_has_arrived_and_the_next_run_goes_on() {
    if !has("curl") {
        return;
    }
    let site =
        Site::start(|request, _| lesson(&request.split(' ').nth(1).unwrap().replace('/', " ")));
    let workspace = Workspace::new();
    for id in 900001..900005 {
        workspace.write(&format!("programmers/{id}.rs"), DOUBLE);
    }
    let download = ["import", ".", "--download"];
    let mut child =
        site.command(&workspace, &download).stdout(std::process::Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    site.run(&workspace, &download).exits(0);
    assert_eq!(workspace.path("cases").read_dir().unwrap().count(), 4);
    assert_eq!(site.requests().iter().filter(|it| it.contains("900001")).count(), 1);
}
