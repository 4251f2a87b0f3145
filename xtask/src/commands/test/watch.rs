//! `test --watch`: runs the same command again, as a new process, whenever a file changes.

use super::options::Arguments;
use crate::process::{Job, Limits, Program, Streams};
use crate::project::settings::HelperName;
use crate::project::solver::Solver;
use crate::project::workspace::Workspace;
use crate::{files, ui};
use anyhow::Result;
use cargo_metadata::Package;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(100);
const SOURCE_ENDINGS: [&str; 9] = ["rs", "toml", "py", "cpp", "cc", "h", "in", "out", "ans"];

/// The size and the modification time of each file.
type Snapshot = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

pub fn run(workspace: &Workspace, packages: &[&Package], arguments: &Arguments) -> Result<()> {
    let words = std::env::args_os().skip(1).filter(|word| word != "--watch");
    let job = Job::new(&Program::new(std::env::current_exe()?), Limits::ATTENDED).arguments(words);
    let mut watched = watched_paths(workspace, packages, arguments);
    loop {
        let mut before = snapshot(&watched);
        let streams =
            Streams { stdin: Stdio::null(), stdout: Stdio::inherit(), stderr: Stdio::inherit() };
        let mut running = Some(job.start(streams)?);
        loop {
            let has_ended = running.take_if(|round| round.has_ended()).is_some();
            let now = snapshot(&watched);
            // A checker may keep a log in the solver's folder, which must not start a new round.
            let is_round_on = has_ended || running.is_some();
            if changed_files(&before, &now).any(|file| !is_round_on || is_edited_by_hand(file)) {
                break;
            }
            before = now;
            if has_ended {
                ui::status("Watching", "for changes; Ctrl-C stops");
            }
            std::thread::sleep(LOOK_EVERY);
        }
        // A round that is still running is out of date, and this ends it.
        drop(running);
        ui::print("");

        // The change may have added a library. If it broke a manifest, the next round says so.
        if let Ok(workspace) = Workspace::open(None)
            && let Ok(packages) = workspace.choose(&arguments.solvers)
        {
            watched = watched_paths(&workspace, &packages, arguments);
        }
    }
}

fn watched_paths(
    workspace: &Workspace,
    packages: &[&Package],
    arguments: &Arguments,
) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::from([workspace.root().join("Cargo.toml")]);
    paths.extend(arguments.fixtures.clone());
    for package in packages {
        paths.insert(workspace.fixtures(&package.name));
        paths.extend(workspace.local_folders(package));
        let Ok(solver) = Solver::new(workspace, package) else { continue };
        for helper in [&solver.settings.checker, &solver.settings.interactor] {
            if let Some(HelperName::File(file)) = helper {
                paths.insert(solver.folder().join(file));
            }
        }
    }
    paths
}

fn snapshot(paths: &BTreeSet<PathBuf>) -> Snapshot {
    let mut snapshot = Snapshot::new();
    for file in paths.iter().flat_map(|path| files::below(path)) {
        let state = file.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?)));
        snapshot.insert(file, state.ok());
    }
    snapshot
}

fn changed_files<'a>(before: &'a Snapshot, now: &'a Snapshot) -> impl Iterator<Item = &'a PathBuf> {
    before.keys().chain(now.keys()).filter(|file| before.get(*file) != now.get(*file))
}

fn is_edited_by_hand(file: &Path) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| file.extension().is_some_and(|own| own == *ending))
}
