//! Has the compiler show that a shaken program is the same as the whole one.
//!
//! ```text
//! refusals    what can never be put in one file
//! compile     runs the compiler, and traces its messages back to the sources
//! reference   compiles the whole program, and `ir` compares the two
//! fallback    mends a fault by restoring as little as it can
//! trim        drops the `candidates` that have no `instances`; `demand` says what to give back
//!             and `last_trimming` is the first guess after an edit
//! review      what is refused or warned of in the result, with a file for each kind of finding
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
mod last_trimming;
mod linking;
mod positions;
mod quoted_edits;
mod reference;
mod refusals;
mod review;
#[cfg(test)]
mod tests;
mod trial;
mod trim;
mod windows;

pub use compile::{Checker, Compilation, CompileJob, Tools};

use crate::bundler::print::Text;
use crate::bundler::rewrite::{Layout, rewrite};
use crate::bundler::shake::{Kept, Overrides, Shaker};
use anyhow::{Result, bail, ensure};
use candidates::Candidate;
use compile::Compiled;
use fault::BundleFault;
use ir::Difference;
use itertools::Itertools;
use last_trimming::Trimming;
use reference::WholeProgram;
use trial::{Trial, Trials};

const NOT_CHECKED: &str = "could not check that shaking changed nothing";

#[derive(Debug)]
pub struct Verified {
    pub text: Text,
    pub warnings: Vec<String>,
}

/// The program with nothing shaken, once it has compiled.
pub fn whole(checker: &Checker, shaker: &Shaker, layout: Layout) -> Result<Verified> {
    let kept = shaker.whole(None);
    refusals::check_kept(checker.tree, &kept)?;
    let compiled = checker.print_and_compile(rewrite(checker.names, &kept, layout))?;
    if compiled.compilation.llvm_ir.is_none() {
        bail!(does_not_compile(checker, &compiled)?);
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
    std::thread::scope(|scope| {
        let start = |whole| WholeProgram::start(scope, checker, &whole, &unfolded);
        let reference = start(shaker.whole(Some(&unfolded)));
        let trials = Trials { checker, shaker, reference: &reference, layout };
        let candidates = candidates::find(checker.names, shaker, &unfolded);
        let (tools, mut anticipated) = (checker.tools, String::new());
        let mut anticipate = |Text { source, .. }: &Text| {
            if std::mem::replace(&mut anticipated, source.clone()) != *source {
                let source = source.clone();
                scope.spawn(move || tools.anticipate(&source));
            }
        };
        let guess = trimmed_as_last_time(&trials, &candidates, &overrides, &mut anticipate)?;
        if let Some(verified) = guess {
            return Ok(verified);
        }
        let mut trial = match trim::trim(&trials, &overrides, &unfolded, candidates.clone())? {
            Some(trial) if reference.error()?.is_none() => trial,
            _ => trials.run(overrides)??,
        };
        let mut warnings = Vec::new();
        if trial.fault.is_some() || reference.error()?.is_some() {
            ensure!(
                checker.tree.unread.is_empty(),
                "the check needs the crates that were not read"
            );
            // What the shaker has missed may be among the stubs.
            let reference = &start(shaker.whole(None));
            trial.fault = reference.fault_in(checker, &trial.compiled)?;
            trial = mended(&Trials { reference, ..trials }, trial, &mut warnings)?;
            warnings.extend(reference.error()?.map(|cause| {
                format!("{NOT_CHECKED}, as the unused code does not compile in a bundle ({cause})")
            }));
        }
        if warnings.is_empty() {
            Trimming::remember(checker, &candidates, &trial.overrides.withheld, &trial.compiled)?;
        }
        anticipate(&trial.compiled.text);
        finish(checker, &trial.kept, trial.compiled, warnings)
    })
}

/// `None` unless that passes the whole check.
fn trimmed_as_last_time(
    trials: &Trials,
    candidates: &[Candidate],
    overrides: &Overrides,
    mut anticipate: impl FnMut(&Text),
) -> Result<Option<Verified>> {
    let Trials { checker, reference, .. } = *trials;
    let Some(last) = Trimming::recall(checker)? else { return Ok(None) };
    let Some(withheld) = last.withheld(checker.tree, candidates) else { return Ok(None) };
    let withheld = &overrides.withheld | &withheld;
    let guess = Overrides { withheld, ..overrides.clone() };
    let Ok((kept, program)) = trials.shake(&guess) else { return Ok(None) };
    if last.is_likely_for(candidates) {
        anticipate(&checker.printer.print(&program));
    }
    let compiled = checker.print_and_compile(program)?;
    if !last.suits(checker.tree, candidates, &compiled) {
        return Ok(None);
    }
    anticipate(&compiled.text);
    let compare = || reference.fault_in(checker, &compiled);
    let (warnings, fault) = review::warnings(checker, &kept, &compiled, compare)?;
    let has_passed = fault?.is_none() && reference.error()?.is_none();
    if has_passed && !last.is_likely_for(candidates) {
        Trimming::remember(checker, candidates, &guess.withheld, &compiled)?;
    }
    Ok(has_passed.then_some(Verified { text: compiled.text, warnings }))
}

/// `first` if it has no fault, or else a fallback.
fn mended(trials: &Trials, first: Trial, warnings: &mut Vec<String>) -> Result<Trial> {
    let checker = trials.checker;
    let Some(fault) = &first.fault else { return Ok(first) };
    let (fallback, cause) = match (fallback::mend(trials, &first, fault)?, fault) {
        (None, BundleFault::DoesNotCompile(_)) => {
            bail!(does_not_compile(checker, &first.compiled)?)
        }
        (Some(fallback), BundleFault::DoesNotCompile(_)) => {
            let error = checker.located_errors(&first.compiled)?.into_iter().next();
            (fallback, format!("did not compile ({})", error.unwrap_or_default()))
        }
        (Some(fallback), BundleFault::Differs(Difference { place, .. })) => {
            (fallback, format!("changed what `{place}` does"))
        }
        (None, BundleFault::Differs(Difference { place, .. })) => {
            ensure!(
                whole_differs_from_itself(trials, &first.kept)?,
                "shaking changed what `{place}` does, and the code that it lacks cannot be \
                 bundled; --keep-unused shows why"
            );
            warnings.push(format!("{NOT_CHECKED}, as `{place}` depends on the file's layout"));
            return Ok(first);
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
    Ok(matches!(whole, Ok(Trial { fault: Some(BundleFault::Differs(_)), .. })))
}

fn does_not_compile(checker: &Checker, compiled: &Compiled) -> Result<String> {
    let (edition, errors) = (checker.edition, checker.located_errors(compiled)?.join("\n"));
    Ok(format!("the bundle does not compile alone under edition {edition}:\n{errors}"))
}

fn finish(
    checker: &Checker,
    kept: &Kept,
    compiled: Compiled,
    mut warnings: Vec<String>,
) -> Result<Verified> {
    warnings.extend(review::warnings(checker, kept, &compiled, || ())?.0);
    Ok(Verified { text: compiled.text, warnings })
}
