//! Leaving out the unit tests that a Java or Kotlin file holds. Their libraries are not here.

use crate::lang::code::Code;

const LIBRARIES: [&str; 2] = ["org . junit|assertj|hamcrest", "io|kotlin . kotest|test"];
const TEST: &str = "@ Test|ParameterizedTest|RepeatedTest|BeforeEach|AfterEach";

/// The source without its test methods and their imports, if it has any. Lines keep their numbers.
pub fn without_unit_tests(code: &Code) -> Option<String> {
    let count = code.tokens.len();
    let import = |at: usize| {
        let path = at + if code.word(at + 1) == "static" { 2 } else { 1 };
        let is_of_library = LIBRARIES.iter().any(|library| code.matches(path, library));
        is_of_library.then(|| at..code.line_end(at))
    };
    // Other annotations may stand before the one that makes it a test.
    let method = |at: usize| {
        let stop = code.level(at..count).find(|&it| code.matches(it, "{|}|=|;|class|object"))?;
        let is_test = code.level(at..stop).any(|it| code.matches(it, TEST));
        (is_test && code.word(stop) == "{").then(|| at..code.after(stop))
    };
    let methods: Vec<_> = code.find("@ _").filter_map(method).collect();
    let imports: Vec<_> = code.find("import").filter_map(import).collect();
    let all = methods.iter().chain(&imports).map(|tokens| (tokens.clone(), String::new()));
    (!methods.is_empty() && !imports.is_empty()).then(|| code.edited(all))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::java;

    fn words_left(text: &str) -> Option<String> {
        let left = without_unit_tests(&Code::new(text, java::DIALECT))?;
        assert_eq!(left.lines().count(), text.lines().count());
        Some(left.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn only_tests_and_their_imports_go() {
        let kotlin = "import io.kotest.matchers.shouldBe\nimport kotlin.math.max\nimport kotlin.test.Test\n\
                      @Suppress(\"a\") class A {\n@DisplayName(\"b\")\n@Test fun t() {\nf() shouldBe 1\n}\n\
                      @JvmStatic fun f() = 1\n}";
        let left = "import kotlin.math.max @Suppress(\"a\") class A { @JvmStatic fun f() = 1 }";
        assert_eq!(words_left(kotlin).unwrap(), left);
        let java = "import static org.junit.Assert.*; import java.util.*;\n\
                    class A { @Test(timeout = 1) void t() throws E { f(); } @Override int f() { return 1; } }";
        let left = "import java.util.*; class A { @Override int f() { return 1; } }";
        assert_eq!(words_left(java).unwrap(), left);
        assert_eq!(words_left("@interface Test {} class A { @Test int f() { return 1; } }"), None);
    }
}
