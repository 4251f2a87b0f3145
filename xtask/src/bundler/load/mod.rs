//! Reads a crate's files into one syntax tree, and replaces all that Cargo would have supplied.
//!
//! A cfg or a built-in macro such as `env!` is evaluated, and its value put in its place. A file is
//! loaded with everything evaluated that lies outside macros. Macros are left as they were written,
//! since the compiler expands them first. The `adapt` stage comes back to them with an [`Evaluator`].

mod builtin;
pub mod cfg;
mod directory;
mod doc_comments;
mod evaluate;
mod files;
mod loader;
mod pin;
mod strip;

pub use builtin::{BUILT_IN_MACROS, LOCAL_PATH, find_unevaluated};
pub use directory::Directory;
pub use evaluate::{Evaluator, Reach};
pub use loader::Loader;
pub use strip::strip;
