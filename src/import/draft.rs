//! A problem that has been read, and not yet written.

use super::block::Block;
use super::limits::{PageLimits, Takes};
use crate::model::Diagnostic;
use crate::text::{self, Text};
use crate::value::{Declaration, Type};
use std::fmt::Write as _;

/// The bytes that a folder's name may take, which leaves room for a suffix on any file system.
const NAME_BYTES: usize = 120;

/// The next steps for a problem that cannot be imported.
pub const ADD_BY_HAND: &str = "Use `thumbwar new` and `thumbwar add`.";
pub const SET_INTERACTOR: &str = "Use `thumbwar new` and set `interactor`.";

#[derive(Clone, Default)]
pub struct Draft {
    /// What it was read from, for messages. Readers leave it to [`with_origin`].
    pub origin: String,
    /// A safe name for its folder.
    pub name: String,
    /// The name is one like `data`, so a folder of that name may well be another problem.
    pub name_is_vague: bool,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The link may be that of a page of several problems, so another title means another problem.
    pub link_is_vague: bool,
    pub aliases: Vec<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mib: Option<u64>,
    pub returns: Option<Type>,
    pub declaration: Option<Declaration>,
    /// Further keys of problem.toml, such as how answers are compared.
    pub keys: Vec<(&'static str, toml::Value)>,
    /// The page that it came from, if that may state limits.
    pub page: Vec<Block>,
    /// What the page says of valid inputs, which takes the place of `declaration` in problem.toml.
    /// Absent until [`Self::with_limits`].
    pub limits: Option<PageLimits>,
    pub cases: Vec<NewCase>,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct NewCase {
    pub name: String,
    pub input: Text,
    pub answer: Option<Text>,
}

impl NewCase {
    /// The example at `index`, counted from 0.
    pub fn example(index: usize, input: String, answer: Option<String>) -> Self {
        let name = format!("example-{}", index + 1);
        let inline = |text: String| Text::Inline(text.into());
        Self { name, input: inline(input), answer: answer.map(inline) }
    }
}

impl Draft {
    pub fn has_key(&self, wanted: &str) -> bool {
        self.keys.iter().any(|&(key, _)| key == wanted)
    }

    /// Reads its page's limits. That is most of the work on a page, so it waits until they are to
    /// be written: every member of a group has a copy of the page.
    pub fn with_limits(self) -> Self {
        let takes = match &self.declaration {
            _ if self.page.is_empty() => return self,
            _ if self.has_key("class") => Takes::Calls,
            Some(arguments) => Takes::Arguments(arguments),
            None => Takes::Stdin,
        };
        let examples: Option<Vec<_>> = self.cases.iter().map(|it| it.input.read().ok()).collect();
        let limits = examples.and_then(|examples| PageLimits::read(&self.page, takes, &examples));
        Self { limits, ..self }
    }

    /// The text of problem.toml; empty if there is nothing to say.
    pub fn config(&self) -> String {
        let mut config = String::new();
        let mut set = |key: &str, value: Option<toml::Value>| {
            let _ = value.map(|value| writeln!(config, "{key} = {value}"));
        };
        let time = |ms: u64| match ms % 1000 {
            0 => format!("{}s", ms / 1000),
            _ => format!("{ms}ms"),
        };
        set("title", self.title.clone().map(Into::into));
        set("url", self.url.clone().map(Into::into));
        set("aliases", (!self.aliases.is_empty()).then(|| self.aliases.clone().into()));
        set("time_limit", self.time_limit_ms.map(|ms| time(ms).into()));
        set("memory_limit", self.memory_limit_mib.map(|mib| format!("{mib}MiB").into()));
        set("returns", self.returns.as_ref().map(|ty| ty.to_string().into()));
        self.keys.iter().for_each(|(key, value)| set(key, Some(value.clone())));
        // A page that names its parameters leaves their types to each solution's signature.
        let typed = self.declaration.as_ref().filter(|_| !self.has_key("parameters"));
        if let Some(limits) = &self.limits {
            config += &limits.config();
        } else if let Some(declaration) = typed {
            config += super::update::TYPES_ONLY;
            for input in &declaration.inputs {
                let (name, ty) = (toml::Value::from(input.name.as_str()), &input.ty);
                let _ = writeln!(config, "\n[[input]]\nname = {name}\ntype = \"{ty}\"");
            }
        }
        config.trim_start().to_owned()
    }
}

/// Names what a draft, or the reason that there is none, came from.
pub fn with_origin(origin: &str, read: Result<Draft, Diagnostic>) -> Result<Draft, Diagnostic> {
    read.map(|draft| Draft { origin: origin.to_owned(), ..draft }).map_err(|why| why.placed(origin))
}

/// A title as one folder's name, which needs no quoting in a shell and can lead nowhere else.
pub fn folder_name(title: &str) -> String {
    let title = text::nfc(title).to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric() && !"_+".contains(c));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let name = text::head(&name, NAME_BYTES).trim_matches(['-', '_']);
    let is_reserved = crate::system::name_for_windows(name) != name;
    // A folder named `input` would be read as one side of the cases.
    match name.is_empty() || is_reserved || crate::workspace::pairing::is_side_folder(name) {
        true => format!("problem-{name}").trim_end_matches('-').to_owned(),
        false => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_becomes_one_visible_folder() {
        for (title, name) in [
            ("[1차] 비밀\u{2005}지도", "1차-비밀-지도"),
            ("../../etc/x", "etc-x"),
            ("..", "problem"),
            ("Con", "problem-con"),
            ("_a\0\\b", "a-b"),
            ("Input", "problem-input"),
            ("A+B", "a+b"),
            (&"가".repeat(300), &"가".repeat(40)),
        ] {
            assert_eq!(folder_name(title), name);
        }
    }
}
