//! Programmers: a problem's page, and its list of problems for finding an id by a title.

use super::client::Client;
use super::{Downloader, Failure};
use crate::import::Draft;
use crate::import::html::Html;
use crate::import::page::Page;
use crate::import::whole_page::programmers::from_html;
use crate::text::letters;
use crate::workspace::naming::Website;
use serde::Deserialize;

const SITE: Website = Website::PROGRAMMERS;
/// The site lists about 700 problems.
const MOST_PAGES: u32 = 40;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LessonPage {
    result: Vec<Lesson>,
    #[serde(default)]
    total_pages: u32,
}

#[derive(Deserialize)]
pub struct Lesson {
    id: u64,
    title: String,
}

impl Downloader<'_> {
    pub(super) fn lesson(&mut self, id: &str) -> Result<Draft, Failure> {
        let document = Html::parse(&self.client.fetch(SITE.origin, &SITE.path(id), None)?);
        let root = document.root();
        let asks_for_login = root.find("type", "password").is_some()
            || root.tag("title").is_some_and(|title| title.raw_text().contains("로그인"));
        match from_html(root, Some(id)).map(Page::read) {
            None if asks_for_login => Err(Failure::login()),
            None => Err(Failure::changed_layout("statement")),
            Some(Ok(draft)) if draft.cases.is_empty() => {
                Err(Failure::Unavailable("its page has no examples".into()))
            }
            Some(Err(why)) if !why.step.is_empty() => Err(Failure::Unavailable(why.cause)),
            Some(read) => read.map_err(|why| Failure::Unusable(why.cause)),
        }
    }

    /// The site's search wants the title with its spaces, which a file's name has often lost. The
    /// whole list is then read, and serves every later title too.
    pub(super) fn lesson_id(&mut self, title: &str) -> Result<u64, Failure> {
        if self.lessons.as_ref().is_none_or(Vec::is_empty) {
            let searched = list(&mut self.client, title, 1)?.result;
            if let [only] = &matching(&searched, title)[..] {
                return Ok(only.id);
            }
        }
        if self.lessons.is_none() {
            let mut all = Vec::new();
            for number in 1..=MOST_PAGES {
                let LessonPage { result, total_pages } = list(&mut self.client, "", number)?;
                all.extend(result);
                if number >= total_pages {
                    break;
                }
            }
            self.lessons = Some(all);
        }
        match &matching(self.lessons.as_deref().unwrap_or_default(), title)[..] {
            [only] => Ok(only.id),
            [] => Err(Failure::Unavailable("Programmers lists no problem of this title".into())),
            several => {
                let ids: Vec<String> = several.iter().take(5).map(|it| it.id.to_string()).collect();
                Err(Failure::Unusable(format!(
                    "Programmers has several problems of this title ({}); import the right one by its address",
                    ids.join(", ")
                )))
            }
        }
    }
}

fn list(client: &mut Client, search: &str, number: u32) -> Result<LessonPage, Failure> {
    let encoded = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let search: String = search.bytes().map(encoded).collect();
    let path = format!(
        "/api/v2/school/challenges/?perPage=100&page={number}&order=recent&search={search}"
    );
    serde_json::from_str(&client.fetch(SITE.origin, &path, None)?)
        .map_err(|_| Failure::changed_layout("list of problems"))
}

/// Those with just this title, or else those that have it after a label such as `[1차]`.
fn matching<'a>(listed: &'a [Lesson], title: &str) -> Vec<&'a Lesson> {
    let unlabelled = |title: &str| letters(title.rsplit([']', '/']).next().unwrap_or(title));
    let by = |fold: &dyn Fn(&str) -> String| {
        let mut found: Vec<_> = listed.iter().filter(|it| fold(&it.title) == fold(title)).collect();
        found.sort_by_key(|it| it.id);
        found.dedup_by_key(|it| it.id);
        found
    };
    Some(by(&letters)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| by(&unlabelled))
}
