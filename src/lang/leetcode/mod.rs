//! A file as LeetCode would take it: the part that is submitted, its entry point, and all that the
//! site puts around it. What comes out is an ordinary function or class, for the usual drivers.
//!
//! Each language's folder has a `leetcode.toml` with what the site supplies in that language.

mod choice;
mod function;
mod nodes;
mod supplies;
mod unit_tests;

use super::code::Code;
use super::definition::{Definition, Target, is_same_name};
use super::syntax::Syntax;
use super::{Recipe, Source, Unbuilt, python};
use crate::model::Verdict;
use crate::value::{Conventions, Entry, Outline, Shape};
use function::Function;
use supplies::Supplies;
use unit_tests::without_unit_tests;

/// The methods of a codec. The first pair is called on two objects, and the second on one.
const CODECS: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];
/// The function that is added to call them in turn.
const ROUND_TRIP: &str = "roundTrip";

/// What is called in a source, and how.
struct Calling {
    entry: Entry,
    conventions: Conventions,
    /// Code to put after the user's.
    added: String,
}

impl Source {
    /// The build of `text` as the site would take it, in which the user's lines keep their numbers.
    /// `None` if it is a program, and no submission.
    pub fn submission(&self, text: &str, outline: &Outline) -> Result<Option<Recipe>, Unbuilt> {
        if let Some(reason) = &outline.unsupported {
            return Err(Unbuilt::unsupported(reason));
        }
        let Some(syntax) = self.language.syntax else { return Ok(None) };
        let (scanner, supplies) = (syntax.scanner(), Supplies::of(syntax));
        let (text, mut notes) = (submitted_part(text), Vec::new());
        let mut code = Code::new(&text, scanner.dialect);
        let untested = without_unit_tests(&code);
        if let Some(rest) = &untested {
            code = Code::new(rest, scanner.dialect);
            notes.push("its unit tests were left out");
        }
        let latest = (!supplies.is_dynamic).then(|| without_earlier_attempts(&code)).flatten();
        if let Some(rest) = &latest {
            code = Code::new(rest, scanner.dialect);
            notes.push("of its attempts with one name, only the last was judged");
        }
        let definitions = (scanner.definitions)(&code);
        let found = match &outline.stated {
            Entry::Object { class, .. } => object(&code, &definitions, supplies, class, outline),
            _ => function(&code, &definitions, supplies, outline),
        };
        let Calling { entry, mut conventions, added } = match found {
            Err(refusal) if refusal.verdict != Verdict::Skipped && (scanner.has_main)(&code) => {
                let is_program = !definitions.iter().any(|it| it.is_in("Solution"))
                    && code.has(&supplies.reads_input);
                return if is_program { Ok(None) } else { Err(refusal) };
            }
            found => found?,
        };
        let parameters = conventions.parameters.iter().flatten().flatten().flatten();
        let mut used: Vec<Shape> =
            parameters.map(|it| it.shape).chain(conventions.result).collect();
        used.extend(nodes::mentioned(&code, supplies)?);
        conventions.is_null_empty |= !used.is_empty();
        let (text, file) = supplies.around(&code, &used, &added, scanner.extension);
        let recipe = self.recipe(&text, Some(&entry)).map_err(Unbuilt::rejected)?;
        let mut recipe = Recipe { conventions, lacks: &supplies.lacks, notes, ..recipe };
        if syntax == Syntax::Python {
            recipe.add_all(python::PYTHON_2);
        }
        if let Some((name, content)) = &file {
            recipe.add(name, content.as_str());
            if name.starts_with(supplies::SHOWN_STEM) {
                recipe.cleaner.staged = name.clone();
            }
        }
        Ok(Some(recipe))
    }
}

/// Editors' plug-ins mark what they submit, and keep a `main` and imports of their own outside it.
fn submitted_part(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let marked = |marks: &[&str]| {
        lines
            .iter()
            .position(|line| marks.iter().any(|it| line.contains(&format!("@lc code={it}"))))
    };
    match marked(&["start", "begin"]).zip(marked(&["end"])) {
        Some((start, end)) if start < end => {
            "\n".repeat(start + 1) + &lines[start + 1..end].join("\n") + "\n"
        }
        _ => text.to_owned(),
    }
}

/// The source without each class or Go function that a later one of its name replaces, if
/// it has any. That is what Python and JavaScript make of such a file.
fn without_earlier_attempts(code: &Code) -> Option<String> {
    let starts = code.find("class _ {").chain(code.find("func _ ("));
    let is_attempt = |&at: &usize| {
        code.is_top_level(at) && code.before(at) != "partial" && code.word(at + 1) != "init"
    };
    let starts: Vec<usize> = starts.filter(is_attempt).collect();
    let replaced = |&at: &usize| {
        starts.iter().find(|&&later| later > at && code.word(later + 1) == code.word(at + 1))?;
        let start = at - usize::from(code.before(at) == "public");
        Some((start..code.after(code.seek(at, "{")?), String::new()))
    };
    let edits: Vec<_> = starts.iter().filter_map(replaced).collect();
    (!edits.is_empty()).then(|| code.edited(edits))
}

fn function(
    code: &Code,
    definitions: &[Definition],
    supplies: &Supplies,
    outline: &Outline,
) -> Result<Calling, Unbuilt> {
    let functions = choice::candidates(code, definitions, supplies);
    let (name, changes) = match &outline.stated {
        Entry::Function { name, changes } => (Some(name).filter(|it| *it != "solution"), *changes),
        _ => (None, None),
    };
    let codec = choice::codec(&functions, outline).filter(|_| name.is_none());
    let chosen = match codec {
        Some((encode, ..)) => encode,
        None => choice::entry_point(&functions, name, outline)?,
    };
    let parameters = nodes::parameters(chosen, Some(outline))?;
    let mut conventions = Conventions {
        result: nodes::result(codec.map_or(chosen, |(_, decode, _)| decode))?,
        parameters: Some(vec![parameters]),
        conversions: vec![supplies.conversions_to(outline.answer.as_ref())],
        is_prefix: outline.is_prefix,
        ..Conventions::default()
    };
    if let Some((encode, decode, has_two_objects)) = codec {
        let added = round_trip(encode, decode, has_two_objects);
        return Ok(Calling { entry: Entry::function(Some(ROUND_TRIP), None), conventions, added });
    }
    // The site takes Python's None and JavaScript's null for an empty list.
    conventions.is_null_empty = supplies.is_dynamic && chosen.returns_list();
    let first_list = outline.inputs.iter().position(|ty| ty.depth() > 0);
    let changes = changes.or(first_list.filter(|_| outline.is_prefix || chosen.returns_nothing()));
    let entry = Entry::function(Some(&chosen.definition.name), changes);
    Ok(Calling { entry, conventions, added: String::new() })
}

/// The code that calls the two halves of a codec in turn.
fn round_trip(encode: &Function, decode: &Function, has_two_objects: bool) -> String {
    let owners = &encode.definition.owners;
    let text = encode.supplies.round_trip(encode.code, owners.is_empty());
    let words = [
        ("{class}", owners.last().map_or("", String::as_str)),
        ("{encode}", encode.name()),
        ("{decode}", decode.name()),
        ("{decoder}", if has_two_objects { "second" } else { "first" }),
        ("{type}", &encode.parameters[0].ty),
    ];
    words.iter().fold(text.to_owned(), |text, (word, value)| text.replace(word, value))
}

fn object(
    code: &Code,
    definitions: &[Definition],
    supplies: &Supplies,
    class: &str,
    outline: &Outline,
) -> Result<Calling, Unbuilt> {
    let target = Target::find(&outline.stated, definitions).map_err(|missing| {
        Unbuilt::rejected(format!("it does not define {missing}.\nThe cases call it."))
    })?;
    let constructor = constructor(code, class).map(|it| Function::new(code, it, supplies));
    let mut parameters = vec![match &constructor {
        Some(constructor) => nodes::parameters(constructor, None)?,
        None => Vec::new(),
    }];
    for definition in target.functions {
        // In C the object comes first.
        let skipped = usize::from(definition.owners.is_empty());
        let method = Function::new(code, definition, supplies);
        parameters.push(nodes::parameters(&method, None)?.into_iter().skip(skipped).collect());
    }
    let silent = outline.results.iter().filter(|(_, ty)| supplies.is_dynamic && ty.is_none());
    let silent = silent.map(|(name, _)| name.clone()).collect();
    let result = |name: &String| outline.results.get(name)?.as_ref();
    let names = outline.stated.names().into_iter();
    let conversions = names.map(|name| supplies.conversions_to(result(name))).collect();
    let conventions =
        Conventions { parameters: Some(parameters), conversions, silent, ..Conventions::default() };
    Ok(Calling { entry: outline.stated.clone(), conventions, added: String::new() })
}

/// The first place, from the class's heading on, where something is named as constructors are and
/// has parameters.
fn constructor(code: &Code, class: &str) -> Option<Definition> {
    let heading = code.find(&format!("class|impl {class}")).last().unwrap_or(0);
    let is_named = |at: usize| {
        code.matches(at, "__init__|constructor|Constructor")
            || code.word(at) == "new" && code.before(at) == "fn"
            || code.word(at) == class && code.before(at) != "new"
            || is_same_name(code.word(at), &format!("{class}Create"))
    };
    (heading..code.tokens.len()).filter(|&at| is_named(at)).find_map(|at| {
        let open = at + if code.matches(at + 1, "= function (") { 3 } else { 1 };
        let is_base = code.matches(open, "( object|)") && code.before(at) == "class";
        (code.word(open) == "(" && !is_base).then(|| Definition::new(code, at, open, "class"))
    })
}

#[cfg(test)]
mod tests;
