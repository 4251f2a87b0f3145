//! What is submitted: a Rust bundle, the `.js` of a function, or a C++ port.
//!
//! The saved file is always checked, and is the one that was judged.

mod builder;
mod compiler;
mod entry;
mod file;
mod language;
pub mod last_verdict;
mod recipe;
mod rust;
pub mod site_command;
mod style;

pub use builder::Builder;
pub use entry::Entry;
pub use file::Submission;
pub use language::Language;
pub use style::Style;
