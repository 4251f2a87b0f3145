//! A cargo-compete repository, where a package is a contest and each of its binaries a solution.
//!
//! A solution's test suite is read by `problem::cargo_compete`.

mod config;

use super::link::{Link, contest_in};
use super::settings::Settings;
use crate::judge::Judges;
use crate::system::cargo_build::{folder_of, is_program};
use crate::system::tracker;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use config::Config;
use serde_json::Value;
use std::env;
use std::path::Path;
use std::process::Command;

const TABLE: &str = "cargo-compete";
/// It records no memory limit. This is the usual one at AtCoder, for which it is mostly used.
const MEMORY_LIMIT_MB: u64 = 1024;

/// One problem of a contest's package.
#[derive(Debug)]
pub struct ContestProblem {
    /// A binary or an example.
    pub program: Target,
    /// Its short name in the contest, such as `a`.
    pub alias: String,
    url: Option<String>,
}

pub fn is_contest(package: &Package) -> bool {
    package.metadata.get(TABLE).is_some() && package.metadata.get("solver").is_none()
}

pub fn problems(contest: &Package) -> Vec<ContestProblem> {
    let tables = ["bin", "example"].map(|kind| contest.metadata[TABLE][kind].as_object());
    let entries = tables.into_iter().flatten().flatten();
    entries.filter_map(|(key, entry)| ContestProblem::read(contest, key, entry)).collect()
}

impl ContestProblem {
    /// `None` if the contest no longer has that program.
    fn read(contest: &Package, key: &str, entry: &Value) -> Option<Self> {
        // Older versions wrote `a = { name = "abc100-a", problem = { url = ".." } }`.
        let name = entry["name"].as_str().unwrap_or(key);
        let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str());
        let mut programs = contest.targets.iter().filter(|target| is_program(target));
        Some(Self {
            program: programs.find(|target| target.name == name)?.clone(),
            alias: entry["alias"].as_str().unwrap_or(key).into(),
            url: url.map(String::from),
        })
    }

    /// What a `[package.metadata.solver]` table would say of it. `root` is the workspace's.
    pub fn settings(&self, contest: &Package, judges: &Judges, root: &Path) -> Result<Settings> {
        let url = self.url.as_deref().unwrap_or_default();
        let suite = config_of(contest)?.test_suite(&[
            ("manifest_dir", &folder_of(contest).to_string_lossy()),
            ("bin_name", &self.program.name),
            ("bin_alias", &self.alias),
            ("problem", &self.alias),
            ("contest", contest_in(url).unwrap_or_default()),
        ])?;
        let judge = Link::parse(url, judges).judge;
        Ok(Settings {
            url: self.url.clone(),
            memory_limit_mb: Some(MEMORY_LIMIT_MB),
            judge: judge.map(|judge| judge.name.into()),
            judge_crates: judge.is_some_and(|judge| !judge.crates.is_empty()),
            fixtures: Some(root.join(suite)),
            ..Settings::default()
        })
    }

    /// Whether its source is still the repository's template.
    pub fn is_untouched(&self, contest: &Package) -> bool {
        let source = tracker::read_to_string(self.program.src_path.as_ref()).unwrap_or_default();
        let is_same = |template: &str| template.split_whitespace().eq(source.split_whitespace());
        config_of(contest).is_ok_and(|config| config.template().is_some_and(is_same))
    }
}

fn config_of(contest: &Package) -> Result<Config> {
    Config::read(folder_of(contest), contest.metadata[TABLE]["config"].as_str())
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
