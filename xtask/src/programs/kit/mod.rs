//! Builds and runs a solver's kit: the example program that holds its reference, generator,
//! workloads and picture.

mod build;
mod protocol;
mod source;

pub use build::BuildProfile;
pub use protocol::{Generated, Replay, Workload, generate_request};
pub use source::mentions;

use crate::judge::cases::Case;
use crate::judge::require_success;
use crate::system::process::{Exit, Job, Limits, Program, Run, temporary};
use crate::system::tracker::{Key, fingerprint};
use crate::system::{files, ui};
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use protocol::{MISSING_PART, UNKNOWN_REQUEST};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Workloads are the largest inputs, so making and answering one may take longer than in `stress`.
const WORKLOAD_LIMITS: Limits = Limits { time: Duration::from_secs(60), ..Limits::HELPER };
/// Those of the benchmark may be far past what a judge sends.
const BENCHMARK_LIMITS: Limits =
    Limits { time: Duration::from_secs(600), memory: None, ..Limits::HELPER };

#[derive(Clone, Debug)]
pub struct Kit {
    program: PathBuf,
    source: PathBuf,
}

impl Kit {
    /// `None` for a solver that has no kit.
    pub fn build(solver: &Solver, profile: BuildProfile) -> Result<Option<Self>> {
        let Some(target) = source::target(solver.package) else { return Ok(None) };
        let program = build::compile(solver, target, profile)?;
        Ok(Some(Self { program, source: target.src_path.clone().into() }))
    }

    /// For a command that cannot do without.
    pub fn require(solver: &Solver) -> Result<Self> {
        Self::build(solver, BuildProfile::Checked)?
            .with_context(|| format!("{} has no kit{}", solver.name(), solver.advice_to_add("kit")))
    }

    /// The reply to one request for a small input.
    pub fn generate(&self, request: &str, limits: Limits) -> Result<Vec<u8>> {
        self.output_of("generator", self.run(request, b"", limits)?)
    }

    /// The replies to many of them, from one run. There are fewer if it fails.
    pub fn generate_many(
        &self,
        mut requests: impl Iterator<Item = String>,
    ) -> Result<Vec<Vec<u8>>> {
        let run =
            self.run(&format!("generate-many {}", requests.join(" ")), b"", Limits::HELPER)?;
        Ok(protocol::split_replies(&run.stdout))
    }

    /// What kind of input it is, and its text. `None` past the last `number`, counted from 0.
    pub fn largest(
        &self,
        seed: u64,
        number: usize,
        halvings: u32,
        limits: Limits,
    ) -> Result<Option<(String, Vec<u8>)>> {
        let run = self.run(&format!("largest {seed} {number} {halvings}"), b"", limits)?;
        ensure!(
            !run.stderr_text().contains(UNKNOWN_REQUEST),
            "this copy of judge-kit is too old to make them; `{} update` renews it",
            ui::xtask()
        );
        if run.exit == Exit::Code(MISSING_PART) {
            return Ok(None);
        }
        let advice =
            "to bound a sum or a product of sizes, divide a later bound by the earlier size";
        let reply =
            self.output_of("generator", run).map_err(|error| anyhow!("{error}\n{advice}"))?;
        protocol::split_input(&reply, "largest: ").map(Some)
    }

    pub fn replay(&self, replay: Replay, limits: Limits) -> Result<Generated> {
        let choices = replay.choices.iter().join(" ");
        let numbers = std::iter::once(replay.most_choices as u64).chain(replay.seed).join(" ");
        let run = self.run(&format!("replay {numbers}"), choices.as_bytes(), limits)?;
        Generated::parse(&self.output_of("generator", run)?)
    }

    /// The reference, to be run like a solver.
    pub fn reference_program(&self) -> Program {
        self.program_for("reference")
    }

    /// What the benchmark times in place of the bundle, if the workload names anything.
    pub fn variant_program(&self, workload: &Workload) -> Option<Program> {
        workload.has_variant.then(|| self.program_for(&format!("variant {}", workload.index)))
    }

    pub fn workloads(&self) -> Result<Vec<Workload>> {
        let run = self.run("workloads", b"", Limits::HELPER)?;
        Workload::parse_list(&self.output_of("list of workloads", run)?)
    }

    /// Writes a workload to `input`, however large it is, and gives its right answer.
    pub fn write_case(&self, workload: &Workload, input: &Path) -> Result<Vec<u8>> {
        let job = |word| self.workload_job(word, workload, BENCHMARK_LIMITS);
        self.output_of("workload", job("workload").output_to(input).run()?)?;
        self.output_of("reference", job("answer").input(input).run()?)
    }

    /// Through a pipe, so that the output limit stops an endless workload before it fills the disk.
    fn write_judged_case(&self, workload: &Workload, folder: &Path) -> Result<()> {
        let job = |word| self.workload_job(word, workload, WORKLOAD_LIMITS);
        let input = folder.join("in");
        files::save(&input, &self.output_of("workload", job("workload").run()?)?)?;
        files::save(
            &folder.join("out"),
            &self.output_of("reference", job("answer").input(&input).run()?)?,
        )
    }

    fn workload_job(&self, word: &str, workload: &Workload, limits: Limits) -> Job {
        ui::progress("Generating", &workload.name);
        Job::new(&self.program_for(&format!("{word} {}", workload.index)), limits)
    }

    /// The picture. What is wrong with the input is a warning, or with status 1 an error.
    pub fn explain(&self, input: &[u8]) -> Result<Vec<u8>> {
        let run = self.run("explain", input, WORKLOAD_LIMITS)?;
        let message = run.stderr_text().into_owned();
        ensure!(run.exit != Exit::Code(1), "{}", message.trim().trim_start_matches("error: "));
        let picture = self.output_of("picture", run)?;
        message.lines().for_each(|line| ui::warn(line.trim_start_matches("warning: ")));
        Ok(picture)
    }

    fn run(&self, request: &str, input: &[u8], limits: Limits) -> Result<Run> {
        let input = temporary::file(input)?;
        Job::new(&self.program_for(request), limits).input(input.path()).run()
    }

    /// `part` is what messages call the part of the kit that was run.
    fn output_of(&self, part: &str, run: Run) -> Result<Vec<u8>> {
        ensure!(
            !lacks_part(&run),
            "there is no {part} yet; write it in {}",
            ui::path(&self.source)
        );
        require_success(&format!("the {part}"), &run)?;
        Ok(run.stdout)
    }

    /// `request` is such as `generate SEED GROWTH`. The other end lists them all.
    fn program_for(&self, request: &str) -> Program {
        request.split_whitespace().fold(Program::new(&self.program), Program::argument)
    }
}

/// Whether the kit has not been given the part that was asked for, or has the template's `todo!()`.
pub fn lacks_part(run: &Run) -> bool {
    let is_todo = !run.succeeded() && run.stderr_text().contains("not yet implemented");
    run.exit == Exit::Code(MISSING_PART) || is_todo
}

/// The cases that the solver's kit adds to `test`. They are made again only when the kit changes.
pub fn judged_cases(solver: &Solver) -> Result<Vec<Case>> {
    if !mentions(solver.package, "workloads") {
        return Ok(Vec::new());
    }
    let kit = Kit::require(solver)?;
    let kit_contents = fingerprint(fs::read(&kit.program)?);
    let mut cases = Vec::new();
    for workload in kit.workloads()?.iter().filter(|workload| workload.judged) {
        let name = format!("generated/{}", workload.name);
        let key = Key::new((solver.name(), "generated", workload.index), (&kit_contents, &name));
        let folder =
            solver.workspace.store().file(&key, |folder| kit.write_judged_case(workload, folder));
        let folder = folder.with_context(|| format!("cannot make the case {name}"))?;
        cases.push(Case::new(name, folder.join("in"), Some(folder.join("out")).into()));
    }
    Ok(cases)
}
