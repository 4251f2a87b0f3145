//! Compiles a kit.

use crate::system::process::Limits;
use crate::system::{platform, ui};
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use cargo_metadata::Target;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug)]
pub enum BuildProfile {
    /// With overflow checks. It shares its libraries with `cargo test`.
    Checked,
    /// For timing the reference.
    Release,
}

pub fn compile(solver: &Solver, target: &Target, profile: BuildProfile) -> Result<PathBuf> {
    ui::progress("Compiling", &target.name);
    // The settings are those of our `test` profile, which `cargo rustc` cannot be given by name:
    // it would build the kit's tests.
    let (profile, settings): (&str, &[&str]) = match profile {
        BuildProfile::Checked => ("dev", &["opt-level=2", "debug='line-tables-only'"]),
        BuildProfile::Release => ("release", &[]),
    };
    let package = &solver.package.name;
    let mut arguments = vec![format!("--package={package}"), format!("--example={}", target.name)];
    // Debug information and incremental state would take ten times the room of the program.
    arguments.push(format!("--config=profile.{profile}.package.'{package}'.incremental=false"));
    arguments.extend(["--", "-Cdebuginfo=0", "-Cstrip=symbols"].map(String::from));
    arguments.extend(Limits::HELPER.stack.into_iter().flat_map(platform::stack_flags));

    let plan = solver.workspace.plan(profile).settings(settings);
    let build = plan.build("rustc", &arguments)?.require_success(&target.name)?;
    solver.workspace.private_copy(build.executable(&target.name).context("Cargo made no program")?)
}
