//! The solver as it is compiled from the user's own files, so that a panic names their own line.
//!
//! No verdict comes from these builds. Cargo builds only the dependencies, and rustc is called
//! directly, so an edit costs less than with `cargo build`.

use super::{function, std_print};
use crate::bundler;
use crate::function::Function;
use crate::system::cargo_build::{Dependencies, Features, Plan, is_forced_lint};
use crate::system::process::Program;
use crate::system::tracker::{Key, fingerprint};
use crate::system::{files, platform, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::fs;

const WITH_CHECKS: [&str; 6] = [
    "inherits='release'",
    "overflow-checks=true",
    "debug='line-tables-only'",
    "strip='none'",
    "panic='unwind'",
    "lto=false",
];
/// What makes the next compile quick takes a few megabytes, so it is kept for a contest's worth.
const KEPT_INCREMENTAL: usize = 24;
const WARNINGS_FILE: &str = "warnings";

/// All but `Release` have overflow checks.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Flavour {
    /// Unoptimised, with debug assertions. Code under `cfg(not(ONLINE_JUDGE))` runs.
    Local,
    /// Cargo's release profile.
    Release,
    /// Unoptimised, with the judge's cfgs. Debug assertions can be on in the solver's own crate.
    Quick { debug_assertions: bool },
    /// With the judge's cfgs, for large inputs.
    Optimised,
}

impl Flavour {
    /// `debug_assert!` is checked, unless the solver does other things under the same cfg. Those may be
    /// to print more, or to read another input.
    pub fn for_first_results(solver: &Solver) -> Self {
        Self::Quick { debug_assertions: !solver.mentions("debug_assertions") }
    }

    fn cfg_flags(self, solver: &Solver) -> Vec<String> {
        match self {
            Self::Local => vec!["-Cdebug-assertions=on".into()],
            Self::Release => Vec::new(),
            Self::Quick { .. } | Self::Optimised => solver.profile.cfg_flags(),
        }
    }
}

#[derive(Debug)]
pub struct DebugBuild {
    pub program: Program,
    /// What the compiler said of the user's own files.
    pub warnings: String,
}

pub fn build(
    workspace: &Workspace,
    solver: &Solver,
    flavour: Flavour,
    features: &Features,
) -> Result<DebugBuild> {
    ui::progress("Compiling", solver.name());
    let function = (!solver.kind.has_main()).then(|| function::require(solver)).transpose()?;
    let binary = function.as_ref().map_or_else(|| solver.binary(None), |it| Ok(it.library))?;
    let dependencies =
        plan(workspace, solver, flavour)?.dependencies(solver.package, binary, features)?;
    let (slot, mut flags) = ((flavour, &binary.src_path), flags(solver, flavour, &dependencies));
    let program = format!("{}{EXE_SUFFIX}", binary.name);
    let harness = function.as_ref().map(Function::native_harness);
    let key = Key::new(slot, (dependencies.fingerprint(), &flags, harness));
    let folder = workspace.store().file(&key, |folder| {
        // rustc reuses nothing of its last run unless the output has the same path.
        let name = fingerprint(slot);
        let _lock = workspace.store().lock(&format!("incremental-{name}"))?;
        let state = files::among_latest(&workspace.scratch("incremental"), &name, KEPT_INCREMENTAL);
        if matches!(flavour, Flavour::Local | Flavour::Quick { .. }) {
            flags.push(format!("-Cincremental={}", state.display()));
        }
        let outputs = state.join("outputs");
        fs::create_dir_all(&outputs)?;
        let output = outputs.join(&program);
        let compiled = match &function {
            Some(function) => function.link_native(&dependencies, &flags, &output)?,
            None => dependencies.compile(
                dependencies.rustc(is_forced_lint).args(&flags),
                "link",
                &output,
            )?,
        };
        fs::rename(outputs, folder)?;
        if function.is_none() && std_print::shows_both(&std_print::linked_code(folder)) {
            std_print::refuse(workspace, solver, binary, features, &flavour.cfg_flags(solver))?;
        }
        let warnings = format!("{}\n\n{}", dependencies.warnings(), compiled.run.warnings());
        Ok(fs::write(folder.join(WARNINGS_FILE), warnings.trim())?)
    })?;
    let warnings = fs::read_to_string(folder.join(WARNINGS_FILE))?;
    Ok(DebugBuild { program: Program::new(folder.join(program)), warnings })
}

/// Its libraries serve the solver's helpers too.
pub fn optimised_plan(workspace: &Workspace, solver: &Solver) -> Plan {
    let plan = workspace.plan("checked").in_folder("optimised").settings(&WITH_CHECKS);
    plan.settings(&["opt-level=2", "debug-assertions=false"])
        .rust_flags(&solver.profile.cfg_flags())
}

fn plan(workspace: &Workspace, solver: &Solver, flavour: Flavour) -> Result<Plan> {
    Ok(match flavour {
        Flavour::Local => {
            let plan = workspace.plan("checked").in_folder("local").settings(&WITH_CHECKS);
            plan.settings(&["opt-level=0", "debug-assertions=true", "incremental=true"])
        }
        // A library that is built for LTO could not be linked without it.
        Flavour::Release if !solver.kind.has_main() => {
            workspace.plan("release").in_folder("local").settings(&["lto=false"])
        }
        Flavour::Release => workspace.plan("release").in_folder("local"),
        Flavour::Quick { .. } => {
            let judge = &solver.profile;
            bundler::plan_for_judge(workspace.root(), workspace.store(), judge.edition, judge.cfgs)?
        }
        Flavour::Optimised => optimised_plan(workspace, solver),
    })
}

/// For the solver's own crate, after those of Cargo's call.
fn flags(solver: &Solver, flavour: Flavour, dependencies: &Dependencies) -> Vec<String> {
    let mut flags = platform::stack_flags(solver.stack_bytes());
    flags.extend(solver.profile.cfgs.iter().map(|name| format!("--check-cfg=cfg({name})")));
    if flavour == (Flavour::Quick { debug_assertions: true }) {
        flags.push("-Cdebug-assertions=on".into());
    }
    // Copying the standard library into the program would be a third of the compile.
    if cfg!(target_os = "linux") && flavour != Flavour::Release {
        flags.push("-Cprefer-dynamic".into());
        let search_path = ["-Xlinker", "-rpath", "-Xlinker", dependencies.standard_library()];
        flags.extend(search_path.map(|word| format!("-Clink-arg={word}")));
    }
    flags
}
