//! Runs a program once, under limits, by way of the supervisor.

use super::supervisor::{self, Report};
use super::{Exit, Fault, Verdict, excerpt};
use crate::platform::{self, Usage};
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::NamedTempFile;

const MOST_OUTPUT: u64 = 64 << 20;
const STDERR_KEPT: usize = 16 << 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
}

impl Limits {
    /// For references, generators and checkers, which may be slow but must end.
    pub const HELPER: Self =
        Self { time: Duration::from_secs(20), memory: 4 << 30, stack: 512 << 20 };
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) input: PathBuf,
    pub(super) limits: Limits,
    /// Send the input through a pipe. A judge gives a file.
    pub piped: bool,
    /// A variable to set to 1.
    pub variable: Option<String>,
    pub folder: Option<PathBuf>,
}

pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
    /// The time that counts: CPU time, or time spent asleep or waiting if that is more.
    elapsed: Duration,
    pub stdout: Vec<u8>,
    /// Only the end of it.
    pub stderr: Vec<u8>,
}

pub fn temporary(contents: &[u8]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new().context("cannot make a temporary file")?;
    file.write_all(contents)?;
    Ok(file)
}

impl Job {
    pub fn new(program: &Path, input: &Path, limits: Limits) -> Self {
        let (program, input) = (program.into(), input.into());
        Self {
            program,
            arguments: Vec::new(),
            input,
            limits,
            piped: false,
            variable: None,
            folder: None,
        }
    }

    pub fn arguments(self, arguments: &[impl ToString]) -> Self {
        Self { arguments: arguments.iter().map(ToString::to_string).collect(), ..self }
    }

    pub fn run(&self) -> Result<Run> {
        let report = temporary(b"")?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(supervisor::FLAG).arg(serde_json::to_string(self)?).arg(report.path());
        platform::detach(
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        );
        let mut child = command.spawn().context("cannot start the supervisor")?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((lifeline, mut output), errors) = streams.context("the supervisor has no pipes")?;

        let errors = std::thread::spawn(|| read_end(errors));
        let mut stdout = Vec::new();
        output.by_ref().take(MOST_OUTPUT + 1).read_to_end(&mut stdout)?;
        // The supervisor holds stdout open, so it has ended unless the output is too long.
        drop(lifeline);
        child.wait()?;
        let stderr = errors.join().unwrap_or_default();
        let report = serde_json::from_slice(&std::fs::read(report.path())?);
        let cause =
            || anyhow!("{}", String::from_utf8_lossy(&stderr).trim().trim_start_matches("error: "));
        let Report { exit, usage, elapsed } = report.map_err(|_| cause())?;
        Ok(Run { exit, usage, elapsed, stdout, stderr })
    }
}

fn read_end(mut stream: impl Read) -> Vec<u8> {
    let mut end = Vec::new();
    while stream
        .by_ref()
        .take(4 * STDERR_KEPT as u64)
        .read_to_end(&mut end)
        .is_ok_and(|bytes| bytes > 0)
    {
        end.drain(..end.len().saturating_sub(STDERR_KEPT));
    }
    end
}

impl Run {
    /// What is wrong with it, apart from its answer.
    pub fn fault(&self, limits: &Limits) -> Option<Fault> {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let crashed = self.exit != Exit::Code(0);
        let said = |words: &str| crashed && stderr.contains(words);
        let too_large = self.usage.peak_bytes.is_some_and(|peak| peak > limits.memory);
        let (verdict, details) = if self.stdout.len() as u64 > MOST_OUTPUT {
            (Verdict::OutputLimit, format!("wrote more than {} MiB", MOST_OUTPUT >> 20))
        } else if too_large && !said("overflowed its stack") || said("memory allocation of") {
            (
                Verdict::MemoryLimit,
                format!("wanted more than the limit of {} MiB", limits.memory >> 20),
            )
        } else if self.elapsed > limits.time {
            let was_idle = self.usage.cpu.is_some_and(|cpu| cpu < limits.time / 2);
            let remark = if was_idle { ", mostly asleep or waiting" } else { "" };
            (
                Verdict::TimeLimit,
                format!("ran past the limit of {} ms{remark}", limits.time.as_millis()),
            )
        } else if crashed {
            let status = match self.exit {
                Exit::Code(code) if code < 0 => format!("exit status {code:#x}"),
                Exit::Code(code) => format!("exit status {code}"),
                Exit::Signal(signal) => {
                    format!("signal {signal} ({})", platform::signal_name(signal))
                }
            };
            (
                Verdict::RuntimeError,
                format!("{status}\n{}", excerpt::end(&self.stderr)).trim_end().to_owned(),
            )
        } else {
            return None;
        };
        Some(Fault { verdict, details })
    }
}
