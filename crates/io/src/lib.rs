//! Fast, checked input and output for online-judge programs.
//!
//! ```no_run
//! use judge_io::marker::{Chars, Usize1};
//! use judge_io::{input, Writer};
//!
//! input! {
//!     n: usize,
//!     mut weights: [i64; n],
//!     edges: [(Usize1, Usize1); n - 1],
//!     name: Chars,
//! }
//! weights.sort();
//!
//! let mut output = Writer::stdout();
//! output.line(&weights);
//! output.line((name, edges.len()));
//! ```
//!
//! [`input!`] is the short way to read. Under it lies [`Reader`], which forgives how a file was
//! saved or pasted, and refuses what would change the answer. [`Writer`] buffers. [`run`] gives a
//! function both, so that tests can call it on other streams, and [`run_interactive`] does so for a
//! dialogue with the judge.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Every submission compiles this crate. Its slow paths are `#[inline(never)]`, since copies of them
// in their callers would add a third to the time that takes.

mod buffer;
mod error;
mod interactive;
mod lines;
#[doc(hidden)]
pub mod macros;
pub mod marker;
mod numbers;
mod printable;
mod program;
mod readable;
mod reader;
mod stdin;
mod swar;
mod words;
mod writer;

pub use error::{Error, Result};
pub use interactive::run_interactive;
pub use lines::Lines;
pub use numbers::Integer;
pub use printable::{Printable, Show};
pub use program::run;
pub use readable::Readable;
pub use reader::Reader;
pub use stdin::{is_stdin_empty, with_stdin};
pub use writer::Writer;
