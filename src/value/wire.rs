//! What the judge and a driver say to each other. A value is a tag, a space, a payload and a
//! newline, so that no driver needs a JSON parser:
//!
//! | Tag | Payload |
//! |---|---|
//! | `i`, `f`, `b` | An integer; a float; 0 or 1 |
//! | `n` | 0. It stands for null, and for the result of a function that returns nothing |
//! | `s` | A byte count; after the newline come that many bytes of UTF-8, and another newline |
//! | `l` | An item count; the items follow |
//! | `x` | As for `s`: the description of a result that is none of these |
//! | `g` | A **node**: the names of its link fields, after its class if the judge sends it. A list of rows follows |
//!
//! The rows are the node and all that it leads to. A row is a list: the number that the judge gave
//! the node, or 0 for one that the solution made; its value; and its links, each the position of a
//! row from 1, or 0 for null. A number that a session has had before means the same node. In a
//! signature, the type of any node is `node`.
//!
//! A driver is built for a list of **entry points**: one function, or a constructor and methods.
//! It reads its request from the path in `TW_REQUEST`, and appends its reply to the path in
//! `TW_REPLY`.
//!
//! The request is `c N` and then N **sessions**, each wrapped in an `s`. A session is the calls of
//! one case: `l K`, and then K times
//!
//! 1. `i`, the index of the entry point;
//! 2. `b`, whether to send the arguments back after the call;
//! 3. the list of arguments;
//! 4. only for a driver that cannot measure its result, the expected value, or null.
//!
//! For each call the reply holds `t NANOSECONDS`, the result and, if asked for, the list of
//! arguments as the call left them. The calls after a constructor go to the object that it made.
//! Each session must find the solution in its initial state, and the driver stops at the first
//! that fails. With no session, the reply is the signature of each entry point, with a blank line
//! between them.

use super::nodes::{AnswerForm, CallArgument, Table};
use super::packed::{counted, decode, encode, header};
use super::{Shape, Value};
use std::io::Write;
use std::time::Duration;

pub struct Call<'a> {
    pub entry: usize,
    pub sends_back: bool,
    pub arguments: Vec<CallArgument>,
    pub expected: Option<&'a Value>,
}

/// The encoded calls of one case.
pub struct Session {
    bytes: Vec<u8>,
    /// The entry point of each call.
    pub(super) entries: Vec<usize>,
    pub(super) form: AnswerForm,
}

impl Session {
    pub(super) fn of(calls: &[Call], form: AnswerForm) -> Self {
        let mut bytes = format!("l {}\n", calls.len()).into_bytes();
        for Call { entry, sends_back, arguments, expected } in calls {
            let _ =
                writeln!(bytes, "i {entry}\nb {}\nl {}", u8::from(*sends_back), arguments.len());
            arguments.iter().for_each(|argument| encode_argument(argument, &mut bytes));
            expected.iter().for_each(|value| encode(value, &mut bytes));
        }
        Self { bytes, entries: calls.iter().map(|call| call.entry).collect(), form }
    }
}

pub fn request(sessions: &[Session]) -> Vec<u8> {
    let mut out = format!("c {}\n", sessions.len()).into_bytes();
    sessions.iter().for_each(|session| counted('s', &session.bytes, &mut out));
    out
}

fn encode_argument(argument: &CallArgument, out: &mut Vec<u8>) {
    match argument {
        CallArgument::Plain(value) => encode(value, out),
        CallArgument::Nodes(table) => {
            let (shape, rows) = (table.shape, table.rows());
            let _ = writeln!(out, "g {} {}\nl {}", shape.class(), shape.fields(), rows.len());
            rows.for_each(|row| encode(&row, out));
        }
        CallArgument::Many(items) => {
            let _ = writeln!(out, "l {}", items.len());
            items.iter().for_each(|item| encode_argument(item, out));
        }
    }
}

/// Takes one call's time and result from the start of a reply, unless that is incomplete.
pub fn take_result(reply: &mut &[u8], form: &AnswerForm) -> Option<(Duration, Value)> {
    let (b't', nanos) = header(reply)? else { return None };
    Some((Duration::from_nanos(nanos.parse().ok()?), take_value(reply, form)?))
}

/// The shape of the first result in a reply, if that is a node.
pub fn result_shape(mut reply: &[u8]) -> Option<Shape> {
    header(&mut reply)?;
    let (b'g', fields) = header(&mut reply)? else { return None };
    Shape::with_fields(fields)
}

/// Takes the arguments that follow a result.
pub fn take_arguments(reply: &mut &[u8], form: &AnswerForm) -> Option<Vec<Value>> {
    let Value::List(arguments) = take_value(reply, form)?.unpacked() else { return None };
    Some(arguments)
}

fn take_value(reply: &mut &[u8], form: &AnswerForm) -> Option<Value> {
    decode(reply, 0, &|fields, rows| match Table::from_wire(fields, rows) {
        Some(table) => form.value(&table),
        None => Value::Other("a node of no list, tree or graph".into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal::tests::random_value;

    #[test]
    fn a_whole_reply_decodes_and_a_cut_one_does_not() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let value = random_value(&mut rng, 3);
            let mut reply = b"t 5\n".to_vec();
            encode(&value, &mut reply);
            assert_eq!(
                take_result(&mut &reply[..], &AnswerForm::Whole),
                Some((Duration::from_nanos(5), value))
            );
            assert_eq!(
                take_result(&mut &reply[..rng.usize(..reply.len())], &AnswerForm::Whole),
                None
            );
        }
    }
}
