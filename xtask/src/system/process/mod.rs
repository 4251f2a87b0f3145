//! Starts other programs so that each has a time limit, and none outlives xtask. Neither does what
//! they start, unless their job is [sparing orphans](Job::sparing_orphans).
//!
//! ```text
//! xtask ── supervisor ── the program, and whatever that starts
//!      └── cleaner       removes the temporary folder when xtask has ended
//! ```
//!
//! The supervisor and the cleaner are xtask itself, started again with a private flag. Each waits
//! for something that xtask holds, a file lock or a pipe. The system frees both however xtask ends,
//! even when it is killed.

mod clock;
mod delegated;
mod job;
mod limits;
mod program;
mod repeater;
mod run;
mod supervisor;
pub mod temporary;

pub use crate::system::platform::{Activity, Exit, Usage};
pub use job::{Job, Running, Streams};
pub use limits::Limits;
pub use program::Program;
pub use run::{Run, Stall};

use anyhow::{Result, bail};
use std::ffi::OsString;
use std::process::Command;

/// Like [`Command::output`], for a compiler or Cargo. The command gets no input.
///
/// Its program, arguments, folder and variables are used. `env_clear` is not: Rust does not tell
/// whether it was called, so remove variables with `env_remove`.
pub fn output(command: &Command) -> Result<Run> {
    let run = Job::from_command(command, Limits::TOOL).run()?;
    if run.is_over_time() {
        let minutes = Limits::TOOL.time.as_secs() / 60;
        bail!("{} was stopped after {minutes} minutes", command.get_program().display());
    }
    Ok(run)
}

/// Does the work of a supervisor, a cleaner or a repeater. `None` if this process is none of them.
pub fn serve_if_asked() -> Option<Result<()>> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [flag, folder] if flag == temporary::CLEANER_FLAG => {
            Some(temporary::clean(folder.as_ref()))
        }
        [flag, folder] if flag == supervisor::FLAG => Some(supervisor::serve(folder.as_ref())),
        [flag, program, rest @ ..] if flag == repeater::FLAG => {
            Some(repeater::serve(program, rest))
        }
        _ => None,
    }
}
