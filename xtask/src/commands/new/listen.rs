//! `new --listen`: gives each problem that the extension sends a solver, and saves its samples.

use super::arguments::Arguments;
use super::{create, report};
use crate::problem::numbered_cases::save_samples;
use crate::scaffold::companion::{self, Payload};
use crate::scaffold::{Blueprint, known};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use anyhow::{Result, ensure};
use std::collections::HashMap;

/// What has come of a contest, or of one problem that was sent alone.
#[derive(Default)]
struct Arrivals {
    count: usize,
    created: Vec<Blueprint>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut batches: HashMap<String, Arrivals> = HashMap::new();
    let mut failures = 0;
    for (payload, reply) in companion::listen(arguments.port)? {
        let arrivals = batches.entry(payload.batch.id.clone()).or_default();
        arrivals.count += 1;
        let solver = import(&payload, arguments, &mut arrivals.created).inspect_err(ui::error);
        failures += usize::from(solver.is_err());
        reply.send(solver.ok());
        if arrivals.count >= payload.batch.size {
            create::finish(&std::mem::take(arrivals).created)?;
            if arguments.once {
                break;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the imports failed");
    Ok(())
}

/// Returns the solver's name.
fn import(payload: &Payload, flags: &Arguments, created: &mut Vec<Blueprint>) -> Result<String> {
    let workspace = Workspace::open_resolved(None)?;
    ui::result(ui::GOOD, "Received", payload.title());
    let mut blueprint = payload.blueprint(&workspace);
    let known = known::for_import(&workspace, &blueprint, payload.is_part_of_contest());
    flags.apply_to(&mut blueprint);
    if blueprint.settings.interactive {
        blueprint.samples.clear();
        let warning = "this problem is interactive: its samples are dialogues, so none was saved";
        blueprint.warnings.push(warning.into());
    }

    let Some(package) = known else {
        report::note_default_limits(&workspace, &mut blueprint, "the extension sent");
        create::solvers(&workspace, std::slice::from_ref(&blueprint))?;
        let name = blueprint.name.clone();
        created.push(blueprint);
        return Ok(name);
    };
    report::found(package);
    if let Ok(solver) = workspace.solver(Listed::of(package)) {
        report::other_settings(&blueprint.settings, &solver);
    }
    blueprint.warnings.iter().for_each(ui::warn);
    save_samples(&workspace, &workspace.fixtures(&package.name), blueprint.samples)?;
    Ok(package.name.to_string())
}
