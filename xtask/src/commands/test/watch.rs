//! `test --watch`: runs the same command again, as a new process, whenever one of its inputs changes.

use super::scope::Scope;
use crate::system::process::{Job, Limits, Program, Streams, temporary};
use crate::system::tracker::Input;
use crate::system::tracker::journal::Watcher;
use crate::system::{files, platform, tracker, ui};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use anyhow::Result;
use itertools::Itertools;
use std::ffi::OsString;
use std::process::Stdio;
use std::time::{Duration, Instant, SystemTime};

/// A look at thousands of cases takes a while, so the pause after it is this many times as long,
const PAUSE_FACTOR: u32 = 20;
/// within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// An editor's "Save all" takes no longer than this.
const ONE_SAVE: Duration = Duration::from_millis(200);

pub fn run() -> Result<()> {
    let mut watcher = Watcher::default();
    let since = format!("--watching-since={}", humantime::format_rfc3339_nanos(SystemTime::now()));
    loop {
        run_until_a_change(&mut watcher, &since)?;
        ui::print("");
    }
}

/// In a round, has every solver of the scope watched. Once one has been saved, only those that
/// were saved last are judged, unless a library of the scope is among them.
pub fn for_this_round<'a>(workspace: &Workspace, scope: Scope<'a>, since: SystemTime) -> Scope<'a> {
    // Saving a solver again, unchanged, is how the user gets it back on the clipboard.
    for source in scope.solvers.iter().flat_map(|solver| files::rust_below(solver.code())) {
        tracker::depend_on(Input::Saving(source));
    }
    if scope.lone_solver().is_some() {
        return scope;
    }
    // A new solver changes it.
    tracker::depend_on_file(workspace.root().join("Cargo.lock"));
    let libraries = scope.libraries.iter().map(|library| Listed::of(library));
    let members = scope.solvers.iter().copied().chain(libraries);
    let last_change = |member: Listed| {
        let fixtures = workspace.fixtures(member.name);
        tracker::depend_on_files_below(member.code(), ".rs");
        tracker::depend_on_names_below(&fixtures, "");
        let files = [member.code(), &fixtures].into_iter().flat_map(files::below);
        files.filter_map(|file| platform::change_time(&file)).max()
    };
    let changes = members.filter_map(|member| Some((last_change(member)?, member))).collect_vec();
    let latest = changes.iter().map(|(time, _)| *time).fold(since, SystemTime::max);
    let saved = changes.into_iter().filter(|(time, _)| *time > since.max(latest - ONE_SAVE));
    let solvers = saved.map(|(_, member)| member).collect_vec();
    let is_narrower = !solvers.is_empty() && solvers.iter().all(|it| scope.solvers.contains(it));
    if is_narrower { Scope { solvers, ..Scope::default() } } else { scope }
}

/// A round that is still running at the change is out of date, and is ended.
fn run_until_a_change(watcher: &mut Watcher, flag: &str) -> Result<()> {
    let journal = temporary::file(b"")?;
    watcher.start_round(journal.path())?;
    let mut journal_flag = OsString::from("--journal=");
    journal_flag.push(journal.path());
    let words = std::env::args_os().skip(1).chain([flag.into()]);
    let words = words.map(|word| if word == "--watch" { journal_flag.clone() } else { word });
    let job = Job::new(&Program::new(std::env::current_exe()?), Limits::ATTENDED).arguments(words);
    let streams =
        Streams { stdin: Stdio::null(), stdout: Stdio::inherit(), stderr: Stdio::inherit() };

    // The clipboard's program holds what the round has copied.
    let mut running = Some(job.sparing_orphans().start(streams)?);
    loop {
        let ended = running.take_if(|round| round.has_ended());
        let look_started = Instant::now();
        if watcher.sees_change()? {
            if running.is_some() {
                ui::status("Cancelled", "by a newer change");
            }
            return Ok(());
        }
        let pause = look_started.elapsed() * PAUSE_FACTOR;
        if let Some(round) = ended {
            if round.finish()?.succeeded() {
                watcher.forget_earlier_rounds();
            } else {
                watcher.follow_earlier_rounds_too();
            }
            ui::status("Watching", "for changes; Ctrl-C stops");
        }
        std::thread::sleep(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
}
