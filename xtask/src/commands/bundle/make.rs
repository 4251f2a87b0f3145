//! Makes the submissions of one solver that the flags ask for.

use super::arguments::Arguments;
use crate::function::leetcode::SOLUTION_FILE;
use crate::judge::Profile;
use crate::submission::{Builder, Entry, Language, Submission};
use crate::system::cargo_build::folder_of;
use crate::system::{files, parallel};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::solver::Solver;
use crate::{bundler, function};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::fs;
use std::path::Path;

#[derive(Debug)]
pub struct Maker<'a> {
    pub arguments: &'a Arguments,
    pub workspace: &'a Workspace,
    pub builder: Builder<'a>,
    /// That of `--judge`.
    pub judge: Option<Profile>,
}

#[derive(Debug)]
pub struct Made<'a> {
    pub solver: Solver<'a>,
    /// The failure of one leaves the others as they are.
    pub entries: Vec<Result<Entry>>,
}

impl<'a> Maker<'a> {
    pub fn make(&self, listed: Listed<'a>) -> Result<Made<'a>> {
        let arguments = self.arguments;
        self.clear_output(listed.package)?;
        Submission::remove_outdated(self.workspace, listed)?;
        let mut solver = self.workspace.solver(listed)?;
        solver.profile = self.judge.unwrap_or(solver.profile);
        let mut entries = Vec::new();
        parallel::in_order(
            &arguments.languages(&solver),
            parallel::cores(),
            |&language, made| drop(made.send(self.entry(&solver, language))),
            |entry| entries.push(entry),
        )?;
        Ok(Made { solver, entries })
    }

    fn entry(&self, solver: &Solver, language: Language) -> Result<Entry> {
        let Self { arguments, workspace, builder, .. } = self;
        let destination = |name| {
            let usual = || language.path(workspace, name);
            (!arguments.stdout).then(|| arguments.output.clone().unwrap_or_else(usual))
        };
        match language {
            Language::Rust => {
                let target = arguments.target(solver)?;
                let name = if arguments.names_target() { &target.name } else { solver.name() };
                builder.bundle(solver, target, destination(name))
            }
            Language::JavaScript => builder.javascript(solver, destination(solver.name())),
            Language::Cpp => builder.entry(solver, language),
        }
    }

    /// `--output` may replace only an earlier submission, which goes first in case this fails.
    fn clear_output(&self, package: &Package) -> Result<()> {
        let Some(chosen) = &self.arguments.output else { return Ok(()) };
        // A solver may have begun as a copy of a bundle, and still have its mark.
        let is_chosen = |source: &Path| source.canonicalize().ok() == chosen.canonicalize().ok();
        let is_source = chosen.exists()
            && (package.targets.iter().any(|target| is_chosen(target.src_path.as_ref()))
                || is_chosen(&folder_of(package).join(SOLUTION_FILE)));
        ensure!(
            !is_source,
            "{} is a source of {}; choose another name",
            chosen.display(),
            package.name
        );
        files::check_replaceable(chosen, bundler::MARK)
            .or_else(|_| files::check_replaceable(chosen, function::MARK))?;
        if chosen.exists() {
            fs::remove_file(chosen)
                .with_context(|| format!("cannot replace {}", chosen.display()))?;
        }
        Ok(())
    }
}
