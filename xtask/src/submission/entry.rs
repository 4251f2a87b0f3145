//! A submission, with the program that its judge would make of it. `test`, `submit`, `stress` and
//! `score` all run these, so each of them runs what is submitted.

use super::file::Submission;
use super::language::Language;
use super::rust::RustBundle;
use crate::judge::Judge;
use crate::problem::Problem;
use crate::programs::rules;
use crate::system::process::Program;
use crate::system::tool::Missing;
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;

#[derive(Debug)]
pub struct Entry {
    pub language: Language,
    /// `None` if the compiler that makes it is missing.
    pub submission: Option<Submission>,
    pub bundle: Option<RustBundle>,
    /// `None` if it was not asked for. If a tool is missing, it may be the function built for this
    /// machine.
    pub program: Option<Program>,
    pub missing: Vec<Missing>,
}

impl Entry {
    pub(super) fn new(language: Language, submission: Option<Submission>) -> Self {
        Self { language, submission, bundle: None, program: None, missing: Vec::new() }
    }

    /// Holds its program to the problem's limits and rules. `None` if it has no program.
    pub fn judge(&self, solver: &Solver, problem: &Problem) -> Result<Option<Judge>> {
        let Some(program) = self.program.clone() else { return Ok(None) };
        let mut judge = rules::judge(solver, problem, program)?;
        if self.language != Language::Rust && solver.kind.has_main() {
            judge = rules::for_function(solver, judge)?;
        }
        Ok(Some(judge))
    }

    /// Whether its program only stands in for the submission, which cannot be run here.
    pub fn is_stand_in(&self) -> bool {
        self.program.is_some() && !self.missing.is_empty()
    }

    /// What a sentence calls it.
    pub fn subject(&self) -> &'static str {
        match self.language {
            Language::Rust => "the bundle",
            Language::JavaScript => "the .js",
            Language::Cpp => "the C++ port",
        }
    }

    /// Why the submission cannot be run here, if it cannot.
    pub fn obstacle(&self) -> Option<String> {
        (!self.missing.is_empty()).then(|| self.missing.iter().join("; and "))
    }
}
