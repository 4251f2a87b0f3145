//! Names the likely cause where a bundle fails a case that Cargo's build of the same solver passes.

use crate::judge::Outcome;
use crate::workspace::solver::Solver;

/// Words in the user's source, and how they can make the two builds differ.
const SIGNS: [(&[&str], &str); 3] = [
    (
        &["debug_assert"],
        "a judge leaves out `debug_assert!` with its side effects, and `cfg(debug_assertions)` code",
    ),
    (
        &["type_name", "module_path!", "Location::caller"],
        "types and places have other names in a bundle",
    ),
    (&["unsafe"], "`unsafe` code with undefined behaviour, which optimisation brings out"),
];

/// `again` is a second run of the bundle on the same case.
pub fn likely_cause(solver: &Solver, failed: &Outcome, again: Option<&Outcome>) -> String {
    let stderr = failed.run.stderr_text();
    if stderr.contains("overflowed its stack") {
        return "the judge's stack is too small, and Cargo's build was given a larger one".into();
    }
    if stderr.contains("memory allocation of") {
        return "the judge's memory limit, since Cargo's build was given a larger one".into();
    }
    let differs = |again: &Outcome| again.fault.is_none() || again.run.stdout != failed.run.stdout;
    if again.is_some_and(differs) {
        return "it differs from run to run: the order of a `HashMap`, a clock or a random seed"
            .into();
    }
    let is_mentioned = |words: &[&str]| words.iter().any(|word| solver.mentions(word));
    if let Some((_, cause)) = SIGNS.iter().find(|(words, _)| is_mentioned(words)) {
        return (*cause).into();
    }
    let (own, judges) = (solver.package.edition.as_str(), solver.profile.edition.to_string());
    if own != judges {
        return format!("the crate has edition {own}, and its judge {judges}");
    }
    "chance, a library's debug-only code, or a fault of the bundler; try --keep-unused".into()
}
