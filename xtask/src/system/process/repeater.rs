//! Runs a program once for each line of input, all under one supervisor.
//!
//! A supervisor for each of thousands of short runs would cost several times more than the runs.

use super::program::Program;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

pub const FLAG: &str = "--once-for-each-line";

/// Gives each line of its stdin to a fresh run of `executable`, and prints that run's output on
/// one line. It stops at the first run that fails.
pub fn once_for_each_line(executable: &Path) -> Result<Program> {
    Ok(Program::new(std::env::current_exe()?).argument(FLAG).argument(executable))
}

pub fn serve(executable: &Path) -> Result<()> {
    for line in io::stdin().lines() {
        // A line is short, so the pipe holds all of it before the program starts.
        let (input, mut feeder) = io::pipe()?;
        writeln!(feeder, "{}", line?)?;
        drop(feeder);
        let mut command = Command::new(executable);
        let run = command.stdin(input).stderr(Stdio::inherit()).output();
        let run = run.with_context(|| format!("cannot run {}", executable.display()))?;
        ensure!(run.status.success(), "it ended with {}", run.status);
        writeln!(
            io::stdout(),
            "{}",
            String::from_utf8_lossy(&run.stdout).trim().lines().join(" ")
        )?;
    }
    Ok(())
}
