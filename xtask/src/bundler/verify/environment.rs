//! Finds an `env!` or an `option_env!` that gives a path of this machine under Cargo.

use super::compile::Checker;
use crate::bundler::load::LOCAL_PATH;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::tokens;
use crate::bundler::tree::Tree;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use proc_macro2::{Literal, TokenTree};

/// The texts that stand in for what such an `env!` gave.
fn local_paths(program: &JoinedProgram) -> Vec<Literal> {
    let mut found = Vec::new();
    tokens::walk(program.tokens(), &mut |rest| {
        if let TokenTree::Literal(text) = &rest[0]
            && text.to_string().contains(LOCAL_PATH)
        {
            found.push(text.clone());
        }
    });
    found
}

/// One that is not in the IR does no harm: it lies in a branch that a cfg has turned off, or the like.
pub fn refuse_used_paths(checker: &Checker, program: &JoinedProgram) -> Result<()> {
    let (tree, mut used) = (checker.tree, local_paths(program));
    if used.is_empty() {
        return Ok(());
    }
    // Optimised, the IR lacks the branches that constants rule out.
    let job = checker.ir_job(checker.printer.print(program).source).with_flags(&["-Copt-level=2"]);
    let (_, compilation) = job.run(checker.tools)?;
    let llvm_ir =
        compilation.llvm_ir.context("the bundle does not compile when it is optimised")?;
    used.retain(|text| llvm_ir.contains(text.to_string().trim_matches('"')));
    let places = used.iter().map(|text| tree.sources.prefix(text.span())).unique();
    let lines = places.map(|place| format!("{place}this `env!` gives a path of this machine"));
    if !used.is_empty() {
        bail!("{}", lines.format("\n"));
    }
    Ok(())
}

/// An `option_env!` of one gives `None` on a judge. Any other variable that Cargo sets has been replaced with its value by now.
pub fn warnings(tree: &Tree, program: &JoinedProgram) -> Vec<String> {
    let is_set_by_cargo = |name: &str| {
        name == "CARGO"
            || program.crates().any(|krate| tree.graph[krate].facts.cargo_env.contains_key(name))
    };
    let mut warnings = Vec::new();
    tokens::walk(program.tokens(), &mut |rest| {
        if let Some((callee, arguments)) = tokens::macro_call(rest)
            && callee == "option_env"
            && let Some(first) = arguments.stream().into_iter().next()
            && let Ok(name) = syn::parse2::<syn::LitStr>(first.into()).map(|name| name.value())
            && is_set_by_cargo(&name)
        {
            let place = tree.sources.prefix(rest[0].span());
            warnings.push(format!("{place}`{name}` is set under Cargo, but is left for the judge"));
        }
    });
    warnings.into_iter().unique().collect()
}
