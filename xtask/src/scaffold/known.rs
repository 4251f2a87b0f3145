//! Finds the solver that a problem has already.

use super::blueprint::Blueprint;
use crate::problem::numbered_cases::{NumberedCases, SAMPLE_STEM};
use crate::workspace::Workspace;
use crate::workspace::link::Link;
use crate::workspace::listed::is_solver;
use cargo_metadata::Package;

/// A solver that has no link in its metadata counts if its name says that it is this problem's.
pub fn with_link<'a>(workspace: &'a Workspace, link: &Link) -> Vec<&'a Package> {
    let mut solvers = packages(workspace);
    solvers.retain(|package| match link_of(workspace, package) {
        Some(own) => link.is_same_page(&own),
        None => link.fits_package_name(&package.name, &workspace.judges),
    });
    solvers.sort_by_key(|package| link_of(workspace, package).is_none());
    solvers
}

/// For a name such as `abc351-a`, when `atcoder-abc351-a` is there already.
pub fn under_other_name<'a>(workspace: &'a Workspace, name: &str) -> Option<&'a Package> {
    let fits = |link: Link| link.fits_package_name(name, &workspace.judges);
    let mut others = packages(workspace).into_iter().filter(|package| package.name != name);
    others.find(|package| link_of(workspace, package).is_some_and(fits))
}

/// Some sites show several problems under one link, so there the title or the samples must fit too.
pub fn for_import<'a>(
    workspace: &'a Workspace,
    import: &Blueprint,
    is_part_of_contest: bool,
) -> Option<&'a Package> {
    let link = Link::parse(import.settings.url.as_ref()?, &workspace.judges);
    let solvers = with_link(workspace, &link);
    let title = |package: &'a Package| package.metadata["solver"]["title"].as_str();
    let is_same = |package: &&&'a Package| {
        link.names_one_problem() || title(package) == import.settings.title.as_deref()
    };
    let is_renamed = |package: &&&'a Package| {
        let saved = NumberedCases::open(&workspace.fixtures(&package.name), SAMPLE_STEM);
        let cases_fit = saved.is_empty() || import.samples.iter().any(|case| saved.contains(case));
        let is_untitled = title(package).is_none();
        if is_part_of_contest { is_untitled && cases_fit } else { is_untitled || cases_fit }
    };
    solvers.iter().find(is_same).or_else(|| solvers.iter().find(is_renamed)).copied()
}

fn packages(workspace: &Workspace) -> Vec<&Package> {
    workspace.members().into_iter().filter(|member| is_solver(member)).collect()
}

fn link_of(workspace: &Workspace, package: &Package) -> Option<Link> {
    Some(Link::parse(package.metadata["solver"]["url"].as_str()?, &workspace.judges))
}
