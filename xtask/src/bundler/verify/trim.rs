//! Drops what the shaker kept and the compiler never instantiates.
//!
//! The shaker knows no types, so it keeps every impl of a type that is used, and every method whose
//! name is. Those that `main` does not reach in the IR are withheld. Some of them must stay all the
//! same, for a bound or for a branch that is never taken, and are given back as the compiler's errors
//! ask for them. The result counts only if it matches the whole program, like any other.

use super::candidates::Candidate;
use super::demand::asked_for;
use super::fault::BundleFault;
use super::instances::Instances;
use super::trial::{Trial, Trials};
use crate::bundler::print;
use crate::bundler::rewrite::rewrite_with_labels;
use crate::bundler::shake::{Kept, Overrides};
use crate::bundler::syntax::NodeId;
use anyhow::Result;
use std::collections::HashSet;

/// Each is a run of the compiler. Most programs need one or two.
const MOST_ROUNDS: usize = 24;

/// A difference that this many rounds do not mend is more likely the shaker's fault.
const MOST_DIFFERENCES: usize = 3;

/// A bundle without some of the `candidates` of `kept` that has no fault, if one is found.
pub fn trim(
    trials: &Trials,
    overrides: &Overrides,
    kept: &Kept,
    mut candidates: Vec<Candidate>,
) -> Result<Option<Trial>> {
    if candidates.is_empty() {
        return Ok(None);
    }
    let checker = trials.checker;
    let labelled = print::traced(rewrite_with_labels(checker.names, kept).tokens());
    let job = checker.ir_job(labelled.source);
    let job = job.with_flags(&["-Cdebuginfo=line-tables-only", "-Clink-dead-code"]);
    let (source, compilation) = job.run(checker.tools)?;
    let Some(llvm_ir) = compilation.llvm_ir else { return Ok(None) };
    let mut instances = Instances::new(&source, &llvm_ir);

    let mut differences = 0;
    for _ in 0..MOST_ROUNDS {
        let unused = keep_only_unused(trials, overrides, &mut candidates, &mut instances);
        if unused.is_empty() || differences == MOST_DIFFERENCES {
            break;
        }
        let withheld = &overrides.withheld | &unused;
        let Ok(trial) = trials.run(Overrides { withheld, ..overrides.clone() })? else { break };
        let Some(fault) = &trial.fault else { return Ok(Some(trial)) };
        differences += usize::from(matches!(fault, BundleFault::Differs(_)));

        let missed = trial.kept.missed.iter().copied().filter(|id| unused.contains(id));
        let wanted = asked_for(trials.checker.names, &missed.collect::<Vec<_>>(), fault);
        if wanted.is_empty() {
            break;
        }
        candidates.retain(|candidate| !wanted.contains(&candidate.node));
    }
    Ok(None)
}

/// Takes out the candidates that the remaining code calls, and returns the nodes of the others.
fn keep_only_unused(
    trials: &Trials,
    overrides: &Overrides,
    candidates: &mut Vec<Candidate>,
    instances: &mut Instances,
) -> HashSet<NodeId> {
    loop {
        candidates
            .retain(|candidate| !candidate.functions.iter().any(|&id| instances.is_needed(id)));
        let unused = candidates.iter().map(|candidate| candidate.node).collect();
        let withheld = &overrides.withheld | &unused;
        let kept = trials.shaker.shake_unfolded(&Overrides { withheld, ..overrides.clone() });
        if !instances.add_callees_of(trials.checker.tree, &kept) {
            return unused;
        }
    }
}
