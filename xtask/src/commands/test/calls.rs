//! Which cases are calls of a solver's function, and so are for its `.js` and its port.

use super::report::Report;
use crate::function::{Signature, Type, Value, parse_arguments};
use crate::judge::Judge;
use crate::judge::cases::{Case, Expected};
use crate::submission::{Entry, Language, Submission};
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;

/// A solver with a `main` may have cases that only that can take. For any other, an input that
/// does not fit is left in, to be reported as an error.
pub fn among(cases: &[Case], solver: &Solver, signature: &Signature, report: &Report) -> Vec<Case> {
    if !solver.kind.has_function() {
        return Vec::new();
    }
    let is_call = |case: &Case| {
        let fits = || values(case, signature).is_some();
        case.expected != Expected::Refusal && (!solver.kind.has_main() || fits())
    };
    let (calls, others): (Vec<_>, Vec<_>) = cases.iter().cloned().partition(is_call);
    if !others.is_empty() {
        let names = others.iter().map(|case| &case.name).join(", ");
        let reason = format!("not calls of `{signature}`: {names}");
        if solver.kind.has_main() && !calls.is_empty() {
            report.section("binary only", reason);
        } else {
            report.skip(format!("for the function, the cases that are {reason}"));
        }
    }
    calls
}

/// Before the verdicts of a `.js` or a port on these cases.
pub fn announce(entry: &Entry, cases: &[Case], signature: &Signature, report: &Report) {
    let file = entry.submission.as_ref().map(Submission::shown_path).unwrap_or_default();
    if cases.is_empty() {
        return;
    }
    if entry.is_stand_in() {
        let name = &signature.name;
        report.heading(format!("`{name}` on this machine, in place of the .js"));
    } else if entry.language == Language::JavaScript {
        report.heading(format!("{file} under Node"));
        warn_of_big_integers(cases, signature, report);
    } else {
        report.heading(file);
    }
}

fn warn_of_big_integers(cases: &[Case], signature: &Signature, report: &Report) {
    if !signature.types().any(|kind| *kind.element() == Type::I64) {
        return;
    }
    let has_big_integer = |case: &&Case| {
        values(case, signature).iter().flatten().any(|value| value.needs_big_integers())
    };
    let names = cases.iter().filter(has_big_integer).map(|case| &case.name).join(", ");
    if !names.is_empty() {
        report.warn(format!(
            "{names}: an integer past 2^53 crosses as a BigInt here; \
             a judge that uses plain numbers would fail the .js"
        ));
    }
}

/// The arguments and then the answer, if they all fit the signature.
fn values(case: &Case, signature: &Signature) -> Option<Vec<Value>> {
    let mut values = parse_arguments(&case.read_input().ok()?, signature).ok()?;
    if case.expected != Expected::WithinLimits {
        let answer = String::from_utf8(case.read_answer().ok()??).ok()?;
        values.push(Value::parse(&answer, &signature.result).ok()?);
    }
    Some(values)
}

/// LeetCode makes all its calls in one process, so cases that passed alone must pass that way too.
pub fn judge_in_one_process(judge: &Judge, passed: &[Case], report: &Report) -> Result<()> {
    let calls = passed.iter().filter(|case| case.expected != Expected::Refusal);
    if let Some((case, mut fault)) = judge.run_in_one_process(&calls.collect_vec())? {
        fault.details += "\nit passes alone, but LeetCode makes all its calls in one process; \
                          reset each `static` and `thread_local!` at the start of a call";
        report.reject(format!("{}, after other calls", case.name), &fault);
    }
    Ok(())
}
