//! What the judge and a driver say to each other. A value is a tag, a space, a payload and a
//! newline, so that no driver needs a JSON parser:
//!
//! | Tag | Payload |
//! |---|---|
//! | `i`, `f`, `b` | An integer; a float; 0 or 1 |
//! | `s` | A byte count; after the newline come that many bytes of UTF-8, and another newline |
//! | `l` | An item count; the items follow |
//! | `x` | As for `s`: the description of a result that is none of these |
//!
//! The request, on descriptor 4, is `c N` and then N calls. A call is `s`, whose bytes hold the
//! list of arguments and, for a driver that cannot measure its result, the expected value.
//! The reply, on descriptor 3, is `t NANOSECONDS` and the result, for each call in turn. With
//! several calls, each must find the solution in its initial state, and the driver stops at the
//! first that fails. With none, the reply is the function's [`Signature`](super::Signature).

use super::{Value, literal::MAX_DEPTH};
use std::io::Write;
use std::time::Duration;

/// One call: its arguments, and the value whose lengths a C result is taken to have.
pub fn call(arguments: &[Value], shape: Option<&Value>) -> Vec<u8> {
    let mut out = format!("l {}\n", arguments.len()).into_bytes();
    arguments.iter().chain(shape).for_each(|value| encode(value, &mut out));
    out
}

pub fn request(calls: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut out = format!("c {}\n", calls.len()).into_bytes();
    calls.iter().for_each(|call| counted('s', call.as_ref(), &mut out));
    out
}

fn counted(tag: char, bytes: &[u8], out: &mut Vec<u8>) {
    let _ = writeln!(out, "{tag} {}", bytes.len());
    out.extend_from_slice(bytes);
    out.push(b'\n');
}

fn encode(value: &Value, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = match value {
        Value::Int(number) => writeln!(out, "i {number}"),
        Value::Float(number) => writeln!(out, "f {number:?}"),
        Value::Bool(truth) => writeln!(out, "b {}", u8::from(*truth)),
        Value::Str(text) => return counted('s', text.as_bytes(), out),
        Value::Other(text) => return counted('x', text.as_bytes(), out),
        Value::List(items) => {
            let _ = writeln!(out, "l {}", items.len());
            return items.iter().for_each(|item| encode(item, out));
        }
    };
}

/// The results in a reply, each with its call time, up to the first that is incomplete.
pub fn replies(mut reply: &[u8]) -> impl Iterator<Item = (Duration, Value)> {
    std::iter::from_fn(move || {
        let (b't', nanos) = header(&mut reply)? else { return None };
        Some((Duration::from_nanos(nanos.parse().ok()?), decode(&mut reply, 0)?))
    })
    .fuse()
}

fn header<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a str)> {
    let end = memchr::memchr(b'\n', rest)?;
    let [tag, b' ', payload @ ..] = &rest[..end] else { return None };
    *rest = &rest[end + 1..];
    Some((*tag, std::str::from_utf8(payload).ok()?))
}

fn decode(rest: &mut &[u8], depth: usize) -> Option<Value> {
    let (tag, payload) = header(rest)?;
    Some(match tag {
        b'i' => payload.parse().map_or_else(|_| Value::Other(payload.to_owned()), Value::Int),
        b'f' => Value::Float(payload.parse().ok()?),
        b'b' => Value::Bool(payload == "1"),
        b's' | b'x' => {
            let (bytes, after) = rest.split_at_checked(payload.parse().ok()?)?;
            *rest = after.strip_prefix(b"\n")?;
            match std::str::from_utf8(bytes) {
                Ok(text) if tag == b's' => Value::Str(text.to_owned()),
                _ => Value::Other(crate::text::lossy(bytes)),
            }
        }
        b'l' if depth < MAX_DEPTH => Value::List(
            (0..payload.parse::<usize>().ok()?)
                .map(|_| decode(rest, depth + 1))
                .collect::<Option<_>>()?,
        ),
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
            assert_eq!(replies(&reply).collect::<Vec<_>>(), [(Duration::from_nanos(5), value)]);
            assert_eq!(replies(&reply[..rng.usize(..reply.len())]).count(), 0);
        }
    }
}
