//! The functions that a source defines, and which of them a problem asks for.

use super::code::Code;
use crate::model::Diagnostic;
use crate::value::{CONSTRUCTOR, Entry};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub name: String,
    /// The index of its name's token.
    pub at: usize,
    /// The classes or modules around it, outermost first.
    pub owners: Vec<String>,
    /// The tokens of each parameter that a call must give.
    pub parameters: Vec<Range<usize>>,
    pub returns_value: bool,
}

/// The definitions that a driver is to call.
pub struct Target {
    /// For a sequence of calls on one object, its class as the problem names it.
    pub class: Option<String>,
    /// The one function, or the methods.
    pub functions: Vec<Definition>,
}

impl Definition {
    /// The function named at `at`, whose parameters are in the brackets at `open`.
    pub fn new(code: &Code, at: usize, open: usize, owner_keywords: &str) -> Self {
        Self {
            name: code.word(at).to_owned(),
            at,
            owners: code.owners(at, owner_keywords).into_iter().map(Into::into).collect(),
            parameters: code.items(open),
            returns_value: true,
        }
    }

    /// Every function that is written as in C, Java and C#: a type, a name, parameters and a body.
    pub fn all_in_c_form(code: &Code, owner_keywords: &str) -> Vec<Self> {
        let define = |at: usize| {
            let is_typed = code.is_name(at.wrapping_sub(1)) && code.before(at) != "new"
                || ["]", ">", "*", "&", "?", ")"].contains(&code.before(at));
            let is_keyword = code.matches(at, "if|for|while|switch|catch|foreach");
            let mut body = code.after(at + 1);
            if code.matches(body, "const|noexcept|throws|->") {
                body = (body..code.tokens.len()).find(|&at| code.matches(at, ";|{|}|(|)"))?;
            }
            (is_typed && !is_keyword && code.matches(body, "{|=>")).then(|| Self {
                returns_value: code.before(at) != "void",
                ..Self::new(code, at, at + 1, owner_keywords)
            })
        };
        code.find("_ (").filter_map(define).collect()
    }

    pub fn is_in(&self, class: &str) -> bool {
        self.owners.last().is_some_and(|owner| is_same_name(owner, class))
    }

    /// Its owners and its name, as `Outer::Inner::name`.
    pub fn path(&self) -> String {
        self.owners.iter().map(|owner| format!("{owner}::")).collect::<String>() + &self.name
    }
}

/// `twoSum`, `TwoSum` and `two_sum` are one name, since each language has its own habit.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let folded = |name: &str| name.replace('_', "").to_lowercase();
    folded(a) == folded(b)
}

impl Target {
    /// Finds `entry` among a source's definitions. An error says what is missing.
    pub fn find(entry: &Entry, definitions: &[Definition]) -> Result<Self, Diagnostic> {
        let all = || definitions.iter().cloned();
        match entry {
            Entry::Function { name, .. } => {
                let alike = || all().find(|it| !entry.is_usual() && is_same_name(&it.name, name));
                // A helper outside `Solution` may have the same name.
                let own =
                    all().find(|it| !entry.is_usual() && it.name == *name && it.is_in("Solution"));
                let found = own.or_else(|| all().find(|it| it.name == *name)).or_else(alike);
                let found = found.ok_or_else(|| format!("a function named {name}"))?;
                Ok(Self { class: None, functions: vec![found] })
            }
            Entry::Sought(outline) => Self::find(&outline.stated, definitions),
            Entry::Object { class, methods } => {
                // C has no classes, and puts the class's name before each method's.
                let is_method = |it: &Definition, name: &str| match it.owners.is_empty() {
                    true => is_same_name(&it.name, &format!("{class}{name}")),
                    false => it.is_in(class) && is_same_name(&it.name, name),
                };
                let method = |name: &String| {
                    let found = all().find(|it| is_method(it, name));
                    found.ok_or_else(|| format!("a class {class} with a method {name}"))
                };
                let functions = methods.iter().map(method).collect::<Result<Vec<_>, _>>()?;
                if functions.is_empty() {
                    return Err(format!("a method of {class} that a case calls").into());
                }
                Ok(Self { class: Some(class.clone()), functions })
            }
        }
    }

    /// The function, or one of the methods.
    pub fn first(&self) -> &Definition {
        &self.functions[0]
    }

    /// The entry points, for a driver that looks them up by name.
    pub fn names(&self) -> Vec<String> {
        let constructor = self.class.iter().map(|_| CONSTRUCTOR.to_owned());
        constructor.chain(self.functions.iter().map(|it| it.name.clone())).collect()
    }
}
