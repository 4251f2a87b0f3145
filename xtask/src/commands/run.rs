//! `cargo xtask run`: the solver with every check on, in front of the user.

use crate::judge::cases::Case;
use crate::judge::{Audience, Fault, Judge, NamedFiles};
use crate::problem;
use crate::programs::debug_build::{self, Flavour};
use crate::programs::panic::Panic;
use crate::programs::{diagnosis, named_case, rules};
use crate::submission::Submission;
use crate::system::cargo_build::Features;
use crate::system::process::{Exit, Job, Limits, Program, Run, temporary};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Result, bail, ensure};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

const BACKTRACE_VARIABLE: &str = "RUST_BACKTRACE";
const PANIC_STATUS: Exit = Exit::Code(101);

/// Run a solver with overflow checks and debug assertions, and show what it prints.
///
/// It gets the judge's stack and no other limit. An interactive solver that is given an INPUT talks
/// to its interactor, and the dialogue is shown as it happens.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    /// A file, or the name or the number of a case [default: stdin]
    input: Option<String>,
    /// Build it optimised, and without the checks
    #[arg(long, short)]
    release: bool,
    #[command(flatten)]
    features: Features,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let (solver, case) = solver_and_case(&workspace, arguments)?;
    Submission::remove_outdated(&workspace, solver.listed())?;
    let flavour = if arguments.release { Flavour::Release } else { Flavour::Local };
    let build = debug_build::build(&workspace, &solver, flavour, &arguments.features)?;
    if !build.warnings.is_empty() {
        ui::eprint(&build.warnings);
    }
    let case = match case {
        Some(case) => case,
        // A named file must be whole before the solver starts.
        None if solver.settings.files() != NamedFiles::default() => {
            named_case::input(&solver, Path::new("-"))?
        }
        None => return run_on_stdin(&solver, &build.program),
    };
    run_on_case(&solver, build.program, &case)
}

/// There is no case for stdin, which the solver reads as it is typed.
fn solver_and_case<'a>(
    workspace: &'a Workspace,
    Arguments { solver, input, .. }: &Arguments,
) -> Result<(Solver<'a>, Option<Case>)> {
    let with_case = |solver: Solver<'a>, input: &Option<String>| {
        let input = input.as_ref().filter(|input| *input != "-");
        let case = input.map(|input| named_case::input(&solver, input.as_ref())).transpose()?;
        Ok((solver, case))
    };
    // Inside a solver's folder, a lone word is INPUT if it can be.
    if let (Some(word), None, Some(here)) = (solver, input, workspace.solver_here()) {
        let as_input = with_case(workspace.solver(here)?, solver);
        if as_input.is_ok() || workspace.choose(std::slice::from_ref(word)).is_err() {
            return as_input;
        }
    }
    with_case(workspace.choose_one(solver.as_deref())?, input)
}

fn attended_limits(solver: &Solver) -> Limits {
    Limits { stack: Some(solver.stack_bytes()), ..Limits::ATTENDED }
}

fn run_on_stdin(solver: &Solver, program: &Program) -> Result<()> {
    if io::stdin().is_terminal() {
        ui::status("Running", format!("{}; type its input", solver.name()));
    }
    ui::clear_progress();
    // This input cannot be given twice, so only a backtrace can lead from a library to the solver.
    let backtrace = std::env::var_os(BACKTRACE_VARIABLE).unwrap_or("1".into());
    let job = Job::new(program, attended_limits(solver)).variable(BACKTRACE_VARIABLE, backtrace);
    require_clean_exit(solver, &job.run_attached()?)
}

fn run_on_case(solver: &Solver, program: Program, case: &Case) -> Result<()> {
    let problem = &problem::of(solver)?;
    if problem.is_interactive() {
        return run_with_interactor(&rules::judge(solver, problem, program)?, case);
    }
    let input = temporary::file(&case.read_input()?)?;
    ui::clear_progress();
    let files = &problem.settings.files();
    let folder = || files.folder_for(input.path(), case.rules.files.as_deref());
    let job = |limits| Job::new(&program, limits).arguments(&case.rules.arguments);
    let run = if *files == NamedFiles::default() && case.rules.files.is_none() {
        job(attended_limits(solver)).input(input.path()).run_attached()?
    } else {
        let folder = folder()?;
        let mut run = folder.job(job(attended_limits(solver)), input.path()).run_attached()?;
        if let Some(name) = folder.take_output(&mut run)? {
            ui::warn(format!("{} did not write {name}", solver.name()));
        }
        io::stdout().write_all(&run.stdout)?;
        run
    };
    if run.exit == PANIC_STATUS {
        let folder = folder()?;
        let limits = diagnosis::checked_limits(problem.limits(solver));
        let again = folder.job(job(limits).isolated(), input.path());
        let panic = Panic::in_run(&again.variable(BACKTRACE_VARIABLE, "1").run()?, solver);
        if let Some(panic) = panic.filter(|panic| panic.is_in_library) {
            show_usage(&run);
            bail!("{} panicked in a call at {panic}", solver.name());
        }
    }
    require_clean_exit(solver, &run)
}

fn run_with_interactor(judge: &Judge, case: &Case) -> Result<()> {
    let mut judge = judge.for_case(&case.rules);
    // With no time limit, a missing flush would never be reported.
    judge.limits = Limits { stack: judge.limits.stack, ..diagnosis::checked_limits(judge.limits) };
    let backtrace = std::env::var(BACKTRACE_VARIABLE).ok();
    judge.variables.extend(backtrace.map(|value| (BACKTRACE_VARIABLE.into(), value)));
    let input = temporary::file(&case.read_input()?)?;
    let audience = Audience::Live(|line| ui::print(line));
    ui::clear_progress();
    let outcome = judge.run_file(input.path(), case.read_answer()?.as_deref(), audience)?;
    if judge.rules.scorer.is_some() {
        // A tester has no live dialogue, and hands over the solver's side at the end.
        outcome.run.stdout_text().lines().for_each(ui::print);
        outcome.run.stderr_text().lines().for_each(ui::eprint);
    }
    match (&outcome.fault, outcome.score) {
        (Some(_), _) => {}
        (None, Some(score)) => ui::status("Scored", score),
        (None, None) => ui::status("Accepted", "by the interactor"),
    }
    show_usage(&outcome.run);
    match outcome.fault {
        Some(Fault { verdict, details }) => bail!("{verdict}: {details}"),
        None => Ok(()),
    }
}

fn require_clean_exit(solver: &Solver, run: &Run) -> Result<()> {
    show_usage(run);
    ensure!(run.exit == Exit::Code(0), "{} ended with {}", solver.name(), run.exit);
    Ok(())
}

fn show_usage(Run { usage, .. }: &Run) {
    ui::status("Used", format!("{} and {}", ui::time(usage.cpu), ui::memory(usage.peak_bytes)));
}
