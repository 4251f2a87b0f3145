//! The types that a [`Writer`] knows.

use crate::Writer;

/// A value that can be written. The fields of a tuple get a space between them.
pub trait Printable {
    /// Writes the value.
    fn print(&self, output: &mut Writer);
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline]
    fn print(&self, output: &mut Writer) {
        T::print(self, output);
    }
}

impl Printable for str {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.buffer.extend_from_slice(self.as_bytes());
    }
}

macro_rules! displayed {
    ($($type:ty)*) => {$(
        impl Printable for $type {
            fn print(&self, output: &mut Writer) {
                write!(output, "{self}");
            }
        }
    )*};
}
displayed!(i128 u128 f32 f64 bool char String std::fmt::Arguments<'_>);

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Printable for $integer {
            #[inline]
            fn print(&self, output: &mut Writer) {
                let value = *self as i128;
                push_integer(&mut output.buffer, value < 0, value.unsigned_abs() as u64);
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! tuples {
    ($(($($field:ident $index:tt)*))*) => {$(
        impl<A: Printable, $($field: Printable),*> Printable for (A, $($field),*) {
            fn print(&self, output: &mut Writer) {
                output.put(&self.0);
                $(output.put(" "); output.put(&self.$index);)*
            }
        }
    )*};
}
tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));

/// Spells all 24 places and keeps those that count, so that no branch depends on the length.
#[inline]
fn push_integer(buffer: &mut Vec<u8>, negative: bool, magnitude: u64) {
    const EIGHT: u64 = 100_000_000;
    let mut text = [0; 48];
    let eights = [magnitude / EIGHT / EIGHT, magnitude / EIGHT % EIGHT, magnitude % EIGHT];
    for (place, eight) in text.chunks_exact_mut(8).zip(eights) {
        place.copy_from_slice(&spell(eight));
    }
    let digits = (magnitude | 1).ilog10() as usize + 1;
    text[23 - digits] = b'-';
    let length = digits + usize::from(negative);
    buffer.extend_from_slice(&text[24 - length..][..24]);
    buffer.truncate(buffer.len() - 24 + length);
}

/// Eight digits, split into fours, then pairs, then ones. The products stand for divisions.
#[inline]
fn spell(eight: u64) -> [u8; 8] {
    let fours = (eight / 10_000) | ((eight % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | ((pairs - tens * 10) << 8) | 0x3030_3030_3030_3030).to_le_bytes()
}
