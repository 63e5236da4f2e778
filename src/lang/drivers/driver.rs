//! Calls a Rust `solution`. The compiler deduces its types through the traits here.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::io::FromRawFd;
use std::time::Instant;

/// The exit status of a forked call that gave its reply.
const REPLIED: i32 = 99;

extern "C" {
    fn fork() -> i32;
    fn waitpid(pid: i32, status: *mut i32, options: i32) -> i32;
    fn _exit(status: i32) -> !;
}

pub struct Wire(&'static [u8]);

impl Wire {
    fn number<T: std::str::FromStr>(&mut self) -> T {
        let end = self.0.iter().position(|&byte| byte == b'\n').expect("a whole request");
        let payload = std::str::from_utf8(&self.0[2..end]).ok().and_then(|text| text.parse().ok());
        self.0 = &self.0[end + 1..];
        payload.expect("a number that fits")
    }

    fn bytes(&mut self) -> &'static [u8] {
        let length = self.number();
        let (bytes, rest) = self.0.split_at(length);
        self.0 = &rest[1..];
        bytes
    }
}

fn line(out: &mut Vec<u8>, tag: char, payload: impl std::fmt::Debug) {
    let _ = writeln!(out, "{tag} {payload:?}");
}

pub trait Typed {
    fn name() -> String;
    fn write(&self, out: &mut Vec<u8>);
}

pub trait Argument: Typed {
    fn read(wire: &mut Wire) -> Self;
}

macro_rules! numbers {
    ($tag:literal, $prefix:literal: $($ty:ty),*) => {$(
        impl Typed for $ty {
            fn name() -> String { format!("{}{}", $prefix, 8 * std::mem::size_of::<$ty>()) }
            fn write(&self, out: &mut Vec<u8>) { line(out, $tag, self) }
        }
        impl Argument for $ty {
            fn read(wire: &mut Wire) -> Self { wire.number() }
        }
    )*};
}
numbers!('i', "int": i8, i16, i32, i64, i128, isize);
numbers!('i', "uint": u8, u16, u32, u64, u128, usize);
numbers!('f', "float": f32, f64);

macro_rules! typed {
    ($([$($generics:tt)*] $ty:ty, $name:expr, |$value:ident, $out:ident| $write:expr;)*) => {$(
        impl<$($generics)*> Typed for $ty {
            fn name() -> String { $name.into() }
            fn write(&self, $out: &mut Vec<u8>) { let $value = self; $write }
        }
    )*};
}
typed! {
    [] (), "void", |_unit, _out| ();
    [] bool, "bool", |truth, out| line(out, 'b', u8::from(*truth));
    [] char, "char32", |c, out| c.to_string().write(out);
    [] String, "string", |text, out| text.as_str().write(out);
    [] str, "string", |text, out| {
        line(out, 's', text.len());
        out.extend_from_slice(text.as_bytes());
        out.push(b'\n');
    };
    [T: Typed] [T], T::name() + "[]", |items, out| {
        line(out, 'l', items.len());
        items.iter().for_each(|item| item.write(out));
    };
    [T: Typed] Vec<T>, <[T]>::name(), |items, out| items[..].write(out);
    [T: Typed, const N: usize] [T; N], format!("{}[{N}]", T::name()), |items, out| items[..].write(out);
    [T: Typed] (T, T), T::name() + "[2]", |pair, out| [&pair.0, &pair.1].write(out);
    [T: Typed + ?Sized] &T, T::name(), |target, out| (**target).write(out);
    [T: Typed + ?Sized] &mut T, T::name(), |target, out| (**target).write(out);
}

// Borrowed parameters borrow from leaked values: the process makes one call and ends.
macro_rules! arguments {
    ($([$($generics:tt)*] $ty:ty, |$wire:ident| $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $ty {
            fn read($wire: &mut Wire) -> Self { $read }
        }
    )*};
}
arguments! {
    [] bool, |wire| wire.number::<u8>() == 1;
    [] char, |wire| <&str>::read(wire).chars().next().expect("one character");
    [] &str, |wire| std::str::from_utf8(wire.bytes()).expect("UTF-8");
    [] String, |wire| <&str>::read(wire).to_owned();
    [T: Argument] Vec<T>, |wire| (0..wire.number::<usize>()).map(|_| T::read(wire)).collect();
    [T: Argument, const N: usize] [T; N], |wire| Vec::read(wire).try_into().ok().expect("N items");
    [T: Argument] (T, T), |wire| <[T; 2]>::read(wire).into();
    [T: Argument] &[T], |wire| Vec::read(wire).leak();
    [T: Argument] &mut [T], |wire| Vec::read(wire).leak();
    [T: Argument] &T, |wire| Box::leak(Box::new(T::read(wire)));
    [T: Argument] &mut T, |wire| Box::leak(Box::new(T::read(wire)));
}

pub trait Solution<Types> {
    fn signature() -> Vec<String>;
    fn call(&self, wire: Wire) -> Vec<u8>;
}

macro_rules! solutions {
    ($($first:ident $(, $rest:ident)*)?) => {
        #[allow(non_snake_case)]
        impl<S, R: Typed, $($first: Argument $(, $rest: Argument)*)?> Solution<(R, $($first $(, $rest)*)?)> for S
        where
            S: Fn($($first $(, $rest)*)?) -> R,
        {
            fn signature() -> Vec<String> {
                vec![R::name(), $($first::name() $(, $rest::name())*)?]
            }

            fn call(&self, mut wire: Wire) -> Vec<u8> {
                wire.number::<usize>();
                $(let $first = $first::read(&mut wire); $(let $rest = $rest::read(&mut wire);)*)?
                let started = Instant::now();
                let result = std::hint::black_box(self($(std::hint::black_box($first) $(, $rest)*)?));
                let mut reply = Vec::new();
                line(&mut reply, 't', started.elapsed().as_nanos());
                result.write(&mut reply);
                reply
            }
        }
        $(solutions!($($rest),*);)?
    };
}
solutions!(A, B, C, D, E, F, G, H, I, J, K, L);

pub fn serve<Types, S: Solution<Types>>(solution: &S) {
    // SAFETY: the judge opened both descriptors for this driver alone.
    let (mut replies, mut requests) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut request = Vec::new();
    requests.read_to_end(&mut request).expect("a request");
    let mut wire = Wire(request.leak());
    let mut reply = |bytes: &[u8]| replies.write_all(bytes).expect("room for the reply");
    match wire.number() {
        0 => reply(S::signature().join("\n").as_bytes()),
        1 => reply(&solution.call(Wire(wire.bytes()))),
        calls => {
            for _ in 0..calls {
                let call = Wire(wire.bytes());
                let mut status = 0;
                // SAFETY: no other thread exists yet, and `status` outlives the wait.
                unsafe {
                    let child = fork();
                    if child == 0 {
                        reply(&solution.call(call));
                        _exit(REPLIED);
                    }
                    waitpid(child, &mut status, 0);
                }
                if status != REPLIED << 8 {
                    return;
                }
            }
        }
    }
}
