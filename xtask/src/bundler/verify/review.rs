//! What is refused or warned of in a bundle that compiles.

use super::compile::{Checker, Compiled};
use super::{debugging, editions, environment, generated, linking, quoted_edits, windows};
use crate::bundler::print;
use crate::bundler::rewrite::no_std;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::MAIN;
use crate::system::parallel;
use anyhow::Result;

/// Several of these checks wait for a compiler, so they run side by side, and with `other_check`.
pub fn warnings<T>(
    checker: &Checker,
    kept: &Kept,
    compiled: &Compiled,
    other_check: impl FnOnce() -> T,
) -> Result<(Vec<String>, T)> {
    let (tools, source) = (checker.tools, compiled.text.source.as_str());
    let view = windows::view(checker, &compiled.program);
    let viewed =
        view.as_ref().map(|view| print::traced(windows::compilable_part(view.tokens())).source);
    let ((warnings, outcome), found) = parallel::join(
        || (own_warnings(checker, kept, compiled), other_check()),
        || tools.newer_items(viewed.as_deref().unwrap_or(source)),
    )?;
    let (mut warnings, mut found) = (warnings?, found?);
    // Most often that one compile has cleared the program for the judge's Rust and for its system.
    if let Some(view) = view.filter(|_| !found.as_ref().is_some_and(Vec::is_empty)) {
        windows::refuse_unix_only(checker, &view)?;
        found = tools.newer_items(source)?;
    }
    warnings.extend(checker.warnings_of_newer_items(&compiled.program, found.unwrap_or_default())?);
    Ok((warnings, outcome))
}

fn own_warnings(checker: &Checker, kept: &Kept, compiled: &Compiled) -> Result<Vec<String>> {
    let (tree, program) = (checker.tree, &compiled.program);
    environment::refuse_used_paths(checker, program)?;
    let mut warnings = editions::review(checker, kept, program, &compiled.compilation.diagnostics)?;
    warnings.extend(generated::warnings(tree, program, checker.edition));
    warnings.extend(quoted_edits::warnings(tree, program));
    warnings.extend(linking::warnings(tree, kept));
    warnings.extend(no_std::review(tree, kept)?);
    warnings.extend(debugging::warnings(tree, program));
    warnings.extend(environment::warnings(tree, program));
    if tree.graph[MAIN].facts.checks_overflow {
        warnings.push("the release profile checks for overflow, and a judge does not".into());
    }
    Ok(warnings)
}
