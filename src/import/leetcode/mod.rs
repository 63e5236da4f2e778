//! LeetCode's problems, from the pages and files that its users' tools save.
//!
//! Every source becomes plain text first, so that one reader serves HTML, Markdown, a comment and
//! a paste. A page gives no signature, so a draft holds only what the examples and the wording tell.

mod checking;
mod heading;
mod literals;
mod phrases;
mod plain;
mod samples;
mod saved;
mod sections;

pub use heading::Heading;
pub use plain::{text_in, text_of};
pub use saved::read_saved;

use super::block::Block;
use super::draft::{ADD_BY_HAND, Draft, NewCase, folder_name};
use crate::model::Diagnostic;
use crate::text::slug;
use crate::value::{Declaration, Input, Type};
use crate::workspace::naming::Website;
use samples::Samples;
use sections::Sections;

/// Reads the statement, as plain text, of the problem that `heading` names.
pub fn read_statement(heading: &Heading, text: &str) -> Result<Draft, Diagnostic> {
    draft(heading, &Sections::of(text))
}

/// Reads a document that may be about anything. `name` is its file's, which counts if it is one like
/// `1-two-sum`. `None` means that it is not LeetCode's.
pub fn read_page(name: Option<&str>, page: &str) -> Option<Result<Draft, Diagnostic>> {
    let name = name.filter(|name| slug::numbered(name).is_some());
    read_text(name, page, &Sections::of(&plain::text_of(page)))
}

/// The lines of a case for an input as a page writes it, such as `nums = [1,2], k = 3`. Its
/// values go in the order of `parameters`, if it names those.
pub fn case_lines(typed: &str, parameters: &[String]) -> Option<String> {
    let typed = typed.trim();
    let typed = typed.strip_prefix("Input:").unwrap_or(typed);
    let Some(mut arguments) = literals::arguments(typed) else {
        // What cannot be read is passed on without its name, so that the error is about the value.
        let (name, rest) = typed.split_once('=')?;
        return parameters.iter().any(|it| it == name.trim()).then(|| format!("{}\n", rest.trim()));
    };
    arguments[0].name.as_ref()?;
    literals::sort_by_name(&mut arguments, parameters);
    Some(arguments.iter().map(|it| format!("{}\n", it.value)).collect())
}

fn read_text(
    name: Option<&str>,
    page: &str,
    sections: &Sections,
) -> Option<Result<Draft, Diagnostic>> {
    let linked = heading::linked_slug(page);
    let is_elsewhere = phrases::get().other_sites.iter().any(|mark| page.contains(mark.as_str()));
    if linked.is_none() && (is_elsewhere || !sections.examples.iter().any(samples::has_site_form)) {
        return None;
    }
    let mut draft = draft(&Heading::find(linked, sections.statement, name), sections);
    // A problem that the site has renamed is still filed under its old slug.
    if let (Ok(draft), Some((_, filed))) = (&mut draft, name.and_then(slug::numbered)) {
        let is_known = filed == draft.name
            || draft.title.as_deref().map(slug::of_title).as_ref() == Some(&filed);
        draft.aliases.extend((!is_known).then_some(filed));
    }
    Some(draft)
}

fn draft(heading: &Heading, sections: &Sections) -> Result<Draft, Diagnostic> {
    if sections.has_tables() {
        return Err("SQL and pandas problems cannot be judged".into());
    }
    let wording = checking::Wording::of(sections);
    let samples = Samples::read(&sections.examples);
    let unsupported = wording.unsupported(&samples);
    if samples.list.is_empty() {
        return Err(match (unsupported, samples.faults.first()) {
            (Some(reason), _) => format!("it cannot be judged, since {reason}").into(),
            (None, Some(fault)) => Diagnostic::new(fault, ADD_BY_HAND),
            (None, None) => Diagnostic::new(
                "the page has no `Input:` and `Output:` examples",
                "Get them with `thumbwar import DIR --download`, or paste them into `thumbwar import -`.",
            ),
        });
    }

    let mut keys: Vec<(&'static str, toml::Value)> = Vec::new();
    keys.extend(samples.class.clone().map(|class| ("class", class.into())));
    keys.extend(samples.names.clone().map(|names| ("parameters", names.into())));
    match unsupported {
        Some(reason) => keys.push(("unsupported", reason.into())),
        None => keys.extend(wording.keys(&samples)),
    }
    let case = |(index, sample): (usize, &samples::ExampleValues)| {
        let lines: Vec<String> = sample.arguments.iter().map(ToString::to_string).collect();
        NewCase::example(index, lines.join("\n"), sample.answer.as_ref().map(ToString::to_string))
    };
    let name = heading.slug.as_ref().or(heading.title.as_ref());
    let lines = sections.statement.lines().chain(sections.notes.lines());
    let page = lines.filter(|_| unsupported.is_none()).map(|line| Block::Line(line.to_owned()));
    Ok(Draft {
        name: folder_name(name.map_or("", String::as_str)),
        name_is_vague: name.is_none(),
        title: heading.title.clone(),
        url: Some(Website::LEETCODE.url(heading.slug.as_deref())),
        aliases: heading.number.iter().map(u32::to_string).collect(),
        keys,
        declaration: declaration(&samples),
        cases: samples.list.iter().enumerate().map(case).collect(),
        warnings: samples.faults.iter().map(|fault| format!("left out {fault}")).collect(),
        page: page.collect(),
        ..Draft::default()
    })
}

/// The parameters by name. One whose values hold nulls, as a tree's do, is of any type.
fn declaration(samples: &Samples) -> Option<Declaration> {
    let input = |(index, name): (usize, &String)| {
        let column = samples.list.iter().map(|sample| &sample.arguments[index]);
        Input::new(name, super::cell::common_type(column).unwrap_or(Type::Any))
    };
    let inputs = samples.names.as_ref()?.iter().enumerate().map(input).collect();
    Some(Declaration { inputs })
}

#[cfg(test)]
mod tests;
