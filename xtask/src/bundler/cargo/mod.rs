//! What Cargo says about one binary's build.
//!
//! ```text
//! resolution    `cargo metadata`: the packages that the binary may depend on
//! check         a build: each crate's features, cfgs, lints and procedural macro calls
//! walker        joins the two into a `graph`, the crates as the later stages see them
//! judge_crates  takes out those that the judge has
//! ```
//!
//! Cargo's answers are remembered, so it is not started when nothing has changed.

mod binary;
mod check;
mod graph;
mod judge_crates;
mod resolution;
mod walker;

pub use binary::{Binary, JudgeCrate, System};
pub use check::plan_for_judge;
pub use graph::{Crate, Graph, Origin};
pub use judge_crates::CrateChoices;
pub use resolution::resolve;

use anyhow::Result;
use resolution::Packages;

/// Checks the binary with Cargo, which also finds the errors in the user's own code.
pub fn inspect<'a>(binary: &Binary, packages: &'a Packages) -> Result<(Graph<'a>, CrateChoices)> {
    let report = check::check(binary, &packages.workspace_root)?;
    let mut graph = walker::walk(binary, packages, &report)?;
    let choices = judge_crates::leave_out(&mut graph, &binary.judge_crates);
    graph.replace_macro_crates()?;
    Ok((graph, choices))
}
