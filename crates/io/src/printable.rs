//! The types that can be written.

use crate::{swar, Writer};
use std::fmt;

/// A value that can be written.
///
/// The fields of a tuple and the items of a list get a space between them. A list of `u8` or of
/// `char` is text, and gets none. A list of lists or of tuples gets a line for each item.
pub trait Printable {
    /// Writes the value.
    fn print(&self, output: &mut Writer);

    /// Writes the value as an item of a list, with what parts it from the item before.
    #[doc(hidden)]
    fn print_item(&self, index: usize, output: &mut Writer) {
        if index > 0 {
            output.push(b" ");
        }
        self.print(output);
    }
}

/// Makes any value that implements `Display` printable, such as a modint: `output.line(Show(x))`.
#[derive(Clone, Copy, Debug)]
pub struct Show<T>(pub T);

impl<T: fmt::Display> Printable for Show<T> {
    fn print(&self, output: &mut Writer) {
        write!(output, "{}", self.0);
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    fn print(&self, output: &mut Writer) {
        T::print(self, output);
    }

    fn print_item(&self, index: usize, output: &mut Writer) {
        T::print_item(self, index, output);
    }
}

impl Printable for str {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.push(self.as_bytes());
    }
}

impl Printable for String {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.push(self.as_bytes());
    }
}

impl Printable for char {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.push(self.encode_utf8(&mut [0; 4]).as_bytes());
    }

    #[inline]
    fn print_item(&self, _index: usize, output: &mut Writer) {
        self.print(output);
    }
}

impl Printable for u8 {
    #[inline]
    fn print(&self, output: &mut Writer) {
        swar::push_digits(&mut output.buffer, u64::from(*self));
    }

    #[inline]
    fn print_item(&self, _index: usize, output: &mut Writer) {
        output.push(&[*self]);
    }
}

macro_rules! printable_unsigned {
    ($($integer:ty),*) => {$(
        impl Printable for $integer {
            #[inline]
            fn print(&self, output: &mut Writer) {
                swar::push_digits(&mut output.buffer, *self as u64);
            }
        }
    )*};
}
printable_unsigned!(u16, u32, u64, usize);

macro_rules! printable_signed {
    ($($integer:ty),*) => {$(
        impl Printable for $integer {
            #[inline]
            fn print(&self, output: &mut Writer) {
                if *self < 0 {
                    output.buffer.push(b'-');
                }
                swar::push_digits(&mut output.buffer, self.unsigned_abs() as u64);
            }
        }
    )*};
}
printable_signed!(i8, i16, i32, i64, isize);

macro_rules! printable_by_display {
    ($($type:ty),*) => {$(
        impl Printable for $type {
            fn print(&self, output: &mut Writer) {
                write!(output, "{self}");
            }
        }
    )*};
}
printable_by_display!(i128, u128, f32, f64, bool, fmt::Arguments<'_>);

/// Writes an item that has parts of its own, and so gets a line of its own.
fn print_row(row: impl Printable, index: usize, output: &mut Writer) {
    if index > 0 {
        output.push(b"\n");
    }
    row.print(output);
}

impl<T: Printable> Printable for [T] {
    fn print(&self, output: &mut Writer) {
        for (index, item) in self.iter().enumerate() {
            item.print_item(index, output);
        }
    }

    fn print_item(&self, index: usize, output: &mut Writer) {
        print_row(self, index, output);
    }
}

impl<T: Printable> Printable for Vec<T> {
    fn print(&self, output: &mut Writer) {
        self.as_slice().print(output);
    }

    fn print_item(&self, index: usize, output: &mut Writer) {
        print_row(self, index, output);
    }
}

impl<T: Printable, const N: usize> Printable for [T; N] {
    fn print(&self, output: &mut Writer) {
        self.as_slice().print(output);
    }

    fn print_item(&self, index: usize, output: &mut Writer) {
        print_row(self, index, output);
    }
}

macro_rules! printable_tuple {
    ($first:ident 0, $($field:ident $place:tt),*) => {
        impl<$first: Printable, $($field: Printable),*> Printable for ($first, $($field),*) {
            fn print(&self, output: &mut Writer) {
                self.0.print(output);
                $(
                    output.push(b" ");
                    self.$place.print(output);
                )*
            }

            fn print_item(&self, index: usize, output: &mut Writer) {
                print_row(self, index, output);
            }
        }
    };
}
printable_tuple!(A 0, B 1);
printable_tuple!(A 0, B 1, C 2);
printable_tuple!(A 0, B 1, C 2, D 3);
printable_tuple!(A 0, B 1, C 2, D 3, E 4);
printable_tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
