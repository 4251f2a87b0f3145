//! A solver's problem: what its metadata says, joined with what its fixtures say.

use super::description::{Judging, Problem, ValidatorSource};
use super::formats::read;
use crate::judge::Protocol;
use crate::judge::cases::{self, Case};
use crate::system::tracker;
use crate::workspace::settings::{HelperName, Settings};
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Where the solver's cases are: a folder, a package, or a file that lists them.
pub fn fixtures(solver: &Solver) -> PathBuf {
    match &solver.settings.fixtures {
        Some(path) => solver.folder().join(path),
        None => solver.own_fixtures(),
    }
}

/// The solver's own problem. What its metadata leaves open comes from its fixtures.
pub fn of(solver: &Solver) -> Result<Problem> {
    let stored = with_own_cases(&fixtures(solver), &solver.own_fixtures())?;
    join(in_metadata(solver), stored).ready()
}

/// The problem at `--fixtures`, or else the solver's own.
pub fn chosen(solver: &Solver, fixtures: Option<&Path>) -> Result<Problem> {
    let Some(path) = fixtures else { return of(solver) };
    let mut found = read(path)?;
    if found.format.is_none() {
        // A plain folder has more cases of the solver's own problem.
        let own = of(solver)?;
        if own.is_scored() && found.cases.is_empty() {
            found.cases = cases::bare_inputs(path);
        }
        return Ok(Problem { cases: found.cases, warnings: found.warnings, ..own });
    }
    // A package holds, but for what it leaves open and for a validator that the metadata names.
    let own = in_metadata(solver);
    let has_no_flags = |case: &Case| case.rules.validator_flags.as_ref().is_some_and(Vec::is_empty);
    let leaves_comparing_open =
        matches!(found.judging, Some(Judging::Text(_))) && found.cases.iter().all(has_no_flags);
    let names_validator = !matches!(own.judging, Some(Judging::Text(_)));
    if own.judging.is_some() && (names_validator || leaves_comparing_open) {
        give_way(&mut found, &own);
    }
    join(found, own).ready()
}

/// The problem at `path`, with the user's own cases, and those that `stress` and `fetch` save.
pub(super) fn with_own_cases(path: &Path, own_folder: &Path) -> Result<Problem> {
    tracker::depend_on_names_below(own_folder, "");
    if path == own_folder && !path.exists() {
        return Ok(Problem::default());
    }
    let mut problem = read(path)?;
    let Ok(real_folder) = own_folder.canonicalize() else { return Ok(problem) };
    let mut own_cases =
        if path == own_folder { Vec::new() } else { cases::find(own_folder)?.cases };
    // The problem may lie in the user's folder, and its cases must not come twice.
    if let Ok(inner) = path.canonicalize().unwrap_or_default().strip_prefix(real_folder) {
        own_cases.retain(|case| !case.input.starts_with(own_folder.join(inner)));
        own_cases.append(&mut problem.strays);
    }
    problem.cases.append(&mut own_cases);
    Ok(problem)
}

fn in_metadata(solver: &Solver) -> Problem {
    let settings = &solver.settings;
    let source = |name: &Option<HelperName>| {
        Some(ValidatorSource {
            name: name.clone()?,
            folder: solver.folder().to_owned(),
            protocol: settings.protocol,
            flags: settings.validator_flags.clone(),
            build: None,
        })
    };
    let judging = Judging::by_validators(source(&settings.interactor), source(&settings.checker))
        .or(settings.text_rules().map(Judging::Text))
        .or(settings.scorer.clone().map(Judging::Scorer))
        .or(settings.tester.clone().map(Judging::Tester));
    Problem { settings: settings.clone(), judging, ..Problem::default() }
}

/// `first`, with what it leaves open taken from `second`.
fn join(mut first: Problem, mut second: Problem) -> Problem {
    if first.judging.is_some() {
        give_way(&mut second, &first);
    }
    let (own, other) = (first.settings, second.settings);
    for (key, own, other) in [
        ("time-limit-ms", own.time_limit_ms, other.time_limit_ms),
        ("memory-limit-mb", own.memory_limit_mb, other.memory_limit_mb),
    ] {
        if let Some((own, other)) = own.zip(other).filter(|(own, other)| own != other) {
            let source = second.format.unwrap_or("metadata");
            first
                .warnings
                .push(format!("judged with {key} = {own}, where the {source} has {other}"));
        }
    }
    Problem {
        format: first.format.or(second.format),
        settings: Settings {
            time_limit_ms: own.time_limit_ms.or(other.time_limit_ms),
            memory_limit_mb: own.memory_limit_mb.or(other.memory_limit_mb),
            input_file: own.input_file.or(other.input_file),
            output_file: own.output_file.or(other.output_file),
            interactive: own.interactive || other.interactive,
            ..own
        },
        output_bytes: first.output_bytes.or(second.output_bytes),
        judging: first.judging.or(second.judging),
        most_passes: first.most_passes.or(second.most_passes),
        cases: [first.cases, second.cases].concat(),
        strays: [first.strays, second.strays].concat(),
        warnings: [first.warnings, second.warnings].concat(),
        parts: Vec::new(),
    }
}

/// Drops the judging of `problem` for that of `other`. The cases keep their flags only for a
/// Kattis validator that has none of its own.
fn give_way(problem: &mut Problem, other: &Problem) {
    let takes_flags = other
        .validators()
        .first()
        .is_some_and(|(_, source)| source.protocol == Protocol::Kattis && source.flags.is_empty());
    if let (Some(format), Some(_)) = (problem.format, problem.judging.take()) {
        let warning = format!("outputs are judged as the metadata says, not as the {format} does");
        problem.warnings.push(warning);
    }
    for case in &mut problem.cases {
        case.rules.text = None;
        case.rules.validator_flags.take_if(|_| !takes_flags);
    }
}
