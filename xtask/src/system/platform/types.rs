//! What every system tells of a process, and what it can be asked to enforce.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    #[cfg(unix)]
    Signal(i32),
}

impl Default for Exit {
    fn default() -> Self {
        Self::Code(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            // Windows documents its crash codes in hexadecimal.
            Self::Code(code) if code < 0 => write!(formatter, "exit status {code:#x}"),
            Self::Code(code) => write!(formatter, "exit status {code}"),
            #[cfg(unix)]
            Self::Signal(signal) => {
                use std::os::unix::process::ExitStatusExt;
                // std knows its name: `signal: 11 (SIGSEGV)`.
                let status = std::process::ExitStatus::from_raw(signal);
                formatter.write_str(&status.to_string().replace(':', ""))
            }
        }
    }
}

/// What a process has used when it ends. `None` is a figure that could not be measured.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

/// A look at a running program. On Linux it covers the processes that the program has started.
#[derive(Debug, Default)]
pub struct Sample {
    pub resident_bytes: u64,
    pub cpu: Duration,
    pub activity: Activity,
}

/// What a program is doing. Of its threads, the one that is last in this list speaks for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Activity {
    /// For something that the system does not tell. Only Linux tells the next three.
    #[default]
    Waiting,
    /// For a time to pass.
    Sleeping,
    /// From an empty pipe.
    Reading,
    /// To a full pipe.
    Writing,
    /// Or waiting for a processor. Windows does not tell.
    Running,
}

/// The process group that a program runs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Group {
    /// One that can be killed as a whole.
    #[default]
    Own,
    /// That of xtask, which may read the terminal.
    Terminal,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Restrictions {
    /// Windows and macOS fix the stack when the program is linked; see `stack_flags`.
    #[cfg_attr(windows, expect(dead_code))]
    pub stack_bytes: Option<u64>,
    pub reserved_bytes: Option<u64>,
    #[cfg_attr(windows, expect(dead_code))]
    pub group: Group,
    /// Whether what the program has started may live on after it.
    pub spares_orphans: bool,
}
