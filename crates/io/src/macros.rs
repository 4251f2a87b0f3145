//! The macros, and how `input!` chooses the way to read a type.

use crate::readable::TRUSTED_COUNT;
use crate::{system, Readable, Reader};
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;

/// Declares variables and reads them from standard input, with the syntax of proconio's `input!`.
///
/// | After the colon | Reads |
/// | --- | --- |
/// | a [`Readable`] type, such as `i64`, `f64`, `String` or `char` | one value |
/// | a [`marker`](crate::marker): `Chars`, `Bytes`, `Usize1`, `Isize1` | one value, as the marker says |
/// | any other type that implements [`FromStr`] | one word |
/// | `(A, B, ..)` | a tuple |
/// | `[A; length]` | a `Vec`; the length may use the variables before it |
/// | `[A]` | a length, and then a `Vec` of that length |
///
/// Before the colon stands a name, `mut` and a name, or a pattern such as `(a, mut b)`.
///
/// It works in any function and thread, inside [`run`](crate::run) too, and never waits for more
/// input than it needs. Bad input ends the program, with one line on standard error and exit
/// status 1.
// The compiler's error quotes the line that did not match, so the remedy stands there.
#[macro_export]
macro_rules! input {
    ($(
        $pattern:tt $($name:ident)? $(($($places:tt)*))? $({$($fields:tt)*})?
        : $($kind:tt)::+ $(<$($argument:tt),+>)? // Give a longer type a name with `type`.
    ),* $(,)?) => {
        let lock = $crate::lock_stdin();
        $(
            let $pattern $($name)? $(($($places)*))? $({$($fields)*})? =
                $crate::read_kind!($($kind)::+ $(<$($argument),+>)?);
        )*
        std::mem::drop(lock);
    };
}

/// Reads one value as [`input!`] does, and is that value: `for _ in 0..read_value!(usize)`.
#[macro_export]
macro_rules! read_value {
    ($($kind:tt)+) => {{
        let _lock = $crate::lock_stdin();
        $crate::read_kind!($($kind)+)
    }};
}

/// Reads what stands after a colon in `input!`. A path is matched as tokens, and not as a `ty`,
/// because the same pattern must hand on an array or a tuple in a form that can be taken apart.
#[doc(hidden)]
#[macro_export]
macro_rules! read_kind {
    ([$($item:tt)::+ $(<$($argument:tt),+>)?; $length:expr]) => {
        $crate::macros::list(0..$length, || $crate::read_kind!($($item)::+ $(<$($argument),+>)?))
    };
    ([$($item:tt)+]) => {
        $crate::macros::list(0..$crate::read_kind!(usize), || $crate::read_kind!($($item)+))
    };
    (($($($field:tt)::+ $(<$($argument:tt),+>)?),* $(,)?)) => {
        ($($crate::read_kind!($($field)::+ $(<$($argument),+>)?),)*)
    };
    ($type:ty /* Give a longer type a name with `type`. */) => {
        $crate::macros::Kind::<$type>([]).read()
    };
}

/// Prints as std's `print!` does, but into the buffer of standard output.
#[macro_export]
macro_rules! print {
    ($($text:tt)+) => {{ $crate::stdout::print(format_args!($($text)+), false); }};
}

/// Prints as std's `println!` does, but into the buffer of standard output.
///
/// That is flushed before input is waited for, when the program ends or panics, and at each line in
/// a dialogue or on a terminal. If it cannot be written, the program ends with status 1.
#[macro_export]
macro_rules! println {
    () => { $crate::stdout::print(format_args!(""), true) };
    ($($text:tt)+) => {{ $crate::stdout::print(format_args!($($text)+), true); }};
}

/// Reads a value for each of `indexes`.
#[inline]
pub fn list<T>(indexes: impl Iterator, mut read: impl FnMut() -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(indexes.size_hint().0.min(TRUSTED_COUNT));
    for _ in indexes {
        values.push(read());
    }
    values
}

/// It has a method `read` if `T` is an integer or a marker, so that a bundle needs no `Reader` for
/// those. For any other `T`, the compiler goes on through `Deref` to [`Read`], and then to [`Parsed`].
/// One trait cannot serve them all: an integer is `Readable` and `FromStr` too.
pub struct Kind<T>(pub [T; 0]);

impl<T> Deref for Kind<T> {
    type Target = Read<T>;

    fn deref(&self) -> &Read<T> {
        &Read(PhantomData)
    }
}

pub struct Read<T>(PhantomData<T>);

impl<T: Readable> Read<T> {
    #[inline]
    pub fn read(&self) -> T {
        T::read(&mut Reader::stdin()).unwrap_or_else(|error| system::fail(&error.0))
    }
}

impl<T> Deref for Read<T> {
    type Target = Parsed<T>;

    fn deref(&self) -> &Parsed<T> {
        &Parsed(PhantomData)
    }
}

pub struct Parsed<T>(PhantomData<T>);

impl<T: FromStr> Parsed<T> {
    pub fn read(&self) -> T {
        let wanted = std::any::type_name::<T>();
        Reader::stdin()
            .read_word(&format_args!("a value of type {wanted}"), |word| word.parse().ok())
            .unwrap_or_else(|error| system::fail(&error.0))
    }
}
