//! Has the compiler show that a shaken program is the same as the whole one.
//!
//! ```text
//! refusals    what can never be put in one file
//! compile     runs the compiler, and traces its messages back to the sources
//! reference   compiles the whole program, and `ir` compares the two
//! fallback    mends a fault by restoring as little as it can
//! trim        drops the `candidates` that have no `instances`; `demand` says what to give back
//! editions    finds code that means something else under the bundle's edition
//! generated   does so for procedural macros, and `quoted_edits` for text
//! linking     finds what acts in the bundle, though Cargo would not have linked it
//! debugging   finds a `dbg!` that was left in
//! environment finds an `env!` or an `option_env!` that only Cargo answers
//! ```

mod bounds;
mod candidates;
mod compile;
mod debugging;
mod demand;
mod editions;
mod environment;
mod fallback;
mod fault;
mod generated;
mod identity;
mod instances;
mod ir;
mod linking;
mod positions;
mod quoted_edits;
mod reference;
mod refusals;
#[cfg(test)]
mod tests;
mod trial;
mod trim;
mod windows;

pub use compile::{Checker, Compilation, Compiler, Reviewer};

use crate::bundler::print::Text;
use crate::bundler::rewrite::{Layout, no_std, rewrite, rewrite_with_labels};
use crate::bundler::shake::{Kept, Overrides, Shaker};
use crate::bundler::syntax::{CrateId, MAIN};
use anyhow::{Result, bail, ensure};
use compile::Compiled;
use fault::Fault;
use itertools::Itertools;
use positions::PositionMask;
use reference::Reference;
use trial::{Trial, Trials};

const NOT_CHECKED: &str = "could not check that shaking changed nothing";

#[derive(Debug)]
pub struct Verified {
    pub text: Text,
    pub warnings: Vec<String>,
}

/// The program with nothing shaken, once it has compiled.
pub fn whole(checker: &Checker, shaker: &Shaker, layout: Layout) -> Result<Verified> {
    let kept = shaker.whole();
    refusals::check_kept(checker.tree, &kept)?;
    let compiled = checker.print_and_compile(rewrite(checker.names, &kept, layout))?;
    if compiled.compilation.llvm_ir.is_none() {
        bail!(does_not_compile(checker, &checker.located_errors(&compiled)?));
    }
    finish(checker, &kept, compiled, Vec::new())
}

/// The shaken program, once it has compiled and matched the whole one.
pub fn shaken(
    checker: &Checker,
    shaker: &Shaker,
    overrides: Overrides,
    layout: Layout,
) -> Result<Verified> {
    let unfolded = shaker.shake_unfolded(&overrides);
    let labelled = rewrite_with_labels(checker.names, &unfolded);
    // Always minified, so that one compiled reference serves both layouts.
    let whole = rewrite(checker.names, &shaker.whole(), Layout::Minified);
    let mask = PositionMask::new(checker.tree, &unfolded, &labelled);
    std::thread::scope(|scope| {
        let reference = Reference::start(scope, checker, whole, mask);
        let trials = Trials { checker, shaker, reference: &reference, layout };
        match trim::trim(&trials, &overrides, &unfolded, &labelled)? {
            Some(trial) if reference.error()?.is_none() => {
                finish(checker, &trial.kept, trial.compiled, Vec::new())
            }
            _ => untrimmed(&trials, overrides),
        }
    })
}

/// All that the shaker keeps, and whatever else the check shows to be needed.
fn untrimmed(trials: &Trials, overrides: Overrides) -> Result<Verified> {
    let Trials { checker, shaker, reference, layout } = *trials;
    let kept = shaker.shake(&overrides);
    refusals::check_kept(checker.tree, &kept)?;
    let compiled = checker.print_and_compile(rewrite(checker.names, &kept, layout))?;
    let fault = reference.fault_in(checker, &compiled)?;

    let mut warnings = Vec::new();
    let trial = mended(trials, Trial { overrides, kept, compiled, fault }, &mut warnings)?;
    if let Some(cause) = reference.error()? {
        warnings.push(format!(
            "{NOT_CHECKED}, as the unused code does not compile in a bundle ({cause})"
        ));
    }
    finish(checker, &trial.kept, trial.compiled, warnings)
}

/// `first` if it has no fault, or else a fallback.
fn mended(trials: &Trials, first: Trial, warnings: &mut Vec<String>) -> Result<Trial> {
    let checker = trials.checker;
    let (fallback, cause) = match &first.fault {
        None => return Ok(first),
        Some(fault @ Fault::DoesNotCompile(_)) => {
            let errors = checker.located_errors(&first.compiled)?;
            let Some(fallback) = fallback::mend(trials, &first, fault, errors.krate)? else {
                bail!(does_not_compile(checker, &errors));
            };
            let first_error = errors.lines.first().map_or("", String::as_str);
            (fallback, format!("did not compile ({first_error})"))
        }
        Some(fault @ Fault::Differs(difference)) => {
            let (place, krate) = (&difference.place, crate_of_path(checker, &difference.place));
            let Some(fallback) = fallback::mend(trials, &first, fault, Some(krate))? else {
                ensure!(
                    whole_differs_from_itself(trials, &first.kept)?,
                    "shaking changed what `{place}` does, and the code that it lacks cannot be \
                     bundled; --keep-unused shows why"
                );
                warnings.push(format!("{NOT_CHECKED}, as `{place}` depends on the file's layout"));
                return Ok(first);
            };
            (fallback, format!("changed what `{place}` does"))
        }
    };
    let (tree, restored) = (checker.tree, &fallback.overrides.restored);
    let crates = restored.iter().map(|&id| tree.graph[tree[id].krate].name()).unique().join("`, `");
    warnings.push(format!("fell back to keeping more of `{crates}`, as less {cause}"));
    Ok(fallback)
}

/// Whether the whole program changes merely by being printed in another layout.
fn whole_differs_from_itself(trials: &Trials, kept: &Kept) -> Result<bool> {
    let restored = trials.shaker.changed_nodes(kept);
    let whole = trials.run(Overrides { restored, ..Overrides::default() })?;
    Ok(matches!(whole, Some(Trial { fault: Some(Fault::Differs(_)), .. })))
}

/// The crate whose module a path in the bundle starts with.
fn crate_of_path(checker: &Checker, path: &str) -> CrateId {
    let (tree, first) = (checker.tree, fault::words(path).next());
    let mut crates = tree.roots.keys().copied();
    crates.find(|&krate| Some(tree.graph[krate].name()) == first).unwrap_or(MAIN)
}

fn does_not_compile(checker: &Checker, errors: &compile::Errors) -> String {
    let (edition, lines) = (checker.edition, errors.lines.join("\n"));
    format!("the bundle does not compile alone under edition {edition}:\n{lines}")
}

/// Adds what else there is to say about the final program.
fn finish(
    checker: &Checker,
    kept: &Kept,
    compiled: Compiled,
    mut warnings: Vec<String>,
) -> Result<Verified> {
    let Compiled { program, text, compilation } = compiled;
    environment::refuse_used_paths(checker, &program)?;
    warnings.extend(editions::review(checker, kept, &program, &compilation.diagnostics)?);
    warnings.extend(generated::warnings(checker.tree, &program, checker.edition));
    warnings.extend(quoted_edits::warnings(checker.tree, &program));
    warnings.extend(linking::warnings(checker.tree, kept));
    windows::refuse_unix_only(checker, &program)?;
    warnings.extend(no_std::review(checker.tree, kept)?);
    warnings.extend(checker.reviewers_warnings(&program, &text)?);
    warnings.extend(debugging::warnings(checker.tree, &program));
    warnings.extend(environment::warnings(checker.tree, &program));
    if checker.tree.graph[MAIN].facts.checks_overflow {
        warnings.push("the release profile checks for overflow, and a judge does not".into());
    }
    Ok(Verified { text, warnings })
}
