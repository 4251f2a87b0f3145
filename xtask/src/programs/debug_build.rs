//! The solver as Cargo builds it from the user's own files, with every check on unless
//! `run --release` asks otherwise.
//!
//! No verdict comes from this build. It is for finding faults, since its panics name the user's
//! own lines.

use super::function;
use crate::function::{Build, NativeProgram};
use crate::system::cargo_build::Cargo;
use crate::system::cargo_build::Features;
use crate::system::process::{self, Program};
use crate::system::{files, platform, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    On,
    /// Cargo's release profile.
    Off,
}

impl Checks {
    fn profile(self) -> &'static str {
        match self {
            Self::On => PROFILE,
            Self::Off => "release",
        }
    }
}

#[derive(Debug)]
pub struct DebugBuild {
    pub program: Program,
    /// What the compiler said.
    pub warnings: String,
}

pub fn build(
    workspace: &Workspace,
    solver: &Solver,
    cfgs: Cfgs,
    checks: Checks,
    features: &Features,
) -> Result<DebugBuild> {
    ui::progress("Compiling", solver.name());
    if !solver.kind.has_main() {
        let function = function::require(workspace, solver)?;
        let build = if checks == Checks::On { Build::Checked } else { Build::Native };
        let NativeProgram { program, warnings } =
            function.native_program(build, &features.flags(), solver.stack_bytes())?;
        return Ok(DebugBuild { program, warnings });
    }
    let binary = solver.binary(None)?;
    let kind = if binary.is_example() { "example" } else { "bin" };
    let mut arguments = vec![
        format!("--package={}", solver.package.name.as_str()),
        format!("--{kind}={}", binary.name),
    ];
    arguments.extend(features.flags_for(binary));
    arguments.push("--".into());
    arguments.extend(platform::stack_flags(solver.stack_bytes()));
    if cfgs == Cfgs::Judge {
        arguments.extend(solver.profile.cfg_flags());
    }

    with_cargo(workspace, solver, checks, |cargo| {
        let build = cargo.build("rustc", &arguments)?.require_success(solver.name())?;
        let built = build.executable(&binary.name).context("Cargo made no program")?;
        let program = Program::new(workspace.private_copy(built)?);
        Ok(DebugBuild { program, warnings: build.warnings() })
    })
}

/// Runs `work`, which builds `solver`, while no other command changes the folder of these builds.
pub fn with_cargo<T>(
    workspace: &Workspace,
    solver: &Solver,
    checks: Checks,
    work: impl FnOnce(&Cargo) -> Result<T>,
) -> Result<T> {
    let store = &workspace.store();
    let _lock = store.lock("debug")?;
    remove_older_builds(workspace, solver, checks)?;
    let command = &|subcommand: &str| cargo(workspace, checks, subcommand);
    work(&Cargo { command, workspace: workspace.root(), store })
}

/// A Cargo command that works in the folder and the profile of these builds.
fn cargo(workspace: &Workspace, checks: Checks, subcommand: &str) -> Command {
    let mut command = workspace.cargo(subcommand);
    command.args(["--profile", checks.profile(), "--target-dir"]).arg(workspace.scratch("debug"));
    for setting in PROFILE_SETTINGS {
        command.args(["--config", &format!("profile.{PROFILE}.{setting}")]);
    }
    command
}

fn remove_older_builds(workspace: &Workspace, solver: &Solver, checks: Checks) -> Result<()> {
    let record = workspace.scratch(&format!("{}-solvers.txt", checks.profile()));
    let earlier = fs::read_to_string(&record).unwrap_or_default();
    let latest = std::iter::once(solver.package.name.as_str());
    let latest_first = latest.chain(earlier.lines()).unique().collect_vec();
    let (kept, older) = latest_first.split_at(latest_first.len().min(KEPT_SOLVERS));
    for name in older {
        // This fails for a solver that is gone, which is no reason to stop.
        process::output(cargo(workspace, checks, "clean").args(["--package", name]))?;
    }
    files::save(&record, kept.join("\n").as_bytes())
}
