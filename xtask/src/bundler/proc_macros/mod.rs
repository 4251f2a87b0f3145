//! Replaces each use of a procedural macro with the code that it generated.
//!
//! Only the compiler can run such a macro, so the bundler listens in while Cargo checks the binary:
//!
//! ```text
//! entry_points  finds the macros in a macro crate's source, and wraps each in the recorder
//! wrapper       stands between Cargo and rustc, and builds macro crates from that source
//! recorder      runs inside rustc, and logs each call's place, input and output
//! calls         reads the log, and tells its entries apart
//! expander      walks a file's tokens, and for each use of a macro:
//!   lookup      finds its entry
//!   render      turns the logged output into source text, unless it is `lossy`
//!   placement   fits that into the call's place
//! ```
//!
//! The macro's crate stays out of the bundle. Its imports resolve to a [`stand_in`].

mod attributes;
mod calls;
mod entry_points;
mod expander;
mod lookup;
mod lossy;
mod placement;
#[cfg(test)]
#[expect(dead_code, reason = "it is part of each macro crate, and is compiled here only for lints")]
mod recorder;
mod render;
pub mod wrapper;

pub use calls::{ProcMacroCall, Provenance, read_log};
pub use entry_points::stand_in;
pub use expander::ProcMacroExpander;
pub use render::LoadedFiles;
