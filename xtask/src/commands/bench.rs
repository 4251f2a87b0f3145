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
            bench_solver(&workspace, &workspace.solver(listed)?, only)?;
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

fn bench_solver(workspace: &Workspace, solver: &Solver, only: &str) -> Result<()> {
    repository::warn_if_outdated(workspace);
    let kit = Kit::build(workspace, solver, BuildProfile::Release)?;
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
    let builder = Builder::new(workspace, &style)?;
    let limits = Limits { stack: Some(solver.stack_bytes()), ..LIMITS };
    let floor = Source { text: FLOOR_SOURCE, profile: &solver.profile, crate_flags: &[] };
    let problem = problem::of(workspace, solver)?;
    let judge = rules::judge(workspace, solver, &problem, builder.program(solver)?)?;
    let race = Race {
        judge: Judge { limits, ..judge },
        floor: Program::new(builder.rustc.build("floor", &floor, solver.stack_bytes())?),
        kit: &kit,
    };
    ensure!(race.judge.rules.interactor.is_none(), "an interactive problem cannot be timed");

    // The inputs can be too large for a temporary folder that lies in memory.
    let folder = workspace.temporary_folder()?;
    let (input, answer) = (folder.join("bench.in"), folder.join("bench.out"));
    let mut table = TimingTable::start();
    for workload in &workloads {
        kit.write_case(workload, &input, &answer)?;
        table.add_row(workload, &race.run(workload, &input, &std::fs::read(&answer)?)?);
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Racer {
    Solver,
    /// A program that only reads its input.
    Floor,
    Reference,
}

/// What each run used.
type Measurements = HashMap<Racer, Vec<Usage>>;

struct Race<'a> {
    judge: Judge,
    floor: Program,
    kit: &'a Kit,
}

impl Race<'_> {
    fn run(&self, workload: &Workload, input: &Path, answer: &[u8]) -> Result<Measurements> {
        let mut measurements = Measurements::new();
        let started = Instant::now();
        for round in 0..MOST_ROUNDS {
            if round >= FEWEST_ROUNDS && started.elapsed() > TIME_EACH {
                break;
            }
            ui::progress("Running", format!("{}, round {}", workload.name, round + 1));
            // Swap their order each round, so that neither always runs after the reference.
            let mut runners = vec![Racer::Solver, Racer::Floor];
            runners.rotate_left(round % 2);
            runners.extend(workload.has_reference.then_some(Racer::Reference));
            for runner in runners {
                let usage = self.run_once(runner, workload, input, answer)?;
                measurements.entry(runner).or_default().push(usage);
            }
        }
        Ok(measurements)
    }

    fn run_once(
        &self,
        runner: Racer,
        workload: &Workload,
        input: &Path,
        answer: &[u8],
    ) -> Result<Usage> {
        let (name, program, answer) = match runner {
            Racer::Solver => {
                let variant = self.kit.variant_program(workload);
                ("solver", variant.unwrap_or_else(|| self.judge.program.clone()), Some(answer))
            }
            Racer::Floor => ("floor", self.floor.clone(), None),
            Racer::Reference => ("reference", self.kit.reference_program(), Some(answer)),
        };
        let mut job = Job::new(&program, self.judge.limits).isolated();
        job = if workload.piped { job.piped_input(input) } else { job.input(input) };
        let outcome = self.judge.assess(job.run()?, input, answer)?;
        if let Some(Fault { verdict, details }) = outcome.fault {
            bail!("{verdict} for the {name} on {}: {details}", workload.name);
        }
        Ok(outcome.run.usage)
    }
}

#[derive(Debug)]
struct TimingTable {
    /// The solver's time on each workload so far.
    times_ms: HashMap<String, Option<f64>>,
}

impl TimingTable {
    fn start() -> Self {
        let headings = ["CPU time", "memory", "floor", "× floor", "reference", "× faster"];
        print_row("workload", headings.map(String::from), "");
        Self { times_ms: HashMap::new() }
    }

    fn add_row(&mut self, workload: &Workload, measurements: &Measurements) {
        let usages = |runner| measurements.get(&runner).map_or(&[][..], Vec::as_slice);
        let [own, floor, reference] =
            [Racer::Solver, Racer::Floor, Racer::Reference].map(|runner| median_ms(usages(runner)));
        let peak_bytes = usages(Racer::Solver).iter().filter_map(|usage| usage.peak_bytes).max();
        let time = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.2} ms"));
        let cells = [
            time(own),
            ui::memory(peak_bytes),
            time(floor),
            ratio(own, floor),
            time(reference),
            ratio(reference, own),
        ];
        let against_baseline = workload
            .baseline
            .as_ref()
            .and_then(|name| Some(format!("{} × {name}", ratio(own, *self.times_ms.get(name)?))));
        print_row(&workload.name, cells, &against_baseline.unwrap_or_default());
        self.times_ms.insert(workload.name.clone(), own);
    }
}

fn median_ms(usages: &[Usage]) -> Option<f64> {
    let median = usages.iter().filter_map(|usage| usage.cpu).sorted().nth(usages.len() / 2)?;
    Some(median.as_secs_f64() * 1e3)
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
