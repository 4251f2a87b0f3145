//! Which solvers a name on the command line means.

use super::listed::{self, Listed};
use crate::system::ui;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::path::{Path, PathBuf};

const MOST_SUGGESTED: usize = 5;

/// The solvers that `patterns` name, or all of them. `last_contest` is the one that `new` made last.
pub fn choose<'a>(
    solvers: &[Listed<'a>],
    patterns: &[String],
    last_contest: Option<&str>,
) -> Result<Vec<Listed<'a>>> {
    ensure!(
        !solvers.is_empty(),
        "no package here is a solver; `{} new NAME` makes one, and so does a \
         [package.metadata.solver] table in a package's Cargo.toml",
        ui::xtask()
    );
    if patterns.is_empty() {
        return Ok(solvers.to_vec());
    }
    let names = solvers.iter().map(|solver| solver.name).collect_vec();
    let mut chosen = Vec::new();
    for pattern in patterns {
        let as_grouped = pattern.replace(['/', '\\'], "-");
        let is_whole_name = names.contains(&as_grouped.as_str());
        if !is_whole_name && is_path(pattern) {
            let found = at_path(solvers, Path::new(pattern));
            ensure!(
                !found.is_empty(),
                "`{pattern}` is not inside a solver's folder; name one of:{}",
                list(solvers)
            );
            chosen.extend(found);
        } else if !is_whole_name && let Some(found) = by_letter(solvers, pattern, last_contest)? {
            chosen.push(found);
        } else {
            let meant = names_meant(&names, &as_grouped)?;
            chosen.extend(solvers.iter().filter(|solver| meant.contains(&solver.name)));
        }
    }
    Ok(chosen.into_iter().unique_by(|solver| (&solver.package.id, solver.name)).collect())
}

/// The problem with this letter in the contest whose folder the user is in, or else in
/// `last_contest`, or else in the only contest that has one.
fn by_letter<'a>(
    solvers: &[Listed<'a>],
    letter: &str,
    last_contest: Option<&str>,
) -> Result<Option<Listed<'a>>> {
    let contest_of = |solver: &Listed<'a>| Some(solver.contest_and_letter()?.0);
    let exists = |contest: &&str| solvers.iter().any(|solver| contest_of(solver) == Some(contest));
    let contest_here = here(solvers).iter().filter_map(contest_of).all_equal_value().ok();
    let contest = contest_here.or(last_contest.filter(exists));

    let is_meant = |solver: &Listed| {
        solver.contest_and_letter().is_some_and(|(its_contest, its_letter)| {
            its_letter.eq_ignore_ascii_case(letter) && contest.is_none_or(|it| it == its_contest)
        })
    };
    match (&solvers.iter().copied().filter(is_meant).collect_vec()[..], contest) {
        ([], Some(contest)) if listed::is_letter(letter) => {
            bail!("{contest} has no problem `{letter}`; for another solver, type more of its name")
        }
        ([], _) => Ok(None),
        ([only], _) => Ok(Some(*only)),
        (several, _) => bail!("`{letter}` fits more than one solver:{}", list(several)),
    }
}

/// The solver whose folder the user is in, or those of the contest whose folder that is.
pub fn here<'a>(solvers: &[Listed<'a>]) -> Vec<Listed<'a>> {
    let Ok(folder) = Path::new(".").canonicalize() else { return Vec::new() };
    let found = around(solvers, &folder);
    // A contest's folder lies in `crates`, and holds the folders of its solvers.
    if found.is_empty() && folder.ancestors().skip(1).any(|above| above.ends_with("crates")) {
        return at_path(solvers, &folder);
    }
    found
}

/// The solver whose crate or fixtures hold `folder`, if it is one alone.
pub fn at_folder<'a>(solvers: &[Listed<'a>], folder: &Path) -> Option<Listed<'a>> {
    around(solvers, &folder.canonicalize().ok()?).into_iter().exactly_one().ok()
}

/// The solvers that `path` lies in, or else the group of those that lie in it.
fn at_path<'a>(solvers: &[Listed<'a>], path: &Path) -> Vec<Listed<'a>> {
    let Ok(path) = path.canonicalize() else { return Vec::new() };
    let mut found = around(solvers, &path);
    if found.is_empty() {
        found.extend(solvers.iter().filter(|solver| real(solver.folder()).starts_with(&path)));
    }
    found
}

/// The solvers of a cargo-compete contest share a folder, and only their sources tell them apart.
fn around<'a>(solvers: &[Listed<'a>], path: &Path) -> Vec<Listed<'a>> {
    let holds_crate = |solver: &Listed| path.starts_with(real(solver.folder()));
    let holds_fixtures = |solver: &Listed| {
        let fixtures = Path::new("fixtures").join(solver.name);
        path.ancestors().any(|ancestor| ancestor.ends_with(&fixtures))
    };
    let closeness =
        |solver: &Listed| (solver.folder().components().count(), real(solver.code()) == path);
    let mut innermost = solvers.iter().copied().filter(holds_crate).max_set_by_key(closeness);
    if innermost.is_empty() {
        innermost.extend(solvers.iter().copied().find(holds_fixtures));
    }
    innermost
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

/// Their names, each on a line of its own after a message.
pub fn list(solvers: &[Listed]) -> String {
    ui::choices(solvers.iter().map(|solver| solver.name))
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
            bail!("no solver is named like `{pattern}`; the choices are:{}", ui::choices(names))
        }
        [] => {
            let nearest = ui::choices(nearest(names, &part));
            bail!("no solver is named like `{pattern}`; the nearest are:{nearest}")
        }
        several => bail!("`{pattern}` fits more than one solver:{}", ui::choices(several)),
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
