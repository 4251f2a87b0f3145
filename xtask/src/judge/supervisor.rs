//! A second, fresh xtask process that stands between the judge and the program.
//!
//! It is small, so the program inherits no memory to be blamed for. And its stdin is a lifeline:
//! however xtask ends, by Ctrl-C too, the pipe closes and the program is killed.

use super::{Exit, Job};
use crate::platform::{Process, Usage};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub(super) const FLAG: &str = "--supervise";
const LOOK_EVERY: Duration = Duration::from_millis(5);
/// Enough for a runaway recursion to hit the end of its stack and say so.
const MEMORY_GRACE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub exit: Exit,
    pub usage: Usage,
    pub elapsed: Duration,
}

/// The most that the watcher has seen.
#[derive(Default)]
struct Seen {
    resident_bytes: u64,
    elapsed: Duration,
}

/// `None` if this process is not a supervisor.
pub fn serve_if_asked() -> Option<Result<()>> {
    match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, flag, job, report] if flag == FLAG => {
            Some(serve(&job.to_string_lossy(), report.as_ref()))
        }
        _ => None,
    }
}

fn serve(job: &str, report: &Path) -> Result<()> {
    let job: Job = serde_json::from_str(job)?;
    let mut input =
        File::open(&job.input).with_context(|| format!("cannot read {}", job.input.display()))?;
    let mut command = Command::new(&job.program);
    command
        .args(&job.arguments)
        .envs(job.variable.iter().map(|name| (name, "1")))
        .env("RUST_BACKTRACE", "0");
    // Cargo's library path would send the loader through folders that a judge does not have.
    command.env_remove("LD_LIBRARY_PATH").stdin(if job.piped {
        Stdio::piped()
    } else {
        input.try_clone()?.into()
    });
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    let (process, pipe) = Process::start(&mut command, job.limits.stack)
        .with_context(|| format!("cannot run {}", job.program.display()))?;
    let (process, seen, started) =
        (Arc::new(process), Arc::new(Mutex::new(Seen::default())), Instant::now());

    if let Some(mut pipe) = pipe {
        thread::spawn(move || feed(&mut input, &mut pipe));
    }
    let abandoned = process.clone();
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        abandoned.kill();
    });
    let (watched, log) = (process.clone(), seen.clone());
    thread::spawn(move || {
        loop {
            thread::sleep(LOOK_EVERY);
            let (elapsed, sample) = (started.elapsed(), watched.sample());
            let mut seen = log.lock().unwrap_or_else(PoisonError::into_inner);
            seen.resident_bytes = seen.resident_bytes.max(sample.resident_bytes);
            // A process that has just ended shows nothing, not even how long it was kept waiting.
            if sample.resident_bytes > 0 || elapsed > 4 * job.limits.time {
                seen.elapsed = seen.elapsed.max(elapsed.saturating_sub(sample.starved));
            }
            if seen.elapsed > job.limits.time
                || seen.resident_bytes > job.limits.memory + MEMORY_GRACE
            {
                watched.kill();
            }
        }
    });

    let (exit, mut usage) = process.wait()?;
    let seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
    usage.peak_bytes = usage.peak_bytes.map(|peak| peak.max(seen.resident_bytes));
    let elapsed = seen.elapsed.max(usage.cpu.unwrap_or_default());
    Ok(fs::write(report, serde_json::to_vec(&Report { exit, usage, elapsed })?)?)
}

/// By plain writes, as `cat` would: `io::copy` would splice the file's pages in without copying.
fn feed(input: &mut impl io::Read, pipe: &mut impl io::Write) -> io::Result<()> {
    let mut block = vec![0; 1 << 17];
    loop {
        match input.read(&mut block)? {
            0 => return Ok(()),
            bytes => pipe.write_all(&block[..bytes])?,
        }
    }
}
