//! What `new` tells the user.

use crate::scaffold::{Blueprint, INTERACTOR_FILE};
use crate::system::ui;
use crate::workspace::Workspace;
use cargo_metadata::Package;

pub fn created(workspace: &Workspace, blueprint: &Blueprint) {
    let folder = ui::path(&blueprint.folder(workspace));
    let Some(judge) = blueprint.metadata.judge else {
        ui::result(
            ui::GOOD,
            "Created",
            format!("{folder} with no judge (choose one with --judge)"),
        );
        return;
    };
    ui::result(ui::GOOD, "Created", format!("{folder} for {}", judge.name));
    if blueprint.metadata.function.is_none() {
        super::function::warn_if_for_leetcode(blueprint);
    }
    if !judge.takes_rust && blueprint.metadata.function.is_none() {
        ui::warn(format!(
            "{} takes no Rust; if its problem asks for a function, make the solver with \
             --signature instead: see docs/function-problems.md",
            judge.name
        ));
    }
}

pub fn found(package: &Package) {
    ui::result(ui::GOOD, "Found", format!("{}, whose code is left as it is", package.name));
}

/// For solvers that were made without limits.
pub fn next_steps(blueprints: &[Blueprint], has_cases: bool) {
    let (name, place) = match blueprints {
        [only] => (only.name.as_str(), only.place.as_str()),
        [first, ..] if first.place != first.name => ("GROUP-NAME", "GROUP/NAME"),
        _ => ("NAME", "NAME"),
    };
    ui::result(ui::GOOD, "Next", format!("write the solution in crates/{place}/src/main.rs"));
    if blueprints.iter().any(|blueprint| blueprint.metadata.interactive) {
        interactor_steps(name, place);
    } else if !has_cases {
        ui::details(&format!(
            "put a sample in fixtures/{name}/sample-1.in, and its answer in sample-1.out"
        ));
    }
    ui::details(&format!("set the problem's limits in crates/{place}/Cargo.toml"));
    ui::details(&format!("run `{} test {name}`", ui::xtask()));
}

pub fn next_steps_after_import(blueprint: &Blueprint) {
    let Blueprint { name, place, .. } = blueprint;
    ui::result(ui::GOOD, "Next", format!("write the solution in crates/{place}/src/main.rs"));
    if blueprint.metadata.needs_interactor() {
        interactor_steps(name, place);
    }
    let files = &blueprint.metadata.files;
    for (file, verb, stream) in
        [(&files.input, "read", "stdin"), (&files.output, "write", "stdout")]
    {
        if let Some(file) = file {
            ui::details(&format!("have it {verb} the file {file}, and not {stream}"));
        }
    }
    ui::details(&format!("run `{} test {name}`", ui::xtask()));
}

fn interactor_steps(name: &str, place: &str) {
    ui::details(&format!("write the judge's side in crates/{place}/{INTERACTOR_FILE}"));
    ui::details(&format!("put what the judge keeps hidden in fixtures/{name}/sample-1.in"));
}
