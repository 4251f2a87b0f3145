//! The solver as Cargo builds it from the user's own files, with every check on.
//!
//! No verdict comes from this build. It is for finding faults, since its panics name the user's
//! own lines.

use super::function;
use super::solver::Solver;
use super::workspace::Workspace;
use crate::function::{Build, NativeProgram};
use crate::process::{self, Program};
use crate::{cargo_build, files, platform, ui};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs::{self, File};
use std::process::Command;

const PROFILE: &str = "checked";
const PROFILE_SETTINGS: [&str; 6] = [
    "inherits='release'",
    "opt-level=1",
    "overflow-checks=true",
    "debug-assertions=true",
    "debug='line-tables-only'",
    "incremental=true",
];
/// A build takes several megabytes, so only those of the latest solvers are kept.
const KEPT_SOLVERS: usize = 3;

/// Which `--cfg` flags the binary gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cfgs {
    /// None, so that code under `cfg(not(ONLINE_JUDGE))` runs.
    Local,
    Judge,
}

#[derive(Debug)]
pub struct DebugBuild {
    pub program: Program,
    /// What the compiler said.
    pub warnings: String,
}

pub fn build(workspace: &Workspace, solver: &Solver, cfgs: Cfgs) -> Result<DebugBuild> {
    ui::progress("Compiling", format!("{} with checks on", solver.name()));
    if solver.is_only_a_function() {
        let function = function::require(workspace, solver)?;
        let NativeProgram { program, warnings } =
            function.native_program(Build::Checked, &[], solver.stack_bytes())?;
        return Ok(DebugBuild { program, warnings });
    }
    let binary = solver.binary(None)?;
    let mut command = cargo(workspace, "rustc");
    let kind = if binary.is_example() { "--example" } else { "--bin" };
    command.args(["--package", solver.cargo_name(), kind, &binary.name]);
    command.args(["--features", &binary.required_features.join(",")]);
    command.args([ui::colour_flag(), "--message-format=json-render-diagnostics", "--"]);
    command.args(platform::stack_flags(solver.stack_bytes()));
    if cfgs == Cfgs::Judge {
        command.args(solver.profile.cfg_flags());
    }

    with_build_folder(workspace, solver, || {
        let build = run(workspace, &command)?;
        let said = build.run.stderr_text().trim_end().to_owned();
        let built = build.artifacts.into_iter().find_map(|artifact| artifact.executable);
        let built =
            built.with_context(|| format!("{} does not compile:\n{said}", solver.name()))?;
        let copy = workspace.private_copy(built.as_ref())?;
        Ok(DebugBuild { program: Program::new(copy), warnings: said })
    })
}

/// A Cargo command that works in the folder and the profile of these builds.
pub fn cargo(workspace: &Workspace, subcommand: &str) -> Command {
    let mut command = workspace.cargo(subcommand);
    command.args(["--profile", PROFILE, "--target-dir"]).arg(workspace.scratch("debug"));
    for setting in PROFILE_SETTINGS {
        command.args(["--config", &format!("profile.{PROFILE}.{setting}")]);
    }
    command
}

/// Runs `work`, which builds `solver`, while no other command changes the folder of these builds.
pub fn with_build_folder<T>(
    workspace: &Workspace,
    solver: &Solver,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    fs::create_dir_all(workspace.scratch(""))?;
    let lock = File::create(workspace.scratch("debug.lock"))?;
    lock.lock()?;
    remove_older_builds(workspace, solver)?;
    work()
}

/// Runs a command from [`cargo`] that prints JSON messages.
pub fn run(workspace: &Workspace, build: &Command) -> Result<cargo_build::Build> {
    cargo_build::run(build, || cargo(workspace, "clean"), workspace.root())
}

fn remove_older_builds(workspace: &Workspace, solver: &Solver) -> Result<()> {
    let record = workspace.scratch("debug-solvers.txt");
    let earlier = fs::read_to_string(&record).unwrap_or_default();
    let latest_first =
        std::iter::once(solver.cargo_name()).chain(earlier.lines()).unique().collect_vec();
    let (kept, older) = latest_first.split_at(latest_first.len().min(KEPT_SOLVERS));
    for name in older {
        // This fails for a solver that is gone, which is no reason to stop.
        process::output(cargo(workspace, "clean").args(["--package", name]))?;
    }
    files::save(&record, kept.join("\n").as_bytes())
}
