//! Programmers: a problem's page, and its list of problems for finding an id by a title.

use super::client::{Client, Failure};
use crate::import::Draft;
use crate::import::html::Document;
use crate::import::whole_page::programmers as page;
use crate::text::letters;
use crate::workspace::repository::Website;
use serde::Deserialize;

const SITE: Website = Website::PROGRAMMERS;
/// The site lists about 700 problems.
const MOST_PAGES: u32 = 40;

/// Every problem that the site lists, once that has been needed.
#[derive(Default)]
pub struct Catalog(Option<Vec<Listed>>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    result: Vec<Listed>,
    #[serde(default)]
    total_pages: u32,
}

#[derive(Deserialize)]
struct Listed {
    id: u64,
    title: String,
}

pub fn download(client: &mut Client, origin: &str, id: &str) -> Result<Draft, Failure> {
    let html = client.fetch(SITE.origin, &SITE.path(id), None)?;
    let document = Document::parse(&html);
    let Some(lesson) = page::from_html(document.root(), Some(id)) else {
        let heading = document.root().tag("title").map(|it| it.raw_text()).unwrap_or_default();
        let asks_for_login =
            document.root().find("type", "password").is_some() || heading.contains("로그인");
        return Err(if asks_for_login {
            Failure::login()
        } else {
            Failure::changed_layout("statement")
        });
    };
    match lesson.read(origin) {
        Ok(draft) if draft.cases.is_empty() => {
            Err(Failure::Unavailable("its page has no examples".into()))
        }
        Err(why) if !why.step.is_empty() => Err(Failure::Unavailable(why.cause)),
        read => read.map_err(|why| Failure::Unusable(why.cause)),
    }
}

impl Catalog {
    /// The site's search wants the title with its spaces, which a file's name has often lost. The
    /// whole list is then read, and serves every later title too.
    pub fn id_of(&mut self, client: &mut Client, title: &str) -> Result<u64, Failure> {
        if self.0.as_ref().is_none_or(Vec::is_empty) {
            let searched = list(client, title, 1)?.result;
            if let [only] = &matching(&searched, title)[..] {
                return Ok(only.id);
            }
        }
        if self.0.is_none() {
            let mut all = Vec::new();
            for number in 1..=MOST_PAGES {
                let Listing { result, total_pages } = list(client, "", number)?;
                all.extend(result);
                if number >= total_pages {
                    break;
                }
            }
            self.0 = Some(all);
        }
        match &matching(self.0.as_deref().unwrap_or_default(), title)[..] {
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

fn list(client: &mut Client, search: &str, number: u32) -> Result<Listing, Failure> {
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
fn matching<'a>(listed: &'a [Listed], title: &str) -> Vec<&'a Listed> {
    let unlabelled = |title: &str| letters(title.rsplit([']', '/']).next().unwrap_or(title));
    let by = |fold: &dyn Fn(&str) -> String| {
        let mut found: Vec<_> = listed.iter().filter(|it| fold(&it.title) == fold(title)).collect();
        found.sort_by_key(|it| it.id);
        found.dedup_by_key(|it| it.id);
        found
    };
    Some(by(&letters)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| by(&unlabelled))
}
