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

use super::nodes::{AnswerForm, Argument, Table};
use super::packed::{ListBuilder, over_limit};
use super::{Shape, Value, literal::MAX_DEPTH};
use std::io::Write;
use std::time::Duration;

pub struct Call<'a> {
    pub entry: usize,
    pub sends_back: bool,
    pub arguments: Vec<Argument>,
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

fn counted(tag: char, bytes: &[u8], out: &mut Vec<u8>) {
    let _ = writeln!(out, "{tag} {}", bytes.len());
    out.reserve(bytes.len() + 1);
    out.extend_from_slice(bytes);
    out.push(b'\n');
}

fn encode_argument(argument: &Argument, out: &mut Vec<u8>) {
    match argument {
        Argument::Plain(value) => encode(value, out),
        Argument::Nodes(table) => {
            let (shape, rows) = (table.shape, table.rows());
            let _ = writeln!(out, "g {} {}\nl {}", shape.class(), shape.fields(), rows.len());
            rows.for_each(|row| encode(&row, out));
        }
        Argument::Many(items) => {
            let _ = writeln!(out, "l {}", items.len());
            items.iter().for_each(|item| encode_argument(item, out));
        }
    }
}

pub(super) fn encode(value: &Value, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = match value {
        Value::Int(number) => writeln!(out, "i {number}"),
        Value::Float(number) => writeln!(out, "f {number:?}"),
        Value::Bool(truth) => writeln!(out, "b {}", u8::from(*truth)),
        Value::Null => writeln!(out, "n 0"),
        Value::Str(text) => return counted('s', text.as_bytes(), out),
        Value::Other(text) => return counted('x', text.as_bytes(), out),
        Value::List(items) => {
            let _ = writeln!(out, "l {}", items.len());
            return items.iter().for_each(|item| encode(item, out));
        }
        Value::Packed(packed) => {
            let _ = writeln!(out, "l {}", packed.length);
            return out.extend_from_slice(&packed.bytes);
        }
    };
}

/// Takes one call's time and result from the start of a reply, unless that is incomplete.
pub fn take_result(reply: &mut &[u8], form: &AnswerForm) -> Option<(Duration, Value)> {
    let (b't', nanos) = header(reply)? else { return None };
    Some((Duration::from_nanos(nanos.parse().ok()?), decode(reply, 0, form)?))
}

/// The shape of the first result in a reply, if that is a node.
pub fn result_shape(mut reply: &[u8]) -> Option<Shape> {
    header(&mut reply)?;
    let (b'g', fields) = header(&mut reply)? else { return None };
    Shape::with_fields(fields)
}

/// Takes the arguments that follow a result.
pub fn take_arguments(reply: &mut &[u8], form: &AnswerForm) -> Option<Vec<Value>> {
    let Value::List(arguments) = decode(reply, 0, form)?.unpacked() else { return None };
    Some(arguments)
}

/// Takes one value from bytes that [`encode`] wrote.
pub(super) fn take_value(bytes: &mut &[u8]) -> Option<Value> {
    decode(bytes, 0, &AnswerForm::Whole)
}

fn header<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a str)> {
    let end = memchr::memchr(b'\n', rest)?;
    let [tag, b' ', payload @ ..] = &rest[..end] else { return None };
    *rest = &rest[end + 1..];
    Some((*tag, std::str::from_utf8(payload).ok()?))
}

fn decode(rest: &mut &[u8], depth: usize, form: &AnswerForm) -> Option<Value> {
    let (tag, payload) = header(rest)?;
    Some(match tag {
        b'i' => payload.parse().map_or_else(|_| Value::Other(payload.to_owned()), Value::Int),
        b'f' => Value::Float(payload.parse().ok()?),
        b'b' => Value::Bool(payload == "1"),
        b'n' => Value::Null,
        b's' | b'x' => {
            let (bytes, after) = rest.split_at_checked(payload.parse().ok()?)?;
            *rest = after.strip_prefix(b"\n")?;
            match std::str::from_utf8(bytes) {
                Ok(text) if tag == b's' => Value::Str(text.to_owned()),
                _ => Value::Other(crate::text::lossy(bytes)),
            }
        }
        b'g' if depth < MAX_DEPTH => {
            match Table::from_wire(payload, decode(rest, depth + 1, form)?.unpacked()) {
                Some(table) => form.value(&table),
                None => Value::Other("a node of no list, tree or graph".into()),
            }
        }
        b'l' if depth < MAX_DEPTH => {
            let mut list = ListBuilder::default();
            for _ in 0..payload.parse::<usize>().ok()? {
                let item = decode(rest, depth + 1, form)?;
                if !list.is_over_limit() {
                    list.push(item);
                }
            }
            if list.is_over_limit() { Value::Other(over_limit()) } else { list.finish() }
        }
        _ => return None,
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
