//! The sites compile with GCC, and a Mac has clang with libc++. This rewrites what only GCC accepts,
//! where clang has complained of it, and leaves every line in its place.

use crate::lang::Recipe;
use crate::lang::c::DIALECT;
use crate::lang::code::Code;
use std::collections::BTreeMap;
use std::ops::Range;

const INCLUDE: &str = "#include \"tw_include/gnu_names.h\"\n#line 1\n";
const ARRAY_ERROR: &str = ": error: variable-sized object may not be initialized";

impl Recipe {
    /// The same build with what `errors` blames rewritten, where only the compiler is at fault.
    pub fn mended(&self, errors: &str) -> Option<Self> {
        let mend = |text: &str| mended(text, &self.source, errors);
        let main = mend(&String::from_utf8_lossy(&self.files[&self.source]))?;
        let mut mended = Self { plain: mend(&self.plain)?, ..self.clone() };
        mended.replace_main(main);
        mended.add("tw_include/gnu_names.h", include_str!("gnu_names.h"));
        Some(mended)
    }
}

/// `text`, the content of the file `name`, with what `errors` blames mended. `None` if it blames
/// nothing that can be.
fn mended(text: &str, name: &str, errors: &str) -> Option<String> {
    let is_from_clang = errors.contains(" generated.");
    let signs = [ARRAY_ERROR, "__gcd", "__lg", "c++11-narrowing"];
    let is_c = name.ends_with(".c");
    if is_c || !is_from_clang || !signs.iter().any(|sign| errors.contains(sign)) {
        return None;
    }
    let line_number =
        |error: &str| error.split_once(ARRAY_ERROR)?.0.rsplit(':').nth(1)?.parse().ok();
    let lines: Vec<usize> = errors.lines().filter_map(line_number).collect();
    let code = Code::new(text.trim_start_matches(INCLUDE), DIALECT);
    let body = code.edited(array_edits(&code, &lines));
    // As text, since a macro may hold them too.
    let body = crate::text::regex(r"\b__(gcd|lg)\b").replace_all(&body, "tw_$1");
    Some(format!("{INCLUDE}{body}")).filter(|mended| mended != text)
}

/// Turns `int v[n] = {1, 2};` into a declaration that is followed by assignments.
fn array_edits(code: &Code, lines: &[usize]) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let mut assignments = BTreeMap::<usize, String>::new();
    for name in code.find("_ [") {
        let (mut after, mut dimensions) = (name + 1, 0);
        while code.word(after) == "[" {
            (after, dimensions) = (code.after(after), dimensions + 1);
        }
        let open = after + usize::from(code.word(after) == "=");
        // `v[i] = {1, 2}` with no type before it is an assignment.
        let is_declared = name > 0
            && code.matches(name - 1, "_|>|>>|*|,")
            && !["else", "do", "new"].contains(&code.before(name));
        if !is_declared || code.word(open) != "{" {
            continue;
        }
        let end = code.seek(open, ";");
        if (code.line(name)..=code.line(open)).any(|line| lines.contains(&line))
            && let (Some(end), Some(items)) = (end, leading_items(code, open, dimensions))
        {
            let array = code.word(name);
            let first = format!("(&{array}{})", "[0]".repeat(dimensions));
            let text = assignments.entry(end).or_insert_with(|| ";".into());
            *text += &format!(" tw_clear({first}, sizeof {array});");
            for (index, item) in items.into_iter().enumerate() {
                let item = code.source(item).replace('\n', " ");
                *text += &format!(" {first}[{index}] = {item};");
            }
            edits.push((after..code.after(open), String::new()));
        }
    }
    edits.extend(assignments.into_iter().map(|(end, text)| (end..end + 1, text)));
    edits
}

/// The values for the first elements in memory. `None` where later rows are given values too.
fn leading_items(code: &Code, open: usize, dimensions: usize) -> Option<Vec<Range<usize>>> {
    let items = code.items(open);
    let has_rows = dimensions > 1 && items.iter().any(|item| code.word(item.start) == "{");
    match &items[..] {
        [row] if has_rows => leading_items(code, row.start, dimensions - 1),
        _ => (!has_rows).then_some(items),
    }
}
