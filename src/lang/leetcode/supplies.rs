//! A language's `leetcode.toml`, and putting what it lists around a source.

use crate::lang::Lack;
use crate::lang::code::Code;
use crate::lang::syntax::{SCANNERS, Syntax};
use crate::text::regex;
use crate::value::{Conversion, Shape, Type};
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

pub const CLASSES: [&str; 4] = ["ListNode", "TreeNode", "Node", "_Node"];
/// The name under which a compiler finds the user's own lines, to quote them.
pub const SHOWN_STEM: &str = "tw_submitted";
/// The file from which Python's preparation takes what goes before a source.
const SUPPLIED_STEM: &str = "tw_supplied";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Supplies {
    /// Types may be left out, and a later definition replaces an earlier one.
    pub is_dynamic: bool,
    /// A function's body is what is indented under it.
    pub is_indented: bool,
    /// A parameter's name comes before its type.
    pub name_comes_first: bool,
    /// A list is followed by its lengths among the parameters.
    pub passes_lengths: bool,
    /// The types that a result is turned into, where the examples' answers are of one.
    converts: Vec<Conversion>,
    /// The words, with `|` between them, of which a program has one.
    pub reads_input: String,
    place: Placement,
    /// What every source starts and ends with.
    before: String,
    after: String,
    /// What a source gets if it uses the name and does not define it.
    names: BTreeMap<String, Supplied>,
    /// The definition of each kind of node: under its link fields, or else under `single_links` or
    /// `list_of_links`. `{name}` is its name, and what is in `[[ ]]` is repeated for each `{link}`.
    nodes: BTreeMap<String, String>,
    /// An import of a supplied name is of the user's own copy or of the site's, and neither is here.
    drops_imports: bool,
    round_trips: Vec<RoundTrip>,
    pub lacks: Vec<Lack>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Placement {
    /// Imports share the first line, and definitions follow the last.
    #[default]
    Around,
    /// All comes first, and a `#line` follows it.
    Above,
    /// All is in a file of its own.
    Apart,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Supplied {
    Definition(String),
    Import {
        before: String,
        #[serde(default)]
        after: String,
        /// The tokens that follow the name where it has this meaning.
        then: Option<String>,
    },
}

/// A function that gives its argument to one half of a codec, and that result to the other.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RoundTrip {
    /// It is for halves that are in no class.
    is_bare: bool,
    /// Tokens that the source must have.
    needs: Option<String>,
    text: String,
}

impl Supplies {
    pub fn of(syntax: Syntax) -> &'static Self {
        static ALL: [OnceLock<Supplies>; SCANNERS.len()] = [const { OnceLock::new() }; _];
        // A test reads every file, so a fault in one cannot be released.
        ALL[syntax as usize]
            .get_or_init(|| toml::from_str(syntax.scanner().leetcode).unwrap_or_default())
    }

    pub fn conversions_to(&self, wanted: Option<&Type>) -> Vec<Conversion> {
        self.converts.iter().filter_map(|it| it.toward(wanted?)).collect()
    }

    /// Whether the code uses `name` and does not say what it is.
    pub fn is_left_to_site(&self, code: &Code, name: &str) -> bool {
        let is_used = |at: usize| code.word(at) == name && code.before(at) != ".";
        (0..code.tokens.len()).any(is_used) && !self.is_defined(code, name)
    }

    /// Whether neither the code says what `name` is, nor anything here supplies it.
    pub fn is_unknown(&self, code: &Code, name: &str) -> bool {
        !self.names.contains_key(name) && !self.is_defined(code, name)
    }

    fn is_defined(&self, code: &Code, name: &str) -> bool {
        let defines = |at: usize| {
            if self.place == Placement::Above {
                return code.matches(at.wrapping_sub(1), "struct|class _ {|:")
                    || code.before(at) == "}" && code.word(at + 1) == ";";
            }
            let statement = code.parents(at).last().unwrap_or(at);
            let first = (0..=statement).rfind(|&at| code.tokens[at].starts_line).unwrap_or(0);
            let is_bound = code.matches(first, "const|let|var")
                && !(first..at).any(|at| code.matches(at, "=|:"));
            code.matches(at.wrapping_sub(1), "class|struct|interface|type|object|record|enum")
                || code.matches(at.wrapping_sub(1), "function|func") && code.is_top_level(at)
                || code.matches(at.wrapping_sub(1), "const|let|var|function") && self.is_dynamic
                || is_bound && code.is_top_level(first) && !self.is_indented
                || self.is_indented && at == first && code.word(at + 1) == "="
                || code.matches(first, "import|from") && !self.drops_imports
        };
        // Go imports a package by a path in quotes.
        let is_named = |at: usize| {
            code.word(at) == name
                || code.literal(at).is_some_and(|path| path.rsplit('/').next() == Some(name))
        };
        (0..code.tokens.len()).any(|at| is_named(at) && defines(at))
    }

    /// The text to build, and any file that must go with it. `used` has the shapes that cases or the
    /// code need, and `added` goes last.
    pub fn around(
        &self,
        code: &Code,
        used: &[Shape],
        added: &str,
        extension: &str,
    ) -> (String, Option<(String, String)>) {
        let (mut before, mut after) = (self.before.clone(), self.after.clone());
        let mut names = Vec::new();
        for (name, supplied) in self.names.iter().filter(|it| self.is_left_to_site(code, it.0)) {
            names.push(name.as_str());
            match supplied {
                Supplied::Definition(text) => after += text,
                Supplied::Import { before: import, after: text, then } => {
                    // The name is kept out of the pattern, where lodash's `_` would fit any name.
                    let is_meant = |then: &str| code.find(then).any(|at| code.before(at) == name);
                    if then.as_deref().is_none_or(is_meant) {
                        before += import;
                        after += &format!("{text}\n");
                    }
                }
            }
        }
        // `_Node` is the site's newer name for `Node`.
        for name in CLASSES.into_iter().filter(|&name| name != "_Node" || code.has(name)) {
            if let Some(&shape) = used.iter().find(|it| it.class() == name.trim_start_matches('_'))
                && !self.is_defined(code, name)
            {
                after.extend(self.node(name, shape));
                names.push(name);
            }
        }
        let text = code.text;
        match self.place {
            Placement::Apart => {
                let file = format!("{SUPPLIED_STEM}.{extension}");
                (format!("{text}\n\n{added}"), Some((file, before + &after)))
            }
            Placement::Above => {
                let file = format!("{SHOWN_STEM}.{extension}");
                // A compiler's note may point into what the site supplies.
                let supplied = format!("{before}#line 1 \"LeetCode\"\n{after}");
                let whole = format!("{supplied}#line 1 \"{file}\"\n{text}\n\n{added}");
                (whole, Some((file, text.to_owned())))
            }
            Placement::Around => {
                let text = self.with_imports(code, &before.replace('\n', " "), &names);
                (format!("{text}\n\n{after}\n{added}"), None)
            }
        }
    }

    fn node(&self, name: &str, shape: Shape) -> Option<String> {
        static REPEATED: LazyLock<Regex> = LazyLock::new(|| regex(r"\[\[(.*?)]]"));
        let general =
            if let Shape::Graph | Shape::Nary = shape { "list_of_links" } else { "single_links" };
        let template = self.nodes.get(shape.fields()).or(self.nodes.get(general))?;
        let repeated = |part: &Captures| -> String {
            shape.fields().split(' ').map(|link| part[1].replace("{link}", link)).collect()
        };
        Some(REPEATED.replace_all(template, repeated).replace("{name}", name))
    }

    /// Puts `imports` before the first token that follows any package clause.
    fn with_imports(&self, code: &Code, imports: &str, supplied: &[&str]) -> String {
        let first = if code.word(0) == "package" { code.line_end(0) } else { 0 };
        let statements =
            code.find("import").filter(|&at| at >= first).map(|at| at..code.line_end(at));
        let dropped = statements.filter(|it| {
            let last = it.clone().rfind(|&at| code.is_name(at));
            self.drops_imports && last.is_some_and(|at| supplied.contains(&code.word(at)))
        });
        let mut text = code.edited(dropped.map(|it| (it, String::new())));
        text.insert_str(code.tokens.get(first).map_or(text.len(), |token| token.start), imports);
        text
    }

    /// The template of the function that calls a codec's halves. `is_bare` if they are in no class.
    pub fn round_trip(&self, code: &Code, is_bare: bool) -> &str {
        let suits = |it: &&RoundTrip| {
            it.is_bare == is_bare && it.needs.as_ref().is_none_or(|words| code.has(words))
        };
        self.round_trips.iter().find(suits).map_or("", |it| &it.text)
    }
}
