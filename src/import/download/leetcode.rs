//! LeetCode: a problem through its GraphQL service, and its list for finding a slug by a number.

use super::client::{Client, Failure};
use crate::import::Draft;
use crate::import::whole_page::leetcode::Question;
use crate::workspace::repository::Website;
use serde_json::{Value, json};
use std::collections::HashMap;

const SITE: &str = Website::LEETCODE.origin;
const QUERY: &str = "query questionData($titleSlug: String!) { question(titleSlug: $titleSlug) \
    { questionFrontendId title content metaData isPaidOnly } }";

/// The slug of each number, once that has been needed.
#[derive(Default)]
pub struct Catalog(Option<HashMap<u64, String>>);

/// A slug may be a guess from a file's name, so the number is tried if the site does not know it.
pub fn download(
    client: &mut Client,
    catalog: &mut Catalog,
    origin: &str,
    slug: Option<&str>,
    number: Option<u32>,
) -> Result<Draft, Failure> {
    let mut question = slug.map(|slug| ask(client, slug)).transpose()?.flatten();
    if question.is_none()
        && let Some(number) = number
        && let Some(slug) = catalog.slug_of(client, number)?
    {
        question = ask(client, &slug)?;
    }
    let question = question.ok_or_else(Failure::no_such_problem)?;
    match question.read(origin) {
        Some(draft) => draft.map_err(|why| Failure::Unusable(why.cause)),
        None if question.is_paid => {
            Err(Failure::Unavailable("it is a paid problem, and thumbwar never logs in".into()))
        }
        None => Err(Failure::changed_layout("statement")),
    }
}

fn ask(client: &mut Client, slug: &str) -> Result<Option<Question>, Failure> {
    let request =
        json!({"operationName": "questionData", "query": QUERY, "variables": {"titleSlug": slug}});
    let reply = client.fetch(SITE, "/graphql", Some(&request.to_string()))?;
    let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
    let question = reply["data"].get("question").ok_or(Failure::changed_layout("question"))?;
    Ok(question.is_object().then(|| Question::new(slug, question)))
}

impl Catalog {
    fn slug_of(&mut self, client: &mut Client, number: u32) -> Result<Option<String>, Failure> {
        if self.0.is_none() {
            let reply = client.fetch(SITE, "/api/problems/all/", None)?;
            let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
            let all = reply["stat_status_pairs"].as_array();
            let all = all.ok_or(Failure::changed_layout("list of problems"))?;
            self.0 = Some(all.iter().filter_map(|it| number_and_slug(&it["stat"])).collect());
        }
        Ok(self.0.as_ref().and_then(|all| all.get(&number.into())).cloned())
    }
}

fn number_and_slug(listed: &Value) -> Option<(u64, String)> {
    let number = &listed["frontend_question_id"];
    let number = number.as_u64().or_else(|| number.as_str()?.parse().ok())?;
    let slug = listed["question__title_slug"].as_str().filter(|slug| super::is_slug(slug))?;
    Some((number, slug.to_owned()))
}
