//! The rows about a group's repository: many small solutions, each with few cases.

use crate::harness::Target::{AtLeast, AtMost};
use crate::harness::{Lab, find, in_parallel, peak_mib, race, run, seconds, show};
use std::cell::Cell;
use std::process::Command;

/// In each source, `NUMBER` makes the file differ from every other.
const JAVA: &str = "import java.util.*;
class Solution {
    static final int EDIT = NUMBER;
    public int solution(int[] scores, String name) {
        List<Integer> kept = new ArrayList<>();
        for (int score : scores) kept.add(score);
        Collections.sort(kept);
        return kept.get(kept.size() - 1) + name.length();
    }
}";
const KOTLIN: &str = "class Solution {
    val edit = NUMBER
    fun solution(scores: IntArray, name: String): Int {
        val kept = scores.toMutableList()
        kept.sort()
        return kept.last() + name.length
    }
}";
const CPP: &str = "#include <string>
#include <vector>
#include <algorithm>
using namespace std;
int edit = NUMBER;
int solution(vector<int> scores, string name) {
    sort(scores.begin(), scores.end());
    return scores.back() + name.size();
}";
const PYTHON: &str =
    "EDIT = NUMBER\ndef solution(scores, name):\n    return sorted(scores)[-1] + len(name)\n";
/// Members who solve each problem.
const MEMBERS: usize = 4;

fn write_cases(lab: &Lab, folder: &str) {
    for case in 1..=3 {
        lab.write(&format!("{folder}/{case}.in"), format!("[3, {}, 1]\n\"ab\"\n", case + 3));
        lab.write(&format!("{folder}/{case}.out"), format!("{}\n", case + 5));
    }
}

/// Judges `count` solutions that the cache has never seen, against compiling each and running none.
/// `flags` come before the place of the compiler's output.
fn new_functions(tool: &str, flags: &[&str], file: &str, source: &str, count: usize, target: f64) {
    let Some(compiler) = find(tool) else { return };
    let (lab, edits) = (Lab::new(), Cell::new(0));
    let path = |at: usize| format!("solutions/p{}/m{}{file}", at / MEMBERS, at % MEMBERS);
    (0..count / MEMBERS).for_each(|problem| write_cases(&lab, &format!("cases/p{problem}")));
    let edit_all = || {
        for at in 0..count {
            let number = edits.replace(edits.get() + 1);
            lab.write(&path(at), source.replace("NUMBER", &number.to_string()));
        }
    };
    let compile_each = || {
        edit_all();
        in_parallel(count, |at| {
            let mut command = lab.command(&compiler, flags);
            // The launcher from conda-forge finds the compiler through this.
            command.envs(compiler.ancestors().nth(2).map(|home| ("CONDA_PREFIX", home)));
            run(command.arg(format!("out{at}")).arg(path(at)));
        });
    };
    let judge_all = || {
        edit_all();
        run(&mut lab.thumbwar(&["judge", "--strict"]));
    };
    let [plain, judge] = race(3, [&compile_each, &judge_all]);
    let what = format!("{tool} on {count} files, {plain:.1} s, over judging them, {judge:.1} s");
    show(&what, plain / judge, AtLeast(target));
}

pub fn java() {
    new_functions("javac", &["-d"], ".java", JAVA, 40, 3.0);
}

pub fn kotlin() {
    new_functions("kotlinc", &["-d"], ".kt", KOTLIN, 12, 6.0);
}

pub fn cpp() {
    new_functions("g++", &["-O2", "-c", "-o"], ".cpp", CPP, 40, 1.0);
}

pub fn board() {
    const SOLUTIONS: usize = 1000;
    if find("python3").is_none() {
        return;
    }
    let lab = Lab::new();
    let write = |at: usize, number: usize| {
        let path = format!("repository/solutions/p{}/m{}.py", at / 10, at % 10);
        lab.write(&path, PYTHON.replace("NUMBER", &number.to_string()));
    };
    (0..SOLUTIONS / 10).for_each(|at| write_cases(&lab, &format!("repository/cases/p{at}")));
    (0..SOLUTIONS).for_each(|at| write(at, at));
    let board = || -> Command { lab.thumbwar(&["board", "repository"]) };
    let first = seconds(|| run(&mut board()));
    let edits = Cell::new(SOLUTIONS);
    let edit = || write(0, edits.replace(edits.get() + 1));
    let [again] = race(
        5,
        [&|| {
            edit();
            run(&mut board());
        }],
    );
    let what = format!("the first board, {first:.1} s, over one after an edit, {again:.2} s");
    show(&what, first / again, AtLeast(50.0));
    edit();
    show("the judge's memory, MiB", peak_mib(&mut board()), AtMost(100.0));
}
