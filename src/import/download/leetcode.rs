//! LeetCode: a problem through its GraphQL service, and its list for finding a slug by a number.

use super::{Downloader, Failure};
use crate::import::Draft;
use crate::import::whole_page::leetcode::Question;
use crate::workspace::naming::Website;
use serde_json::{Value, json};

const SITE: &str = Website::LEETCODE.origin;
const QUERY: &str = "query questionData($titleSlug: String!) { question(titleSlug: $titleSlug) \
    { questionFrontendId title content metaData isPaidOnly } }";

impl Downloader<'_> {
    /// A slug may be a guess from a file's name, so the number is tried if the site does not know it.
    pub(super) fn question(
        &mut self,
        slug: Option<&str>,
        number: Option<u32>,
    ) -> Result<Draft, Failure> {
        let mut question = slug.map(|slug| self.ask(slug)).transpose()?.flatten();
        if question.is_none()
            && let Some(number) = number
            && let Some(slug) = self.slug_of(number)?
        {
            question = self.ask(&slug)?;
        }
        let question = question.ok_or_else(Failure::no_such_problem)?;
        match question.read() {
            Some(draft) => draft.map_err(|why| Failure::Unusable(why.cause)),
            None if question.is_paid => {
                Err(Failure::Unavailable("it is a paid problem, and thumbwar never logs in".into()))
            }
            None => Err(Failure::changed_layout("statement")),
        }
    }

    fn ask(&mut self, slug: &str) -> Result<Option<Question>, Failure> {
        let request = json!({"operationName": "questionData", "query": QUERY, "variables": {"titleSlug": slug}});
        let reply = self.client.fetch(SITE, "/graphql", Some(&request.to_string()))?;
        let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
        let question = reply["data"].get("question").ok_or(Failure::changed_layout("question"))?;
        Ok(question.is_object().then(|| Question::new(slug, question)))
    }

    fn slug_of(&mut self, number: u32) -> Result<Option<String>, Failure> {
        if self.slugs.is_none() {
            let reply = self.client.fetch(SITE, "/api/problems/all/", None)?;
            let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
            let all = reply["stat_status_pairs"].as_array();
            let all = all.ok_or(Failure::changed_layout("list of problems"))?;
            self.slugs = Some(all.iter().filter_map(|it| number_and_slug(&it["stat"])).collect());
        }
        Ok(self.slugs.as_ref().and_then(|all| all.get(&number.into())).cloned())
    }
}

fn number_and_slug(listed: &Value) -> Option<(u64, String)> {
    let number = &listed["frontend_question_id"];
    let number = number.as_u64().or_else(|| number.as_str()?.parse().ok())?;
    let slug = listed["question__title_slug"].as_str().filter(|slug| super::is_slug(slug))?;
    Some((number, slug.to_owned()))
}
