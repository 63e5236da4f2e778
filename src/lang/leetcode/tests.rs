use super::*;
use crate::lang::Languages;

fn find(file: &str, text: &str, input: &str) -> Result<Option<Recipe>, Unbuilt> {
    let languages = Languages::new(&toml::Table::new()).unwrap();
    let source = Source::new(file.into(), languages.of(file.as_ref()).unwrap());
    let outline = Outline::default().with_examples(&[(input.into(), String::new())]);
    source.submission(text, &outline)
}

fn entry(file: &str, text: &str, input: &str) -> String {
    match find(file, text, input) {
        Ok(found) => found.map_or("a program".into(), |it| it.called.unwrap().title()),
        Err(refusal) => format!("{} {}", refusal.verdict, refusal.message),
    }
}

#[test]
fn every_language_has_its_supplies() {
    for language in Languages::new(&toml::Table::new()).unwrap().all() {
        toml::from_str::<Supplies>(language.scanner().leetcode).unwrap();
    }
}

#[test]
fn the_entry_point_is_the_function_that_fits_and_that_nothing_calls() {
    let helper_first = "class Solution:\n def go(self, a): return 1\n def two(self, a, b): return 2\n \
                        def best(self, a): return self.go(a)\n";
    assert_eq!(entry("a.py", helper_first, "[1]"), "best()");
    let attempts =
        "int sum2(int* a, int aSize) { return 0; }\nint sum(int* a, int aSize) { return 0; }";
    assert_eq!(entry("a.c", attempts, "[1]"), "sum()");
    let by_type = "func a(s string) int { return 0 }\nfunc b(s []int) int { return 0 }";
    assert_eq!(entry("a.go", by_type, "[1]"), "b()");
    let tested =
        "function f(a) { return g(a) }\nconst g = a => a\nfunction test() { f(1) }\ntest()";
    assert_eq!(entry("a.js", tested, "1"), "f()");
    assert_eq!(entry("a.py", "print(input())", "1"), "a program");
}

#[test]
fn two_that_fit_are_both_named_and_none_is_not_a_fault() {
    let two =
        "class Solution { public int a(int n) { return 0; } public int b(int n) { return 0; } }";
    assert!(entry("a.java", two, "1").starts_with("SKIPPED both a() and b() fit"));
    assert!(entry("a.java", two, "5\n4").starts_with("UNCHECKED"));
}

#[test]
fn a_function_that_returns_only_from_an_inner_one_changes_its_argument() {
    let changes = |file, text| match find(file, text, "3\n[1]").ok().flatten().unwrap().called {
        Some(Entry::Function { changes, .. }) => changes,
        _ => None,
    };
    assert_eq!(
        changes("a.js", "var f = function(k, a) { a.sort((x, y) => { return x - y }) }"),
        Some(1)
    );
    assert_eq!(changes("a.py", "def f(k, a):\n def g(x):\n  return x\n a.sort(key=g)"), Some(1));
    assert_eq!(changes("a.py", "def f(k, a):\n def g(x):\n  pass\n return a"), None);
}

#[test]
fn half_written_sources_are_read_without_a_panic_and_keep_their_lines() {
    let pieces: Vec<&str> = "function ~def ~fn ~fun ~func ~int ~class Solution~class ~impl ~encode(~decode(~\
        f(~root~head~self~Node~TreeNode~.next~.left~return ~package ~import ~const ~ = ~=>~->~:~(~)~{~}~[~]~\
        <~>~,~;~*~\n~\n ~ ~합~\"~'~/*~*/~) {~}\n~):\n  ~@lc code=start\n~@param {~...~?"
        .split('~')
        .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for language in Languages::new(&toml::Table::new()).unwrap().all() {
        let source = Source::new("a".into(), language);
        for round in 0..400 {
            let text: String = (0..25).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let class = Entry::Object { class: "Solution".into(), methods: vec!["f".into()] };
            let stated = if round % 4 == 0 { class } else { Entry::default() };
            let outline = Outline { stated, ..Outline::default() };
            if let Ok(Some(found)) = source.submission(&text, &outline) {
                let lines = found.plain.lines().count();
                assert!(lines >= text.lines().count(), "{text:?} lost a line");
            }
        }
    }
}

#[test]
fn of_attempts_with_one_name_the_last_is_built() {
    let java = "public class Solution { int f(int n) { return 111; } }\nclass Solution { int f(int n) { return 222; } }";
    let go = "func f(n int) int { return 111 }\nfunc f(n int) int { return 222 }";
    for (file, text) in [("a.java", java), ("a.go", go)] {
        let found = find(file, text, "1").ok().flatten().unwrap();
        assert!(!found.plain.contains("111") && !found.plain.contains("public"), "{}", found.plain);
        assert!(found.plain.lines().nth(1).unwrap().contains("222"));
        assert_eq!(found.notes.len(), 1);
    }
}

#[test]
fn a_field_may_be_called_node() {
    let go = "type Pair struct { Node *TreeNode }\nfunc f(root *TreeNode) int { return Pair{root}.Node.Val }";
    assert_eq!(entry("a.go", go, "[1]"), "f()");
}
