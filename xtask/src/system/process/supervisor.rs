//! The process that stands between xtask and a program, to measure it and to end it.
//!
//! It is fresh and small, so the program inherits no memory to be blamed for. The program gets the
//! supervisor's own standard streams, and they stay open until the program has ended.
//!
//! xtask and the supervisor share a folder with three files: the order, the lifeline that xtask
//! keeps locked, and the report.

use super::clock::{Clock, Sleep};
use super::limits::Limits;
use super::run::{Run, Stall};
use crate::system::platform::{self, Activity, Group, Process, Restrictions, Sample};
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub const FLAG: &str = "--supervise";
pub const ORDER_FILE: &str = "order";
pub const LIFELINE_FILE: &str = "lifeline";
const REPORT_FILE: &str = "report";
pub const STDERR_FILE: &str = "stderr";

/// Enough for a runaway recursion to hit the end of its stack and say so.
const MEMORY_GRACE: u64 = 16 << 20;
/// However busy the machine is, a program ends after this many times its limit, and a minute.
const ELAPSED_TIME_FACTOR: u32 = 20;

/// Between two looks at a program.
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);
const LOOSEST_PAUSE: Duration = Duration::from_millis(250);

/// What to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Order {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Changes to the environment, in order. `None` removes a variable.
    pub variables: Vec<(OsString, Option<OsString>)>,
    pub folder: OsString,
    pub limits: Limits,
    pub group: Group,
    pub spares_orphans: bool,
    pub waiting: Waiting,
    pub stderr: Stderr,
    /// For runs by the thousand, where the looks at each would add up.
    pub is_watched_loosely: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Stderr {
    #[default]
    Inherited,
    /// Goes to a fourth file in the folder.
    ToFile,
    /// Is passed on to its end, so that what the program has started may end after it.
    Awaited,
}

/// Whether time spent asleep counts against the time limit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Waiting {
    #[default]
    Counts,
    /// For a solver in a dialogue. `supervisor` is the process that runs its interactor.
    CountsIfPartnerWaits { supervisor: u32 },
    /// For an interactor, whose waits for the solver are free.
    CountsIfSleeping,
}

impl Order {
    /// The run that its supervisor has reported, which lacks what the program wrote. `None` if the
    /// supervisor was killed before it could tell.
    pub fn read_report(&self, folder: &Path) -> Result<Option<Run>> {
        let text = fs::read(folder.join(REPORT_FILE)).unwrap_or_default();
        let report: Option<Result<Run, String>> = serde_json::from_slice(&text).ok();
        report
            .transpose()
            .map_err(|cause| anyhow!("cannot run {}: {cause}", self.program.display()))
    }
}

/// Peak resident memory, and the time counted so far.
#[derive(Debug, Default)]
struct Observed {
    resident_bytes: u64,
    time: Duration,
    stall: Option<Stall>,
}

pub fn serve(folder: &Path) -> Result<()> {
    platform::survive_termination_signals();
    let order: Order = serde_json::from_slice(&fs::read(folder.join(ORDER_FILE))?)?;
    let lifeline = File::open(folder.join(LIFELINE_FILE))?;
    let (stderr, awaited) = match order.stderr {
        Stderr::Inherited => (Stdio::inherit(), None),
        Stderr::ToFile => (File::create(folder.join(STDERR_FILE))?.into(), None),
        Stderr::Awaited => io::pipe().map(|(reader, writer)| (writer.into(), Some(reader)))?,
    };
    let report = match start(&order, stderr) {
        Ok(process) => Ok(supervise(process, order, lifeline, awaited)?),
        Err(error) => Err(error.to_string()),
    };
    // The folder is gone if xtask has ended, and then nobody wants the report.
    let _ = fs::write(folder.join(REPORT_FILE), serde_json::to_vec(&report)?);
    Ok(())
}

fn start(order: &Order, stderr: Stdio) -> io::Result<Process> {
    let mut command = Command::new(&order.program);
    command.args(&order.arguments).current_dir(&order.folder).stderr(stderr);
    for (name, value) in &order.variables {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let restrictions = Restrictions {
        stack_bytes: order.limits.stack,
        reserved_bytes: order.limits.reserved_memory,
        group: order.group,
        spares_orphans: order.spares_orphans,
    };
    Process::start(&mut command, restrictions)
}

fn supervise(
    process: Process,
    order: Order,
    lifeline: File,
    awaited: Option<PipeReader>,
) -> Result<Run> {
    let (process, limits, started) = (Arc::new(process), order.limits, Instant::now());
    let observed = Arc::new(Mutex::new(Observed::default()));
    thread::spawn({
        let process = process.clone();
        move || {
            let _ = lifeline.lock_shared();
            process.kill();
        }
    });
    thread::spawn({
        let (process, observed) = (process.clone(), observed.clone());
        move || watch(&process, &order, &observed)
    });

    if let Some(mut stderr) = awaited {
        let _ = io::copy(&mut stderr, &mut io::stderr());
    }
    let (exit, mut usage) = process.wait().context("cannot wait for the program")?;
    let observed = observed.lock().unwrap_or_else(PoisonError::into_inner);
    usage.peak_bytes = usage.peak_bytes.map(|peak| peak.max(observed.resident_bytes));
    let time = observed.time.max(usage.cpu.unwrap_or_default());
    let (elapsed, stall) = (started.elapsed(), observed.stall);
    Ok(Run { limits, exit, usage, time, elapsed, stall, ..Run::default() })
}

/// Kills the program when it goes over its time or its memory.
fn watch(process: &Process, order: &Order, observed: &Mutex<Observed>) {
    let limits = order.limits;
    let longest_wait = limits.time * ELAPSED_TIME_FACTOR + Duration::from_secs(60);
    let started = Instant::now();
    let mut last_look = started;
    let mut partner_cpu = Duration::ZERO;
    let mut clock = Clock::default();
    loop {
        let pause = pause(order, last_look - started, clock.time());
        thread::sleep(pause);
        let sample = process.sample();
        let now = Instant::now();
        // A longer interval means that the whole machine stalled, which is not the program's doing.
        let interval = (now - last_look).min(pause + LONGEST_PAUSE);
        let (sleep, stall) = kind_of_sleep(order, &sample, &mut partner_cpu);
        clock.advance(interval, &sample, sleep);
        last_look = now;

        let mut observed = observed.lock().unwrap_or_else(PoisonError::into_inner);
        observed.resident_bytes = observed.resident_bytes.max(sample.resident_bytes);
        observed.time = if now - started > longest_wait { now - started } else { clock.time() };
        observed.stall = stall.or(observed.stall);
        let is_too_large =
            limits.memory.is_some_and(|limit| observed.resident_bytes > limit + MEMORY_GRACE);
        if observed.time > limits.time || is_too_large {
            return process.kill();
        }
    }
}

/// A look costs CPU time, so the looks thin out as the program goes on. One that finds it asleep
/// charges the whole pause, which therefore stays a small part of its limit.
/// A loose watch keeps to that only as the limit comes near.
fn pause(order: &Order, elapsed: Duration, counted: Duration) -> Duration {
    let time_left = order.limits.time.saturating_sub(counted);
    match order.limits.memory {
        Some(_) if order.is_watched_loosely => {
            let near_limit = (time_left / 2).max(order.limits.time / 40);
            elapsed.max(LONGEST_PAUSE).min(near_limit).clamp(SHORTEST_PAUSE, LOOSEST_PAUSE)
        }
        None if order.is_watched_loosely => 4 * LOOSEST_PAUSE,
        Some(_) => (elapsed / 4).min(order.limits.time / 40).clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
        // Memory can grow fast. Time alone needs no close watch.
        None => 4 * LONGEST_PAUSE,
    }
}

fn kind_of_sleep(
    order: &Order,
    sample: &Sample,
    partner_cpu: &mut Duration,
) -> (Sleep, Option<Stall>) {
    let excused_if = |is_excused| if is_excused { Sleep::Excused } else { Sleep::Counts };
    match order.waiting {
        Waiting::Counts => (excused_if(platform::has_unread_output()), None),
        Waiting::CountsIfSleeping => (excused_if(sample.activity != Activity::Sleeping), None),
        Waiting::CountsIfPartnerWaits { supervisor } => {
            let partner = platform::sample_children(supervisor);
            let sleep = Sleep::in_dialogue(sample.activity, &partner, *partner_cpu);
            *partner_cpu = partner.cpu;
            let is_charged = sleep == Sleep::Counts && sample.activity != Activity::Running;
            let stall = is_charged.then(|| Stall {
                own: sample.activity,
                partner: partner.activity,
                partner_closed_output: platform::child_closed_stdout(supervisor),
            });
            (sleep, stall)
        }
    }
}
