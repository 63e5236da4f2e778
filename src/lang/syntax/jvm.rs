//! Java and Kotlin, which share a driver.

use super::mask::{Masked, NAME, blank, captured, pattern};
use super::{Function, Recipe, Syntax, Traits};
use crate::lang::Kit;
use crate::model::Mode;
use std::path::Path;

const NOISE: &str =
    r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;
const READING: &str = r"\bSystem\s*\.\s*(?:in\b|`in`|console\b)|\bFileDescriptor\s*\.\s*`?in\b|\b(?:readLine|readln\w*)\b";
const DRIVER: Kit = Kit {
    name: "driver",
    files: &[
        ("ThumbwarDriver.java", include_str!("../drivers/ThumbwarDriver.java")),
        ("ThumbwarWire.java", include_str!("../drivers/ThumbwarWire.java")),
    ],
    is_optional: false,
};

struct File<'a> {
    syntax: Syntax,
    text: &'a str,
    code: Masked,
}

impl<'a> File<'a> {
    fn new(syntax: Syntax, text: &'a str) -> Self {
        Self { syntax, text, code: Masked::new(text, NOISE) }
    }

    fn mains(&self) -> Vec<usize> {
        let found = self.code.find_all(r"\b(?:void|fun)\s+main\s*\(");
        found.into_iter().map(|found| found.start).collect()
    }

    /// Where it is. Of several: the one in `Solution`, the outermost, the one in the public class,
    /// and the one with the fewest parameters.
    fn solution(&self) -> Option<(usize, Function)> {
        let kotlin = |opening: std::ops::Range<usize>| {
            let (parameters, end) = self.code.list(opening.end);
            let returns_value = self.code.after(end).trim_start().starts_with([':', '=']);
            (opening.start, Function { parameters: parameters.len(), returns_value })
        };
        let all: Vec<_> = match self.syntax {
            Syntax::Kotlin => {
                self.code.find_all(r"\bfun\s+solution\s*\(").into_iter().map(kotlin).collect()
            }
            _ => {
                self.code.definitions().iter().map(|each| (each.head.end, each.function)).collect()
            }
        };
        let public =
            captured(&format!(r"\bpublic\s+(?:final\s+)?class\s+({NAME})"), self.code.text());
        let rank = |&(at, function): &(usize, Function)| {
            let classes = self.classes(at);
            let is_public = classes.first().is_some_and(|class| public.contains(class));
            (classes.last() != Some(&"Solution"), classes.len(), !is_public, function.parameters)
        };
        all.into_iter().min_by_key(rank)
    }

    fn classes(&self, offset: usize) -> Vec<&str> {
        let mut names = self.code.scopes(offset, "class|interface|enum|record|object");
        let innermost = self.code.enclosing(offset).pop().unwrap_or_default();
        if innermost.trim_end().ends_with("companion object") {
            names.push("Companion");
        }
        names
    }

    /// The JVM's name for the class that holds `offset`, in the file staged as `name`.
    fn class_at(&self, offset: usize, name: &str) -> String {
        let class = Some(self.classes(offset).join("$")).filter(|class| !class.is_empty());
        let class = class.unwrap_or_else(|| self.file_class(name));
        let package = captured(&format!(r"\bpackage\s+((?:`?{NAME}`?\.?)+)"), self.code.text());
        package.first().map_or(class.clone(), |name| format!("{}.{class}", name.replace('`', "")))
    }

    /// The class that the compiler makes for functions outside any.
    fn file_class(&self, name: &str) -> String {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        if self.syntax == Syntax::Java {
            return stem.into_owned();
        }
        if let Some(chosen) = captured(r#"@file:JvmName\("([^"]+)"\)"#, self.text).pop() {
            return chosen.to_owned();
        }
        let mut stem = stem.replace(|c: char| !c.is_alphanumeric(), "_");
        if stem.starts_with(|c: char| c.is_ascii_digit()) {
            stem.insert(0, '_');
        }
        stem.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        stem + "Kt"
    }
}

pub fn inspect(syntax: Syntax, text: &str) -> Traits {
    let file = File::new(syntax, text);
    Traits {
        solution: file.solution().map(|(_, function)| function),
        has_main: !file.mains().is_empty(),
        // In Java, a reader that is made and never asked for anything is only boilerplate.
        reads_stdin: file.code.has(READING)
            && (syntax == Syntax::Kotlin
                || file.code.has(r"\b(?:next|read|lines|transferTo)\w*\s*\(")),
    }
}

pub fn prepare(syntax: Syntax, text: &str, mode: Mode, recipe: &mut Recipe) {
    let file = File::new(syntax, text);
    recipe.class = match file.solution().filter(|_| mode == Mode::Function) {
        Some((at, _)) => {
            recipe.kits.push(DRIVER);
            file.class_at(at, &recipe.source)
        }
        None => main_class(syntax, recipe).unwrap_or_else(|| "Main".into()),
    };
    if syntax == Syntax::Java {
        // Only a public class has to be named as its file is.
        let mut text = text.to_owned();
        let of_a_type = pattern(r"^public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\b");
        for public in file.code.find_all(r"\bpublic\b") {
            if of_a_type.is_match(file.code.after(public.start))
                && file.code.enclosing(public.start).is_empty()
            {
                blank(&mut text, public);
            }
        }
        recipe.replace_main(text);
    }
}

/// Of the classes with a `main` in all the sources: `Main`, or else the main file's first.
fn main_class(syntax: Syntax, recipe: &Recipe) -> Option<String> {
    let classes = |name: &String| {
        let text = String::from_utf8_lossy(&recipe.files[name]);
        let file = File::new(syntax, &text);
        let class = |at| file.class_at(at, name).trim_end_matches("$Companion").to_owned();
        file.mains().into_iter().map(class).collect::<Vec<_>>()
    };
    let all = [&recipe.source].into_iter().chain(&recipe.sources).flat_map(classes);
    all.min_by_key(|class| !matches!(class.rsplit('.').next(), Some("Main" | "MainKt")))
}
