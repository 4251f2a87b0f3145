//! Fast, checked input and output for online-judge programs.
//!
//! ```no_run
//! use judge_io::marker::{Chars, Usize1};
//! use judge_io::{input, println};
//!
//! input! {
//!     n: usize,
//!     weights: [i64; n],
//!     edges: [(Usize1, Usize1); n - 1],
//!     name: Chars,
//! }
//! println!("{}", weights.iter().sum::<i64>());
//! ```
//!
//! [`input!`] forgives how a file was saved or pasted, and refuses what would change the answer.
//! [`println!`] buffers, and flushes whenever that matters. [`Reader`] and [`Writer`] do the same
//! on any stream, and [`run`] gives a function both, so that tests can call it on other streams.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// Every submission compiles this crate. Its slow paths are `#[inline(never)]`, since copies of them
// in their callers would add a third to the time that takes.

mod buffer;
mod error;
mod lines;
#[doc(hidden)]
pub mod macros;
pub mod marker;
mod numbers;
mod printable;
mod program;
mod readable;
mod reader;
mod source;
mod stdin;
#[doc(hidden)]
pub mod stdout;
mod swar;
mod system;
mod tokens;
mod words;
mod writer;

pub use error::{Error, Result};
pub use lines::Lines;
pub use numbers::Integer;
pub use printable::{Printable, Show};
pub use program::{run, run_interactive};
pub use readable::Readable;
pub use reader::Reader;
#[doc(hidden)]
pub use source::lock_stdin;
pub use stdin::{is_stdin_empty, with_stdin};
pub use writer::Writer;
