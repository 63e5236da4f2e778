use super::*;
use crate::workspace::naming::PathPart;
use std::fs;

fn survey_with(known: &[Identity], files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Survey {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("study");
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    Survey::of(&root, &Settings::load(&root).unwrap(), known).unwrap()
}

/// Each line is `path => problem / member`, and `path <- text` gives a file its contents.
fn check(lines: &str) {
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (file, wanted) = line.split_once(" => ").map_or((line, None), |(a, b)| (a, Some(b)));
        let (name, text) = file.split_once(" <- ").unwrap_or((file, ""));
        files.push((name, text.replace("\\n", "\n")));
        expected.extend(wanted.map(|wanted| format!("{name} => {wanted}")));
    }
    let survey = survey_with(&[], &files);
    let line = |file: &Filed, problem: &str| {
        format!("{} => {problem} / {}", file.name, file.member.as_deref().unwrap_or("?"))
    };
    let mut found: Vec<String> = survey.strays.iter().map(|file| line(file, "?")).collect();
    for problem in &survey.problems {
        let key = problem.slug.as_ref().or(problem.id.as_ref()).unwrap_or(&problem.name);
        let label = problem.site.map_or(key.clone(), |site| format!("{site} {key}"));
        found.extend(problem.files.iter().map(|file| line(file, &label)));
    }
    found.sort();
    expected.sort();
    assert_eq!(found.join("\n"), expected.join("\n"));
}

#[test]
fn a_problems_folder_outweighs_a_slip_in_a_file_name() {
    check(
        "BOJ/[1043] 거짓말/mina/1043.js => baekjoon 1043 / mina
         BOJ/[1043] 거짓말/joon-k/1034.py => baekjoon 1043 / joon-k
         BOJ/[1043] 거짓말/joon-k/1043_fail.py => baekjoon 1043 / joon-k
         Programmers/[42842] 카펫/mina/Carpet2.js => programmers 42842 / mina",
    );
}

#[test]
fn members_may_come_first_and_spell_everything_their_own_way() {
    check(
        "mina/boj/1967/boj1967.java => baekjoon 1967 / mina
         mina/programmers/42862/P42862체육복.kt => programmers 42862 / mina
         joon/programers_42862/main.py => programmers 42862 / joon
         joon/1967.py => 1967 / joon
         sora/swea/1967.py => swea 1967 / sora
         sora/체육복.py => programmers 42862 / sora",
    );
}

#[test]
fn a_file_name_may_be_the_member_even_if_it_has_digits() {
    check(
        "BOJ/1012.배추/7012345678.cpp => baekjoon 1012 / 7012345678
         BOJ/1012.배추/ms1234.py => baekjoon 1012 / ms1234
         LeetCode/Array/Two_Sum/ms1234.py => leetcode two-sum / ms1234
         LeetCode/Linked_List/Sort_List/ms1234.py => leetcode sort-list / ms1234
         programmers/level01.2016년/ms1234.py => programmers 2016년 / ms1234
         programmers/level01.2016년/ms1234-02.py => programmers 2016년 / ms1234
         programmers/인턴 시험/ms1234/1.js => programmers 인턴 시험 1 / ms1234
         programmers/인턴 시험/ms1234/2.js => programmers 인턴 시험 2 / ms1234
         templates/dijkstra.py => ? / ?",
    );
}

#[test]
fn one_file_name_may_hold_the_id_the_title_and_the_member() {
    check(
        "1주차/BOJ_1260_탐색 순서_김민아.java => baekjoon 1260 / 김민아
         1주차/BOJ_1260_박준호.java => baekjoon 1260 / 박준호
         2주차/박준호_boj2178.py => baekjoon 2178 / 박준호
         2주차/카펫_김민아.py => 카펫 / 김민아",
    );
}

#[test]
fn parameters_tell_a_title_from_a_member_in_either_order() {
    for layout in ["week1/P/M.py", "week1/M/P.py", "M/P.py"] {
        let mut lines = String::new();
        for (problem, parameters) in [("carpet", "brown, yellow"), ("primes", "n")] {
            for member in ["a", "b", "c"] {
                let path = layout.replace('P', problem).replace('M', member);
                lines +=
                    &format!("{path} <- def solution({parameters}): => {problem} / {member}\n");
            }
        }
        check(&lines);
    }
}

#[test]
fn dates_and_ranges_are_not_ids() {
    check(
        "210712/1260.py => 1260 / ?
         2021-07-19/boj_2178.py => baekjoon 2178 / ?
         boj/1000/1001.py => baekjoon 1001 / ?
         boj/1000/1002.py => baekjoon 1002 / ?
         leetcode/0000-0099/0076.Minimum Window/Solution.py => leetcode minimum-window / ?
         leetcode/76.py => leetcode minimum-window / ?",
    );
}

#[test]
fn a_link_gives_the_id_unless_it_was_pasted_from_another_problem() {
    check(
        "카펫/mina.py <- # https://programmers.co.kr/learn/courses/30/lessons/42842 => programmers 42842 / mina
         카펫/joon.py <- # lessons/42842 => programmers 42842 / joon
         카펫/sora.py => programmers 42842 / sora
         소수 찾기/mina.py <- # lessons/42842 => 소수 찾기 / mina",
    );
}

#[test]
fn the_settings_correct_members_and_problems() {
    check(
        r#"thumbwar.toml <- [board]\nignore = ["old"]\nmembers = { "민아" = ["mina", "misc/*.py"] }\nproblems = { "boj 1000" = ["misc/x.py"] }
         old/1000.py
         misc/x.py => baekjoon 1000 / 민아
         boj/1000/mina.py => baekjoon 1000 / 민아
         boj/1000/joon.py => baekjoon 1000 / joon"#,
    );
}

#[test]
fn any_name_can_be_taken_apart() {
    let mut random = fastrand::Rng::with_seed(12);
    let bits = [
        "week", "1", "07", "월", "2021", "-", ".", "_", "[", ")", "boj", "가", "P", "１２", "20２",
        "주차", " ", "1260", "Leet", "Code",
    ];
    for _ in 0..20_000 {
        let name: String =
            (0..random.usize(..7)).map(|_| bits[random.usize(..bits.len())]).collect();
        let part = PathPart::new(
            &name,
            random.choice([None, Some(Site::LeetCode), Some(Site::Codeforces)]).flatten(),
        );
        assert!(part.pieces.iter().all(|piece| !piece.is_empty()), "{name}");
    }
}

#[test]
fn one_title_at_two_levels_is_two_problems_only_if_they_differ() {
    check(
        "programmers/level1/소수 찾기/mina.py <- def solution(n): # lessons/12921 => programmers 12921 / mina
         programmers/level2/소수 찾기/mina.py <- def solution(digits): => programmers 소수 찾기 / mina
         programmers/level1/배달/joon.py <- def solution(n): # lessons/12978 => programmers 12978 / joon
         programmers/level2/배달/mina.py <- def solution(n): => programmers 12978 / mina",
    );
}

#[test]
fn links_and_numbers_that_are_not_a_problems_join_nothing() {
    check(
        "codility/Fish/mina.py <- # https://app.codility.com/programmers/lessons/7-stacks/fish/ => codility Fish / mina
         codility/Fish/joon.py => codility Fish / joon
         codility/Nesting/mina.py <- # https://app.codility.com/programmers/lessons/7-stacks/nesting/ => codility Nesting / mina
         시험202006/1/mina.py => 시험202006 1 / mina
         시험202006/2/mina.py => 시험202006 2 / mina",
    );
}

#[test]
fn a_leetcode_number_finds_its_slug() {
    check(
        "1-two-sum/Solution.py <- class Solution: => leetcode two-sum / ?
         leetcode_1_mina.py => leetcode two-sum / ?
         Easy_55/Solution.py => leetcode 55 / ?",
    );
}

#[test]
fn members_may_be_numbered_or_follow_a_title() {
    check(
        "week1/카펫/member1.py => 카펫 / member1
         week1/카펫/member2.py => 카펫 / member2
         week2/소수_mina.py => 소수 / mina
         week2/소수_joon.py => 소수 / joon",
    );
}

#[test]
fn a_groups_first_problem_is_enough_to_tell_its_members() {
    let page = "README.md <- https://school.programmers.co.kr/learn/courses/30/lessons/12";
    check(&format!(
        "민수/1주 차/12. 두 배/{page}
         민수/1주 차/12. 두 배/두 배.py => programmers 12 / 민수
         지은/1주 차/12. 두 배/두 배.py => programmers 12 / 지은"
    ));
    check(
        "mina/carpet/input.txt
         mina/carpet/output.txt
         mina/carpet/main.py => carpet / mina
         joon/carpet/main.py => carpet / joon",
    );
    for layout in ["carpet/M.py", "M/carpet.py", "M/carpet/main.py"] {
        let line = |member| {
            format!(
                "{} <- def solution(brown, yellow): => carpet / {member}\n",
                layout.replace('M', member)
            )
        };
        check(&["mina", "joon"].map(line).concat());
    }
    check(
        "mina/two-sum/Solution.py <- class Solution:\\n def twoSum(self): => leetcode two-sum / mina
         joon/two-sum/Solution.rs <- impl Solution { pub fn two_sum() => leetcode two-sum / joon",
    );
    check(
        "mine/carpet.py <- def solution(n): => carpet / ?
         mine/primes.py <- def solution(n): => primes / ?",
    );
}

#[test]
fn a_handle_that_recurs_is_kept_whole() {
    let mut lines = String::new();
    for (problem, parameters) in [("carpet", "brown"), ("primes", "n"), ("network", "links")] {
        for member in ["8804who", "Zero-1016", "byol-han", "han", "mina", "joon"] {
            lines += &format!(
                "{problem}/{member}.py <- def solution({parameters}): => {problem} / {member}\n"
            );
        }
    }
    check(&lines);
}

#[test]
fn words_of_one_persons_titles_are_not_members() {
    let mut lines = String::new();
    for title in ["숫자 카드", "문자 카드", "숫자 게임", "문자 게임"] {
        lines += &format!("boj/{title}.py => baekjoon {title} / ?\n");
    }
    for id in 1000..1006 {
        lines += &format!("boj/{id}.py => baekjoon {id} / ?\n");
    }
    check(&lines);
}

#[test]
fn a_letter_or_a_bare_function_tells_an_ids_site() {
    check(
        "graph/B1260_mina.py => baekjoon 1260 / mina
         graph/B1260_joon.py => baekjoon 1260 / joon
         graph/B1261_joon.py => baekjoon 1261 / joon
         graph/12950_mina.py <- print(input()) => baekjoon 12950 / mina
         graph/P17001_mina.py <- def solution(a): => programmers 17001 / mina
         graph/17002_mina.py <- def solution(a): input() => 17002 / mina",
    );
    check("leetcode/PairUp_2460.py => leetcode pair-up / ?\nLeet77.py => leetcode 77 / ?");
}

#[test]
fn a_title_tells_which_sites_id_it_is() {
    check(
        "boj/1238. 잔치/a.py => baekjoon 1238 / ?
         swea/1238. 연락/a.py => swea 1238 / ?
         1238. 연락/a.py => swea 1238 / ?",
    );
}

#[test]
fn the_titled_files_of_a_week_are_separate_problems() {
    check(
        "특강/1주차/mina_사과 세기.py => 사과 세기 / mina
         특강/1주차/joon_사과 세기.py => 사과 세기 / joon
         특강/1주차/mina_귤 나누기 2.py => 귤 나누기 2 / mina
         특강/1주차/joon_귤 나누기 2.py => 귤 나누기 2 / joon",
    );
}

#[test]
fn each_year_and_month_has_its_own_weeks() {
    let names = ["2021/3주차/1000.py", "2022/May/week3/1001.py", "mina/2기/week3/1002.py"];
    let survey = survey_with(&[], &names.map(|name| (name, "")));
    let weeks: Vec<_> = survey.problems.iter().flat_map(|it| it.files[0].week.clone()).collect();
    assert_eq!(weeks, ["2021 Week 3", "2022-05 Week 3", "2기 Week 3"]);
}

#[test]
fn examples_that_were_copied_with_a_folder_are_no_problems() {
    let mut files = Vec::new();
    for (id, input) in [(1000, "1 2"), (1001, "1 2"), (1002, "3")] {
        let own = [("a.py", ""), ("input.txt", input), ("output.txt", "3")];
        files.extend(own.map(|(name, text)| (format!("boj_{id}/{name}"), text)));
    }
    let survey = survey_with(&[], &files);
    assert_eq!(Vec::from_iter(survey.problems.iter().map(|it| it.examples.len())), [0, 0, 1]);
}

#[test]
fn a_title_may_be_the_name_of_another_site() {
    check(
        "boj/1261. 알고스팟/a.py => baekjoon 1261 / ?
         boj/swea_1261.py => swea 1261 / ?",
    );
}

#[test]
fn a_topics_folder_is_not_the_problem_of_that_name() {
    let files =
        ["Fold_Shirts/mina", "Fold_Shirts/joon", "Binary Search/mina", "Binary Search/joon"];
    let files = files.map(|name| (format!("leetcode/Binary_Search/{name}.py"), ""));
    let url = Some("https://leetcode.com/problems/binary-search/".into());
    let known = [Identity { name: "binary-search".into(), url, ..Identity::default() }];
    let survey = survey_with(&known, &files);
    let found = Vec::from_iter(survey.problems.iter().map(|it| (it.name.as_str(), it.files.len())));
    assert_eq!(found, [("binary-search", 2), ("Fold Shirts", 2)]);
}

#[test]
fn two_files_are_enough_to_tell_two_members() {
    check("boj1000_mina.py => baekjoon 1000 / mina\nboj1000_joon.py => baekjoon 1000 / joon");
    check("week1/mina/1000.py => 1000 / mina\nweek1/joon/1001.py => 1001 / joon");
    check("김민아/카펫.py => 카펫 / 김민아\n박준호/소수 찾기.py => 소수 찾기 / 박준호");
    check("boj1000_dfs.py => baekjoon 1000 / ?\nboj1000_bfs.py => baekjoon 1000 / ?");
    check("greedy/1000.py => 1000 / ?\nmath/1001.py => 1001 / ?");
}
