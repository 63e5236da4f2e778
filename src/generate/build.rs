//! Building one input from a series of choices.

mod graphs;
mod lists;
mod records;
mod totals;
mod trees;

pub use lists::{Arrangement, fingerprint};

use super::domain::Domain;
use super::sizes::{DEFAULT_ITEM_LEN, MAX_CELLS, Part, Plan};
use crate::model::Diagnostic;
use crate::text::units;
use crate::value::declaration::{Env, GraphForm, order};
use crate::value::{Declaration, Input, Value};

/// The most items and characters in one input.
const ROOM: i128 = 4 * MAX_CELLS;
/// How often in a row a whole input is made again, and how often one item.
const INPUT_RETRIES: u32 = 24;
const ITEM_RETRIES: u32 = 64;
/// How many retries there are to begin with, and how many each item that is kept adds.
const FIRST_RETRIES: i128 = 300;
const RETRIES_PER_ITEM: i128 = 8;

/// Makes the decisions. The ranges that it is offered are never empty. `strain` is how many times
/// in a row what it chose has turned out invalid.
pub trait Chooser {
    fn length(&mut self, plan: &Plan, level: usize, allowed: (i128, i128), strain: u32) -> i128;
    fn code(&mut self, plan: &Plan, domain: &Domain, strain: u32) -> i128;
    /// One of `0..options`.
    fn pick(&mut self, options: i128) -> i128;
    /// One of `0..options` ways to make something, of which the first can make all that the others can.
    fn style(&mut self, options: usize) -> usize;
    fn arrangement(&mut self, plan: &Plan, level: usize) -> Arrangement;
    /// Whether what is invalid should be sorted, mended or made again, rather than given up.
    fn mends(&self) -> bool;
    /// Takes note that this many items were made in vain, and says whether to go on.
    fn waste(&mut self, items: i128) -> bool;
}

/// The error says why these choices lead to nothing valid.
pub type Made<T = Value> = Result<T, Diagnostic>;

/// The input that `chooser` decides on.
pub fn build(
    declaration: &Declaration,
    plans: &[Plan],
    chooser: &mut dyn Chooser,
) -> Made<Vec<Value>> {
    let frame = &declaration.inputs;
    let mut maker = Maker { chooser, room: ROOM, strain: 0, retries: FIRST_RETRIES };
    let mut values = vec![Value::Null; frame.len()];
    let mut all = order(frame).unwrap_or_default().into_iter();
    let built = all.try_for_each(|at| maker.fill(frame, at, &mut values, &plans[at], None));
    built.inspect_err(|_| _ = maker.chooser.waste(ROOM - maker.room)).map(|()| values)
}

struct Maker<'a> {
    chooser: &'a mut dyn Chooser,
    room: i128,
    strain: u32,
    retries: i128,
}

/// The input to make, which is bound, and what its items so far have decided.
struct InputTask<'a> {
    input: &'a Input,
    plan: &'a Plan,
    domain: Domain<'a>,
    /// That of the outermost item in hand, or else of the row that the input stands in.
    place: Option<usize>,
    follows_place: bool,
    /// The length of the first item, under `same_len`.
    item_len: Option<i128>,
    /// The codes that are left, where no leaf may be taken twice.
    urn: Option<lists::Urn>,
    rows: records::Rows,
}

impl<'a> InputTask<'a> {
    fn new(input: &'a Input, plan: &'a Plan, place: Option<usize>) -> Self {
        let domain = Domain::of(input, place);
        let has_urn = (input.leaf_distinct && domain.chars().is_none()) || input.uses_up_choices;
        Self {
            input,
            plan,
            place,
            follows_place: input.follows_place(),
            item_len: None,
            urn: has_urn.then(|| lists::Urn::new(&domain)),
            rows: records::Rows::default(),
            domain,
        }
    }

    /// Turns to the outermost item at `place`.
    fn enter(&mut self, place: usize) {
        self.place = Some(place);
        if self.follows_place && self.domain.step().is_some() {
            self.domain = Domain::of(self.input, self.place);
        }
    }

    /// Holds the item in hand to what must be true of each. `cells` are its columns.
    fn check_item(&self, item: &Value, cells: &[Value]) -> Made<()> {
        self.input.check_item(item, cells, self.place).map_err(|why| self.fault(why))
    }

    fn fault(&self, what: impl std::fmt::Display) -> Diagnostic {
        format!("{} {what}", self.input.name).into()
    }
}

impl Maker<'_> {
    /// Sets the value `at` of a frame to a valid one.
    fn fill(
        &mut self,
        frame: &[Input],
        at: usize,
        values: &mut [Value],
        plan: &Plan,
        place: Option<usize>,
    ) -> Made<()> {
        // A value that fails its check is made again. A failure to make one has used up its own
        // retries, so it is wrapped in `Ok` to end these.
        self.retry(INPUT_RETRIES, |maker| {
            values[at] = Value::Null;
            match maker.value(frame, at, values, plan, place) {
                Ok(value) => values[at] = value,
                Err(why) => return Ok(Err(why)),
            }
            Input::check_in(frame, at, values, place).map(Ok)
        })?
    }

    /// Tries `make` until it succeeds, with ever more strain, at most `most` more times.
    fn retry<T>(&mut self, most: u32, mut make: impl FnMut(&mut Self) -> Made<T>) -> Made<T> {
        let (earlier_strain, room) = (self.strain, self.room);
        loop {
            let made = make(self);
            let goes_on = made.is_err()
                && self.chooser.mends()
                && self.strain - earlier_strain < most
                && self.retries > 0
                && self.chooser.waste(room - std::mem::replace(&mut self.room, room));
            if !goes_on {
                self.strain = earlier_strain;
                return made;
            }
            self.strain += 1;
            self.retries -= 1;
        }
    }

    fn value(
        &mut self,
        frame: &[Input],
        at: usize,
        values: &mut [Value],
        plan: &Plan,
        place: Option<usize>,
    ) -> Made {
        let input = frame[at].bind(frame, values);
        let mut task = InputTask::new(&input, plan, place);
        if input.levels() == 0 {
            if plan.part == Part::Count {
                narrow_count(&mut task.domain, frame, at, values);
            }
            return self.node(&mut task, 0);
        }
        let length = self.length(&mut task, 0)?;
        // Its other bounds may name its own length.
        values[at] = Value::Int(length);
        let input = frame[at].bind(frame, values);
        let mut task = InputTask::new(&input, plan, place);
        let mut listed = match (&input.graph, input.binary_tree) {
            (Some(graph), _) => self.graph(&mut task, graph, length)?,
            (_, Some(kind)) => return self.binary_tree(&mut task, kind, length),
            _ => self.list(&mut task, 0, length)?,
        };
        if self.chooser.mends() {
            self.meet_totals(&task, &mut listed);
            input.sort(&mut listed);
        }
        Ok(input.unlisted(listed))
    }

    fn node(&mut self, task: &mut InputTask, level: usize) -> Made {
        match &task.input.record {
            _ if level < task.input.levels() => {
                let length = self.length(task, level)?;
                self.list(task, level, length)
            }
            Some(record) => self.record(task, record, &[]),
            None => self.code(task).map(|code| task.domain.value(code)),
        }
    }

    fn code(&mut self, task: &mut InputTask) -> Made<i128> {
        if task.domain.count() == 0 {
            let range = task.input.range.as_ref().map(|it| it.floats(Env::at(task.place)));
            return Err(match range {
                Some((min, max)) => task.fault(format!("can have no value from {min} to {max}")),
                None => task.fault("has nothing to be taken from"),
            });
        }
        match &mut task.urn {
            Some(urn) => {
                urn.draw(self.chooser).ok_or_else(|| task.fault("runs out of different values"))
            }
            None => Ok(self.chooser.code(task.plan, &task.domain, self.strain)),
        }
    }

    fn length(&mut self, task: &mut InputTask, level: usize) -> Made<i128> {
        let input = task.input;
        let is_optional = level == 0 && input.is_graph(GraphForm::Edges);
        let default =
            (i128::from(!is_optional), if level == 0 { MAX_CELLS } else { DEFAULT_ITEM_LEN });
        let (min, max) = input.len_at(level, Env::at(task.place)).unwrap_or(default);
        let (min, (fewest, most)) = (min.max(0), capacity(input, &task.domain, level));
        let what = if level == 0 { "a length" } else { "items of a length" };
        if min > max {
            return Err(task.fault(format!("must have {what} from {min} to {max}")));
        } else if min > most && input.graph.is_none() {
            return Err(task.fault(format!(
                "needs {min} different items, but only {most} values are allowed"
            )));
        } else if min > most || max < fewest {
            let wanted =
                if min > most { format!("at most {most}") } else { format!("at least {fewest}") };
            return Err(task.fault(format!(
                "must have {what} from {min} to {max}, but its graph has {wanted} edges"
            )));
        }
        let allowed = (min.max(fewest), max.min(most).min(i64::MAX.into()).max(min));
        let mut choose = || self.chooser.length(task.plan, level, allowed, self.strain);
        Ok(if level == 1 && input.same_len {
            *task.item_len.get_or_insert_with(choose)
        } else {
            choose()
        })
    }

    fn take_room(&mut self, task: &InputTask, items: i128) -> Made<()> {
        if items > self.room {
            let limit = units::grouped(ROOM);
            return Err(task.fault(format!(
                "is too large: a generated input may hold at most {limit} items and characters"
            )));
        }
        self.room -= items;
        Ok(())
    }
}

/// The lengths at `level` that keys other than the lengths leave possible. `input` is bound.
fn capacity(input: &Input, domain: &Domain, level: usize) -> (i128, i128) {
    let is_innermost = level + 1 == input.levels() && input.record.is_none();
    let are_different = input.is_distinct_at(level)
        || input.uses_up_choices
        || (input.leaf_distinct && domain.chars().is_none());
    let any = (0, i128::MAX);
    match input.graph.as_ref().filter(|graph| level == 0 && graph.form == GraphForm::Edges) {
        Some(graph) => graph.labels(Env::default()).map_or(any, |it| graph.edge_counts(it.1)),
        None if is_innermost && are_different && input.from.is_empty() => (0, domain.count()),
        None => any,
    }
}

/// Keeps a count to what the lists that it counts can hold, such as the edges of a simple graph.
fn narrow_count(domain: &mut Domain, frame: &[Input], at: usize, values: &[Value]) {
    let is_counted = |input: &&Input| {
        let name = input.len_span(0).filter(|it| it.is_exact()).and_then(|it| it.min.as_name());
        name.is_some_and(|name| (name.up, name.index) == (0, at))
    };
    for counted in frame.iter().filter(is_counted) {
        let counted = counted.bind(frame, values);
        let (fewest, most) = capacity(&counted, &Domain::of(&counted, None), 0);
        if domain.step() == Some(1) && fewest.max(domain.min) <= most.min(domain.max) {
            (domain.min, domain.max) = (fewest.max(domain.min), most.min(domain.max));
        }
    }
}
