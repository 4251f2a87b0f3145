//! `test --watch`: runs the same command again, as a new process, whenever one of its inputs changes.

use crate::system::process::{Job, Limits, Program, Streams, temporary};
use crate::system::tracker::journal::Watcher;
use crate::system::ui;
use anyhow::Result;
use std::ffi::OsString;
use std::process::Stdio;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn run() -> Result<()> {
    let mut watcher = Watcher::default();
    loop {
        run_until_a_change(&mut watcher)?;
        ui::print("");
    }
}

/// A round that is still running at the change is out of date, and is ended.
fn run_until_a_change(watcher: &mut Watcher) -> Result<()> {
    let journal = temporary::file(b"")?;
    watcher.start_round(journal.path())?;
    let mut journal_flag = OsString::from("--journal=");
    journal_flag.push(journal.path());
    let words = std::env::args_os().skip(1);
    let words = words.map(|word| if word == "--watch" { journal_flag.clone() } else { word });
    let job = Job::new(&Program::new(std::env::current_exe()?), Limits::ATTENDED).arguments(words);
    let streams =
        Streams { stdin: Stdio::null(), stdout: Stdio::inherit(), stderr: Stdio::inherit() };

    let mut running = Some(job.start(streams)?);
    loop {
        let ended = running.take_if(|round| round.has_ended());
        if watcher.sees_change()? {
            return Ok(());
        }
        if let Some(round) = ended {
            if round.finish()?.succeeded() {
                watcher.forget_earlier_rounds();
            } else {
                watcher.follow_earlier_rounds_too();
            }
            ui::status("Watching", "for changes; Ctrl-C stops");
        }
        std::thread::sleep(LOOK_EVERY);
    }
}
