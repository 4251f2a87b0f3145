//! A submission, with the program that its judge would make of it. `test`, `submit`, `stress` and
//! `score` all run these, so each of them runs what is submitted.

use super::builder::{Builder, CompiledBundle};
use super::file::Submission;
use super::language::Language;
use super::rust::RustBundle;
use crate::function::node_program;
use crate::judge::Judge;
use crate::problem::Problem;
use crate::programs::debug_build::{self, Flavour};
use crate::programs::{function, rules};
use crate::system::process::Program;
use crate::system::tool::{Missing, Tool};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::{Solver, SolverKind};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;

#[derive(Debug)]
pub struct Entry {
    pub language: Language,
    /// `None` if the compiler that makes it is missing.
    pub submission: Option<Submission>,
    pub bundle: Option<RustBundle>,
    /// If a tool is missing, this is `None`, or the function built for this machine.
    pub program: Option<Program>,
    pub missing: Vec<Missing>,
}

impl Entry {
    /// Holds its program to the problem's limits and rules. `None` if it has no program.
    pub fn judge(
        &self,
        workspace: &Workspace,
        solver: &Solver,
        problem: &Problem,
    ) -> Result<Option<Judge>> {
        let judge = |program: &Program| match self.language {
            Language::Rust => rules::judge(workspace, solver, problem, program.clone()),
            _ => rules::judge_of_function(workspace, solver, problem, program.clone()),
        };
        self.program.as_ref().map(judge).transpose()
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

impl Builder<'_> {
    /// Makes and saves the solver's submission in one of [its languages](Language::all_of).
    pub fn entry(&self, solver: &Solver, language: Language) -> Result<Entry> {
        let mut entry =
            Entry { language, submission: None, bundle: None, program: None, missing: Vec::new() };
        match language {
            Language::Rust => {
                let CompiledBundle { submission, bundle, program } =
                    self.compiled_bundle(solver)?;
                (entry.submission, entry.bundle) = (Some(submission), Some(bundle));
                entry.program = Some(Program::new(program));
            }
            Language::JavaScript => self.add_javascript(solver, &mut entry)?,
            Language::Cpp => {
                let signature = function::signature(self.workspace, solver)?;
                let port = self.port(solver, &signature)?.context("the solver has no port")?;
                entry.submission = Some(port.submission);
                entry.program = port.program.map_err(|missing| entry.missing.push(missing)).ok();
            }
        }
        Ok(entry)
    }

    /// The entries that the solver's judge takes, each with a program. If none of those can be run
    /// here, its bundle stands in. Warnings are printed.
    pub fn submitted(&self, solver: &Solver) -> Result<Vec<Entry>> {
        Submission::remove_outdated(self.workspace, solver.listed())?;
        let mut entries = Vec::new();
        for language in Language::taken_from(solver) {
            let entry = self.entry(solver, language)?;
            if let Some(obstacle) = entry.obstacle() {
                ui::warn(format!("{} is not run: {obstacle}", entry.subject()));
            }
            entries.extend(entry.program.is_some().then_some(entry));
        }
        if entries.is_empty() {
            ensure!(solver.kind != SolverKind::Function, "{} cannot be run", solver.name());
            entries.push(self.entry(solver, Language::Rust)?);
        }
        let bundles = entries.iter().flat_map(|entry| &entry.bundle);
        bundles.flat_map(RustBundle::warnings).for_each(ui::warn);
        Ok(entries)
    }

    /// The program of the solver's own Rust: its bundle, or else its function on this machine.
    pub fn program(&self, solver: &Solver) -> Result<Program> {
        Submission::remove_outdated(self.workspace, solver.listed())?;
        if solver.kind == SolverKind::Function {
            return self.native_function(solver);
        }
        Ok(Program::new(self.compiled_bundle(solver)?.program))
    }

    fn add_javascript(&self, solver: &Solver, entry: &mut Entry) -> Result<()> {
        let function = function::require(self.workspace, solver)?;
        let path = Language::JavaScript.path(self.workspace, solver.name());
        match self.javascript(solver, &function, Some(path)) {
            Ok(submission) => entry.submission = Some(submission),
            Err(error) => entry.missing.push(error.downcast()?),
        }
        match (&entry.submission, Tool::node()) {
            (Some(submission), Ok(node)) => {
                let (text, store) = (&submission.text, self.workspace.store());
                entry.program =
                    Some(node_program(&node, text, &function.signature, &store, solver.name())?);
            }
            (_, node) => entry.missing.extend(node.err()),
        }
        if entry.program.is_none() && solver.kind == SolverKind::Function {
            entry.program = Some(self.native_function(solver)?);
        }
        Ok(())
    }

    fn native_function(&self, solver: &Solver) -> Result<Program> {
        let features = &self.style.features;
        Ok(debug_build::build(self.workspace, solver, Flavour::Release, features)?.program)
    }
}
