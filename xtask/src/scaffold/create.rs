//! Makes new solvers: for each a crate and a fixtures folder. Either all are made, or none.

use super::addition::Addition;
use super::blueprint::Blueprint;
use super::templates::Defaults;
use super::{manifest, names, repository, used_crates};
use crate::judge::Offer;
use crate::system::{files, transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// Entries of the workspace's `members`. With the first, Cargo takes a group's folder for a broken
/// crate. The second means every folder that has a `src`.
const FLAT_MEMBERS: &str = r#""crates/*""#;
const GROUPED_MEMBERS: &str = r#""crates/**/src/..""#;

pub fn create(workspace: &Workspace, blueprints: &[Blueprint]) -> Result<()> {
    let names = blueprints.iter().map(|blueprint| blueprint.name.as_str()).collect_vec();
    names::check_all(workspace, &names)?;
    for blueprint in blueprints {
        names::check_place(workspace, &blueprint.place)?;
    }
    repository::warn_if_outdated(workspace);
    let defaults = Defaults::read(workspace)?;

    let attempt = |takes_usual_crates: bool| {
        transaction::all_or_nothing(workspace.root(), || {
            for blueprint in blueprints {
                let usual = usual_crates(workspace, blueprint).filter(|_| takes_usual_crates);
                write_crate(workspace, blueprint, &defaults, usual.collect())?;
                copy_fixtures(workspace, blueprint)?;
            }
            make_members(workspace, blueprints)
        })
        .with_context(|| format!("cannot add {}, so nothing was changed", names.join(", ")))
    };
    let result = attempt(true);
    let usual = blueprints.iter().flat_map(|blueprint| usual_crates(workspace, blueprint));
    let usual = usual.unique().join("\n  ");
    if result.is_ok() || usual.is_empty() {
        return result;
    }
    // With no network they may be out of reach, and a solver can do without them.
    attempt(false)?;
    ui::warn(format!(
        "Cargo could not get these [dependencies], so they were left out:\n  {usual}"
    ));
    Ok(())
}

/// The lines of the crates that most use at its judge, such as proconio.
fn usual_crates(workspace: &Workspace, blueprint: &Blueprint) -> impl Iterator<Item = String> {
    let offers = blueprint.judge(workspace).crates.iter();
    offers.filter(|offer| offer.in_new_solvers).map(Offer::dependency_line)
}

/// The folder is filled elsewhere and then moved into place: Cargo would take a half-made folder
/// in `crates` for a broken member, and refuse the whole workspace.
fn write_crate(
    workspace: &Workspace,
    blueprint: &Blueprint,
    defaults: &Defaults,
    usual_crates: Vec<String>,
) -> Result<()> {
    let Blueprint { name, settings, .. } = blueprint;
    let shared = defaults.dependencies.iter().map(|package| format!("{package}.workspace = true"));
    let dependencies = shared.chain(used_crates::find(workspace, blueprint)).chain(usual_crates);
    let mut dependencies =
        dependencies.unique_by(|line| line.split([' ', '.']).next().map(String::from));
    let judge = blueprint.judge(workspace);
    let mut manifest = manifest::text(name, settings, &judge, &dependencies.join("\n"));

    let mut contents = Vec::new();
    if settings.interactive {
        contents.push(("src/main.rs", defaults.interactive_template.as_str()));
    } else if settings.function.is_none() {
        contents.push(("src/main.rs", &defaults.template));
    }
    if settings.interactor.is_some() {
        manifest += &Addition::Interactor.target(name);
        contents.push((Addition::Interactor.file(), Addition::Interactor.template()));
    }
    contents.push((Addition::Kit.file(), Addition::Kit.template()));
    contents.extend(blueprint.files.iter().map(|(path, text)| (*path, text.as_str())));
    // A kit doubles what the editor checks, which tells in a repository of a thousand solvers.
    if repository::was_made_by_init(workspace.root()) {
        contents.retain(|(path, _)| *path != Addition::Kit.file());
    } else {
        manifest += "\n[dev-dependencies]\n";
        manifest += match settings.function {
            Some(_) => "judge-kit = { workspace = true, features = [\"function\"] }\n",
            None => "judge-kit.workspace = true\n",
        };
        manifest += &Addition::Kit.target(name);
    }

    let staged = transaction::staging_path()?;
    for (path, text) in contents.into_iter().chain([("Cargo.toml", manifest.as_str())]) {
        files::save(&staged.join(path), text.as_bytes())?;
    }
    transaction::place(&staged, &blueprint.folder(workspace))
}

fn copy_fixtures(workspace: &Workspace, blueprint: &Blueprint) -> Result<()> {
    let staged = transaction::staging_path()?;
    files::save(&staged.join(".gitkeep"), b"")?;
    for (source, path) in &blueprint.fixtures {
        files::copy(source, &staged.join(path))?;
    }
    transaction::place(&staged, &workspace.fixtures(&blueprint.name))
}

/// Has Cargo read the new manifests, which also brings `Cargo.lock` up to date.
fn make_members(workspace: &Workspace, blueprints: &[Blueprint]) -> Result<()> {
    let file = workspace.root().join("Cargo.toml");
    let manifest = std::fs::read_to_string(&file)?;
    let has_group = blueprints.iter().any(|blueprint| blueprint.place.contains('/'));
    let is_first_group = has_group && manifest.contains(FLAT_MEMBERS);
    if is_first_group {
        transaction::save(&file, manifest.replace(FLAT_MEMBERS, GROUPED_MEMBERS).as_bytes())?;
    }

    let reopened = Workspace::open_resolved(Some(&file))?;
    let members = reopened.members();
    let is_member = |name: &str| members.iter().any(|member| member.name == name);
    ensure!(
        blueprints.iter().all(|blueprint| is_member(&blueprint.name)),
        "the workspace's `members` do not take in this folder under `crates`"
    );
    for earlier in workspace.members() {
        let name = &earlier.name;
        ensure!(is_member(name), "with groups every crate needs a `src`, and {name} has none");
    }
    if is_first_group {
        ui::status("Changed", format!("{FLAT_MEMBERS} to {GROUPED_MEMBERS} in `members`"));
    }
    Ok(())
}
