//! Runs a solver against an interactor. xtask passes every byte between them, to record it.

use super::dialogue::{Dialogue, Line, Speaker};
use super::outcome::Outcome;
use super::ruling::{self, Cause, Ruling};
use super::validator::{CaseFiles, Validator};
use super::verdict::{Fault, Verdict};
use crate::system::process::{Activity, Job, Limits, Run, Running, Stall, Streams};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

const SHORT_PATIENCE: Duration = Duration::from_secs(3);

/// Whether the user watches the dialogue.
#[derive(Clone, Copy, Debug)]
pub enum Audience {
    None,
    /// Each line goes to this function, and the solver's stderr passes through.
    Live(fn(&Line)),
}

pub fn interact(
    solver: Job,
    interactor: &Validator,
    files: &CaseFiles,
    audience: Audience,
) -> Result<Outcome> {
    let streams = |stderr| Streams { stdin: Stdio::piped(), stdout: Stdio::piped(), stderr };
    let solver_stderr = match audience {
        Audience::None => Stdio::piped(),
        Audience::Live(_) => Stdio::inherit(),
    };
    let output_limit = solver.limits().output;
    let mut opponent =
        interactor.job(files, b"")?.waiting_freely().start(streams(Stdio::piped()))?;
    let mut solver = solver.in_dialogue_with(&opponent).start(streams(solver_stderr))?;
    let relay = Relay { dialogue: Mutex::default(), audience, output_limit };
    let (endings, ended) = mpsc::channel();

    let (to_solver, from_solver) = solver.take_pipes()?;
    let (to_opponent, from_opponent) = opponent.take_pipes()?;
    let (mut run, ruling, first_to_end, solver_bytes) = thread::scope(|scope| -> Result<_> {
        let spoken =
            scope.spawn(|| relay.pass(Speaker::Solver, from_solver, to_opponent, &endings));
        scope.spawn(|| relay.pass(Speaker::Interactor, from_opponent, to_solver, &endings));

        // Dropping a program kills it, which lets the threads end if an error returns early.
        let (mut solver, opponent) = (solver, opponent);
        let first_to_end = first_to_end(&ended, &mut solver);
        let rule = |opponent: Running| -> Result<_> {
            let run = opponent.finish().context("cannot start the interactor")?;
            Ok(ruling_of(interactor, &run, files).map(Some))
        };
        let (run, ruling) = if first_to_end == Speaker::Interactor {
            let ruling = rule(opponent)?;
            if !matches!(ruling, Ok(Some(Ruling::Accepted { .. }))) {
                // The verdict is settled, and the solver may go on asking for ever.
                solver.stop();
            }
            (solver.finish()?, ruling)
        } else {
            let run = solver.finish()?;
            // After a fault of the solver's, only a quick failure of the interactor is of interest.
            let patience = if run.succeeded() { Limits::HELPER.time } else { SHORT_PATIENCE };
            if interactor_ends(&ended, patience) {
                (run, rule(opponent)?)
            } else {
                ensure!(
                    !run.succeeded(),
                    "the interactor itself failed: it did not end after the solver had"
                );
                drop(opponent);
                (run, Ok(None))
            }
        };
        Ok((run, ruling, first_to_end, spoken.join().unwrap_or_default()))
    })?;
    run.output_bytes = solver_bytes;

    let dialogue = relay.dialogue.into_inner().unwrap_or_else(PoisonError::into_inner);
    let own_fault = solver_fault(&run, &dialogue);
    let ruling = ruling.map_err(|error| {
        let earlier = own_fault.as_ref().filter(|_| first_to_end == Speaker::Solver);
        let earlier = earlier.map(|fault| {
            format!("before that, the solver got {}: {}\n", fault.verdict, fault.details)
        });
        anyhow!("{error:#}\n{}{dialogue}", earlier.unwrap_or_default())
    })?;
    let (rejection, message) = match ruling {
        None => (None, String::new()),
        Some(Ruling::Accepted { message }) => (None, message),
        Some(Ruling::Rejected { details }) => (Some(details), String::new()),
        Some(Ruling::Crashed { details, .. }) => {
            (Some(details + "\nthe fault may be its own"), String::new())
        }
    };
    // The order of Kattis and DOMjudge. A solver that fails after it was rejected is only wrong.
    let fault = match first_to_end {
        Speaker::Interactor => rejection.map(Fault::wrong_answer).or(own_fault),
        Speaker::Solver => own_fault.or(rejection.map(Fault::wrong_answer)),
    };
    Ok(Outcome { fault, message, dialogue: Some(dialogue), ..Outcome::of(run) })
}

/// The relay announces an end, unless it is stuck writing to an interactor that does not read.
fn first_to_end(endings: &Receiver<Speaker>, solver: &mut Running) -> Speaker {
    loop {
        match endings.recv_timeout(Duration::from_millis(100)) {
            Ok(speaker) => return speaker,
            Err(_) if solver.has_ended() => return endings.try_recv().unwrap_or(Speaker::Solver),
            Err(_) => {}
        }
    }
}

fn interactor_ends(endings: &Receiver<Speaker>, patience: Duration) -> bool {
    let mut speakers = std::iter::from_fn(|| endings.recv_timeout(patience).ok());
    speakers.any(|speaker| speaker == Speaker::Interactor)
}

fn ruling_of(interactor: &Validator, run: &Run, files: &CaseFiles) -> Result<Ruling> {
    match ruling::of(interactor, "the interactor", run, files)? {
        Ruling::Crashed { details, cause: Cause::LikelyItself } => bail!(details),
        ruling => Ok(ruling),
    }
}

fn solver_fault(run: &Run, dialogue: &Dialogue) -> Option<Fault> {
    let mut fault = Fault::of(run)?;
    let stall = run.stall.filter(|_| fault.verdict == Verdict::TimeLimit && run.was_mostly_idle());
    if let Some(cause) = stall.and_then(|stall| cause_of_stall(stall, dialogue)) {
        fault.details += &format!("\n{cause}");
    }
    Some(fault)
}

fn cause_of_stall(stall: Stall, dialogue: &Dialogue) -> Option<&'static str> {
    Some(match (stall.own, stall.partner) {
        (Activity::Sleeping, _) => return None,
        (Activity::Writing, Activity::Writing) => {
            "both sides were stuck writing: each wrote more than a pipe holds, and neither read"
        }
        (Activity::Writing, _) => "the interactor did not read what the solver wrote",
        _ if stall.partner_closed_output => {
            "the interactor has closed its output, and the solver waited for more"
        }
        _ if dialogue.awaits_interactor() => {
            "both sides were waiting, and the interactor had not answered the solver's last line"
        }
        _ => {
            "both sides were waiting, which is often a missing flush; \
             judge-io's `println!` and `Writer` need none"
        }
    })
}

#[derive(Debug)]
struct Relay {
    dialogue: Mutex<Dialogue>,
    audience: Audience,
    output_limit: u64,
}

impl Relay {
    /// Passes on all that `speaker` says, and returns how many bytes that was.
    ///
    /// The end is announced before `to` is closed. So a side that ends because it read to the end
    /// of its input is always the second to end.
    fn pass(
        &self,
        speaker: Speaker,
        mut from: ChildStdout,
        mut to: ChildStdin,
        endings: &Sender<Speaker>,
    ) -> u64 {
        let mut block = vec![0; 1 << 16];
        let mut total = 0;
        while let Ok(length @ 1..) = from.read(&mut block) {
            total += length as u64;
            if speaker == Speaker::Solver && total > self.output_limit {
                break;
            }
            self.record(speaker, &block[..length]);
            // The other side may have ended. That is no fault of the speaker's.
            let _ = to.write_all(&block[..length]);
        }
        let _ = endings.send(speaker);
        total
    }

    fn record(&self, speaker: Speaker, bytes: &[u8]) {
        let mut dialogue = self.dialogue.lock().unwrap_or_else(PoisonError::into_inner);
        dialogue.record(speaker, bytes, |line| {
            if let Audience::Live(show) = self.audience {
                show(line);
            }
        });
    }
}
