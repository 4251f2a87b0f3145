//! Which packages the names on `test`'s command line bring in.

use super::options::Arguments;
use crate::scaffold::repository;
use crate::system::cargo_build::folder_of;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::selection;
use anyhow::{Result, ensure};
use cargo_metadata::{DependencyKind, Package, Target};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// They are not the user's work, so a run of everything leaves them to `--workspace`.
const TOOL_PACKAGES: [&str; 2] = ["xtask", "judge-kit"];

#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// These are judged, and their Cargo tests run.
    pub solvers: Vec<Listed<'a>>,
    /// The other solvers that use a library that was named. These are only judged.
    pub dependents: Vec<Listed<'a>>,
    pub libraries: Vec<&'a Package>,
    /// Whether nothing narrowed it down, even if the workspace has just one solver.
    pub is_everything: bool,
}

impl<'a> Scope<'a> {
    pub fn of(workspace: &'a Workspace, arguments: &Arguments) -> Result<Self> {
        let here = workspace.solvers_here();
        let scope = match &arguments.solvers[..] {
            [] if here.is_empty() || arguments.workspace => Self::everything(workspace, arguments)?,
            [] => Self { solvers: here, ..Self::default() },
            patterns => Self::named(workspace, patterns)?,
        };
        if !arguments.picks_cases() {
            return Ok(scope);
        }
        let flag = if arguments.fixtures.is_some() { "--fixtures" } else { "--case" };
        let choices = selection::list(&[&scope.solvers[..], &scope.dependents].concat());
        ensure!(scope.solvers.len() == 1, "{flag} takes one solver; name one of:{choices}");
        Ok(Self { solvers: scope.solvers, ..Self::default() })
    }

    pub fn lone_solver(&self) -> Option<Listed<'a>> {
        let is_narrow = !self.is_everything && self.dependents.is_empty();
        self.solvers.iter().copied().exactly_one().ok().filter(|_| is_narrow)
    }

    fn everything(workspace: &'a Workspace, arguments: &Arguments) -> Result<Self> {
        let mut libraries = workspace.libraries();
        for member in libraries.iter().filter(|member| is_meant_as_solver(workspace, member)) {
            let name = &member.name;
            ui::warn(format!("{name} has fixtures, but no [package.metadata.solver] table"));
        }
        let is_tool = |package: &Package| TOOL_PACKAGES.contains(&package.name.as_str());
        libraries.retain(|library| arguments.workspace || !is_tool(library));
        let solvers = all_solvers(workspace)?;
        Ok(Self { solvers, dependents: Vec::new(), libraries, is_everything: !arguments.copy })
    }

    fn named(workspace: &'a Workspace, patterns: &[String]) -> Result<Self> {
        let mut libraries = workspace.libraries();
        libraries.retain(|member| !is_meant_as_solver(workspace, member));
        let (mut folders, mut solver_patterns) = (HashSet::new(), Vec::new());
        for pattern in patterns {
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
            users.iter().any(|user| user.id == solver.package.id) && !solvers.contains(solver)
        });
        Ok(Self { solvers, dependents, libraries, is_everything: false })
    }
}

fn is_meant_as_solver(workspace: &Workspace, member: &Package) -> bool {
    member.targets.iter().any(Target::is_bin) && workspace.fixtures(&member.name).is_dir()
}

fn all_solvers(workspace: &Workspace) -> Result<Vec<Listed<'_>>> {
    // A new repository's first push should not fail its CI.
    if repository::was_made_by_init(workspace.root()) && workspace.solvers().is_empty() {
        ui::warn(format!("there is no solver yet; `{} new NAME` makes one", ui::xtask()));
        return Ok(Vec::new());
    }
    workspace.choose(&[])
}

/// A library is meant by its whole name or by a path into it. One that lies outside the workspace
/// is known only as a dependency.
fn library_folder(workspace: &Workspace, libraries: &[&Package], pattern: &str) -> Option<PathBuf> {
    let members = workspace.members().into_iter().map(Listed::of).collect_vec();
    let member = match selection::is_path(pattern) {
        true => selection::at_folder(&members, Path::new(pattern)),
        false => members.iter().find(|member| member.name == pattern).copied(),
    };
    if let Some(member) = member {
        return libraries.contains(&member.package).then(|| member.folder().to_owned());
    }
    let dependencies = members.iter().flat_map(|member| &member.package.dependencies);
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
