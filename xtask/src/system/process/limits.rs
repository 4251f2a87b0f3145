//! How much a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time plus time asleep, but not time spent waiting for a busy processor.
    pub time: Duration,
    /// Resident bytes.
    pub memory: Option<u64>,
    /// Bytes allocated, whether or not they are ever touched. An allocation past this fails.
    pub reserved_memory: Option<u64>,
    /// Bytes for the main thread. `None` leaves the system's default.
    pub stack: Option<u64>,
    /// Bytes written to stdout.
    pub output: u64,
}

impl Limits {
    /// For references, generators, checkers and interactors, which may be slow but must end.
    pub const HELPER: Self = Self {
        time: Duration::from_secs(20),
        memory: Some(4 << 30),
        stack: Some(512 << 20),
        ..Self::TOOL
    };

    /// For compilers and Cargo.
    pub const TOOL: Self = Self {
        time: Duration::from_secs(60 * 60),
        memory: None,
        reserved_memory: None,
        stack: None,
        output: 1 << 30,
    };

    /// For a program that the user is watching, and may be typing into.
    pub const ATTENDED: Self = Self { time: Duration::from_secs(24 * 60 * 60), ..Self::TOOL };
}
