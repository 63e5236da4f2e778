//! Making a failure easier to read: its trees are drawn, and a class's first wrong call is named.

use super::calls::Calls;
use super::{Attempt, Test, Trial};
use crate::build::Program;
use crate::check::{Answer, Ruling};
use crate::model::Verdict;
use crate::model::drawing::{Drawing, Title};
use crate::value::{Entry, Interface, Shape, Table, Value, literal};

/// A larger input is not read again for the sake of a picture.
const MAX_INPUT: u64 = 1 << 20;

impl Trial<'_> {
    /// Adds to the ruling on a run that did not pass.
    pub(super) fn illustrate(
        &self,
        program: &Program,
        test: &Test,
        attempt: &Attempt,
        Ruling { verdict, detail }: &mut Ruling,
    ) {
        let Some(interface) = &program.interface else { return };
        let has_trees =
            interface.argument_shapes().into_iter().chain([attempt.shape]).any(|it| it.is_some());
        let is_class = interface.entry.class().is_some();
        if !(has_trees || is_class) || test.case.bytes > MAX_INPUT {
            return;
        }
        let Ok(input) = test.case.input.read() else { return };
        let rules = self.rules(&test.case);
        let expected = test.expected.as_ref();
        let expected =
            expected.and_then(|it| it.value(rules.returns, interface.answer_type()).ok());
        let given = match &attempt.answer {
            Ok(Answer::Returned(value)) => Some(value),
            _ => None,
        };
        if !is_class {
            detail.drawings = inputs(interface, &input, self.parameters());
            detail.drawings.extend(answers(attempt.shape, expected.as_deref().zip(given)));
        } else if let Some(call) = (expected.as_deref().zip(given)).and_then(|(expected, given)| {
            Calls::read(&input)?.first_wrong(expected, given, rules.comparison)
        }) {
            // The call says better than an index where they differ; any other reason stays.
            if *verdict == Verdict::Wa {
                detail.message = None;
            }
            detail.add_lines([call]);
        }
    }

    fn parameters(&self) -> &[String] {
        match &self.problem.spec.entry {
            Entry::Sought(outline) => &outline.parameters,
            _ => &[],
        }
    }
}

fn inputs(interface: &Interface, input: &str, names: &[String]) -> Vec<Drawing> {
    let lines = input.lines().filter(|line| !line.trim().is_empty());
    let draw = |(index, (line, shape)): (usize, (&str, Option<Shape>))| {
        let title = names.get(index).cloned().unwrap_or_else(|| format!("input {}", index + 1));
        Some(Table::tree(&literal::parse(line).ok()?, shape?)?.draw(Title::Input(title), None))
    };
    lines.zip(interface.argument_shapes()).enumerate().filter_map(draw).collect()
}

fn answers(shape: Option<Shape>, both: Option<(&Value, &Value)>) -> Vec<Drawing> {
    // A tree with `next` links is not written in level order, so it is not drawn.
    let shape = shape.filter(|&shape| shape != Shape::Next);
    let Some(((expected, given), shape)) = both.zip(shape) else { return Vec::new() };
    let (expected, given) = (Table::tree(expected, shape), Table::tree(given, shape));
    let sides = [(Title::Expected, &expected, &given), (Title::Got, &given, &expected)];
    let drawn = sides.map(|(title, own, other)| Some(own.as_ref()?.draw(title, other.as_ref())));
    drawn.into_iter().flatten().collect()
}
