//! `cargo xtask new`: makes solvers from names, links, or what the browser extension sends.

mod arguments;
mod create;
mod function;
mod listen;
mod package;
mod report;
mod tools;

pub use arguments::Arguments;

use crate::scaffold::{Blueprint, known, names};
use crate::system::ui;
use crate::workspace::link::Link;
use crate::workspace::{Workspace, cargo_compete, slug};
use anyhow::{Context, Result, ensure};
use std::fs;

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open_resolved(None)?;
    ensure!(
        !workspace.members().into_iter().all(cargo_compete::is_contest),
        "this is a cargo-compete repository, where `cargo compete new` adds a contest"
    );
    super::flags::chosen_judge(&workspace, arguments.judge.as_deref())?;
    if arguments.listen {
        return listen::run(arguments);
    }
    if let (None, Some(file)) = (&arguments.signature, &arguments.examples) {
        return function::add_examples_to_existing(&workspace, &arguments.names, file);
    }
    let mut blueprints = blueprints(&workspace, arguments)?;
    for blueprint in &mut blueprints {
        // Before any tools are built, and before the user has to paste a page.
        names::check(&workspace, &blueprint.name)?;
        fill_in(&workspace, arguments, blueprint)?;
    }
    create::solvers(&workspace, &blueprints)?;
    if arguments.names.iter().any(|name| Link::is_link(name)) {
        super::fetch::for_new_solvers(&blueprints)?;
    }
    create::finish(&blueprints)
}

/// One for each name, and for each link that has no solver yet.
fn blueprints(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<Blueprint>> {
    let Arguments { names, from, package, signature, .. } = arguments;
    ensure!(
        names.len() <= 1 || from.is_none() && package.is_none() && signature.is_none(),
        "--from, --package and --signature make one solver, so give one name"
    );
    if let ([], Some(file)) = (&names[..], from) {
        let name = slug::from_text(&file.file_stem().unwrap_or_default().to_string_lossy());
        return Ok(vec![Blueprint::for_name(workspace, &name)]);
    }
    let mut blueprints = Vec::new();
    for name in names {
        if !Link::is_link(name) {
            let blueprint = Blueprint::for_name(workspace, name);
            if let Some(other) = known::under_other_name(workspace, &blueprint.name) {
                ui::warn(format!("{} is a solver for this problem already", other.name));
            }
            blueprints.push(blueprint);
            continue;
        }
        let link = Link::parse(name, &workspace.judges);
        if let (Some(solver), None) = (known::with_link(workspace, &link).first(), from) {
            report::found(solver);
            ensure!(package.is_none() && signature.is_none(), "nothing was changed");
            continue;
        }
        let stem = link.package_name().with_context(|| {
            format!(
                "{name:?} does not lead to one problem; give a name for each, \
                 or import a whole contest with --listen"
            )
        })?;
        blueprints.push(Blueprint::for_link(workspace, link, &stem, None));
    }
    Ok(blueprints)
}

fn fill_in(workspace: &Workspace, arguments: &Arguments, blueprint: &mut Blueprint) -> Result<()> {
    arguments.apply_to(blueprint);
    if let Some(file) = &arguments.from {
        let solution = fs::read_to_string(file)
            .with_context(|| format!("cannot read the solution {}", ui::path(file)))?;
        blueprint.files.push(("src/main.rs", solution));
    }
    if let Some(path) = &arguments.package {
        package::apply(workspace, path, blueprint)?;
    }
    if let Some(text) = &arguments.signature {
        function::apply(workspace, text, arguments.examples.as_deref(), blueprint)?;
    }
    Ok(())
}
