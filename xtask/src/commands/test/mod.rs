//! `cargo xtask test`: first every verdict, and then the Cargo tests.

mod cargo_tests;
mod cases;
mod failure;
mod function;
mod machine;
mod options;
mod range;
mod report;
mod scope;
mod solver;
mod watch;

pub use options::Arguments;

use crate::scaffold::is_untouched;
use crate::submission::{Builder, Style, Submission};
use crate::system::{parallel, tracker, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::Package;
use machine::Machine;
use options::Tester;
use report::{Event, Report, Standing, Tally};
use scope::Scope;

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(journal) = &arguments.journal {
        tracker::journal::open(journal)?;
    }
    let workspace = Workspace::open(None)?;
    workspace.depend_on_members();
    let Scope { solvers, dependents, libraries } = Scope::of(&workspace, arguments)?;
    if arguments.watch {
        return watch::run();
    }
    if let Some(here) = workspace.solver_here().filter(|_| arguments.is_everything()) {
        ui::status("Testing", format!("everything; `test .` takes {} alone", here.name));
    }
    let mut tally = Tally::default();
    let is_one_solver = !arguments.is_everything() && solvers.len() == 1 && dependents.is_empty();
    let mut judged = [&solvers[..], &dependents[..]].concat();
    if !is_one_solver {
        judged = without_untouched(&workspace, judged, arguments, &mut tally);
    }
    let standing = |package: &Package| match Solver::is_unsolved(package) && !is_one_solver {
        true => Standing::Attempt,
        false => Standing::Counts,
    };

    let tester = Tester {
        workspace: &workspace,
        builder: Builder::new(&workspace, &arguments.style)?,
        arguments,
        machine: Machine::default(),
        // Several solvers keep the cores busy already.
        cases_at_once: if judged.len() == 1 { parallel::cores() } else { 1 },
        takes_drafts: !arguments.is_everything() && dependents.is_empty(),
    };
    parallel::in_order(
        &judged,
        parallel::cores(),
        |package, events| solver::test(&tester, package, &Report::new(events, standing(package))),
        |event| tally.show(event),
    )?;

    if arguments.runs_cargo_tests() {
        let mut tested = judged;
        tested.retain(|package| solvers.contains(package) && !tally.failed_to_build(package));
        tested.extend(libraries);
        parallel::in_order(
            &tested,
            1,
            |package, events| {
                cargo_tests::run(&tester, package, &Report::new(events, standing(package)));
            },
            |event| tally.show(event),
        )?;
    }
    tally.finish()
}

/// For `submit`: prints the verdicts of one solver's checked bundle, and adds each file that it
/// judges to `judged`. Any failure is an error.
pub fn judge_checked(
    workspace: &Workspace,
    package: &Package,
    style: &Style,
    judged: &mut Vec<Submission>,
) -> Result<()> {
    let mut arguments = Arguments::default();
    arguments.style = style.clone();
    let tester = Tester {
        workspace,
        builder: Builder::new(workspace, style)?,
        arguments: &arguments,
        machine: Machine::default(),
        cases_at_once: parallel::cores(),
        takes_drafts: false,
    };
    let mut tally = Tally::default();
    parallel::in_order(
        &[package],
        1,
        |package, events| solver::test(&tester, package, &Report::new(events, Standing::Counts)),
        |event| match event {
            Event::Judging(submission) => judged.push(submission),
            other => tally.show(other),
        },
    )?;
    tally.finish()
}

/// A contest is imported whole and solved in part, which should not fail a run of everything.
fn without_untouched<'a>(
    workspace: &Workspace,
    packages: Vec<&'a Package>,
    arguments: &Arguments,
    tally: &mut Tally,
) -> Vec<&'a Package> {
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
        if is_untouched(workspace, package) && !is_named(package) {
            tally.skip(&format!("{}, which is still the template", package.name));
        } else {
            begun.push(package);
        }
    }
    begun
}
