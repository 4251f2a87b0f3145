//! The languages in which a solver is submitted.

use crate::judge::Profile;
use crate::workspace::Workspace;
use crate::workspace::solver::{Solver, SolverKind};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    /// The Rust function, compiled to WebAssembly.
    JavaScript,
    Cpp,
}

impl Language {
    pub(super) const ALL: [Self; 3] = [Self::Rust, Self::JavaScript, Self::Cpp];

    /// Those in which the solver has a submission, in the order in which they are judged.
    pub fn all_of(solver: &Solver) -> Vec<Self> {
        let mut languages = match solver.kind {
            SolverKind::Program | SolverKind::LeetCode => vec![Self::Rust],
            SolverKind::ProgramWithFunction => vec![Self::Rust, Self::JavaScript],
            SolverKind::Function => vec![Self::JavaScript],
        };
        languages.extend(solver.settings.port.is_some().then_some(Self::Cpp));
        languages
    }

    /// Those of them that its judge takes, the one to send first.
    pub fn taken_from(solver: &Solver) -> Vec<Self> {
        Self::taken_among(Self::all_of(solver), &solver.profile)
    }

    /// Those of `languages` that the judge takes, the one to send first: a port before the `.js`.
    pub fn taken_among(mut languages: Vec<Self>, judge: &Profile) -> Vec<Self> {
        let sends_rust = judge.takes_rust && languages.contains(&Self::Rust);
        languages.retain(|language| (*language == Self::Rust) == sends_rust);
        languages.reverse();
        languages
    }

    /// Where the submission of the solver, or of the binary, called `name` is saved.
    pub fn path(self, workspace: &Workspace, name: &str) -> PathBuf {
        let ending = match self {
            Self::Rust => "rs",
            Self::JavaScript => "js",
            Self::Cpp => "cpp",
        };
        workspace.output("submissions").join(format!("{name}.{ending}"))
    }

    /// What to choose on the judge's page.
    pub fn name(self, solver: &Solver) -> String {
        match self {
            Self::Rust => format!("Rust {}", solver.profile.edition),
            Self::JavaScript => "JavaScript".into(),
            Self::Cpp => "C++17".into(),
        }
    }
}
