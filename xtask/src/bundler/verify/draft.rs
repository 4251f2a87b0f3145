//! A bundle for a quick verdict, which is not compared with the whole program.

use super::compile::Checker;
use super::{debugging, editions, environment, refusals};
use crate::bundler::print::Text;
use crate::bundler::rewrite::{Layout, rewrite};
use crate::bundler::shake::Kept;
use anyhow::Result;

/// The text, with the warnings and refusals that need no compiled bundle. `None` where only the
/// compiler can tell: what a newer crate's edition changes, or whether a local path is used.
pub fn draft(
    checker: &Checker,
    kept: &Kept,
    layout: Layout,
) -> Result<Option<(Text, Vec<String>)>> {
    let tree = checker.tree;
    if tree.roots.keys().any(|&krate| tree.graph[krate].edition() > checker.edition) {
        return Ok(None);
    }
    refusals::check_kept(tree, kept)?;
    let program = rewrite(checker.names, kept, layout);
    if !environment::local_paths(&program).is_empty() {
        return Ok(None);
    }
    let mut warnings = editions::review_draft(checker, &program)?;
    warnings.extend(debugging::warnings(tree, &program));
    warnings.extend(environment::warnings(tree, &program));
    Ok(Some((checker.printer.print(&program), warnings)))
}
