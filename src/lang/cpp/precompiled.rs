//! Precompiled headers for the usual sets of includes.

use crate::lang::code::Code;
use crate::lang::recipe::Embedded;
use crate::lang::{Kit, c};

/// Macros that only Microsoft's compiler looks at.
const HARMLESS_MACROS: [&str; 2] = ["_CRT_SECURE_NO_WARNINGS", "_CRT_SECURE_NO_DEPRECATE"];
const C_HEADERS: [&str; 9] = [
    "ctype.h",
    "limits.h",
    "math.h",
    "memory.h",
    "stdbool.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
];

macro_rules! set {
    ($($header:literal),+) => {
        (&[$($header),+], &[(
            "tw_all.h",
            concat!($("#include <", $header, ">\n",)+ include_str!("precompiled.h")),
        )])
    };
}

/// The most useful first. Each takes seconds to make and tens of megabytes to keep, so there are few.
const SETS: [(&[&str], Embedded); 7] = [
    set!("bits/stdc++.h"),
    set!("iostream", "vector", "algorithm"),
    set!("string", "vector", "algorithm"),
    set!("iostream", "vector"),
    set!("iostream", "algorithm"),
    set!("string", "vector"),
    set!("iostream"),
];

/// A header that includes nothing but what `code` itself starts by including. So it declares no name
/// that the file would not have had.
pub fn kit_for(code: &Code) -> Option<Kit> {
    let leading = leading_headers(code);
    let (_, files) = SETS.iter().find(|(set, _)| set.iter().all(|it| leading.contains(it)))?;
    // The header is made in GCC's form.
    Some(Kit { name: "precompiled", files, is_optional: true, not_for: Some("clang") })
}

/// The standard headers that come before anything that could change their meaning.
fn leading_headers<'a>(code: &'a Code) -> Vec<&'a str> {
    let mut headers = Vec::new();
    for &(start, line) in &code.directives {
        if code.tokens.first().is_some_and(|token| token.start < start) {
            break;
        }
        let words: Vec<&str> =
            line.split([' ', '\t', '(', '\r']).filter(|it| !it.is_empty()).collect();
        match (line.strip_prefix("include").and_then(standard_header), &words[..]) {
            (Some(header), _) => headers.push(header),
            (_, ["define", name, ..]) if HARMLESS_MACROS.contains(name) => {}
            (_, ["pragma", "warning", ..]) => {}
            _ => break,
        }
    }
    headers
}

fn standard_header(rest: &str) -> Option<&str> {
    let name = c::included(rest).filter(|_| rest.trim_start().starts_with('<'))?;
    let is_standard =
        !name.contains(['.', '/']) || name == super::EVERYTHING || C_HEADERS.contains(&name);
    is_standard.then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(text: &str) -> Vec<&'static str> {
        let kit = kit_for(&Code::new(text, c::DIALECT));
        let lines = kit.into_iter().flat_map(|kit| kit.files[0].1.lines());
        lines.filter_map(|line| c::included(line.strip_prefix("#include")?)).collect()
    }

    #[test]
    fn a_set_holds_only_headers_that_the_file_starts_with() {
        assert_eq!(chosen("// 풀이\n\n# include<bits/stdc++.h>\nint x;"), ["bits/stdc++.h"]);
        let usual = "#define _CRT_SECURE_NO_WARNINGS\n#include <vector>\n#include <stdio.h>\n#include <string>\n";
        assert_eq!(chosen(usual), ["string", "vector"]);
        assert_eq!(
            chosen(&format!("{usual}#include <algorithm>")),
            ["string", "vector", "algorithm"]
        );
        assert_eq!(chosen(&format!("{usual}int x;\n#include <algorithm>")), ["string", "vector"]);
    }

    #[test]
    fn nothing_is_precompiled_after_a_line_that_could_change_it() {
        for first in
            ["#define _GLIBCXX_DEBUG", "#pragma GCC optimize(3)", "#include \"a.h\"", "#if 0"]
        {
            assert!(chosen(&format!("{first}\n#include <bits/stdc++.h>")).is_empty(), "{first}");
        }
        assert!(chosen("/*\n#include <bits/stdc++.h>\n*/ int x;").is_empty());
    }
}
