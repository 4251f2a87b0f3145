//! `new --listen`: gives each problem that the extension sends a solver, and saves its samples.

use super::report;
use crate::judge::Profile;
use crate::problem::numbered_cases::{NumberedCases, SAMPLE_STEM, save_samples};
use crate::scaffold::companion::{Event, Listener, Problem};
use crate::scaffold::{Blueprint, Metadata, names};
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use crate::workspace::link::Link;
use crate::workspace::solver::Solver;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use std::collections::HashMap;

#[derive(Debug)]
pub struct Options {
    pub judge: Option<Profile>,
    /// The extension does not recognise every interactive problem.
    pub interactive: bool,
    pub port: Option<u16>,
    pub once: bool,
}

pub fn listen(options: &Options) -> Result<()> {
    let listener = Listener::start(options.port)?;
    ui::status(
        "Listening",
        format!("on {} for Competitive Companion; Ctrl-C stops", listener.address),
    );
    let mut arrivals_by_batch: HashMap<String, usize> = HashMap::new();
    let mut failures = 0;
    for event in listener.events {
        let (problem, reply) = match event {
            Event::Received(problem, reply) => (problem, reply),
            Event::Refused { reason } => {
                ui::warn(format!("refused a request: {reason}"));
                continue;
            }
        };
        match import(&problem, options) {
            Ok(name) => reply.imported_as(&name),
            Err(error) => {
                ui::error(&error);
                failures += 1;
                reply.failed();
            }
        }
        let is_last_of_batch = problem.batch.is_none_or(|batch| {
            let arrivals = arrivals_by_batch.entry(batch.id).or_default();
            *arrivals += 1;
            *arrivals >= batch.size
        });
        if options.once && is_last_of_batch {
            break;
        }
    }
    ensure!(failures == 0, "{failures} of the imports failed");
    Ok(())
}

/// Returns the solver's name.
fn import(problem: &Problem, options: &Options) -> Result<String> {
    let workspace = Workspace::open_resolved(None)?;
    ui::result(ui::GOOD, "Received", problem.title());
    transaction::all_or_nothing(workspace.root(), || import_into(&workspace, problem, options))
}

fn import_into(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<String> {
    let is_interactive = options.interactive || problem.is_interactive();
    let name = match existing_solver(workspace, problem) {
        Some(package) => {
            report::found(package);
            warn_of_other_limits(workspace, problem, package);
            package.name.to_string()
        }
        None => {
            let mut blueprint = blueprint(workspace, problem);
            blueprint.metadata.judge = options.judge.or(blueprint.metadata.judge);
            blueprint.metadata.interactive = is_interactive;
            blueprint.metadata.files =
                problem.files().filter(|_| !is_interactive).unwrap_or_default();
            super::create(workspace, std::slice::from_mut(&mut blueprint))?;
            report::created(workspace, &blueprint);
            warn_of_default_limits(&blueprint);
            report::next_steps_after_import(&blueprint);
            blueprint.name
        }
    };
    if problem.files().is_none() {
        ui::warn(
            "this problem reads or writes files that have no plain names, so \
             the samples go through stdin and stdout",
        );
    }
    if is_interactive {
        ui::warn("this problem is interactive: its samples are dialogues, so none was saved");
    } else {
        save_samples(workspace, &workspace.fixtures(&name), problem.samples())?;
    }
    Ok(name)
}

/// A solver that has no link in its metadata counts if its name says that it is this problem's.
pub fn solvers_with_link<'a>(workspace: &'a Workspace, link: &Link) -> Vec<&'a Package> {
    let mut solvers = workspace.solvers();
    solvers.retain(|package| match metadata_text(package, "url") {
        Some(url) => link.is_same_page(&Link::parse(url, &workspace.judges)),
        None => link.fits_package_name(&package.name, &workspace.judges),
    });
    solvers.sort_by_key(|package| metadata_text(package, "url").is_none());
    solvers
}

/// For a name such as `abc351-a`, when `atcoder-abc351-a` is there already.
pub fn warn_if_imported(workspace: &Workspace, name: &str) {
    for package in workspace.solvers().into_iter().filter(|package| package.name != name) {
        if metadata_text(package, "url").is_some_and(|url| {
            Link::parse(url, &workspace.judges).fits_package_name(name, &workspace.judges)
        }) {
            ui::warn(format!("{} is a solver for this problem already", package.name));
        }
    }
}

fn existing_solver<'a>(workspace: &'a Workspace, problem: &Problem) -> Option<&'a Package> {
    let link = problem.link(&workspace.judges);
    let solvers = solvers_with_link(workspace, &link);
    if link.names_one_problem() {
        return solvers.first().copied();
    }

    // Some sites show several problems under one link, so the title or the samples must fit too.
    let title = problem.title();
    let has_same_title = |package: &&Package| metadata_text(package, "title") == Some(&title);
    let is_renamed = |package: &&Package| {
        let saved = NumberedCases::open(&workspace.fixtures(&package.name), SAMPLE_STEM);
        let shares_a_sample = problem.samples().any(|sample| saved.contains(&sample));
        let is_untitled = metadata_text(package, "title").is_none();
        if problem.is_part_of_contest() {
            is_untitled && (saved.is_empty() || shares_a_sample)
        } else {
            is_untitled || saved.is_empty() || shares_a_sample
        }
    };
    let by_title = solvers.iter().copied().find(has_same_title);
    by_title.or_else(|| solvers.iter().copied().find(is_renamed))
}

fn metadata_text<'a>(package: &'a Package, key: &str) -> Option<&'a str> {
    package.metadata["solver"][key].as_str()
}

fn blueprint(workspace: &Workspace, problem: &Problem) -> Blueprint {
    let [short_name, longer_name] = problem.name_stems(&workspace.judges);
    let name = match names::check(workspace, &short_name) {
        Ok(()) => short_name,
        Err(_) => names::first_free(workspace, &longer_name),
    };
    let link = problem.link(&workspace.judges);
    let metadata = Metadata {
        judge: link.judge,
        title: Some(problem.title()),
        url: Some(link.url),
        time_limit_ms: problem.time_limit_ms(),
        memory_limit_mb: problem.memory_limit_mb(),
        ..Metadata::default()
    };
    Blueprint::new(name, metadata)
}

fn warn_of_default_limits(Blueprint { name, metadata, .. }: &Blueprint) {
    for (resource, limit, key, default) in [
        ("time", metadata.time_limit_ms, "time-limit-ms", metadata.time_limit()),
        ("memory", metadata.memory_limit_mb, "memory-limit-mb", metadata.memory_limit()),
    ] {
        if limit.is_none() {
            ui::warn(format!(
                "the extension sent no usable {resource} limit, so crates/{name}/Cargo.toml has \
                 the default, {key} = {default}; check it against the problem's page"
            ));
        }
    }
}

fn warn_of_other_limits(workspace: &Workspace, problem: &Problem, package: &Package) {
    let Ok(solver) = Solver::new(workspace, package) else { return };
    let own = solver.limits();
    for (key, given, own) in [
        ("time-limit-ms", problem.time_limit_ms(), own.time.as_millis() as u64),
        ("memory-limit-mb", problem.memory_limit_mb(), solver.memory_bytes() >> 20),
    ] {
        if let Some(given) = given.filter(|&given| given != own) {
            let manifest = ui::path(package.manifest_path.as_std_path());
            ui::warn(format!("the judge gives {key} = {given}, but {manifest} has {own}"));
        }
    }
    let files = problem.files().unwrap_or_default();
    for (key, given, own) in [
        ("input-file", files.input, &solver.settings.input_file),
        ("output-file", files.output, &solver.settings.output_file),
    ] {
        if let Some(given) = given.filter(|given| own.as_ref() != Some(given)) {
            ui::warn(format!(
                "the judge gives {key} = {given:?}; set that in the solver's metadata"
            ));
        }
    }
}
