//! Which packages the names on `test`'s command line bring in.

use super::options::Arguments;
use crate::scaffold::repository;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::{Solver, folder_of};
use crate::workspace::{cargo_compete, selection};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Package, Target};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// They are not the user's work, so a run of everything leaves them to `--workspace`.
const TOOL_PACKAGES: [&str; 2] = ["xtask", "judge-kit"];

#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// These are judged, and their Cargo tests run.
    pub solvers: Vec<&'a Package>,
    /// The other solvers that use a library that was named. These are only judged.
    pub dependents: Vec<&'a Package>,
    pub libraries: Vec<&'a Package>,
}

impl<'a> Scope<'a> {
    pub fn of(workspace: &'a Workspace, arguments: &Arguments) -> Result<Self> {
        if arguments.picks_cases() {
            return Ok(Self { solvers: one_solver(workspace, arguments)?, ..Self::default() });
        }
        let mut libraries = workspace.members();
        libraries.retain(|member| !Solver::is_declared(member) && !cargo_compete::is_part(member));
        let is_meant_as_solver = |member: &&Package| {
            member.targets.iter().any(Target::is_bin) && workspace.fixtures(&member.name).is_dir()
        };
        if arguments.is_everything() {
            for member in libraries.iter().copied().filter(is_meant_as_solver) {
                let name = &member.name;
                ui::warn(format!("{name} has fixtures, but no [package.metadata.solver] table"));
            }
            let is_tool = |package: &Package| TOOL_PACKAGES.contains(&package.name.as_str());
            libraries.retain(|library| arguments.workspace || !is_tool(library));
            return Ok(Self {
                solvers: all_solvers(workspace)?,
                dependents: Vec::new(),
                libraries,
            });
        }

        libraries.retain(|member| !is_meant_as_solver(member));
        let (mut folders, mut solver_patterns) = (HashSet::new(), Vec::new());
        for pattern in &arguments.solvers {
            match library_folder(workspace, &libraries, pattern) {
                Some(folder) => drop(folders.insert(folder)),
                None => solver_patterns.push(pattern.clone()),
            }
        }
        libraries.retain(|library| folders.contains(folder_of(library)));
        let solvers = match &solver_patterns[..] {
            [] => Vec::new(),
            patterns => workspace.choose(patterns)?,
        };
        let users = users_of(workspace, folders);
        let mut dependents = workspace.solvers();
        dependents.retain(|solver| {
            users.iter().any(|user| user.id == solver.id) && !solvers.contains(solver)
        });
        Ok(Self { solvers, dependents, libraries })
    }
}

fn all_solvers(workspace: &Workspace) -> Result<Vec<&Package>> {
    // A new repository's first push should not fail its CI.
    if repository::was_made_by_init(workspace.root()) && workspace.solvers().is_empty() {
        ui::warn(format!("there is no solver yet; `{} new NAME` makes one", ui::xtask()));
        return Ok(Vec::new());
    }
    workspace.choose(&[])
}

fn one_solver<'a>(workspace: &'a Workspace, arguments: &Arguments) -> Result<Vec<&'a Package>> {
    let mut packages = workspace.choose(&arguments.solvers)?;
    let flag = if arguments.fixtures.is_some() { "--fixtures" } else { "--case" };
    let choices = format!("{flag} takes one solver; name one of:{}", selection::list(&packages));
    if arguments.solvers.is_empty() && packages.len() > 1 {
        packages = vec![workspace.solver_here().context(choices.clone())?];
    }
    ensure!(packages.len() == 1, choices);
    Ok(packages)
}

/// A library is meant by its whole name or by a path into it. One that lies outside the workspace
/// is known only as a dependency.
fn library_folder(workspace: &Workspace, libraries: &[&Package], pattern: &str) -> Option<PathBuf> {
    let members = workspace.members();
    let member = match selection::is_path(pattern) {
        true => selection::at_folder(&members, Path::new(pattern)),
        false => members.iter().find(|member| member.name == pattern).copied(),
    };
    if let Some(member) = member {
        return libraries.contains(&member).then(|| folder_of(member).to_owned());
    }
    let dependencies = members.iter().flat_map(|member| &member.dependencies);
    let mut named = dependencies.filter(|dependency| dependency.name == pattern);
    named.find_map(|dependency| dependency.path.clone()).map(PathBuf::from)
}

/// The members that depend on a crate in one of these folders, directly or through other members.
fn users_of(workspace: &Workspace, mut folders: HashSet<PathBuf>) -> Vec<&Package> {
    loop {
        let mut users = workspace.members();
        users.retain(|member| {
            let dependencies = member.dependencies.iter();
            let built_in = dependencies.filter(|used| used.kind != DependencyKind::Development);
            let mut paths = built_in.filter_map(|used| used.path.as_ref());
            paths.any(|path| folders.contains(path.as_std_path()))
        });
        let known = folders.len();
        folders.extend(users.iter().map(|user| folder_of(user).to_owned()));
        if folders.len() == known {
            return users;
        }
    }
}
