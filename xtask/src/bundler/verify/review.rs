//! What is refused or warned of in a bundle that compiles.

use super::compile::{Checker, Compiled};
use super::{debugging, editions, environment, generated, linking, quoted_edits, windows};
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
    let ((warnings, outcome), callers) = parallel::join(
        || (own_warnings(checker, kept, compiled), other_check()),
        || parallel::join(|| (tools.anticipate)(source), || (tools.review)(source)),
    )?;
    let (mut warnings, ((), findings)) = (warnings?, callers?);
    warnings.extend(checker.reviewers_warnings(&compiled.program, findings?)?);
    Ok((warnings, outcome))
}

fn own_warnings(checker: &Checker, kept: &Kept, compiled: &Compiled) -> Result<Vec<String>> {
    let (tree, program) = (checker.tree, &compiled.program);
    environment::refuse_used_paths(checker, program)?;
    let mut warnings = editions::review(checker, kept, program, &compiled.compilation.diagnostics)?;
    warnings.extend(generated::warnings(tree, program, checker.edition));
    warnings.extend(quoted_edits::warnings(tree, program));
    warnings.extend(linking::warnings(tree, kept));
    windows::refuse_unix_only(checker, program)?;
    warnings.extend(no_std::review(tree, kept)?);
    warnings.extend(debugging::warnings(tree, program));
    warnings.extend(environment::warnings(tree, program));
    if tree.graph[MAIN].facts.checks_overflow {
        warnings.push("the release profile checks for overflow, and a judge does not".into());
    }
    Ok(warnings)
}
