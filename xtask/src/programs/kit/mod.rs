//! Builds and runs a solver's kit: the example program that holds its reference, generator,
//! workloads and picture.

mod build;
mod protocol;
mod source;

pub use build::BuildProfile;
pub use protocol::{Generated, Replay, Request, Workload};
pub use source::mentions;

use crate::judge::cases::{Case, Expected};
use crate::judge::require_success;
use crate::system::process::{Exit, Job, Limits, Program, Run, temporary};
use crate::system::tracker::{Key, fingerprint};
use crate::system::ui;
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

#[derive(Debug)]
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
        Self::build(solver, BuildProfile::Checked)?.with_context(|| {
            format!("{0} has no kit; `{1} add kit {0}` starts one", solver.name(), ui::xtask())
        })
    }

    /// The replies to many requests for small inputs, from one run. There are fewer if it fails.
    pub fn generate_many(&self, requests: impl Iterator<Item = Request>) -> Result<Vec<Vec<u8>>> {
        let words = requests.flat_map(|request| request.arguments).join(" ");
        let request = &Request::new("generator", &format!("generate-many {words}"));
        Ok(protocol::split_replies(&self.run(request, b"", Limits::HELPER)?.stdout))
    }

    /// What kind of input it is, and its text. `None` past the last `number`, counted from 0.
    pub fn largest(
        &self,
        seed: u64,
        number: usize,
        halvings: u32,
        limits: Limits,
    ) -> Result<Option<(String, Vec<u8>)>> {
        let request = &Request::new("generator", &format!("largest {seed} {number} {halvings}"));
        let run = self.run(request, b"", limits)?;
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
        self.check(request, &run).map_err(|error| anyhow!("{error}\n{advice}"))?;
        protocol::split_input(&run.stdout, "largest: ").map(Some)
    }

    pub fn replay(&self, replay: Replay, limits: Limits) -> Result<Generated> {
        let choices = replay.choices.iter().join(" ");
        let numbers = std::iter::once(replay.most_choices as u64).chain(replay.seed).join(" ");
        let request = &Request::new("generator", &format!("replay {numbers}"));
        Generated::parse(&self.ask(request, choices.as_bytes(), limits)?)
    }

    /// The reference, to be run like a solver.
    pub fn reference_program(&self) -> Program {
        self.program_for(&Request::new("reference", "reference"))
    }

    /// What the benchmark times in place of the bundle, if the workload names anything.
    pub fn variant_program(&self, workload: &Workload) -> Option<Program> {
        let request = &Request::new("workload", &format!("variant {}", workload.index));
        workload.has_variant.then(|| self.program_for(request))
    }

    pub fn workloads(&self) -> Result<Vec<Workload>> {
        let request = &Request::new("list of workloads", "workloads");
        Workload::parse_list(&self.ask(request, b"", Limits::HELPER)?)
    }

    /// Writes a workload to `input` and its right answer to `answer`, however large they are.
    pub fn write_case(&self, workload: &Workload, input: &Path, answer: &Path) -> Result<()> {
        ui::progress("Generating", &workload.name);
        let job = |request| Job::new(&self.program_for(request), BENCHMARK_LIMITS);
        let request = &workload.input_request();
        self.check(request, &job(request).output_to(input).run()?)?;
        let request = &workload.answer_request();
        self.check(request, &job(request).input(input).output_to(answer).run()?)
    }

    /// The run has the picture on stdout, or else status 1 and what is wrong with the input.
    pub fn explain(&self, input: &[u8]) -> Result<Run> {
        let request = &Request::new("picture", "explain");
        let run = self.run(request, input, WORKLOAD_LIMITS)?;
        if run.exit != Exit::Code(1) {
            self.check(request, &run)?;
        }
        Ok(run)
    }

    pub fn ask(&self, request: &Request, input: &[u8], limits: Limits) -> Result<Vec<u8>> {
        let run = self.run(request, input, limits)?;
        self.check(request, &run)?;
        Ok(run.stdout)
    }

    fn run(&self, request: &Request, input: &[u8], limits: Limits) -> Result<Run> {
        let input = temporary::file(input)?;
        Job::new(&self.program_for(request), limits).input(input.path()).run()
    }

    fn check(&self, request: &Request, run: &Run) -> Result<()> {
        let part = request.part;
        ensure!(!lacks_part(run), "there is no {part} yet; write it in {}", ui::path(&self.source));
        require_success(&format!("the {part}"), run)
    }

    fn program_for(&self, request: &Request) -> Program {
        request.arguments.iter().fold(Program::new(&self.program), Program::argument)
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
    for (index, workload) in kit.workloads()?.iter().enumerate() {
        if !workload.judged {
            continue;
        }
        let key = Key::new((solver.name(), "generated", index), (&kit_contents, &workload.name));
        let folder = solver
            .workspace
            .store()
            .file(&key, |folder| write_judged_case(&kit, workload, folder))
            .with_context(|| format!("cannot make the case generated/{}", workload.name))?;
        cases.push(Case {
            name: format!("generated/{}", workload.name),
            input: folder.join("in"),
            expected: Expected::Answer(vec![folder.join("out")]),
            rules: Default::default(),
        });
    }
    Ok(cases)
}

/// Through a pipe, so that the output limit stops an endless workload before it fills the disk.
fn write_judged_case(kit: &Kit, workload: &Workload, folder: &Path) -> Result<()> {
    ui::progress("Generating", &workload.name);
    let input = kit.ask(&workload.input_request(), b"", WORKLOAD_LIMITS)?;
    let answer = kit.ask(&workload.answer_request(), &input, WORKLOAD_LIMITS)?;
    fs::create_dir(folder)?;
    fs::write(folder.join("in"), input)?;
    Ok(fs::write(folder.join("out"), answer)?)
}
