//! Turns a program's tokens into text, and changes nothing else about it.
//!
//! `pretty` formats and `compact` minifies. Both leave alone what `verbatim` shields. Then
//! `comments` puts the user's comments back, and `notice` writes each library's licence.

mod as_written;
mod atoms;
mod comments;
mod compact;
mod endings;
mod lines;
mod notice;
mod pretty;
mod printer;
mod verbatim;

pub use compact::traced;
pub use printer::{MARK, Printer, Text, is_minified};
