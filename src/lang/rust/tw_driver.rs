//! Calls Rust functions. The compiler deduces their types through the traits here. A solution's
//! macros reach this file, so it names the standard ones in full.

use std::io::Write;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::time::Instant;

/// The exit status of a forked session that gave its reply.
#[cfg(unix)]
const REPLIED: i32 = 99;

#[cfg(unix)]
extern "C" {
    fn fork() -> i32;
    fn waitpid(pid: i32, status: *mut i32, options: i32) -> i32;
    fn _exit(status: i32) -> !;
}

/// What the constructor made.
static OBJECT: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());

pub fn keep<T>(object: T) {
    OBJECT.store(Box::into_raw(Box::new(object)).cast(), Ordering::Relaxed);
}

pub fn object<T>() -> &'static mut T {
    // SAFETY: a session starts with `keep` of this type, and makes one call at a time.
    unsafe { &mut *OBJECT.load(Ordering::Relaxed).cast() }
}

pub struct Wire(&'static [u8]);

impl Wire {
    fn number<T: std::str::FromStr>(&mut self) -> T {
        let end = self.0.iter().position(|&byte| byte == b'\n').expect("a whole request");
        let payload = std::str::from_utf8(&self.0[2..end]).ok().and_then(|text| text.parse().ok());
        self.0 = &self.0[end + 1..];
        payload.expect("a number that fits")
    }

    /// The table of a node.
    pub fn rows(&mut self) -> Vec<Vec<i32>> {
        self.0 = self.0.splitn(2, |&byte| byte == b'\n').nth(1).expect("a whole request");
        Vec::read(self)
    }

    fn bytes(&mut self) -> &'static [u8] {
        let length = self.number();
        let (bytes, rest) = self.0.split_at(length);
        self.0 = &rest[1..];
        bytes
    }
}

fn line(out: &mut Vec<u8>, tag: char, payload: impl std::fmt::Debug) {
    let _ = std::writeln!(out, "{tag} {payload:?}");
}

pub trait Typed {
    fn name() -> String;
    fn write(&self, out: &mut Vec<u8>);
}

/// Writes an argument as the call left it.
type SendBack = Box<dyn Fn(&mut Vec<u8>)>;

pub trait Argument: Typed + Sized + 'static {
    fn read(wire: &mut Wire) -> Self;

    /// Only what is borrowed mutably can be seen after the call. The rest goes back as null.
    fn lend(self) -> (Self, SendBack) {
        (self, Box::new(|out| ().write(out)))
    }
}

macro_rules! numbers {
    ($tag:literal, $prefix:literal: $($ty:ty),*) => {$(
        impl Typed for $ty {
            fn name() -> String { std::format!("{}{}", $prefix, 8 * std::mem::size_of::<$ty>()) }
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
    [] (), "void", |_unit, out| line(out, 'n', 0);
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
    [T: Typed] Option<T>, T::name() + "?", |option, out| match option {
        Some(value) => value.write(out),
        None => ().write(out),
    };
    [T: Typed] Vec<T>, <[T]>::name(), |items, out| items[..].write(out);
    [T: Typed, const N: usize] [T; N], std::format!("{}[{N}]", T::name()), |items, out| items[..].write(out);
    [T: Typed] (T, T), T::name() + "[2]", |pair, out| [&pair.0, &pair.1].write(out);
    [T: Typed + ?Sized] &T, T::name(), |target, out| (**target).write(out);
    [T: Typed + ?Sized] &mut T, T::name(), |target, out| (**target).write(out);
}

// Borrowed parameters borrow from leaked values: the process serves one session and ends.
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
    [] &'static str, |wire| std::str::from_utf8(wire.bytes()).expect("UTF-8");
    [] String, |wire| <&str>::read(wire).to_owned();
    [T: Argument] Vec<T>, |wire| (0..wire.number::<usize>()).map(|_| T::read(wire)).collect();
    [T: Argument, const N: usize] [T; N], |wire| Vec::read(wire).try_into().ok().expect("N items");
    [T: Argument] (T, T), |wire| <[T; 2]>::read(wire).into();
    [T: Argument] &'static [T], |wire| Vec::read(wire).leak();
    [T: Argument] &'static T, |wire| Box::leak(Box::new(T::read(wire)));
    [T: Argument] Option<T>, |wire| match wire.0[0] {
        b'n' => (wire.number::<u8>(), None).1,
        _ => Some(T::read(wire)),
    };
}

macro_rules! mutable_arguments {
    ($($ty:ty, |$wire:ident| $read:expr;)*) => {$(
        impl<T: Argument> Argument for &'static mut $ty {
            fn read($wire: &mut Wire) -> Self { $read }

            fn lend(self) -> (Self, SendBack) {
                let place: *mut $ty = self;
                // SAFETY: the value was leaked, and is read only after the call has returned.
                unsafe { (&mut *place, Box::new(move |out| (*place).write(out))) }
            }
        }
    )*};
}
mutable_arguments! {
    [T], |wire| Vec::read(wire).leak();
    T, |wire| Box::leak(Box::new(T::read(wire)));
}

pub trait Function<Types> {
    fn signature() -> Vec<String>;
    /// Adds the time and the result to `reply`.
    fn call(&self, wire: &mut Wire, reply: &mut Vec<u8>) -> Vec<SendBack>;
}

/// A function frees the arguments that it owns. If they lay at the top of the heap, that would give
/// memory back to the system, which can take longer than the function. So a block stays above them.
fn pin_heap() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    // Larger than the gaps that reading leaves, and smaller than what gets a mapping of its own.
    ONCE.call_once(|| std::mem::forget(std::hint::black_box(Vec::<u8>::with_capacity(126 << 10))));
}

macro_rules! function {
    ($($name:ident),*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<S: Fn($($name),*) -> R, R: Typed, $($name: Argument),*> Function<(R, $($name),*)> for S {
            fn signature() -> Vec<String> {
                std::vec![R::name(), $($name::name()),*]
            }

            fn call(&self, wire: &mut Wire, reply: &mut Vec<u8>) -> Vec<SendBack> {
                $(let $name = $name::read(wire).lend();)*
                pin_heap();
                let started = Instant::now();
                let result = std::hint::black_box(self($(std::hint::black_box($name.0)),*));
                line(reply, 't', started.elapsed().as_nanos());
                result.write(reply);
                std::vec![$($name.1),*]
            }
        }
    };
}
macro_rules! functions {
    () => { function!(); };
    ($first:ident $(, $rest:ident)*) => { function!($first $(, $rest)*); functions!($($rest),*); };
}
functions!(A, B, C, D, E, F, G, H, I, J, K, L);

type Call = dyn Fn(&mut Wire, &mut Vec<u8>) -> Vec<SendBack>;

/// A function's signature, and the way to call it.
pub struct Entry(String, Box<Call>);

pub fn entry<Types, S: Function<Types> + 'static>(function: S) -> Entry {
    Entry(S::signature().join("\n"), Box::new(move |wire, reply| function.call(wire, reply)))
}

fn answer(entries: &[Entry], mut session: Wire) -> Vec<u8> {
    let mut reply = Vec::new();
    for _ in 0..session.number::<usize>() {
        let [index, sends_back, count] = [(); 3].map(|()| session.number::<usize>());
        let arguments = entries[index].1(&mut session, &mut reply);
        if sends_back == 1 {
            line(&mut reply, 'l', count);
            arguments.iter().for_each(|send_back| send_back(&mut reply));
        }
    }
    reply
}

pub fn serve(entries: &[Entry]) {
    let path = |name| std::env::var_os(name).expect("a path from the judge");
    let mut wire = Wire(std::fs::read(path("TW_REQUEST")).expect("a request").leak());
    let replies = std::fs::File::options().append(true).open(path("TW_REPLY"));
    let mut replies = replies.expect("a place for the reply");
    let mut reply = |bytes: &[u8]| replies.write_all(bytes).expect("room for the reply");
    match wire.number() {
        0 => entries.iter().for_each(|entry| reply(std::format!("{}\n\n", entry.0).as_bytes())),
        1 => reply(&answer(entries, Wire(wire.bytes()))),
        #[cfg(not(unix))]
        _ => std::panic!("without fork, a run takes one session"),
        #[cfg(unix)]
        sessions => {
            // Once here, and not again in every copy.
            pin_heap();
            for _ in 0..sessions {
                let session = Wire(wire.bytes());
                let mut status = 0;
                // SAFETY: no other thread exists yet, and `status` outlives the wait.
                unsafe {
                    let child = fork();
                    if child == 0 {
                        reply(&answer(entries, session));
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
