//! Runs a solver, and has the contest's program score it.

use super::score::Score;
use crate::judge::excerpt;
use crate::judge::verdict::Fault;
use crate::system::process::{Ending, Job, Limits, Program, Run, temporary};
use anyhow::{Context, Result, bail};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

pub const INPUT_PLACEHOLDER: &str = "{input}";
pub const OUTPUT_PLACEHOLDER: &str = "{output}";

/// Each call runs in a folder of its own, since the official tools write `vis.html` where they run.
#[derive(Clone, Debug)]
pub struct Scorer {
    pub kind: ScorerKind,
    pub program: Program,
    /// Where the paths among its arguments start from.
    pub folder: PathBuf,
}

#[derive(Clone, Copy, Debug)]
pub enum ScorerKind {
    /// Reads the input and the finished output from the files that its arguments name.
    OfOutput,
    /// Gets the input on stdin, and starts the solver by the command that ends its arguments.
    /// It copies the solver's output to stdout, so only its stderr can be believed.
    Tester,
}

#[derive(Debug)]
pub struct Scored {
    pub run: Run,
    pub score: Result<Score, Fault>,
}

impl Scorer {
    pub fn score(&self, solver: Job, input: &Path) -> Result<Scored> {
        let solver = solver.watched_loosely();
        match self.kind {
            ScorerKind::OfOutput => score_output(self, solver, input),
            ScorerKind::Tester => score_dialogue(self, solver, input),
        }
    }

    fn job(&self, values: &[(&str, &OsStr)], limits: Limits, own_folder: &Path) -> Job {
        let job = Job::new(&self.program.fill_in(values), limits).watched_loosely();
        job.folder(&self.folder).moved_to(own_folder)
    }
}

fn score_output(scorer: &Scorer, solver: Job, input: &Path) -> Result<Scored> {
    let run = solver.input(input).run()?;
    if let Some(fault) = Fault::of(&run) {
        return Ok(Scored { run, score: Err(fault) });
    }
    let folder = temporary::folder()?;
    let output = folder.path().join("output.txt");
    fs::write(&output, &run.stdout)?;
    let files = [(INPUT_PLACEHOLDER, input.as_os_str()), (OUTPUT_PLACEHOLDER, output.as_os_str())];
    let scoring = scorer.job(&files, Limits::HELPER, folder.path()).run();
    let scoring = scoring.context("cannot start the scorer")?;
    let said = [scoring.stdout.trim_ascii(), scoring.stderr.trim_ascii()].join(&b'\n');
    Ok(Scored { run, score: read_score("the scorer", &scoring, &said) })
}

fn score_dialogue(tester: &Scorer, solver: Job, input: &Path) -> Result<Scored> {
    let folder = temporary::folder()?;
    // The solver is among the tester's processes, and has limits of its own.
    let time = Limits::HELPER.time + 2 * solver.limits().time;
    let limits = Limits { time, memory: None, output: solver.limits().output, ..Limits::HELPER };
    let solver = solver.delegate()?;
    let files = [(INPUT_PLACEHOLDER, input.as_os_str())];
    let tester = tester.job(&files, limits, folder.path()).input(input);
    let testing = solver.run_through(tester).context("cannot start the tester")?;

    let score = read_score("the tester", &testing, &testing.stderr);
    let (run, was_killed) = match solver.finish()? {
        Ending::Ended(run) => (run, false),
        Ending::Killed(run) => (run, true),
        Ending::NeverStarted => {
            let said = excerpt::end(&testing.stderr);
            bail!("the tester did not start the solver\n{}", said.trim_end())
        }
    };
    let run = Run { stdout: testing.stdout, output_bytes: testing.output_bytes, ..run };
    // A tester kills the solver when it needs no more of it, which is no crash.
    let own_fault = Fault::of(&run).filter(|_| !was_killed || run.is_over_output());
    let score = match (own_fault, score) {
        (None, score) => score,
        (Some(fault), Ok(_)) => Err(fault),
        (Some(fault), Err(rejection)) => {
            Err(Fault { details: format!("{}\n{}", fault.details, rejection.details), ..fault })
        }
    };
    Ok(Scored { run, score })
}

/// A scorer that crashes counts against the output: the official ones panic on some illegal ones.
fn read_score(name: &str, scoring: &Run, said: &[u8]) -> Result<Score, Fault> {
    let cause = match (Score::find(&String::from_utf8_lossy(said)), Fault::of(scoring)) {
        (Ok(score), None) => return Ok(score),
        (Err(instead), None) => format!("{name} gives {instead}"),
        (_, Some(fault)) => format!("{name} ends with a failure: {}", fault.details),
    };
    let details = format!("{cause}\n{}", excerpt::end(said.trim_ascii()));
    Err(Fault::wrong_answer(details.trim_end()))
}
