//! `cargo xtask test`: first every verdict, and then the Cargo tests.

mod calls;
mod cargo_tests;
mod cases;
mod first;
mod machine;
mod options;
mod range;
mod report;
mod scope;
mod solver;
mod tally;
mod watch;

pub use options::Arguments;

use crate::scaffold::is_untouched;
use crate::submission::{Builder, Language, Style, Submission, last_verdict};
use crate::system::{parallel, tracker, ui};
use crate::workspace::listed::Listed;
use crate::workspace::solver::Solver;
use crate::workspace::{Workspace, selection};
use anyhow::{Context, Result, bail, ensure};
use machine::Machine;
use options::Tester;
use report::Report;
use scope::Scope;
use tally::Tally;

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(journal) = &arguments.journal {
        tracker::journal::open(journal)?;
    }
    let workspace = Workspace::open(None)?;
    workspace.depend_on_members();
    let mut scope = Scope::of(&workspace, arguments)?;
    if arguments.watch {
        return watch::run();
    }
    if let Some(since) = arguments.watching_since {
        scope = watch::for_this_round(&workspace, scope, since);
    }
    if !arguments.copy || arguments.watching_since.is_some() && scope.lone_solver().is_none() {
        let verdict = test_all(&workspace, &scope, arguments)?.finish();
        if arguments.copy {
            ui::status("Not copied", "save one solver by itself to copy it");
        }
        return verdict;
    }
    let Some(listed) = scope.lone_solver() else {
        bail!("--copy takes one solver; name one of:{}", selection::list(&scope.solvers))
    };
    let mut tally = test_all(&workspace, &scope, arguments)?;
    tally.finish().context("nothing was copied")?;
    let file = file_to_submit(&workspace.solver(listed)?, &mut tally);
    file.context("nothing was copied")?.copy()
}

/// What `submit` learns from a `test` of one solver.
#[derive(Debug)]
pub struct Tested {
    pub verdict: Result<()>,
    pub file: Result<Submission>,
}

pub fn test_one(solver: &Solver, style: &Style) -> Result<Tested> {
    let mut arguments = Arguments::default();
    arguments.style = style.clone();
    let scope = Scope { solvers: vec![solver.listed()], ..Scope::default() };
    let mut tally = test_all(solver.workspace, &scope, &arguments)?;
    Ok(Tested { verdict: tally.finish(), file: file_to_submit(solver, &mut tally) })
}

fn test_all(workspace: &Workspace, scope: &Scope, arguments: &Arguments) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut judged = [&scope.solvers[..], &scope.dependents[..]].concat();
    if scope.lone_solver().is_none() {
        judged.retain(|&solver| take_part(workspace, solver, arguments, &mut tally));
    }
    let tester = Tester {
        workspace,
        builder: Builder::new(workspace, &arguments.style)?,
        arguments,
        machine: Machine::default(),
        is_one_solver: judged.len() == 1,
    };
    parallel::in_order(
        &judged,
        parallel::cores(),
        |&listed, events| solver::test(&tester, listed, &Report { name: listed.name, events }),
        |(name, event)| event(tally.of(&name)),
    )?;

    let mut tested = judged.clone();
    tested
        .retain(|solver| scope.solvers.contains(solver) && !tally.of(solver.name).failed_to_build);
    tested.extend(scope.libraries.iter().map(|library| Listed::of(library)));
    tested.retain(|member| arguments.runs_cargo_tests() && cargo_tests::may_exist(member.package));
    parallel::in_order(
        &tested,
        1,
        |member, events| {
            cargo_tests::run(&tester, member.package, &Report { name: member.name, events });
        },
        |(name, event)| event(tally.of(&name)),
    )?;

    // A verdict on other terms than the judge's says nothing of the solver.
    let has_own_terms = arguments.picks_cases()
        || arguments.time_limit.milliseconds.is_some()
        || arguments.style.features != Default::default();
    for solver in judged.iter().filter(|_| !has_own_terms) {
        let standing = tally.of(solver.name);
        let is_whole = || tested.contains(solver) || !cargo_tests::may_exist(solver.package);
        if !standing.failures.is_empty() || is_whole() {
            last_verdict::save(workspace, solver.name, &standing.verdict(), &standing.inputs)?;
        }
    }
    Ok(tally)
}

/// A contest is imported whole and solved in part, which should not fail a run of several solvers.
fn take_part(
    workspace: &Workspace,
    solver: Listed,
    arguments: &Arguments,
    tally: &mut Tally,
) -> bool {
    let means_only_it = |pattern: &String| {
        workspace.choose(std::slice::from_ref(pattern)).is_ok_and(|chosen| chosen == [solver])
    };
    tally.of(solver.name).is_attempt = solver.is_unsolved();
    if is_untouched(workspace, solver) && !arguments.solvers.iter().any(means_only_it) {
        tally.of(solver.name).skip(1, format!("{}, which is still the template", solver.name));
        return false;
    }
    true
}

/// The file that was judged, and that the solver's judge takes.
fn file_to_submit(solver: &Solver, tally: &mut Tally) -> Result<Submission> {
    let judged = &tally.of(solver.name()).submissions;
    let written_in = |language| judged.iter().find(|file| file.language == language);
    let file = Language::taken_from(solver).into_iter().find_map(written_in);
    let file =
        file.with_context(|| format!("no file that {} takes was judged", solver.profile.name))?;
    let name = solver.name();
    ensure!(
        file.is_current(solver.workspace)?,
        "the sources of {name} changed while it was judged"
    );
    Ok(file.clone())
}
