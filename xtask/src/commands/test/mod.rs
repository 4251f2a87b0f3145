//! `cargo xtask test`: first every verdict, and then the Cargo tests.

mod cargo_tests;
mod cases;
mod failure;
mod function;
mod machine;
mod options;
mod range;
mod report;
mod solver;
mod watch;

pub use options::Arguments;

use crate::project::scaffold::is_untouched;
use crate::project::solver::Solver;
use crate::project::submission::Builder;
use crate::project::workspace::Workspace;
use crate::project::{repository, selection};
use crate::{parallel, tracker, ui};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use machine::Machine;
use options::Tester;
use report::{Report, Tally};

/// They are not the user's work, so only `--workspace` tests them.
const TOOL_PACKAGES: [&str; 2] = ["xtask", "judge-kit"];

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(journal) = &arguments.journal {
        tracker::journal::open(journal)?;
    }
    let workspace = Workspace::open(None)?;
    workspace.depend_on_members();
    let packages = chosen_solvers(&workspace, arguments)?;
    if arguments.watch {
        return watch::run();
    }
    if let Some(here) = workspace.solver_here().filter(|_| arguments.is_everything()) {
        ui::status("Testing", format!("everything; `test .` takes {} alone", here.name));
    }
    let mut tally = Tally::default();
    let solvers = without_untouched(&workspace, packages, arguments, &mut tally);

    let tester = Tester {
        workspace: &workspace,
        builder: Builder::new(&workspace, &arguments.style)?,
        arguments,
        machine: Machine::default(),
        // Several solvers keep the cores busy already.
        cases_at_once: if solvers.len() == 1 { parallel::cores() } else { 1 },
    };
    parallel::in_order(
        &solvers,
        parallel::cores(),
        |package, events| solver::test(&tester, package, &Report::new(events)),
        |event| tally.show(event),
    )?;

    if arguments.runs_cargo_tests() {
        let mut tested = solvers;
        tested.retain(|package| !tally.failed_to_build(package));
        if arguments.is_everything() {
            let others =
                workspace.members().into_iter().filter(|member| !Solver::is_declared(member));
            tested.extend(others.filter(|member| arguments.workspace || !is_tool(member)));
        }
        parallel::in_order(
            &tested,
            1,
            |package, events| cargo_tests::run(&tester, package, &Report::new(events)),
            |event| tally.show(event),
        )?;
    }
    tally.finish()
}

fn is_tool(package: &Package) -> bool {
    TOOL_PACKAGES.contains(&package.name.as_str())
}

fn chosen_solvers<'a>(workspace: &'a Workspace, arguments: &Arguments) -> Result<Vec<&'a Package>> {
    // Its first push should not fail its CI.
    let is_new = repository::was_made_by_init(workspace.root()) && workspace.solvers().is_empty();
    if is_new && arguments.is_everything() {
        ui::warn(format!("there is no solver yet; `{} new NAME` makes one", ui::xtask()));
        return Ok(Vec::new());
    }
    let mut packages = workspace.choose(&arguments.solvers)?;
    let flag = match (&arguments.fixtures, &arguments.case) {
        (Some(_), _) => "--fixtures",
        (_, Some(_)) => "--case",
        _ => return Ok(packages),
    };
    let choices = format!("{flag} takes one solver; name one of:{}", selection::list(&packages));
    if arguments.solvers.is_empty() && packages.len() > 1 {
        packages = vec![workspace.solver_here().context(choices.clone())?];
    }
    ensure!(packages.len() == 1, choices);
    Ok(packages)
}

/// A contest is imported whole and solved in part, which should not fail a run of everything.
fn without_untouched<'a>(
    workspace: &Workspace,
    packages: Vec<&'a Package>,
    arguments: &Arguments,
    tally: &mut Tally,
) -> Vec<&'a Package> {
    let may_skip = arguments.is_everything() || packages.len() > 1;
    let is_named = |package: &Package| {
        let means_only_it = |pattern: &String| {
            workspace
                .choose_one(Some(pattern))
                .is_ok_and(|solver| solver.package.name == package.name)
        };
        arguments.solvers.iter().any(means_only_it)
    };
    let mut begun = Vec::new();
    for package in packages {
        if may_skip && is_untouched(workspace, package) && !is_named(package) {
            tally.skip(&format!("{}, which is still the template", package.name));
        } else {
            begun.push(package);
        }
    }
    begun
}
