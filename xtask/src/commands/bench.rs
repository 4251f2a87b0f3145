//! `cargo xtask bench`: times a bundle against its reference and against only reading the input.

use crate::judge::{Fault, Judge, Source};
use crate::problem;
use crate::programs::kit::{BuildProfile, Kit, Workload};
use crate::programs::rules;
use crate::scaffold::repository;
use crate::submission::{Builder, Style};
use crate::system::process::{Job, Limits, Program, Usage};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::listed::{Listed, is_solver};
use crate::workspace::selection;
use crate::workspace::solver::Solver;
use anyhow::{Result, bail, ensure};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

const FLOOR_SOURCE: &str = include_str!("../../templates/floor.rs");
/// A workload gets more rounds for this long, within the bounds below.
const TIME_EACH: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 501;
/// Workloads may be far past what the judge sends, so its limits do not apply.
const LIMITS: Limits = Limits { time: Duration::from_secs(120), ..Limits::HELPER };

/// Time each bundle against its reference, and against only reading the input.
///
/// The three run in alternation on the solver's own worst cases, and every answer is checked.
/// A library's name, such as judge-io, runs that library's benchmarks.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Package names, or parts of them [default: all]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Only the workloads whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let mut candidates = workspace.members();
    candidates.retain(|package| is_solver(package) || package.targets.iter().any(Target::is_bench));
    // Cargo would first build xtask with every optimisation, which takes minutes.
    if arguments.solvers.is_empty() {
        candidates.retain(|package| package.name != env!("CARGO_PKG_NAME"));
    }
    let candidates: Vec<_> = candidates.into_iter().map(Listed::of).collect();
    for listed in selection::choose(&candidates, &arguments.solvers, None)? {
        let package = listed.package;
        ui::result(ui::GOOD, "Timing", &package.name);
        if is_solver(package) {
            let only = arguments.only.as_deref().unwrap_or_default();
            bench_solver(&workspace.solver(listed)?, only)?;
        } else {
            bench_library(&workspace, package, arguments.only.as_deref())?;
        }
    }
    Ok(())
}

fn bench_library(workspace: &Workspace, package: &Package, only: Option<&str>) -> Result<()> {
    let mut cargo = workspace.plan("bench").command("bench");
    cargo.args(["--package", &package.name, "--bench", "*", "--"]).args(only);
    // The benchmark of judge-io bundles programs, to give their sizes.
    cargo.env("XTASK", std::env::current_exe()?);
    let run = Job::from_command(&cargo, Limits::TOOL).run_attached()?;
    ensure!(run.succeeded(), "the benchmarks of {} failed", package.name);
    Ok(())
}

fn bench_solver(solver: &Solver, only: &str) -> Result<()> {
    repository::warn_if_outdated(solver.workspace);
    let kit = Kit::build(solver, BuildProfile::Release)?;
    let mut workloads = kit.as_ref().map(Kit::workloads).transpose()?.unwrap_or_default();
    workloads.retain(|workload| workload.name.contains(only));
    let Some(kit) = kit.filter(|_| !workloads.is_empty()) else {
        ui::result(
            ui::UNSURE,
            "Skipped",
            "no such workloads; a solver lists its own in kit/main.rs",
        );
        return Ok(());
    };
    let style = Style::default();
    let builder = Builder::new(solver.workspace, &style)?;
    let limits = Limits { stack: Some(solver.stack_bytes()), ..LIMITS };
    let floor = Source { text: FLOOR_SOURCE.into(), profile: solver.profile, crate_flags: vec![] };
    let problem = problem::of(solver)?;
    let judge = rules::judge(solver, &problem, builder.program(solver)?)?;
    let judge = Judge { limits, ..judge };
    let floor = Program::new(builder.rustc.build("floor", &floor, solver.stack_bytes())?);
    ensure!(judge.rules.interactor.is_none(), "an interactive problem cannot be timed");

    // The inputs can be too large for a temporary folder that lies in memory.
    let input = solver.workspace.temporary_folder()?.join("bench.in");
    let headings = ["CPU time", "memory", "floor", "× floor", "reference", "× faster"];
    print_row("workload", headings.map(String::from), "");
    let mut times_ms = HashMap::new();
    for workload in &workloads {
        let answer = kit.write_case(workload, &input)?;
        let racer = |name, program, answer| Racer { name, program, answer, usages: Vec::new() };
        let program = kit.variant_program(workload).unwrap_or(judge.program.clone());
        let mut own = racer("solver", program, Some(&answer[..]));
        let mut floor = racer("floor", floor.clone(), None);
        let mut reference = racer("reference", kit.reference_program(), Some(&answer[..]));
        let mut racers = vec![&mut own, &mut floor];
        racers.extend(workload.has_reference.then_some(&mut reference));
        race(&judge, racers, workload, &input)?;

        let baseline = workload.baseline.as_ref().and_then(|name| times_ms.get_key_value(name));
        let remark =
            baseline.map(|(name, time)| format!("{} × {name}", ratio(own.median_ms(), *time)));
        print_row(&workload.name, cells(&own, &floor, &reference), &remark.unwrap_or_default());
        times_ms.insert(workload.name.clone(), own.median_ms());
    }
    Ok(())
}

struct Racer<'a> {
    name: &'static str,
    program: Program,
    /// `None` for the floor, which only reads its input.
    answer: Option<&'a [u8]>,
    /// Of each run so far.
    usages: Vec<Usage>,
}

impl Racer<'_> {
    fn median_ms(&self) -> Option<f64> {
        let mut times = self.usages.iter().filter_map(|usage| usage.cpu).sorted();
        Some(times.nth(self.usages.len() / 2)?.as_secs_f64() * 1e3)
    }
}

fn race(
    judge: &Judge,
    mut racers: Vec<&mut Racer>,
    workload: &Workload,
    input: &Path,
) -> Result<()> {
    let started = Instant::now();
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && started.elapsed() > TIME_EACH {
            break;
        }
        ui::progress("Running", format!("{}, round {}", workload.name, round + 1));
        for racer in &mut racers {
            let job = Job::new(&racer.program, judge.limits).isolated();
            let job = if workload.piped { job.piped_input(input) } else { job.input(input) };
            let outcome = judge.assess(job.run()?, input, racer.answer)?;
            if let Some(Fault { verdict, details }) = outcome.fault {
                bail!("{verdict} for the {} on {}: {details}", racer.name, workload.name);
            }
            racer.usages.push(outcome.run.usage);
        }
        // Swap their order each round, so that neither always runs after the reference.
        racers.swap(0, 1);
    }
    Ok(())
}

fn cells(own: &Racer, floor: &Racer, reference: &Racer) -> [String; 6] {
    let memory = ui::memory(own.usages.iter().filter_map(|usage| usage.peak_bytes).max());
    let [own, floor, reference] = [own.median_ms(), floor.median_ms(), reference.median_ms()];
    let time = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.2} ms"));
    [time(own), memory, time(floor), ratio(own, floor), time(reference), ratio(reference, own)]
}

fn ratio(time: Option<f64>, other: Option<f64>) -> String {
    match time.zip(other) {
        Some((time, other)) if other > 0.0 => format!("{:.2}", time / other),
        _ => "-".into(),
    }
}

fn print_row(name: &str, cells: [String; 6], remark: &str) {
    let widths = [11, 10, 11, 9, 12, 10];
    let cells = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).join("");
    ui::print(format!("{name:<24}{cells}  {remark}").trim_end());
}
