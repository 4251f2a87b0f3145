//! Times judge-io against the standard library's usual idioms and against proconio, and gives the
//! sizes of some bundles. `cargo xtask bench judge-io` runs it.

mod jobs;
mod programs;
mod race;

use jobs::{Job, JOBS};
use std::io::{self, BufWriter, Read, Write};
use std::process::{Command, ExitCode};

const LIBRARIES: [&str; 2] = ["judge-io", "std"];

fn main() -> io::Result<ExitCode> {
    // Cargo adds `--bench`.
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &arguments[..] {
        [name, library] => {
            let job = JOBS.iter().find(|job| job.name == name).expect("the job exists");
            if library == LIBRARIES[0] {
                return Ok(judge_io::run(job.with_judge_io));
            }
            run_with_std(job)?;
        }
        [only] => compare(only)?,
        _ => compare("")?,
    }
    Ok(ExitCode::SUCCESS)
}

fn run_with_std(job: &Job) -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut output = BufWriter::new(io::stdout().lock());
    (job.with_std)(&text, &mut output)?;
    output.flush()
}

/// Prints each row whose name contains `only`.
fn compare(only: &str) -> io::Result<()> {
    race_with_std(only)?;
    programs::race_with_proconio(only)?;
    programs::print_sizes(only)
}

/// This program starts itself, with a job's name and a library.
fn race_with_std(only: &str) -> io::Result<()> {
    let this_program = std::env::current_exe()?;
    for (index, job) in JOBS.iter().filter(|job| job.name.contains(only)).enumerate() {
        if index == 0 {
            race::print_heading("std");
        }
        let programs = LIBRARIES.map(|library| {
            let mut command = Command::new(&this_program);
            command.args([job.name, library]);
            command
        });
        race::race(job.name, job.generate, race::Feed::File, programs)?;
    }
    Ok(())
}
