//! Asking a site politely: one request a second, a few retries, and no login.

use super::Failure;
use super::curl::{self, Reply};
use crate::model::{Diagnostic, Event, Events};
use crate::sandbox::Cancel;
use crate::text::units;
use std::time::{Duration, Instant, SystemTime};

const VARIABLE: &str = "THUMBWAR_SITE_URL";
const PAUSE: Duration = Duration::from_secs(1);
const TRIES: u32 = 3;
const REDIRECTS: usize = 3;
/// A site that asks for a longer wait is left alone instead.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Client<'a> {
    /// In place of every site's scheme and host.
    mirror: Option<String>,
    not_before: Instant,
    cancel: &'a Cancel,
    events: &'a Events,
}

impl<'a> Client<'a> {
    pub fn new(cancel: &'a Cancel, events: &'a Events) -> Result<Self, Diagnostic> {
        let mirror = std::env::var_os(VARIABLE).filter(|url| !url.is_empty());
        let mirror = mirror.map(|url| url.to_string_lossy().trim_end_matches('/').to_owned());
        if let Some(url) = &mirror
            && !["http://", "https://"].iter().any(|scheme| url.starts_with(scheme))
        {
            return Err(Diagnostic::at(
                VARIABLE,
                format!("{url} is not a web address"),
                "Give one like https://mirror.example, or unset it.",
            ));
        }
        Ok(Self { mirror, not_before: Instant::now(), cancel, events })
    }

    /// The body of the reply to a GET, or to a POST of `json`. `site` is a scheme and a host.
    pub fn fetch(&mut self, site: &str, path: &str, json: Option<&str>) -> Result<String, Failure> {
        let origin = self.mirror.clone().unwrap_or_else(|| site.to_owned());
        let mut path = path.to_owned();
        for _ in 0..=REDIRECTS {
            let reply = self.retrying(&format!("{origin}{path}"), json)?;
            match (reply.status, reply.header("location")) {
                (200, _) => return Ok(reply.body),
                (301..=308, Some(to)) => path = redirected(to, &[&origin, site])?,
                (401, _) => return Err(Failure::login()),
                (404 | 410, _) => return Err(Failure::no_such_problem()),
                (status, _) => {
                    return Err(Failure::Unexpected(format!("the site refused (HTTP {status})")));
                }
            }
        }
        Err(Failure::Unexpected("the site redirects in a circle".into()))
    }

    fn retrying(&mut self, url: &str, json: Option<&str>) -> Result<Reply, Failure> {
        let mut tried = 0;
        loop {
            self.wait()?;
            let outcome = curl::request(url, json, self.cancel);
            self.not_before = Instant::now() + PAUSE;
            tried += 1;
            let (failure, asked) = match outcome {
                Ok(reply) if reply.status == 429 || (500..600).contains(&reply.status) => {
                    let (status, asked) = (reply.status, retry_after(&reply, SystemTime::now()));
                    let failure = match status == 429 || asked.is_some() {
                        true => Failure::SiteDown(format!("the site is busy (HTTP {status})")),
                        false => Failure::Unexpected(format!("the site failed (HTTP {status})")),
                    };
                    (failure, asked)
                }
                Err(Failure::NoAnswer(why)) => (Failure::SiteDown(why), None),
                settled => return settled,
            };
            let wait = asked.unwrap_or(PAUSE * tried).max(PAUSE);
            if wait > LONGEST_WAIT {
                let minutes = crate::text::count(wait.as_secs().div_ceil(60) as usize, "minute");
                return Err(Failure::SiteDown(format!("the site asks for a pause of {minutes}")));
            }
            if tried == TRIES {
                return Err(failure);
            }
            self.not_before = Instant::now() + wait;
            let wait = units::duration(wait);
            (self.events)(Event::Note(format!(
                "The site is not answering; trying again in {wait}."
            )));
        }
    }

    fn wait(&self) -> Result<(), Failure> {
        while !self.cancel.is_cancelled() {
            if Instant::now() >= self.not_before {
                return Ok(());
            }
            std::thread::sleep(curl::POLL);
        }
        Err(Failure::Cancelled)
    }
}

/// The path that a redirect leads to. Only one that stays on the site is followed.
fn redirected(location: &str, origins: &[&str]) -> Result<String, Failure> {
    let lower = location.to_lowercase();
    if ["login", "sign_in", "signin", "sign-in"].iter().any(|word| lower.contains(word)) {
        return Err(Failure::login());
    }
    let path = origins.iter().find_map(|it| location.strip_prefix(it)).unwrap_or(location);
    match path.starts_with('/') && !path.starts_with("//") {
        true => Ok(path.to_owned()),
        false => Err(Failure::Unexpected("the site redirects to another one".into())),
    }
}

/// `Retry-After` is a number of seconds, or a date by the site's own clock.
fn retry_after(reply: &Reply, now: SystemTime) -> Option<Duration> {
    let value = reply.header("retry-after")?;
    if let Ok(seconds) = value.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = |text: &str| httpdate::parse_http_date(text).ok();
    let now = reply.header("date").and_then(date).unwrap_or(now);
    Some(date(value)?.duration_since(now).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_given_in_seconds_or_as_a_date() {
        let wait = |headers: &str| {
            let head =
                format!("HTTP/1.1 200 Proxy\r\nRetry-After: 9\r\n\r\nHTTP/2 429\r\n{headers}");
            let reply = Reply::parse(&head, String::new());
            retry_after(&reply, SystemTime::UNIX_EPOCH).map(|wait| wait.as_secs())
        };
        assert_eq!(
            [wait("retry-after: 7"), wait(""), wait("Retry-After: soon")],
            [Some(7), None, None]
        );
        let dates =
            "Date: Sun, 28 Feb 2021 23:59:50 GMT\r\nRetry-After: Mon, 01 Mar 2021 00:00:10 GMT";
        assert_eq!(wait(dates), Some(20));
    }

    #[test]
    fn only_a_redirect_within_the_site_is_followed() {
        let follow = |to| redirected(to, &["https://a.example"]).ok();
        assert_eq!(
            [follow("/b?c"), follow("https://a.example/b?c")],
            [Some("/b?c".into()), Some("/b?c".into())]
        );
        for to in [
            "https://a.example.org/b",
            "https://a.example@b/",
            "//b.example/",
            "file:///b",
            "/users/login",
        ] {
            assert_eq!(follow(to), None, "{to}");
        }
    }
}
