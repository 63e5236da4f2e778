//! The rows that use C and C++.

use crate::harness::Target::{AtLeast, AtMost};
use crate::harness::{JOBS, Lab, find, peak_mib, race, run, seconds, show};
use std::cell::Cell;
use std::fs::File;
use std::process::Stdio;

const SUM: &str = "#include <stdio.h>\nint main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) == 2) printf(\"%ld\\n\", a + b); }\n";

/// A workspace with one C solution, which is also built the plain way as `plain`.
fn lab_with(source: &str) -> Option<Lab> {
    let (gcc, lab) = (find("gcc")?, Lab::new());
    lab.write("solutions/a.c", source);
    run(&mut lab.command(gcc, &["-O2", "solutions/a.c", "-o", "plain"]));
    Some(lab)
}

pub fn tiny_cases() {
    let Some(lab) = lab_with(SUM) else { return };
    lab.sums("cases", 1000);
    // The judge links statically, and such a program starts faster.
    run(&mut lab.command("gcc", &["-O2", "-static", "solutions/a.c", "-o", "plain"]));
    let [floor, judge] = race(
        9,
        [&|| lab.spawn_loop(&lab.path("plain"), &[], 1000), &|| run(&mut lab.thumbwar(&["judge"]))],
    );
    show(
        &format!("1,000 cases, {judge:.2} s, over the floor's {floor:.2} s"),
        judge / floor,
        AtMost(1.15),
    );

    let Some(oj) = find("oj") else { return };
    // It has no switch for its update check, but makes none while its record of one is fresh.
    let checked = r#"{"time": 99999999999, "version": "0.0.0"}"#;
    let record =
        format!(r#"{{"online-judge-tools": {checked}, "online-judge-api-client": {checked}}}"#);
    lab.write("oj/online-judge-tools/pypi.json", record);
    let mut peer =
        lab.command(oj, &["test", "-c", "./plain", "-d", "cases", "-j", &JOBS.to_string()]);
    let peer = seconds(|| run(peer.env("XDG_CACHE_HOME", lab.path("oj")).stderr(Stdio::null())));
    println!("  online-judge-tools takes {peer:.2} s, {:.1} times the floor", peer / floor);
}

pub fn scale() {
    if find("gcc").is_none() {
        return;
    }
    let [(small, _), (large, memory)] = [10, 100].map(|problems| {
        let lab = Lab::new();
        for problem in 0..problems {
            lab.sums(&format!("cases/p{problem}"), 100);
            (0..10).for_each(|solution| {
                lab.write(
                    &format!("solutions/p{problem}/s{solution}.c"),
                    format!("// {solution}\n{SUM}"),
                )
            });
        }
        run(&mut lab.thumbwar(&["judge", "cases/p0"]));
        let mut memory = 0.0;
        (seconds(|| memory = peak_mib(&mut lab.thumbwar(&["judge"]))), memory)
    });
    show(
        &format!("100,000 runs, {large:.1} s, over 10,000 runs, {small:.1} s"),
        large / small,
        AtMost(11.0),
    );
    show("the judge's memory at 100,000 runs, MiB", memory, AtMost(150.0));
}

pub fn large_output() {
    // It prints whole blocks, so that the comparison is not hidden behind the cost of formatting.
    let source = "#include <stdio.h>\nstatic char block[60000];\nint main(void) {\n\
        for (int i = 0; i < 60000; i++) block[i] = i % 10 == 9 ? '\\n' : '0' + i % 7;\n\
        for (int i = 0; i < 1000; i++) fwrite(block, 1, sizeof block, stdout);\n}\n";
    let Some(lab) = lab_with(source) else { return };
    let print_to = |name: &str| {
        run(lab.command(lab.path("plain"), &[]).stdout(File::create(lab.path(name)).unwrap()))
    };
    lab.write("cases/1.in", "");
    print_to("cases/1.out");
    let by_hand = || {
        print_to("output");
        run(&mut lab.command("cmp", &["output", "cases/1.out"]));
        std::fs::remove_file(lab.path("output")).unwrap();
    };
    let [plain, judge] = race(9, [&by_hand, &|| run(&mut lab.thumbwar(&["judge"]))]);
    show(
        &format!("60 MB, {judge:.3} s, over a file and cmp, {plain:.3} s"),
        judge / plain,
        AtMost(2.0),
    );
    show("the judge's memory, MiB", peak_mib(&mut lab.thumbwar(&["judge"])), AtMost(64.0));
}

pub fn one_case() {
    let Some(lab) = lab_with(SUM) else { return };
    lab.sums("cases", 1);
    let [own, judge] = race(
        41,
        [&|| lab.spawn_loop(&lab.path("plain"), &[], 1), &|| run(&mut lab.thumbwar(&["judge"]))],
    );
    show("start to exit, ms over the solution's own time", (judge - own) * 1000.0, AtMost(20.0));
}

pub fn rebuild() {
    let Some(compiler) = find("g++") else { return };
    let (lab, edits) = (Lab::new(), Cell::new(0));
    lab.sums("cases", 1);
    let edit = || {
        let body = "vector<long> v(2); cin >> v[0] >> v[1]; sort(v.begin(), v.end()); cout << v[0] + v[1] << endl;";
        let edit = edits.replace(edits.get() + 1);
        lab.write("solutions/a.cpp", format!("#include <bits/stdc++.h>\nusing namespace std;\nint edit = {edit};\nint main() {{ {body} }}\n"));
    };
    let after_edit = |mut command| {
        edit();
        run(&mut command);
    };
    let plain = || after_edit(lab.command(&compiler, &["-O2", "solutions/a.cpp", "-o", "plain"]));
    let [plain, judge] = race(5, [&plain, &|| after_edit(lab.thumbwar(&["judge"]))]);
    show(
        &format!("g++ -O2, {plain:.2} s, over a rebuild and a run, {judge:.2} s"),
        plain / judge,
        AtLeast(3.0),
    );
}
