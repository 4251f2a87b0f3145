//! Rewrites the kept code for life in one file, where each library is a module.
//!
//! `assemble` walks the tree. It has `imports` respell and add imports, `paths` respell whatever
//! depends on a crate's root, and `attributes` drop what a judge has no use for.

mod assemble;
mod attributes;
mod callbacks;
mod fragment;
mod imports;
mod judge_macros;
mod made_modules;
mod modules;
pub mod no_std;
mod paths;
mod program;
mod rewriter;
mod verbatim_macros;

pub use assemble::{labelled_node, rewrite, rewrite_with_labels};
pub use modules::Modules;
pub use paths::Speller;
pub use program::{JoinedProgram, Layout};
