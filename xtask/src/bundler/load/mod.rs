//! Reads a crate's files into one syntax tree, and replaces all that Cargo would have supplied.
//!
//! To settle a cfg or a built-in macro such as `env!` is to put its value in its place. A file is
//! loaded with everything settled that lies outside macros. Macros are left as they were written,
//! since the compiler expands them first. The `adapt` stage comes back to them with a [`Settler`].

mod builtin;
pub mod cfg;
mod directory;
mod doc_comments;
mod files;
mod loader;
mod pin;
mod settle;
mod strip;

pub use builtin::{BUILT_IN_MACROS, LOCAL_PATH, find_unsettled};
pub use directory::Directory;
pub use loader::Loader;
pub use settle::{Reach, Settler};
pub use strip::strip;
