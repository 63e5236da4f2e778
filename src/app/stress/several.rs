//! `stress` on several problems, which share its time.

use super::{DEFAULT_TIME, Saving, stress_problem, why_unstressable};
use crate::app::Context;
use crate::judge::Judge;
use crate::model::report::FORMAT;
use crate::model::stress::{StressSummary, Untried};
use crate::model::{Diagnostic, Event};
use crate::stress::Plan;
use crate::workspace::Problem;
use std::time::Duration;

/// With no `--time`, the whole is long enough for each problem to get this.
const DEFAULT_SHARE: Duration = Duration::from_secs(2);

/// Each problem in turn. Time that one does not use goes to those after it.
pub fn stress_each(
    problems: &[Problem],
    judge: &Judge,
    plan: Plan,
    saving: Option<Saving>,
    context: &Context,
) -> StressSummary {
    let mut summary = StressSummary { format: FORMAT, ..StressSummary::default() };
    let mut waiting = problems.iter().filter(|it| why_unstressable(it).is_none()).count() as u32;
    let default = DEFAULT_TIME.max(DEFAULT_SHARE * waiting);
    let mut time_left = plan.time.or(plan.runs.is_none().then_some(default));
    for problem in problems {
        let name = problem.identity.name.clone();
        let reason =
            why_unstressable(problem).or(context.cancel.is_cancelled().then_some("interrupted"));
        if let Some(reason) = reason {
            summary.untried.push(Untried { name, reason: reason.into() });
            continue;
        }
        let share = time_left.map(|left| left / waiting);
        waiting -= 1;
        judge.emit(Event::Activity(format!("{name}: building")));
        let plan = Plan { time: share, is_one_of_many: true, ..plan };
        match stress_problem(None, problem, judge, plan, saving, context) {
            Ok(report) => {
                let spent = Duration::from_secs_f64(report.seconds);
                time_left = time_left.zip(share).map(|(left, share)| left - share.min(spent));
                summary.problems.push(report);
            }
            Err(_) if context.cancel.is_cancelled() => {
                summary.untried.push(Untried { name, reason: "interrupted".into() });
            }
            Err(error) => {
                let error = Diagnostic::from(error);
                summary.untried.push(Untried { name, reason: error.cause.clone() });
                // A fault with a place is in a file of the problem's. The others, such as a
                // missing toolchain, are no reason to call the whole run broken.
                if !error.place.is_empty() {
                    summary.has_errors = true;
                    context.error(error);
                }
            }
        }
    }
    summary.is_interrupted = context.cancel.is_cancelled();
    summary
}
