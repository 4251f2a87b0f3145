//! All that differs between Linux, macOS and Windows.

mod clipboard;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use clipboard::copy;
#[cfg(unix)]
pub use unix::{Process, detach, signal_name, stack_flags};
#[cfg(windows)]
pub use windows::{Process, detach, signal_name, stack_flags};

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// What a process has used when it ends. `None` is a figure that could not be measured.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

/// A look at a running process.
#[derive(Default)]
pub struct Sample {
    pub resident_bytes: u64,
    /// How long it was ready to run while the machine was busy with something else.
    pub starved: Duration,
}
