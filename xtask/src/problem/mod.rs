//! What a problem is: its cases, its limits, and how an output is judged.
//!
//! A solver's metadata describes one, and so does each outside format. A format of packages is one
//! file here with a `FORMAT`, and a line in `formats.rs`.

mod archive;
pub mod cargo_compete;
mod description;
mod formats;
mod kattis;
pub mod layout;
mod library_checker;
pub mod numbered_cases;
mod of_solver;
mod package;
mod polygon;
pub mod scores;
#[cfg(test)]
mod tests;
mod yaml;

pub use description::{Judging, PackageBuild, Problem, ValidatorSource};
pub use formats::{find_package, read};
pub use of_solver::{chosen, fixtures, of};
