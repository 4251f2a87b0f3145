//! Which packages a name on the command line means.

use super::cargo_compete;
use super::solver::folder_of;
use crate::system::ui;
use anyhow::{Result, bail, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::{Path, PathBuf};

const MOST_LISTED: usize = 12;
const MOST_SUGGESTED: usize = 5;

/// The packages that `patterns` name, or all of them.
pub fn choose<'a>(packages: &[&'a Package], patterns: &[String]) -> Result<Vec<&'a Package>> {
    ensure!(
        !packages.is_empty(),
        "no package here is a solver; `{} new NAME` makes one, and so does a \
         [package.metadata.solver] table in a package's Cargo.toml",
        ui::xtask()
    );
    if patterns.is_empty() {
        return Ok(packages.to_vec());
    }
    let names = packages.iter().map(|package| package.name.as_str()).collect_vec();
    let mut chosen = Vec::new();
    for pattern in patterns {
        let as_grouped = pattern.replace(['/', '\\'], "-");
        if is_path(pattern) && !names.contains(&as_grouped.as_str()) {
            let found = at_path(packages, Path::new(pattern));
            ensure!(
                !found.is_empty(),
                "`{pattern}` is not inside a solver's folder; name one of:{}",
                list(packages)
            );
            chosen.extend(found);
        } else if let found @ [_, ..] = &with_alias(packages, pattern)[..] {
            ensure!(found.len() == 1, "`{pattern}` fits more than one solver:{}", list(found));
            chosen.extend(found);
        } else {
            let meant = names_meant(&names, &as_grouped)?;
            chosen.extend(packages.iter().filter(|package| meant.contains(&package.name.as_str())));
        }
    }
    Ok(chosen.into_iter().unique_by(|package| (&package.id, &package.name)).collect())
}

/// The package whose crate or fixtures hold `folder`, if it is one alone.
pub fn at_folder<'a>(packages: &[&'a Package], folder: &Path) -> Option<&'a Package> {
    around(packages, &folder.canonicalize().ok()?).into_iter().exactly_one().ok()
}

/// The packages that `path` lies in, or else the group of those that lie in it.
fn at_path<'a>(packages: &[&'a Package], path: &Path) -> Vec<&'a Package> {
    let Ok(path) = path.canonicalize() else { return Vec::new() };
    let mut found = around(packages, &path);
    if found.is_empty() {
        found.extend(packages.iter().filter(|package| real_folder(package).starts_with(&path)));
    }
    found
}

/// The solvers of a cargo-compete contest share a folder, and only their sources tell them apart.
fn around<'a>(packages: &[&'a Package], path: &Path) -> Vec<&'a Package> {
    let holds_crate = |package: &&Package| path.starts_with(real_folder(package));
    let holds_fixtures = |package: &&Package| {
        let fixtures = Path::new("fixtures").join(package.name.as_str());
        path.ancestors().any(|ancestor| ancestor.ends_with(&fixtures))
    };
    let closeness = |package: &&Package| {
        let mut sources = package.targets.iter().flat_map(|target| target.src_path.canonicalize());
        (folder_of(package).components().count(), sources.any(|source| source == path))
    };
    let mut innermost = packages.iter().copied().filter(holds_crate).max_set_by_key(closeness);
    if innermost.is_empty() {
        innermost.extend(packages.iter().copied().find(holds_fixtures));
    }
    innermost
}

fn real_folder(package: &Package) -> PathBuf {
    folder_of(package).canonicalize().unwrap_or(folder_of(package).to_owned())
}

fn with_alias<'a>(packages: &[&'a Package], pattern: &str) -> Vec<&'a Package> {
    let has_it = |package: &&Package| {
        cargo_compete::alias(package).is_some_and(|alias| alias.eq_ignore_ascii_case(pattern))
    };
    packages.iter().copied().filter(has_it).collect()
}

/// Their names, each on a line of its own after a message.
pub fn list(packages: &[&Package]) -> String {
    list_names(&packages.iter().map(|package| package.name.as_str()).collect_vec())
}

fn list_names(names: &[&str]) -> String {
    let mut text: String =
        names.iter().take(MOST_LISTED).map(|name| format!("\n  {name}")).collect();
    if names.len() > MOST_LISTED {
        text += &format!("\n  … and {} more", names.len() - MOST_LISTED);
    }
    text
}

pub fn is_path(pattern: &str) -> bool {
    pattern == "." || pattern == ".." || pattern.contains(['/', '\\'])
}

/// A whole name, a contest's name, or a part of one name that fits no other.
fn names_meant<'a>(names: &[&'a str], pattern: &str) -> Result<Vec<&'a str>> {
    let part = normalised(pattern);
    let matching = |is_match: &dyn Fn(&str) -> bool| {
        names.iter().copied().filter(|name| is_match(name)).collect_vec()
    };
    let exact = matching(&|name| name == pattern);
    let contest = matching(&|name| is_of_contest(&normalised(name), &part));
    let containing = matching(&|name| normalised(name).contains(&part));
    if let Some(meant) = [exact, contest].into_iter().find(|meant| !meant.is_empty()) {
        return Ok(meant);
    }
    match &containing[..] {
        [_] => Ok(containing),
        [] if names.len() <= MOST_SUGGESTED => {
            bail!("no solver is named like `{pattern}`; the choices are:{}", list_names(names))
        }
        [] => {
            let nearest = list_names(&nearest(names, &part));
            bail!("no solver is named like `{pattern}`; the nearest are:{nearest}")
        }
        several => bail!("`{pattern}` fits more than one solver:{}", list_names(several)),
    }
}

fn normalised(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// A contest's name ends in a number, and stands whole in the names of its solvers:
/// `abc35` is not the contest of `atcoder-abc351-a`.
fn is_of_contest(name: &str, contest: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    contest.ends_with(is_digit)
        && name.match_indices(contest).any(|(start, _)| {
            let (before, after) = (&name[..start], &name[start + contest.len()..]);
            (before.is_empty() || before.ends_with('-')) && !after.starts_with(is_digit)
        })
}

/// The pattern may be a mistyped part of a name, so it is held against every run of words.
fn nearest<'a>(names: &[&'a str], pattern: &str) -> Vec<&'a str> {
    let distance = |name: &&str| {
        let name = normalised(name);
        let words = name.split('-').collect_vec();
        let runs = (1..=words.len()).flat_map(|length| words.windows(length));
        runs.map(|run| strsim::osa_distance(&run.join("-"), pattern)).min()
    };
    names.iter().copied().sorted_by_cached_key(distance).take(MOST_SUGGESTED).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 8] = [
        "abc351c",
        "atcoder-abc351-a",
        "atcoder-abc351-b",
        "atcoder-abc3510-a",
        "boj-1780-paper",
        "boj-23288-dice",
        "codeforces-1999-a",
        "codeforces-1999-a2",
    ];

    #[test]
    fn names_parts_and_contests() {
        for (pattern, meant) in [
            ("ABC351", "abc351c atcoder-abc351-a atcoder-abc351-b"),
            ("codeforces-1999", "codeforces-1999-a codeforces-1999-a2"),
            ("codeforces-1999-a", "codeforces-1999-a"),
            ("abc351_b", "atcoder-abc351-b"),
            ("328", "boj-23288-dice"),
            ("dice", "boj-23288-dice"),
        ] {
            assert_eq!(names_meant(&NAMES, pattern).unwrap().join(" "), meant);
        }
    }

    #[test]
    fn a_part_of_a_number_or_a_judge_is_no_contest() {
        for pattern in ["abc35", "boj"] {
            let error = names_meant(&NAMES, pattern).unwrap_err().to_string();
            assert!(error.contains("fits more than one"), "{error}");
        }
    }

    #[test]
    fn a_mistyped_name_gets_the_nearest_few() {
        let error = names_meant(&NAMES, "dcie").unwrap_err().to_string();
        assert_eq!(error.lines().nth(1), Some("  boj-23288-dice"));
        assert_eq!(error.lines().count(), 1 + MOST_SUGGESTED);
    }
}
