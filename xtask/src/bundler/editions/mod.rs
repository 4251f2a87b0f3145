//! A bundle has one edition, and its crates may have others. All that brings them together is here.
//!
//! - Older code gets the edits that `cargo fix --edition` would make, in memory (`migration`). The
//!   compiler works them out, with the types that a bundler cannot see.
//! - Those edits miss some macro bodies, and there are none for newer code. Where that is an error,
//!   the compiler points at it in the bundle itself, and the text is edited there (`mending`).
//! - Where it is no error, tokens alone can tell some of it (`macros`).
//! - What may still behave differently is a hazard, which is refused or warned of (`hazards`).

mod edits;
mod hazards;
mod lints;
mod macros;
mod mending;
mod migration;

pub use hazards::{Hazard, is_hazard};
pub use lints::{hazard_flags, lint_flags, year};
pub use macros::{
    adapt_macros, expr_takes_const_blocks, guess_hazards, has_newer_expression,
    may_depend_on_edition,
};
pub use mending::mend;
pub use migration::Migration;
