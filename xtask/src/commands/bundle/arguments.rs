//! The flags of `bundle`, and the packages, targets and languages that they choose.

use crate::submission::{Language, Style};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::selection;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Target;
use itertools::Itertools;
use std::path::PathBuf;

/// Write each solver as one file to paste into its judge.
///
/// The file holds only the code that is used, and is written to target/submissions once it
/// compiles alone. In a project with no solvers, the current package is bundled.
#[derive(clap::Args, Debug)]
pub struct Arguments {
    /// Package names, or parts of them [default: all]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Bundle this package, which may be in any Cargo project
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// The binary to bundle, if the package has several
    #[arg(long, value_name = "NAME")]
    pub(super) bin: Option<String>,
    /// Bundle this example, and not a binary
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    pub(super) example: Option<String>,
    /// Print the Rust bundle, and write no file
    #[arg(long, conflicts_with = "output")]
    pub(super) stdout: bool,
    /// Write the Rust bundle to this file
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Put the submission on the clipboard too
    #[arg(long, conflicts_with = "stdout")]
    pub(super) copy: bool,
    /// Use this judge's edition, flags and limit
    #[arg(long)]
    pub(super) judge: Option<String>,
    #[command(flatten)]
    pub(super) style: Style,
}

impl Arguments {
    pub(super) fn manifest(&self) -> Option<PathBuf> {
        let path = self.manifest_path.as_ref()?;
        Some(if path.is_dir() { path.join("Cargo.toml") } else { path.clone() })
    }

    pub(super) fn packages<'a>(&self, workspace: &'a Workspace) -> Result<Vec<Listed<'a>>> {
        let packages = self.all_packages(workspace)?;
        if packages.len() < 2 || !(self.copy || self.names_destination() || self.names_target()) {
            return Ok(packages);
        }
        let here = workspace.solver_here().filter(|_| self.solvers.is_empty());
        let flags = match self.example {
            Some(_) => "--example takes",
            None => "--stdout, --output, --copy and --bin take",
        };
        let choices = selection::list(&packages);
        Ok(vec![here.with_context(|| format!("{flags} one solver; name one of:{choices}"))?])
    }

    fn all_packages<'a>(&self, workspace: &'a Workspace) -> Result<Vec<Listed<'a>>> {
        let (binaries, crates): (Vec<_>, Vec<_>) =
            workspace.solvers().into_iter().partition(|solver| solver.compete.is_some());
        // Under cargo-compete, a binary is a solver.
        if self.solvers.is_empty()
            && let Some(named) = binaries.iter().find(|it| Some(it.name) == self.bin.as_deref())
        {
            return Ok(vec![*named]);
        }
        if !binaries.is_empty() && !self.names_target() {
            return workspace.choose(&self.solvers);
        }
        let has_solvers = !crates.is_empty();
        let mut packages = workspace.members().into_iter().map(Listed::of).collect_vec();
        let here = self.manifest_path.as_deref().unwrap_or(".".as_ref());
        if self.solvers.is_empty()
            && (self.manifest_path.is_some() || !has_solvers)
            && let Some(current) = selection::at_folder(&packages, here)
        {
            return Ok(vec![current]);
        }
        // Examples are mostly kept in a library, which is no solver.
        if has_solvers && self.example.is_none() {
            return workspace.choose(&self.solvers);
        }
        if self.example.is_some() && !self.solvers.is_empty() {
            return selection::choose(&packages, &self.solvers, None);
        }
        packages.retain(|it| it.package.targets.iter().any(|target| self.asks_for(target)));
        let wanted = if self.example.is_some() { "an example" } else { "a binary" };
        ensure!(!packages.is_empty(), "no package here has such {wanted} to bundle");
        selection::choose(&packages, &self.solvers, None)
    }

    fn asks_for(&self, target: &Target) -> bool {
        match &self.example {
            Some(name) => target.is_example() && target.name == *name,
            None => target.is_bin() && self.bin.as_ref().is_none_or(|name| target.name == *name),
        }
    }

    pub(super) fn target<'a>(&self, solver: &Solver<'a>) -> Result<&'a Target> {
        let Some(name) = &self.example else { return solver.bundled_target(self.bin.as_deref()) };
        let targets = &solver.package.targets;
        if let Some(example) = targets.iter().find(|target| self.asks_for(target)) {
            return Ok(example);
        }
        let examples = targets.iter().filter(|target| target.is_example());
        let choices = ui::choices(examples.map(|example| &example.name));
        let advice = if choices.is_empty() { "" } else { "; the choices are:" };
        bail!("{} has no example `{name}`{advice}{choices}", solver.name());
    }

    /// Those of the solver's languages that the flags leave.
    pub(super) fn languages(&self, solver: &Solver) -> Vec<Language> {
        if self.example.is_some() || self.bin.is_some() && !solver.kind.has_main() {
            return vec![Language::Rust];
        }
        let most = if self.names_destination() { 1 } else { usize::MAX };
        Language::all_of(solver).into_iter().take(most).collect()
    }

    pub(super) fn names_target(&self) -> bool {
        self.bin.is_some() || self.example.is_some()
    }

    pub(super) fn names_destination(&self) -> bool {
        self.stdout || self.output.is_some()
    }
}
