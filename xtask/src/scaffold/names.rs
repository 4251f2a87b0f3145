//! Which names a new solver may have, and which folder.

use crate::system::ui;
use crate::workspace::slug::{self, LONGEST_NAME};
use crate::workspace::{Workspace, link};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::path::Path;

const RESERVED_BY_CARGO: [&str; 9] =
    ["alloc", "build", "core", "deps", "examples", "incremental", "proc-macro", "std", "test"];
const WINDOWS_DEVICES: [&str; 4] = ["aux", "con", "nul", "prn"];
const NUMBERED_WINDOWS_DEVICES: [&str; 2] = ["com", "lpt"];

/// `stem` if it can be used, or else the first of `stem-2`, `stem-3` and so on that can.
pub fn first_free(workspace: &Workspace, stem: &str) -> String {
    let numbered = (2..1000).map(|number| format!("{stem}-{number}"));
    let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
    candidates.find(|name| check(workspace, name).is_ok()).unwrap_or(stem.to_owned())
}

pub fn check_all(workspace: &Workspace, names: &[&str]) -> Result<()> {
    for name in names {
        check(workspace, name)?;
    }
    match names.iter().duplicates_by(|name| crate_name(name)).next() {
        Some(name) => bail!("`{name}` is named twice"),
        None => Ok(()),
    }
}

pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    ensure!(
        is_well_formed(name),
        "{name:?} cannot be a package name; use up to {LONGEST_NAME} of a-z, 0-9, `-` and `_`, \
         with a letter first, such as boj-1000-sum"
    );
    ensure!(!is_reserved(name), "`{name}` is a reserved name");
    for package in &workspace.metadata.packages {
        ensure!(
            crate_name(&package.name) != crate_name(name),
            "there is a package `{}` already; choose another name",
            package.name
        );
    }
    check_free(&workspace.root().join("crates").join(name))?;
    check_free(&workspace.fixtures(name))
}

/// For a solver's folder in `crates`, which may be in a group, as `abc183/a` is.
pub fn check_place(workspace: &Workspace, place: &str) -> Result<()> {
    let mut folder = workspace.root().join("crates");
    for part in place.split('/') {
        ensure!(
            !part.is_empty() && part != "src" && !is_device(part),
            "{part:?} cannot be the name of a folder in `{place}`"
        );
        let is_crate = folder.join("Cargo.toml").exists();
        ensure!(!is_crate, "{} is a crate, and cannot hold another", folder.display());
        folder.push(part);
    }
    check_free(&folder)
}

fn check_free(folder: &Path) -> Result<()> {
    let is_free = folder.symlink_metadata().is_err();
    ensure!(is_free, "{} exists already; choose another name", ui::path(folder));
    Ok(())
}

/// The folder in `crates` of the solver `name`, where the workspace gives each contest its own.
pub fn place_of_import(
    workspace: &Workspace,
    name: &str,
    url: &str,
    title: Option<&str>,
) -> String {
    let is_wanted = workspace.metadata.workspace_metadata["import"]["contest-folders"] == true;
    let place = place_in_contest(name, url, title).filter(|_| is_wanted);
    place.filter(|place| check_place(workspace, place).is_ok()).unwrap_or(name.to_owned())
}

/// The contest is the one in the link, or else the one with this title.
fn place_in_contest(name: &str, url: &str, title: Option<&str>) -> Option<String> {
    let (site, problem) = name.split_once('-')?;
    let Some(id) = link::contest_in(url).map(slug::from_text) else {
        return Some(format!("{}/{problem}", slug::from_text(title?)));
    };
    Some(match name.split_once(&format!("-{id}-")) {
        Some((start, letter)) => format!("{start}-{id}/{letter}"),
        None => format!("{site}-{id}/{problem}"),
    })
}

fn is_well_formed(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_'))
}

fn is_reserved(name: &str) -> bool {
    let is_keyword = syn::parse_str::<syn::Ident>(&crate_name(name)).is_err();
    is_keyword || is_device(name) || RESERVED_BY_CARGO.contains(&name)
}

fn is_device(name: &str) -> bool {
    let is_numbered_device = name
        .strip_suffix(|last: char| last.is_ascii_digit())
        .is_some_and(|start| NUMBERED_WINDOWS_DEVICES.contains(&start));
    is_numbered_device || WINDOWS_DEVICES.contains(&name)
}

/// Rust makes no difference between `-` and `_` in a package's name.
fn crate_name(package: &str) -> String {
    package.replace('-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::slug::from_text;

    #[test]
    fn names_that_cargo_or_a_file_system_would_refuse() {
        for name in ["../out", "1st", "Big", "a b", "주사위", "", &"a".repeat(65)] {
            assert!(!is_well_formed(name), "{name}");
        }
        for name in ["fn", "test", "com1", "lpt9", "nul", "proc-macro"] {
            assert!(is_reserved(name), "{name}");
        }
        for name in ["a", "boj-1000_sum", "com10", "testing"] {
            assert!(is_well_formed(name) && !is_reserved(name), "{name}");
        }
    }

    #[test]
    fn a_contest_is_known_by_its_link_or_its_title() {
        for (name, path, title, place) in [
            ("atcoder-abc351-a", "contests/abc351/tasks/abc351_a", None, "atcoder-abc351/a"),
            ("atcoder-arc058-a", "contests/abc042/tasks/arc058_a", None, "atcoder-abc042/arc058-a"),
            ("codeforces-9-b1", "contest/9/problem/B1", Some("Round"), "codeforces-9/b1"),
            ("codeforces-gym-101-a", "gym/101/problem/A", None, "codeforces-gym-101/a"),
            ("boj-12-3", "contest/problem/12/3", None, "boj-12/3"),
            ("codechef-sum", "S1/problems/SUM", Some("CodeChef - S1"), "codechef-s1/sum"),
            ("kattis-plan-b", "problems/plan-b", None, ""),
        ] {
            let found = place_in_contest(name, &format!("https://judge.test/{path}"), title);
            assert_eq!(found.unwrap_or_default(), place);
        }
    }

    #[test]
    fn any_text_gives_plain_words() {
        assert_eq!(from_text("../../Up & \"away\"\n가"), "up-away");
        assert_eq!(from_text(&"abc ".repeat(40)), ["abc"; 15].join("-"));
    }
}
