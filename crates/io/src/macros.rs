//! `input!`, and how it chooses the way to read a type.

pub use crate::stdin::Stdin;
use crate::{Readable, Reader, Result};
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
#[macro_export]
macro_rules! input {
    ($(
        $pattern:tt $($name:ident)? $(($($places:tt)*))? $({$($fields:tt)*})?
        : $($kind:tt)::+ $(<$argument:tt>)?
    ),* $(,)?) => {
        let mut stdin = $crate::macros::Stdin::lock();
        $(
            let $pattern $($name)? $(($($places)*))? $({$($fields)*})? =
                stdin.read(|input| Ok($crate::read_kind!(input, $($kind)::+ $(<$argument>)?)));
        )*
        std::mem::drop(stdin);
    };
}

/// Reads one value as [`input!`] does, and is that value: `for _ in 0..read_value!(usize)`.
#[macro_export]
macro_rules! read_value {
    ($($kind:tt)+) => {
        $crate::with_stdin(|input| Ok($crate::read_kind!(input, $($kind)+)))
    };
}

/// Reads what stands after a colon in `input!`. A path is matched as tokens, and not as a `ty`,
/// because the same pattern must hand on an array or a tuple in a form that can be taken apart.
#[doc(hidden)]
#[macro_export]
macro_rules! read_kind {
    ($input:ident, [$($item:tt)::+ $(<$argument:tt>)?; $length:expr]) => {
        $input.repeat(0..$length, |input| {
            Ok($crate::read_kind!(input, $($item)::+ $(<$argument>)?))
        })?
    };
    ($input:ident, [$($item:tt)::+ $(<$argument:tt>)?]) => {{
        let length = $crate::read_kind!($input, usize);
        $crate::read_kind!($input, [$($item)::+ $(<$argument>)?; length])
    }};
    ($input:ident, ($($($field:tt)::+ $(<$argument:tt>)?),* $(,)?)) => {
        ($($crate::read_kind!($input, $($field)::+ $(<$argument>)?),)*)
    };
    ($input:ident, $type:ty) => {
        $crate::macros::Kind::<$type>(std::marker::PhantomData).read($input)?
    };
}

/// It has a method `read` if `T` is `Readable` or a marker. For any other `T`, the compiler goes on
/// through `Deref` to that of [`Parsed`]. One trait cannot serve both: an integer is `FromStr` too.
pub struct Kind<T>(pub PhantomData<T>);

impl<T: Readable> Kind<T> {
    #[inline]
    pub fn read(&self, input: &mut Reader) -> Result<T> {
        T::read(input)
    }
}

impl<T> Deref for Kind<T> {
    type Target = Parsed<T>;

    fn deref(&self) -> &Parsed<T> {
        &Parsed(PhantomData)
    }
}

pub struct Parsed<T>(PhantomData<T>);

impl<T: FromStr> Parsed<T> {
    pub fn read(&self, input: &mut Reader) -> Result<T> {
        let wanted = std::any::type_name::<T>();
        input.read_word(&format_args!("a value of type {wanted}"), |word| word.parse().ok())
    }
}
