//! A cargo-compete repository, where a package is a contest and each of its binaries a solution.
//!
//! Each such binary is presented as a solver package of its own, so that no command needs to know.
//! Its test suite is read by `problem::cargo_compete`.

mod config;

use super::Workspace;
use super::settings::Settings;
use super::solver::{Solver, folder_of};
use crate::judge::Judges;
use crate::problem;
use crate::system::tracker;
use crate::workspace::link::Link;
use anyhow::Result;
use cargo_metadata::{Metadata, Package, Target};
use config::Config;
use serde_json::{Value, json};
use std::env;
use std::path::Path;
use std::process::Command;

const TABLE: &str = "cargo-compete";
/// It records no memory limit. This is the usual one at AtCoder, for which it is mostly used.
const MEMORY_LIMIT_MB: u64 = 1024;

/// Whether `package` is a contest, or a solver that stands for one of its binaries.
pub fn is_part(package: &Package) -> bool {
    package.metadata.get(TABLE).is_some() && !Solver::is_declared(package)
        || alias(package).is_some()
}

/// A solver's short name in its contest, such as `a`.
pub fn alias(package: &Package) -> Option<&str> {
    package.metadata[TABLE]["alias"].as_str()
}

/// The name by which Cargo knows `package`.
pub fn cargo_name(package: &Package) -> &str {
    package.metadata[TABLE]["contest"].as_str().unwrap_or(&package.name)
}

/// The solvers of the contest whose folder holds `here`, or else those of all contests.
pub fn solvers(metadata: &Metadata, judges: &Judges, here: &Path) -> Vec<Package> {
    let mut contests = metadata.workspace_packages();
    contests.retain(|package| is_part(package));
    if let Some(current) = super::selection::at_folder(&contests, here) {
        contests = vec![current];
    }
    let mut solvers = Vec::new();
    for contest in contests {
        let tables = ["bin", "example"].map(|kind| contest.metadata[TABLE][kind].as_object());
        for (key, entry) in tables.into_iter().flatten().flatten() {
            solvers.extend(solver(contest, judges, key, entry));
        }
    }
    solvers
}

/// `None` if the contest no longer has that binary.
fn solver(contest: &Package, judges: &Judges, key: &str, entry: &Value) -> Option<Package> {
    // Older versions wrote `a = { name = "abc100-a", problem = { url = ".." } }`.
    let name = entry["name"].as_str().unwrap_or(key);
    let alias = entry["alias"].as_str().unwrap_or(key);
    let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str());
    let judge = url.and_then(|url| Link::parse(url, judges).judge);

    let is_program = |target: &Target| target.is_bin() || target.is_example();
    let program =
        contest.targets.iter().find(|target| is_program(target) && target.name == name)?;
    let mut solver = contest.clone();
    solver.name = name.parse().ok()?;
    solver.default_run = None;
    solver.targets.retain(|target| target == program || !is_program(target));
    solver.metadata = json!({
        "solver": {
            "url": url,
            "memory-limit-mb": MEMORY_LIMIT_MB,
            "judge": judge.map(|judge| judge.name),
            "judge-crates": judge.is_some_and(|judge| !judge.crates.is_empty()),
        },
        TABLE: {
            "alias": alias,
            "contest": contest.name,
            "config": contest.metadata[TABLE]["config"],
        },
    });
    Some(solver)
}

/// Adds the settings that are in other files than the manifest, if `package` is such a solver.
pub fn complete(workspace: &Workspace, package: &Package, settings: &mut Settings) -> Result<()> {
    let Some(alias) = alias(package) else { return Ok(()) };
    let names = config::Names {
        manifest_dir: folder_of(package),
        bin_name: &package.name,
        bin_alias: alias,
        url: settings.url.as_deref().unwrap_or_default(),
    };
    let suite = workspace.root().join(config_of(package)?.test_suite(&names)?);
    settings.interactive = problem::cargo_compete::is_interactive(&suite);
    settings.fixtures = Some(suite);
    Ok(())
}

/// Whether `package` is such a solver, and its source is still the repository's template.
pub fn is_untouched(package: &Package) -> bool {
    let Some(config) = alias(package).and_then(|_| config_of(package).ok()) else { return false };
    let program = package.targets.iter().find(|target| package.name == target.name);
    let source = program.and_then(|target| tracker::read_to_string(target.src_path.as_ref()).ok());
    let is_same = |(template, source): (&str, String)| {
        template.split_whitespace().eq(source.split_whitespace())
    };
    config.template().zip(source).is_some_and(is_same)
}

fn config_of(package: &Package) -> Result<Config> {
    Config::read(folder_of(package), package.metadata[TABLE]["config"].as_str())
}

/// The toolchain to use in place of the one that such a repository pins. That was the judge's
/// years ago, and cannot compile what the judge takes today.
pub fn toolchain_override() -> Option<String> {
    let here = env::current_dir().ok()?;
    let has = |file: &str| here.ancestors().any(|folder| folder.join(file).is_file());
    let is_pinned = has(config::FILE) && (has("rust-toolchain") || has("rust-toolchain.toml"));
    if !is_pinned || env::var_os("RUSTUP_TOOLCHAIN").is_some() {
        return None;
    }
    let said = Command::new("rustup").arg("default").current_dir(env::temp_dir()).output().ok()?;
    let default = String::from_utf8_lossy(&said.stdout).split_whitespace().next()?.to_owned();
    said.status.success().then_some(default)
}
