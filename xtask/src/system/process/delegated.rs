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
use super::supervisor::{self, Stderr};
use anyhow::Result;
use std::fs::File;

impl Job {
    /// Runs `starter` with this job's command after its own arguments, until both have ended.
    ///
    /// Gives the starter's run, and this job's if it was started. That has no stdout, which went to
    /// the starter. A starter may kill it when it needs no more of it. That is no crash, but then
    /// nothing was measured.
    pub fn run_through(mut self, mut starter: Job) -> Result<(Run, Option<Run>)> {
        self.order.stderr = Stderr::ToFile;
        starter.order.stderr = Stderr::Awaited;
        let (folder, _lifeline, order) = self.write_order()?;
        let xtask = std::env::current_exe()?;
        let command = [xtask.as_os_str(), supervisor::FLAG.as_ref(), folder.path().as_ref()];
        let starters_run = starter.arguments(command).run()?;

        let Ok(stderr) = File::open(folder.path().join(supervisor::STDERR_FILE)) else {
            return Ok((starters_run, None));
        };
        let run = order.read_report(folder.path())?.unwrap_or_default();
        Ok((starters_run, Some(Run { limits: order.limits, stderr: read_the_end(stderr), ..run })))
    }
}
