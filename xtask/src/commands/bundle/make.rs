//! Makes the submissions of one solver that the flags ask for.

use super::arguments::Arguments;
use crate::function::leetcode::SOLUTION_FILE;
use crate::function::{self, Signature};
use crate::judge::Profile;
use crate::submission::{Builder, CompiledPort, Language, RustBundle, Submission};
use crate::system::cargo_build::folder_of;
use crate::system::tool::Missing;
use crate::system::{files, parallel};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::solver::{Solver, SolverKind};
use crate::{bundler, programs};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::fs;
use std::path::{Path, PathBuf};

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
    pub rust: Option<(Submission, RustBundle)>,
    /// A failure here leaves the Rust as it is.
    pub others: Result<OtherLanguages>,
}

/// For a judge that takes no Rust.
#[derive(Debug, Default)]
pub struct OtherLanguages {
    pub port: Option<CompiledPort>,
    pub javascript: Option<Result<Submission, Missing>>,
}

impl<'a> Maker<'a> {
    pub fn make(&self, listed: Listed<'a>) -> Result<Made<'a>> {
        self.clear_output(listed.package)?;
        Submission::remove_outdated(self.workspace, listed)?;
        let mut solver = self.workspace.solver(listed)?;
        solver.profile = self.judge.unwrap_or(solver.profile);
        let has_rust = solver.kind != SolverKind::Function || self.arguments.is_example();
        ensure!(
            has_rust || self.arguments.bin.is_none(),
            "{} has no binary to bundle",
            solver.name()
        );
        let (rust, others) = parallel::join(
            || has_rust.then(|| self.rust(&solver)).transpose(),
            || {
                if self.writes_other_languages() && solver.kind != SolverKind::LeetCode {
                    self.other_languages(&solver)
                } else if has_rust {
                    Ok(OtherLanguages::default())
                } else {
                    self.javascript_alone(&solver)
                }
            },
        )?;
        Ok(Made { solver, rust: rust?, others })
    }

    fn rust(&self, solver: &Solver) -> Result<(Submission, RustBundle)> {
        let path = self.destination(Language::Rust, self.arguments.file_stem(solver));
        self.builder.bundle(solver, self.arguments.target(solver)?, path)
    }

    fn other_languages(&self, solver: &Solver) -> Result<OtherLanguages> {
        let Some(function) = programs::function::find(self.workspace, solver)? else {
            let port = self.builder.port(solver, &Signature::of_one_integer())?;
            return Ok(OtherLanguages { port, javascript: None });
        };
        let port = self.builder.port(solver, &function.signature)?;
        let path = self.destination(Language::JavaScript, solver.name());
        let javascript = match self.builder.javascript(solver, &function, path) {
            Ok(submission) => Ok(submission),
            Err(error) => Err(error.downcast::<Missing>()?),
        };
        Ok(OtherLanguages { port, javascript: Some(javascript) })
    }

    /// A solver with no binary has no Rust to submit, so `--stdout` and `--output` give its `.js`.
    fn javascript_alone(&self, solver: &Solver) -> Result<OtherLanguages> {
        let function = programs::function::require(self.workspace, solver)?;
        let path = self.destination(Language::JavaScript, solver.name());
        let submission = self.builder.javascript(solver, &function, path);
        let submission = submission.with_context(|| format!("cannot make {}.js", solver.name()))?;
        Ok(OtherLanguages { port: None, javascript: Some(Ok(submission)) })
    }

    /// `None` for stdout.
    fn destination(&self, language: Language, name: &str) -> Option<PathBuf> {
        let usual = || language.path(self.workspace, name);
        (!self.arguments.stdout).then(|| self.arguments.output.clone().unwrap_or_else(usual))
    }

    fn writes_other_languages(&self) -> bool {
        !self.arguments.stdout && self.arguments.output.is_none() && !self.arguments.is_example()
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
