//! `cargo xtask new`: makes solvers from names, links, or what the browser extension sends.

mod function;
mod import;
mod package;
mod report;
mod tools;

use crate::scaffold::repository;
use crate::scaffold::{self, Blueprint, Metadata, names};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::link::Link;
use crate::workspace::slug;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// Add solvers: by name, by link, or from the Competitive Companion browser extension.
///
/// Makes crates/NAME and fixtures/NAME, ready for every other command. To start from a template of
/// your own, see docs/adding-a-problem.md.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Package names, such as boj-1000-sum, or links to problems; abc183/a makes a group
    #[arg(value_name = "NAME", required_unless_present_any = ["listen", "from"])]
    #[arg(conflicts_with_all = ["listen", "port", "once"])]
    names: Vec<String>,
    /// The judge, such as atcoder [default: from the start of the name, or from the link]
    #[arg(long, value_name = "J")]
    judge: Option<String>,
    /// Start from a copy of this solution; without NAME, the file's name is used
    #[arg(long, value_name = "FILE.rs", conflicts_with = "listen")]
    from: Option<PathBuf>,
    /// The problem is interactive: flush each line, and add an interactor to fill in
    #[arg(long)]
    interactive: bool,
    /// The problem is a function with this signature, in Rust or C++, or LeetCode's stub
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["listen", "from", "interactive"])]
    signature: Option<String>,
    /// Save the examples on a function's page as fixtures, for a new or an old solver; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["listen", "from", "interactive"])]
    examples: Option<PathBuf>,
    /// Take the cases, limits and judging from a Kattis, Polygon or Library Checker package, or
    /// from a heuristic contest's tools; a folder or a zip
    #[arg(long, value_name = "PATH", conflicts_with_all = ["listen", "interactive", "signature", "examples"])]
    package: Option<PathBuf>,
    /// For a heuristic contest: whether the highest or the lowest score is best [default: max]
    #[arg(long, value_parser = ["max", "min"], requires = "package")]
    objective: Option<String>,
    /// Take problems and their samples from Competitive Companion, until Ctrl-C
    #[arg(long)]
    listen: bool,
    /// The port to listen on [default: the first free one that the extension tries]
    #[arg(long, value_name = "P", requires = "listen")]
    port: Option<u16>,
    /// Stop listening after one problem or contest
    #[arg(long, requires = "listen")]
    once: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open_resolved(None)?;
    if arguments.listen {
        let Arguments { interactive, port, once, .. } = *arguments;
        let judge = super::chosen_judge(&workspace, arguments.judge.as_deref())?;
        return import::listen(&import::Options { judge, interactive, port, once });
    }
    match (&arguments.signature, &arguments.examples) {
        (Some(signature), _) => return create_function(&workspace, arguments, signature),
        (None, Some(file)) => {
            return function::add_examples_to_existing(&workspace, &arguments.names, file);
        }
        (None, None) => {}
    }
    let mut blueprints = blueprints(&workspace, arguments)?;
    if let Some(path) = &arguments.package {
        ensure!(arguments.names.len() <= 1, "--package makes one solver, so give one name");
        let blueprint = blueprints.pop().context("nothing was changed")?;
        return package::create(&workspace, blueprint, path, arguments.objective.as_deref());
    }
    if blueprints.is_empty() {
        return Ok(());
    }
    create(&workspace, &mut blueprints)?;
    for blueprint in &blueprints {
        report::created(&workspace, blueprint);
    }
    let has_link = arguments.names.iter().any(|name| Link::is_link(name));
    let has_cases = has_link && super::fetch::for_new_solvers(&blueprints)?;
    report::next_steps(&blueprints, has_cases);
    Ok(())
}

/// With no network the judge's usual crates may be out of reach, and a solver can do without them.
fn create(workspace: &Workspace, blueprints: &mut [Blueprint]) -> Result<()> {
    repository::warn_if_outdated(workspace);
    let usual_crates = blueprints.iter().flat_map(|blueprint| blueprint.metadata.usual_crates());
    let lines = usual_crates.map(|offer| format!("\n  {} = {}", offer.package, offer.dependency()));
    let lines = lines.unique().join("");
    let result = scaffold::create(workspace, blueprints);
    if result.is_ok() || lines.is_empty() {
        return result;
    }
    for blueprint in &mut *blueprints {
        blueprint.has_usual_crates = false;
    }
    scaffold::create(workspace, blueprints)?;
    ui::warn(format!("Cargo could not get these [dependencies], so they were left out:{lines}"));
    Ok(())
}

fn create_function(workspace: &Workspace, arguments: &Arguments, signature: &str) -> Result<()> {
    ensure!(arguments.names.len() == 1, "--signature makes one solver, so give one name");
    let mut blueprint = blueprints(workspace, arguments)?.pop().context("nothing was changed")?;
    let signature = function::apply(workspace, signature, &mut blueprint)
        .context("cannot use the signature")?;
    // Before the table, which the user may have to paste.
    names::check_all(workspace, &[&blueprint.name])?;
    let examples = arguments.examples.as_deref();
    let table = examples.map(|file| function::read_examples(file, &signature)).transpose()?;
    blueprint.metadata.any_order = table.as_ref().map(|page| page.any_order).unwrap_or_default();

    crate::system::transaction::all_or_nothing(workspace.root(), || {
        create(workspace, std::slice::from_mut(&mut blueprint))?;
        report::created(workspace, &blueprint);
        table.map_or(Ok(()), |table| function::save_examples(workspace, &blueprint.name, table))
    })?;
    function::next_steps(&blueprint, &signature, examples);
    Ok(())
}

/// One for each name, and for each link that has no solver yet.
fn blueprints(workspace: &Workspace, arguments: &Arguments) -> Result<Vec<Blueprint>> {
    let judge = super::chosen_judge(workspace, arguments.judge.as_deref())?;
    let mut blueprints = Vec::new();
    for name in &arguments.names {
        if !Link::is_link(name) {
            import::warn_if_imported(workspace, &name.replace('/', "-"));
            blueprints.push(blueprint_for_name(workspace, name));
            continue;
        }
        let link = Link::parse(name, &workspace.judges);
        match import::solvers_with_link(workspace, &link).first() {
            Some(package) if arguments.from.is_none() => report::found(package),
            _ => blueprints.push(blueprint_for_link(workspace, link)?),
        }
    }
    if let Some(file) = &arguments.from {
        if blueprints.is_empty() {
            blueprints.push(blueprint_for_name(workspace, &name_of_file(file)));
        }
        ensure!(blueprints.len() == 1, "--from makes one solver, so give one name");
        let solution = fs::read_to_string(file)
            .with_context(|| format!("cannot read the solution {}", ui::path(file)))?;
        blueprints[0].files.push(("src/main.rs", solution));
    }
    for blueprint in &mut blueprints {
        blueprint.metadata.judge = judge.or(blueprint.metadata.judge);
        blueprint.metadata.interactive = arguments.interactive;
    }
    Ok(blueprints)
}

fn blueprint_for_name(workspace: &Workspace, place: &str) -> Blueprint {
    let place = place.strip_prefix("crates/").unwrap_or(place);
    let name = &place.replace('/', "-");
    // A BOJ name such as `boj-1000-sum` gives the link, by which a later import finds the solver.
    let boj_number = name.strip_prefix("boj-").and_then(|rest| rest.split('-').next());
    let url = boj_number
        .and_then(|number| number.parse::<u32>().ok())
        .map(|number| format!("https://www.acmicpc.net/problem/{number}"));
    let metadata =
        Metadata { judge: workspace.judges.for_package(name), url, ..Metadata::default() };
    Blueprint::new(place.to_owned(), metadata)
}

fn blueprint_for_link(workspace: &Workspace, link: Link) -> Result<Blueprint> {
    let stem = link.package_name().with_context(|| {
        format!(
            "{:?} does not lead to one problem; give a name for each, \
             or import a whole contest with --listen",
            link.url
        )
    })?;
    let metadata = Metadata { judge: link.judge, url: Some(link.url), ..Metadata::default() };
    Ok(Blueprint::new(names::first_free(workspace, &stem), metadata))
}

fn name_of_file(file: &Path) -> String {
    slug::from_text(&file.file_stem().unwrap_or_default().to_string_lossy())
}
