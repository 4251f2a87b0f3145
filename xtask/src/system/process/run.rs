//! How one run of a program went.

use super::limits::Limits;
use crate::system::platform::{Activity, Exit, Usage};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::time::Duration;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Run {
    pub limits: Limits,
    pub exit: Exit,
    pub usage: Usage,
    /// The time that counts against the limit.
    pub time: Duration,
    /// By the clock on the wall.
    pub elapsed: Duration,
    /// Only for a solver in a dialogue.
    pub stall: Option<Stall>,
    pub stdout: Vec<u8>,
    /// How much it wrote to stdout, even if that went to another program.
    pub output_bytes: u64,
    /// Only the end, if the program wrote a flood.
    pub stderr: Vec<u8>,
}

/// What both sides of a dialogue were doing when the solver was last charged for waiting.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stall {
    pub own: Activity,
    pub partner: Activity,
    pub partner_closed_output: bool,
}

impl Run {
    /// Whether it ended with status 0, within its limits.
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.is_within_limits()
    }

    pub fn is_within_limits(&self) -> bool {
        !(self.is_over_time() || self.is_over_memory() || self.is_over_output())
    }

    pub fn is_over_time(&self) -> bool {
        self.time > self.limits.time
    }

    pub fn is_over_memory(&self) -> bool {
        self.usage.peak_bytes.zip(self.limits.memory).is_some_and(|(peak, limit)| peak > limit)
    }

    pub fn is_over_output(&self) -> bool {
        self.output_bytes > self.limits.output
    }

    /// Whether most of its time went on sleeping or waiting, and not on computing.
    pub fn was_mostly_idle(&self) -> bool {
        self.usage.cpu.is_some_and(|cpu| cpu < self.time / 2)
    }

    pub fn stdout_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.stdout)
    }

    pub fn stderr_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.stderr)
    }
}
