//! A job that another program starts, as a contest's tester starts the solver.
//!
//! ```text
//! xtask ── supervisor ── tester ── supervisor ── solver
//! ```
//!
//! The tester is given the supervisor's command in place of the solver's. So the solver has its own
//! limits and figures, and nothing stands in the pipes between the two.

use super::job::{Job, read_the_end};
use super::run::Run;
use super::supervisor::{self, Order, Stderr, SupervisorReport};
use crate::system::platform::{Exit, Usage};
use anyhow::{Result, bail};
use std::fs::{self, File};
use std::time::Duration;
use tempfile::TempDir;

/// Dropping this kills the program.
#[derive(Debug)]
pub struct Delegated {
    _lifeline: File,
    folder: TempDir,
    order: Order,
}

/// A run here has no stdout, which went to the starter.
#[derive(Debug)]
pub enum Ending {
    NeverStarted,
    /// By the starter, along with its supervisor. So nothing was measured.
    Killed(Run),
    Ended(Run),
}

impl Job {
    pub fn delegate(mut self) -> Result<Delegated> {
        self.order.stderr = Stderr::ToFile;
        let (folder, lifeline, order) = self.write_order()?;
        Ok(Delegated { _lifeline: lifeline, folder, order })
    }
}

impl Delegated {
    /// Runs `starter` with this job's command after its own arguments, until both have ended.
    pub fn run_through(&self, mut starter: Job) -> Result<Run> {
        starter.order.stderr = Stderr::Awaited;
        let xtask = std::env::current_exe()?;
        let command = [xtask.as_os_str(), supervisor::FLAG.as_ref(), self.folder.path().as_ref()];
        starter.arguments(command).run()
    }

    pub fn finish(self) -> Result<Ending> {
        let Ok(stderr) = File::open(self.folder.path().join(supervisor::STDERR_FILE)) else {
            return Ok(Ending::NeverStarted);
        };
        let killed = Run {
            limits: self.order.limits,
            exit: Exit::Signal(9),
            usage: Usage { cpu: None, peak_bytes: None },
            time: Duration::ZERO,
            elapsed: Duration::ZERO,
            stall: None,
            stdout: Vec::new(),
            output_bytes: 0,
            stderr: read_the_end(stderr),
        };
        // A kill may come before the report, or in the middle of it.
        let report = fs::read(self.folder.path().join(supervisor::REPORT_FILE)).unwrap_or_default();
        match serde_json::from_slice(&report) {
            Err(_) => Ok(Ending::Killed(killed)),
            Ok(SupervisorReport::Ended { exit, usage, time, elapsed, .. }) => {
                Ok(Ending::Ended(Run { exit, usage, time, elapsed, ..killed }))
            }
            Ok(SupervisorReport::NotStarted { cause }) => {
                bail!("cannot run {}: {cause}", self.order.program.display())
            }
        }
    }
}
