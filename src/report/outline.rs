//! The results of `stress` and `run` as headed sections, which Markdown and HTML both show.

use super::wording::{self, Line, Sign};
use crate::check::excerpt_of;
use crate::model::drawing::Drawing;
use crate::model::poll::{Poll, Response, RunReport};
use crate::model::report::Detail;
use crate::model::stress::{Counterexample, StressReport, StressSummary};
use crate::text::{self, units};
use serde::Serialize;

const SHOWN_BYTES: usize = 4000;

/// Only `summary` and each `sentence` and pane's title are our own words. The rest is users' text.
#[derive(Serialize)]
pub struct Outline {
    pub problem: String,
    pub summary: String,
    pub sections: Vec<Section>,
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
pub struct Section {
    /// The solutions that it is about, if any.
    pub subject: String,
    pub sentence: String,
    pub panes: Vec<Pane>,
    /// Only the page draws these.
    pub trees: Vec<Drawing>,
}

impl Section {
    fn new(subject: &str, sentence: String, panes: Vec<Pane>) -> Self {
        Self { subject: subject.to_owned(), sentence, panes, trees: Vec::new() }
    }
}

/// A title and a text.
type Pane = (&'static str, String);

pub fn stress(report: &StressReport) -> Outline {
    let mut sections = Vec::new();
    let doubts = wording::stress::doubts(&report.unread, &report.assumed);
    let doubts = report.is_doubtful().then(|| pane("Doubtful", &doubts));
    for finding in &report.findings {
        let mut panes = example(&finding.example);
        let expected = finding.expected.as_ref().filter(|_| finding.detail.diff.is_none());
        panes.splice(
            1..1,
            expected.map(|it| pane("Expected", it)).into_iter().chain(detail(&finding.detail)),
        );
        panes.extend(doubts.clone());
        sections.push(Section {
            subject: finding.label.clone(),
            sentence: wording::stress::failure(finding),
            panes,
            trees: finding.detail.drawings.clone(),
        });
    }
    for disagreement in &report.disagreements {
        let sentence = wording::stress::disagreement(disagreement);
        let mut panes = example(&disagreement.example);
        panes.extend(wording::stress::suspects(disagreement).map(|it| pane("Suspects", &it)));
        panes.extend(doubts.clone());
        sections.push(Section::new("", sentence, panes));
        sections.extend(answers(&disagreement.poll));
    }
    Outline {
        problem: report.name.clone(),
        summary: findings(report.count()),
        sections,
        remarks: wording::stress::summary(report).iter().map(Line::to_string).collect(),
    }
}

pub fn stress_several(summary: &StressSummary) -> Outline {
    let mut sections = Vec::new();
    for report in &summary.problems {
        for mut section in stress(report).sections {
            if section.subject.is_empty() {
                section.subject = report.name.clone();
                section.sentence = format!(" · {}", section.sentence);
            } else {
                section.subject = format!("{} · {}", report.name, section.subject);
            }
            sections.push(section);
        }
    }
    let lines = summary.problems.iter().map(wording::stress::one_line);
    Outline {
        problem: text::count(summary.problems.len(), "problem"),
        summary: findings(summary.problems.iter().map(StressReport::count).sum()),
        sections,
        remarks: lines
            .chain(wording::stress::conclusion(summary))
            .map(|it| it.to_string())
            .collect(),
    }
}

fn findings(count: usize) -> String {
    match count {
        0 => "No finding".to_owned(),
        count => Sign::Bad.line(text::count(count, "finding")).to_string(),
    }
}

pub fn run(report: &RunReport) -> Outline {
    let explanation = report.explanation.as_ref().map(|it| pane("Explanation", it));
    let panes = [pane("Input", &report.input)].into_iter().chain(explanation).collect();
    let input = Section::new("", "Every solution was given this".into(), panes);
    let cost = |it: &Response| {
        let (time, memory) = (units::millis(it.cost.cpu_ms), units::kib(it.cost.peak_kib));
        format!("{}: {}, {time}, {memory}", it.label, it.verdict)
    };
    let left_out =
        report.left_out.iter().map(|it| format!("{}: {}, not run", it.label, it.verdict));
    Outline {
        problem: report.problem.clone(),
        summary: format!(
            "{} from {}",
            text::count(report.poll.groups.len(), "answer"),
            text::count(report.poll.solutions.len(), "solution")
        ),
        sections: [input].into_iter().chain(answers(&report.poll)).collect(),
        remarks: report.poll.solutions.iter().map(cost).chain(left_out).collect(),
    }
}

/// Each answer with those who gave it, and then those who gave none.
fn answers(poll: &Poll) -> Vec<Section> {
    let mut sections = Vec::new();
    for (index, group) in poll.groups.iter().enumerate() {
        let mut panes = vec![pane("Answer", &group.answer)];
        panes.extend(
            poll.members(index).filter_map(|it| Some(pane("Printed", it.detail.printed.as_ref()?))),
        );
        // Those of one answer are wrong in the same way, so one of them stands for all.
        let last = poll.members(index).last().map(|it| &it.detail);
        panes.extend(last.and_then(|it| Some(pane("Why", it.message.as_ref()?))));
        let sentence = match poll.members(index).next().map(|it| it.verdict) {
            _ if group.solutions.is_empty() => "No solution gave the expected answer".to_owned(),
            Some(verdict) if !verdict.is_undecided() => format!(" answered ({verdict})"),
            _ => " answered".to_owned(),
        };
        let labels: Vec<&str> = poll.members(index).map(|it| it.label.as_str()).collect();
        let trees = last.map(|it| it.drawings.clone()).unwrap_or_default();
        sections.push(Section { trees, ..Section::new(&labels.join(", "), sentence, panes) });
    }
    for response in poll.solutions.iter().filter(|it| it.group.is_none()) {
        let sentence = format!(" gave no answer ({})", response.verdict);
        sections.push(Section {
            subject: response.label.clone(),
            sentence,
            panes: detail(&response.detail),
            trees: response.detail.drawings.clone(),
        });
    }
    sections
}

fn example(example: &Counterexample) -> Vec<Pane> {
    let parts = [
        ("Input", Some(&example.input)),
        ("Explanation", example.explanation.as_ref()),
        ("Saved as", example.saved.as_ref()),
    ];
    parts.into_iter().filter_map(|(title, text)| Some(pane(title, text?))).collect()
}

fn detail(detail: &Detail) -> Vec<Pane> {
    let why = detail.message.as_ref().map(|message| pane("Why", message));
    wording::evidence(None, Some(detail)).into_iter().chain(why).collect()
}

fn pane(title: &'static str, text: &str) -> Pane {
    (title, wording::excerpt(&excerpt_of(text, SHOWN_BYTES)))
}
