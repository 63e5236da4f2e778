//! The HTML report as people use it: with the mouse, the keyboard, Reload and Back.

use crate::JUDGE;
use crate::browser::Browser;
use crate::common::{Workspace, has};
use crate::page::open;
use serde_json::{Value, json};

/// The saved report, with its first problem changed.
fn open_changed(change: impl FnOnce(&mut Value)) -> Option<(Browser, Workspace)> {
    let mut report: Value = serde_json::from_str(JUDGE).unwrap();
    change(&mut report["problems"][0]);
    open(&report.to_string())
}

fn choose_sources(page: &mut Browser) {
    page.eval(
        "document.querySelectorAll('select').forEach((choice, side) => {
           choice.selectedIndex = [2, 5][side];
           choice.dispatchEvent(new Event('change'));
         })",
    );
}

#[track_caller]
fn assert_sources_are_the_chosen(page: &mut Browser) {
    assert_eq!(page.texts("option:checked"), ["slow.py (TLE)", "lucky.rs (AC)"]);
    assert_eq!(page.texts(".source h4"), ["slow.py · python", "lucky.rs · rust"]);
}

fn resize(page: &mut Browser, width: u32, height: u32) {
    let size = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
    page.call("Emulation.setDeviceMetricsOverride", size);
}

#[test]
fn the_cell_and_the_sources_survive_reload_and_back() {
    let Some((mut page, workspace)) = open(JUDGE) else { return };
    page.click("td.cell.TLE");
    choose_sources(&mut page);
    let assert_as_chosen = |page: &mut Browser| {
        assert_eq!(page.texts(".inspector h3"), ["slow.py on 2|`b`<i>: too slow"]);
        assert_sources_are_the_chosen(page);
    };
    page.reload();
    assert_as_chosen(&mut page);

    page.visit(&workspace.write("other.html", "<p>A statement").path("other.html"));
    page.go_back();
    assert_as_chosen(&mut page);

    let after = |action| format!("new Promise(done => {{ onhashchange = done; {action} }})");
    page.eval(&after("document.querySelector('#problems a:last-child').click()"));
    assert_eq!(page.texts("h1"), ["guess"]);
    page.eval(&after("history.back()"));
    assert_as_chosen(&mut page);

    let passed_on = format!("report.html{}", page.eval("location.hash").as_str().unwrap());
    assert_as_chosen(&mut Browser::open(&workspace.path(&passed_on)));
}

#[test]
fn an_explanation_says_that_it_is_not_about_the_solution() {
    let Some((mut page, _workspace)) = open(JUDGE) else { return };
    page.click("td.cell");
    let shown = page.texts(".inspector").concat();
    assert!(
        shown.contains("2 + 5 = 7") && shown.contains("does not describe what this one did"),
        "{shown}"
    );
}

#[test]
fn a_double_click_leaves_the_matrix_where_it_is() {
    let Some((mut page, _workspace)) = open(JUDGE) else { return };
    resize(&mut page, 1000, 480);
    page.double_click("td.cell.WA");
    assert_eq!(page.texts(".inspector h3"), ["greedy.py on small: wrong answer"]);
    assert_eq!(page.eval("scrollY"), 0);
}

#[test]
fn a_name_leads_by_keyboard_to_the_smallest_failure_which_is_labelled() {
    let Some((mut page, _workspace)) = open(JUDGE) else { return };
    assert_eq!(page.texts("td.cell.smallest").concat(), "WTR");
    page.eval("document.querySelectorAll('.matrix th button')[1].focus()");
    page.press("Enter");
    assert_eq!(page.texts(".inspector h3"), ["greedy.py on small: wrong answer"]);
    assert_eq!(page.texts(".inspector .tag"), ["its smallest failure"]);
    assert!(page.texts(".inspector")[0].contains("does not describe what this one did"));
    page.press("End");
    assert_eq!(page.texts(".inspector button"), ["Its smallest failure: small"]);
}

#[test]
fn a_crashed_functions_process_time_is_not_taken_for_a_call() {
    let Some((mut page, _workspace)) = open_changed(|problem| {
        let fast = &mut problem["solutions"][0];
        fast["mode"] = json!("function");
        let crash = &mut fast["runs"][2];
        (crash["verdict"], crash["call_ms"]) = (json!("RE"), Value::Null);
    }) else {
        return;
    };
    assert_eq!(page.texts(".strips .figure")[0], "RE 0.2 ms");
}

#[test]
fn a_solution_that_passes_nothing_does_not_count_for_any_case() {
    let Some((mut page, _workspace)) = open_changed(|problem| {
        for case in 0..3 {
            problem["solutions"][0]["runs"][case]["verdict"] = json!("WA");
        }
        problem["solutions"][1]["runs"][2]["verdict"] = json!("AC");
    }) else {
        return;
    };
    page.click("input[type=checkbox]");
    assert_eq!(page.texts(".case"), ["small", "2|`b`<i>"]);
    let catches = page.texts("[aria-label^='Which cases']").concat();
    assert!(catches.contains("Caught no one: 1 caselarge"), "{catches}");
    assert!(catches.contains("no case at all: fast.rs, broken.c"), "{catches}");
}

#[test]
fn limits_notes_and_remarks_show_on_a_phone_too() {
    let Some((mut page, _workspace)) = open_changed(|problem| {
        problem["solutions"][1]["time_limit_ms"] = json!(8000);
        problem["solutions"][0]["notes"] = json!(["only solution() was called"]);
    }) else {
        return;
    };
    resize(&mut page, 360, 700);
    let seen = page.eval("document.querySelector('main').innerText");
    for wanted in ["python: 8 s, 512 MiB", "fast.rs: only solution() was called", "as expected"] {
        assert!(seen.as_str().unwrap().contains(wanted), "no {wanted} in {seen}");
    }
}

#[test]
fn long_case_names_get_headings_that_differ() {
    let forms: [fn(usize) -> String; 3] = [
        |number| format!("secret/a_very_long_name_for_a_case_{number:03}"),
        |number| {
            format!(
                "secret/{}_group/random_with_duplicates_{}",
                ["small", "large"][number / 100],
                number % 100
            )
        },
        |number| {
            format!("group{}/generated_case_{:02}_with_a_long_ending", number / 100, number % 100)
        },
    ];
    for form in forms {
        let Some((mut page, _workspace)) = open_changed(|problem| {
            let (cases, mut solution) =
                (Vec::from_iter((0..200).map(form)), problem["solutions"][0].clone());
            let run = |case| json!({"case": case, "verdict": "AC", "cpu_ms": 1, "wall_ms": 1, "peak_kib": 1});
            solution["runs"] = cases.iter().map(run).collect();
            (problem["solutions"], problem["cases"], problem["case_details"]) =
                (json!([solution]), json!(cases), json!([]));
        }) else {
            return;
        };
        page.eval("new Promise(done => { onhashchange = done; location.hash = 'sum' })");
        let mut headings = page.texts(".case");
        page.click(".tools button:nth-child(2)");
        headings.extend(page.texts(".case"));
        assert!(headings.iter().all(|it| it.chars().count() <= 16), "{headings:?}");
        assert_eq!(std::collections::BTreeSet::from_iter(&headings).len(), 200, "{headings:?}");
    }
}

#[test]
fn a_crash_shows_the_expected_answer_and_a_broken_problem_its_fault() {
    let workspace = Workspace::with(&[
        ("cases/p/1.in", "3\n"),
        ("cases/p/1.out", "42\n"),
        ("cases/q/problem.toml", "titel = \"<b>\""),
        ("solutions/p/a.rs", "fn main() { std::process::exit(3) }"),
    ]);
    workspace.run(&["judge", "-o", "report.html"]).exits(2);
    if !has("chromium") {
        return;
    }
    let mut page = Browser::open(&workspace.path("report.html"));
    assert_eq!(page.texts(".inspector [aria-label=Expected]"), ["42\n"]);
    page.eval("new Promise(done => { onhashchange = done; location.hash = 'q' })");
    assert!(page.texts("main pre")[0].contains("1 | titel = \"<b>\""));
    page.assert_quiet();
}
