//! What `new` tells the user.

use crate::scaffold::{Addition, Blueprint};
use crate::system::{files, ui};
use crate::workspace::Workspace;
use crate::workspace::settings::Settings;
use crate::workspace::solver::Solver;
use cargo_metadata::Package;
use serde_json::json;

pub fn created(workspace: &Workspace, blueprint: &Blueprint) {
    let (folder, judge) = (ui::path(&blueprint.folder(workspace)), blueprint.judge(workspace));
    let purpose = match &blueprint.settings.judge {
        Some(name) => format!("for {name}"),
        None => "with no judge (set `judge` in its Cargo.toml)".to_owned(),
    };
    ui::result(ui::GOOD, "Created", format!("{folder} {purpose}"));
    if blueprint.settings.function.is_none() && (judge.name == "leetcode" || !judge.takes_rust) {
        let (name, xtask) = (&blueprint.name, ui::xtask());
        ui::warn(format!(
            "{} mostly asks for a function; if so here, remove {folder} and {}, and run \
             `{xtask} new {name} --signature TEXT` with the text of the site's editor",
            judge.name,
            ui::path(&workspace.fixtures(name))
        ));
    }
    blueprint.warnings.iter().for_each(ui::warn);
}

pub fn found(package: &Package) {
    ui::result(ui::GOOD, "Found", format!("{}, whose code is left as it is", package.name));
}

/// For an import that should have brought its limits. `source` is such as "the package states".
pub fn note_default_limits(workspace: &Workspace, blueprint: &mut Blueprint, source: &str) {
    let (settings, judge) = (&blueprint.settings, blueprint.judge(workspace));
    for (resource, given, key, default) in [
        ("time", settings.time_limit_ms, "time-limit-ms", settings.time_ms(&judge)),
        ("memory", settings.memory_limit_mb, "memory-limit-mb", settings.memory_mb(&judge)),
    ] {
        let warning = format!("{source} no usable {resource} limit, so it has {key} = {default}");
        blueprint.warnings.extend(given.is_none().then_some(warning));
    }
}

/// Warns where a solver that exists differs from what the judge has now sent.
pub fn other_settings(given: &Settings, Solver { settings: own, profile, package, .. }: &Solver) {
    let manifest = ui::path(package.manifest_path.as_ref());
    for (key, given, own) in [
        ("time-limit-ms", json!(given.time_limit_ms), json!(own.time_ms(profile))),
        ("memory-limit-mb", json!(given.memory_limit_mb), json!(own.memory_mb(profile))),
        ("input-file", json!(given.input_file), json!(own.input_file)),
        ("output-file", json!(given.output_file), json!(own.output_file)),
    ] {
        if !given.is_null() && given != own {
            ui::warn(format!("the judge gives {key} = {given}; set that in {manifest}"));
        }
    }
}

pub fn next_steps(workspace: &Workspace, blueprint: &Blueprint) {
    let (Blueprint { name, settings, .. }, xtask) = (blueprint, ui::xtask());
    let own = |file: &str| ui::path(&blueprint.folder(workspace).join(file));
    let fixtures = workspace.fixtures(name);
    let sample = ui::path(&fixtures.join("sample-1.in"));

    let mut steps = vec![format!("write the solution in {}", own(blueprint.solution_file()))];
    for (file, verb) in [(&settings.input_file, "read"), (&settings.output_file, "write")] {
        steps.extend(file.iter().map(|file| format!("have it {verb} the file {file}")));
    }
    if settings.interactor.is_some() {
        steps.push(format!("write the judge's side in {}", own(Addition::Interactor.file())));
        steps.push(format!("put what the judge keeps hidden in {sample}"));
    } else if files::below(&fixtures).is_empty() {
        steps.push(match settings.function {
            Some(_) => format!("paste the page's examples into `{xtask} new {name} --examples -`"),
            None => format!("put a sample in {sample}, and its answer in sample-1.out"),
        });
    }
    if settings.time_limit_ms.is_none() && settings.function.is_none() {
        steps.push(format!("set the problem's limits in {}", own("Cargo.toml")));
    }
    let command = if settings.objective.is_some() { "score" } else { "test" };
    steps.push(format!("run `{xtask} {command} {name}`"));
    ui::section("Next", &steps.join("\n"));
}
