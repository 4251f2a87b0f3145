//! Turns a program's tokens into text, and changes nothing else about it.
//!
//! `readable` keeps the text of the sources, and `compact` minifies. Both leave alone what `verbatim`
//! shields. `notice` writes each library's licence.

mod as_written;
mod compact;
mod notice;
mod printer;
mod readable;
mod verbatim;

pub use compact::{Traced, traced};
pub use printer::{MARK, Printer, Text, is_minified};
