//! A LeetCode page, or the site's own record of a problem.

use super::copied::with_powers;
use crate::import::Draft;
use crate::import::html::Element;
use crate::import::leetcode::{Heading, read_page, read_statement, text_in, text_of};
use crate::model::Diagnostic;
use crate::text::{one_line, slug};
use serde_json::Value;

pub struct Question {
    heading: Heading,
    /// The statement, as plain text. A paid problem has none.
    content: Option<String>,
    /// The function that the site calls.
    function: Option<String>,
    pub is_paid: bool,
}

impl Question {
    /// From the `question` of the site's GraphQL service.
    pub fn new(slug: &str, record: &Value) -> Self {
        let number = &record["questionFrontendId"];
        let number = number.as_str().map_or(number.to_string(), Into::into).parse().ok();
        let signature: Value =
            serde_json::from_str(record["metaData"].as_str().unwrap_or_default())
                .unwrap_or_default();
        // The signature of a `manual` problem is that of the site's own driver.
        let function = signature["name"].as_str().filter(|_| signature["manual"] != true);
        let is_name = |name: &&str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        Self {
            heading: Heading {
                slug: Some(slug.into()),
                number,
                title: record["title"].as_str().map(one_line),
            },
            content: record["content"].as_str().filter(|html| !html.trim().is_empty()).map(text_of),
            function: function.filter(is_name).map(Into::into),
            is_paid: record["isPaidOnly"] == true,
        }
    }

    pub fn read(&self) -> Option<Result<Draft, Diagnostic>> {
        Some(read_statement(&self.heading, self.content.as_ref()?).map(|mut draft| {
            if draft.keys.iter().all(|(key, _)| !["class", "entry", "unsupported"].contains(key)) {
                draft.keys.extend(self.function.clone().map(|name| ("entry", name.into())));
            }
            draft
        }))
    }
}

/// What is shown comes first, since the page's data is still that of the first problem opened.
pub fn from_html(page: Element) -> Option<Result<Draft, Diagnostic>> {
    let data =
        page.find("id", "__NEXT_DATA__").and_then(|it| serde_json::from_str(&it.raw_text()).ok());
    let recorded = data.as_ref().and_then(question_in);
    let Some(shown) = page.find("data-track-load", "description_content") else {
        return recorded?.read();
    };
    let title = page.tag("title").map(|it| one_line(&it.raw_text())).unwrap_or_default();
    let title = title.rsplit_once(" - ").map_or(title.as_str(), |(title, _)| title);
    let text = page.copied_text();
    let numbered = |line: &str| {
        let (number, own) = line.trim().split_once(". ")?;
        Some((number.parse::<u32>().ok()?, one_line(own)))
            .filter(|(_, own)| title.is_empty() || own == title)
    };
    let (number, own) = text.lines().find_map(numbered).unzip();
    let title = own.or(Some(title.to_owned()).filter(|it| !it.is_empty()));
    let heading = Heading { slug: title.as_deref().map(slug::of_title), number, title };
    let content = Some(text_in(shown));
    match recorded.filter(|it| it.heading.title == heading.title) {
        Some(recorded) => Question { content, ..recorded },
        None => Question { heading, content, function: None, is_paid: false },
    }
    .read()
}

fn question_in(data: &Value) -> Option<Question> {
    match data {
        Value::Array(items) => items.iter().find_map(question_in),
        Value::Object(fields) => {
            match data["titleSlug"].as_str().filter(|_| data["content"].is_string()) {
                Some(own) => Some(Question::new(&slug::of_title(own), data)),
                None => fields.values().find_map(question_in),
            }
        }
        _ => None,
    }
}

/// A copy needs only its powers put back, unless it has some.
pub fn from_copy(name: Option<&str>, lines: &[&str]) -> Option<Result<Draft, Diagnostic>> {
    let (above, limits) =
        lines.split_at(lines.iter().position(|line| line.trim() == "Constraints:")?);
    if limits.iter().take(30).any(|line| line.contains("10^")) {
        return None;
    }
    let limits: Vec<String> = limits.iter().map(|line| with_powers(line)).collect();
    read_page(name, &format!("{}\n{}", above.join("\n"), limits.join("\n")))
}
