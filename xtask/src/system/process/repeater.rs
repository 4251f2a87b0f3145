//! Runs a program many times under one supervisor.
//!
//! A supervisor for each of thousands of short runs would cost several times more than the runs.
//! The repeater is xtask itself. Each message to it and from it is a line of JSON, which ends with
//! the length of the input or the output that follows.

use super::job::Job;
use super::run::Run;
use super::temporary;
use crate::system::platform::{self, Exit, Group, Process, Restrictions, Usage};
use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::io::{self, BufRead, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const FLAG: &str = "--repeat";
/// A run that reads or prints more is no short one.
const MOST_BYTES: usize = 256 << 10;

/// The further arguments and the input of one run.
pub type Turn<'a> = (Vec<String>, &'a [u8]);

impl Job {
    /// Runs it afresh for each turn, until one fails or all together pass its limits. Gives the
    /// runs that succeeded, without their stderr. Only [`Job::run`] tells what happens in the next.
    pub fn run_each<'a>(&self, turns: impl Iterator<Item = Turn<'a>>) -> Result<Vec<Run>> {
        let mut messages = Vec::new();
        for (arguments, input) in turns.take_while(|(_, input)| input.len() < MOST_BYTES) {
            send(&mut messages, (arguments, self.order.is_watched_loosely), input)?;
        }
        if messages.is_empty() {
            return Ok(Vec::new());
        }
        let mut repeater = self.clone();
        let own_program = platform::own_command()?.get_program().to_owned();
        let program = std::mem::replace(&mut repeater.order.program, own_program);
        repeater.order.arguments.splice(..0, [FLAG.into(), program]);
        let whole = repeater.input(temporary::file(&messages)?.path()).run()?;

        let mut replies = &whole.stdout[..];
        let runs = std::iter::from_fn(|| {
            let ((usage, elapsed), stdout): ((Usage, Duration), _) = receive(&mut replies)?;
            let (time, output_bytes) = (usage.cpu.unwrap_or(elapsed), stdout.len() as u64);
            let limits = whole.limits;
            Some(Run { limits, usage, time, elapsed, output_bytes, stdout, ..Run::default() })
        });
        Ok(runs.take_while(Run::succeeded).collect())
    }
}

pub fn serve(program: &OsString, first_arguments: &[OsString]) -> Result<()> {
    while let Some(((arguments, is_loose), input)) =
        receive::<(Vec<String>, bool)>(&mut io::stdin().lock())
    {
        let mut input_file = tempfile::tempfile()?;
        input_file.write_all(&input)?;
        input_file.rewind()?;
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(first_arguments).args(arguments);
        command.stdin(input_file).stdout(writer).stderr(Stdio::null());

        // A plain start is quicker, but its peak memory begins at that of the whole repeater.
        let process = if is_loose {
            command.spawn()?.into()
        } else {
            // It has the repeater's limits, as it has its folder and its variables.
            let inherited = Restrictions { group: Group::Terminal, ..Restrictions::default() };
            Process::start(&mut command, inherited)?
        };
        let started = Instant::now();
        // It holds the pipe open.
        drop(command);
        let mut output = Vec::new();
        let bytes = reader.take(MOST_BYTES as u64).read_to_end(&mut output)?;
        let (exit, usage) = process.wait()?;
        ensure!(exit == Exit::Code(0) && bytes < MOST_BYTES, "this run must be made alone");
        send(&mut io::stdout(), (usage, started.elapsed()), &output)?;
    }
    Ok(())
}

fn send(stream: &mut impl Write, facts: impl Serialize, bytes: &[u8]) -> Result<()> {
    let line = serde_json::to_string(&(facts, bytes.len()))? + "\n";
    stream.write_all(&[line.as_bytes(), bytes].concat())?;
    Ok(stream.flush()?)
}

/// `None` at the end, which a kill may have put inside a message.
fn receive<Facts: DeserializeOwned>(stream: &mut impl BufRead) -> Option<(Facts, Vec<u8>)> {
    let (facts, length) = serde_json::from_str(&stream.lines().next()?.ok()?).ok()?;
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).ok()?;
    Some((facts, bytes))
}
