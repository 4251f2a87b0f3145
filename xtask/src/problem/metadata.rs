//! The problem as a solver's `[package.metadata.solver]` describes it.

use super::{Judging, Problem, ValidatorSource};
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use std::time::Duration;

pub fn read(solver: &Solver) -> Problem {
    let settings = &solver.settings;
    let source = |name: &Option<HelperName>| {
        Some(ValidatorSource {
            name: name.clone()?,
            folder: solver.folder().to_owned(),
            protocol: settings.protocol,
            flags: settings.validator_flags.clone(),
            include: Vec::new(),
        })
    };
    let judging = match (source(&settings.interactor), source(&settings.checker)) {
        (Some(interactor), checker) => Some(Judging::Interactor { interactor, checker }),
        (None, Some(checker)) => Some(Judging::Checker(checker)),
        (None, None) => settings.text_rules().map(Judging::Text),
    };
    let scorer = settings.scorer.clone().map(Judging::Scorer);
    let judging = judging.or(scorer).or(settings.tester.clone().map(Judging::Tester));
    Problem {
        time_limit: settings.time_limit_ms.map(Duration::from_millis),
        memory_bytes: settings.memory_limit_mb.map(|megabytes| megabytes << 20),
        judging,
        files: settings.files(),
        ..Problem::default()
    }
}
