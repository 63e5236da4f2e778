//! The files that a source opens in place of stdin and stdout, as in `freopen("in.txt", ...)`.

use super::code::Code;
use crate::sandbox::USUAL_INPUT;
use std::collections::BTreeSet;

const EXTENSIONS: [&str; 7] = ["txt", "in", "inp", "dat", "out", "ans", "input"];
/// What is called with a file's name, in lower case. Only they tell a name that has no extension.
const OPENERS: &str = "open fopen freopen file filereader fileinputstream readfilesync streamreader \
                       ifstream ofstream filewriter fileoutputstream writefilesync streamwriter";
const WRITERS: [&str; 6] = ["writ", "output", "ofstream", "create", "printstream", "append"];
/// Each name costs every run a copy of the case.
const MOST_NAMES: usize = 8;

/// Each is a path from the working folder that stays inside it.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub inputs: BTreeSet<String>,
    pub outputs: BTreeSet<String>,
}

impl NamedFiles {
    pub fn of(codes: &[Code]) -> Self {
        let mut found = Self::default();
        let literals = || codes.iter().flat_map(|code| literals(code).map(move |it| (code, it)));
        for (code, (at, text)) in literals() {
            let is_written = is_written(code, at);
            if text.strip_prefix('.').is_some_and(is_extension) {
                // The name is put together, as in `task + ".in"`.
                let is_word = |word: &&str| {
                    word.len() > 1 && word.chars().all(|c| c.is_alphanumeric() || c == '_')
                };
                let words = literals().map(|(_, (_, word))| word).filter(is_word).take(MOST_NAMES);
                words.for_each(|word| found.add(&format!("{word}{text}"), is_written));
            } else if has_extension(text) || is_opened(code, at) {
                found.add(text, is_written);
            }
        }
        let all = found.inputs.clone();
        let is_folder = |name: &str| all.iter().any(|it| it.starts_with(&format!("{name}/")));
        found.inputs.retain(|name| !found.outputs.contains(name) && !is_folder(name));
        found
    }

    fn add(&mut self, path: &str, is_written: bool) {
        // A leading slash joins a name to the source's own folder.
        let name = path.trim_start_matches("./");
        let name = name.strip_prefix('/').filter(|name| !name.contains('/')).unwrap_or(name);
        let names = if is_written || is_named_as_output(name) {
            &mut self.outputs
        } else {
            &mut self.inputs
        };
        if Self::is_inside(name) && names.len() < MOST_NAMES {
            names.insert(name.to_owned());
        }
    }

    /// Whether `path` is a file's name on every system, and stays inside the folder that it is from.
    pub fn is_inside(path: &str) -> bool {
        let is_name = |part: &str| {
            !part.is_empty()
                && !part.ends_with(['.', ' '])
                && !part.contains(|c: char| c.is_control() || "\\:*?\"<>|{}$%".contains(c))
        };
        path.len() <= 100 && path.split('/').all(is_name)
    }
}

/// The source with each path to an input on its author's own machine, such as `C:\ps\input.txt`,
/// replaced by the usual name, and likewise `/dev/stdin` where there is none. `None` if it has no
/// such path.
pub fn with_local_inputs(code: &Code, has_dev_stdin: bool) -> Option<String> {
    let is_elsewhere = |&(at, path): &(usize, &str)| {
        if path == "/dev/stdin" {
            return !has_dev_stdin;
        }
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
        let is_joined = matches!(code.before(at), "+" | "}") || path.contains(['{', '$']);
        has_extension(&name)
            && (name.contains("input") || name == "in.txt")
            && path.trim_start_matches("./").trim_start_matches('/').contains(['/', '\\'])
            && !NamedFiles::is_inside(path.trim_start_matches("./"))
            && !is_joined
            && !is_written(code, at)
    };
    let local = |(at, _)| (at..at + 1, format!("\"{USUAL_INPUT}\""));
    let edits: Vec<_> = literals(code).filter(is_elsewhere).map(local).collect();
    (!edits.is_empty()).then(|| code.edited(edits))
}

fn literals<'a>(code: &Code<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    (0..code.tokens.len()).filter_map(|at| Some((at, code.literal(at)?)))
}

fn is_extension(word: &str) -> bool {
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn has_extension(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
}

fn is_named_as_output(path: &str) -> bool {
    let path = path.to_lowercase();
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["out", "ans", "answer"].contains(&word) || word.contains("output"))
}

/// The name before the brackets around `at`, and the type before that as in `ifstream in(...)`.
fn callees(code: &Code, at: usize) -> Vec<String> {
    let open = code.tokens[at].parent.filter(|&open| code.word(open) == "(");
    let names = open.into_iter().flat_map(|open| [open, open.wrapping_sub(1)]);
    names.map(|at| code.before(at).to_lowercase()).collect()
}

fn is_opened(code: &Code, at: usize) -> bool {
    code.before(at) == "("
        && code.matches(at + 1, ",|)")
        && callees(code, at).iter().any(|name| OPENERS.split_whitespace().any(|it| it == name))
}

fn is_written(code: &Code, at: usize) -> bool {
    let is_mode = |later: usize| {
        code.literal(later).is_some_and(|mode| mode.len() <= 3 && mode.starts_with(['w', 'a']))
    };
    let mut rest = (at + 1..at + 5).take_while(|&later| !code.matches(later, ")|;"));
    let writes =
        |name: &String| WRITERS.iter().any(|it| name.contains(it)) && !name.contains("read");
    code.word(at + 1) == "," && rest.any(is_mode) || callees(code, at).iter().any(writes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::code::Dialect;

    fn names(text: &str) -> String {
        let found = NamedFiles::of(&[Code::new(text, Dialect::PLAIN)]);
        [found.inputs, found.outputs].map(|it| Vec::from_iter(it).join(" ")).join(" > ")
    }

    #[test]
    fn a_file_is_an_input_unless_it_is_written_or_named_as_an_output() {
        assert_eq!(names(r#"freopen("./in", "r", stdin); fopen("b.txt", "w");"#), "in > b.txt");
        assert_eq!(names(r#"ifstream a("res/1.IN"); ofstream b("x.txt");"#), "res/1.IN > x.txt");
        assert_eq!(
            names(r#"f("layout.txt", "sample_output.txt")"#),
            "layout.txt > sample_output.txt"
        );
        assert_eq!(names(r#"createReadStream("a.txt"); create("b.txt")"#), "a.txt > b.txt");
        assert_eq!(names(r#"io("cow"); f(s + ".in"); f(s + ".out");"#), "cow.in > cow.out");
        assert_eq!(names(r#"open("../1.in"); open("/dev/stdin"); print("in");"#), " > ");
    }

    #[test]
    fn only_a_path_to_an_input_elsewhere_is_replaced() {
        let local = |text| with_local_inputs(&Code::new(text, Dialect::PLAIN), false);
        for text in [
            r#"f("C:\\ps\\input.txt")"#,
            r#"f("../in.txt")"#,
            r#"f("/dev/stdin")"#,
            r#"f("/ps/input1.txt")"#,
        ] {
            assert_eq!(local(text).unwrap().replace(' ', ""), r#"f("input.txt")"#);
        }
        for text in [r#"f(dir + "/a/input.txt")"#, r#"f("a/input.txt")"#, r#"f("/cases/1.in")"#] {
            assert_eq!(local(text), None);
        }
    }
}
