//! What surrounds a solver and is never submitted.
//!
//! A solver's `kit/main.rs` hands its reference, generator, workloads and picture to a [`Kit`].
//! `cargo xtask` runs that program, and so links no solver. Every part is optional.
//!
//! ```no_run
//! use judge_io::{Reader, Result, Writer};
//! use judge_kit::{Choices, Kit};
//!
//! fn reference(input: &mut Reader, output: &mut Writer) -> Result<()> {
//!     let n: u64 = input.read()?;
//!     output.line((1..=n).sum::<u64>());
//!     Ok(())
//! }
//!
//! fn generate(choices: &mut Choices, input: &mut Writer) {
//!     input.line(choices.size(1..=1_000_000_000));
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Kit::new().reference(reference).generator(generate).run()
//! }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod choices;
#[cfg(feature = "function")]
pub mod function;
mod kit;
pub mod svg;
pub mod testing;
mod workload;

pub use choices::Choices;
pub use kit::Kit;
pub use workload::Workload;

/// Reads a whole input and writes its answer.
pub type Solve = fn(&mut judge_io::Reader, &mut judge_io::Writer) -> judge_io::Result<()>;
