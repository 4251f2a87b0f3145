//! Runs a solver, and has the contest's program score it.

use super::score::Score;
use crate::judge::outcome::Outcome;
use crate::judge::verdict::Fault;
use crate::system::excerpt;
use crate::system::files;
use crate::system::process::{Job, Limits, Program, Run, temporary};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

pub const INPUT_PLACEHOLDER: &str = "{input}";
pub const OUTPUT_PLACEHOLDER: &str = "{output}";
const PICTURE_ENDINGS: [&str; 6] = ["html", "svg", "png", "gif", "jpg", "pdf"];

/// Each call runs in a folder of its own, since the official tools write `vis.html` where they run.
#[derive(Clone, Debug)]
pub struct Scorer {
    pub kind: ScorerKind,
    pub program: Program,
}

#[derive(Clone, Copy, Debug)]
pub enum ScorerKind {
    /// Reads the input and the finished output from the files that its arguments name.
    OfOutput,
    /// Gets the input on stdin, and starts the solver by the command that ends its arguments.
    /// It copies the solver's output to stdout, so only its stderr can be believed.
    Tester,
}

impl Scorer {
    pub fn score(&self, solver: Job, input: &Path) -> Result<Outcome> {
        let solver = solver.watched_loosely();
        match self.kind {
            ScorerKind::OfOutput => score_output(self, solver, input),
            ScorerKind::Tester => score_dialogue(self, solver, input),
        }
    }

    /// The name and the contents of the picture or the page that it writes for an output.
    pub fn draw(&self, input: &[u8], output: &[u8]) -> Result<(String, Vec<u8>)> {
        let (run, folder) = self.run_on(temporary::file(input)?.path(), output)?;
        let written = files::below(folder.path());
        let with_ending =
            |ending: &str| written.iter().find(|file| files::has_extension(file, ending));
        let Some(picture) = PICTURE_ENDINGS.into_iter().find_map(with_ending) else {
            let said = excerpt::end(&[run.stdout, run.stderr].concat());
            bail!("the visualiser wrote no picture or page where it ran\n{}", said.trim_end())
        };
        Ok((picture.file_name().unwrap_or_default().display().to_string(), fs::read(picture)?))
    }

    /// Also gives the folder that it ran in.
    fn run_on(&self, input: &Path, output: &[u8]) -> Result<(Run, TempDir)> {
        let folder = temporary::folder()?;
        let output_file = folder.path().join("output.txt");
        fs::write(&output_file, output)?;
        let files =
            [(INPUT_PLACEHOLDER, input.as_os_str()), (OUTPUT_PLACEHOLDER, output_file.as_os_str())];
        let run = self.job(&files, Limits::HELPER, folder.path()).run();
        Ok((run.context("cannot start the scorer")?, folder))
    }

    fn job(&self, values: &[(&str, &OsStr)], limits: Limits, own_folder: &Path) -> Job {
        Job::new(&self.program.fill_in(values), limits).watched_loosely().moved_to(own_folder)
    }
}

fn score_output(scorer: &Scorer, solver: Job, input: &Path) -> Result<Outcome> {
    let run = solver.input(input).run()?;
    if !run.succeeded() {
        return Ok(Outcome::of(run));
    }
    let (scoring, _folder) = scorer.run_on(input, &run.stdout)?;
    let score =
        read_score("the scorer", &scoring, &[&scoring.stdout_text(), &scoring.stderr_text()]);
    Ok(Outcome::scored(run, score))
}

fn score_dialogue(tester: &Scorer, solver: Job, input: &Path) -> Result<Outcome> {
    let folder = temporary::folder()?;
    // The solver is among the tester's processes, and has limits of its own.
    let time = Limits::HELPER.time + 2 * solver.limits().time;
    let limits = Limits { time, memory: None, output: solver.limits().output, ..Limits::HELPER };
    let files = [(INPUT_PLACEHOLDER, input.as_os_str())];
    let tester = tester.job(&files, limits, folder.path()).input(input);
    let (testing, run) = solver.run_through(tester).context("cannot start the tester")?;
    let Some(run) = run else {
        bail!("the tester did not start the solver\n{}", excerpt::end(&testing.stderr).trim_end())
    };

    let score = read_score("the tester", &testing, &[&testing.stderr_text()]);
    let run = Run { stdout: testing.stdout, output_bytes: testing.output_bytes, ..run };
    let score = match (Fault::of(&run), score) {
        (None, score) => score,
        (Some(fault), Ok(_)) => Err(fault),
        (Some(fault), Err(rejection)) => {
            Err(Fault { details: format!("{}\n{}", fault.details, rejection.details), ..fault })
        }
    };
    Ok(Outcome::scored(run, score))
}

/// A scorer that crashes counts against the output: the official ones panic on some illegal ones.
fn read_score(name: &str, scoring: &Run, said: &[&str]) -> Result<Score, Fault> {
    let cause = match (Score::find(said), Fault::of(scoring)) {
        (Ok(score), None) => return Ok(score),
        (Err(instead), None) => format!("{name} gives {instead}"),
        (_, Some(fault)) => format!("{name} ends with a failure: {}", fault.details),
    };
    let said = said.iter().map(|text| text.trim()).join("\n");
    let details = format!("{cause}\n{}", excerpt::end(said.trim().as_bytes()));
    Err(Fault::wrong_answer(details.trim_end()))
}
