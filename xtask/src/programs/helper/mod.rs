//! Helpers: the user's checkers, interactors, references and generators, in any language.

mod cpp;
mod prepare;
mod program;
mod rust;
mod scripts;

pub use program::{HelperBuilder, Role, command};
