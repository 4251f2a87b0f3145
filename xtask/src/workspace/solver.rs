//! A package that solves a problem, with its checked settings.

use super::Workspace;
use super::cargo_compete;
use super::settings::Settings;
use crate::judge::Profile;
use crate::system::process::Limits;
use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::path::Path;

const TABLE_HEADER: &str = "[package.metadata.solver]";
const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Debug)]
pub struct Solver<'a> {
    pub package: &'a Package,
    pub settings: Settings,
    pub profile: Profile,
}

impl<'a> Solver<'a> {
    pub fn is_declared(package: &Package) -> bool {
        package.metadata.get("solver").is_some()
    }

    /// Known even where the rest of its table is at fault.
    pub fn is_unsolved(package: &Package) -> bool {
        package.metadata["solver"]["unsolved"] == true
    }

    /// A package with no table gets the defaults.
    pub fn new(workspace: &Workspace, package: &'a Package) -> Result<Self> {
        let mut solver = Self::checked(workspace, package).with_context(|| {
            format!("in [package.metadata.solver] of {}", package.manifest_path)
        })?;
        cargo_compete::complete(workspace, package, &mut solver.settings)?;
        Ok(solver)
    }

    fn checked(workspace: &Workspace, package: &'a Package) -> Result<Self> {
        let settings = match package.metadata.get("solver") {
            Some(table) => Settings::parse(table)?,
            None => Settings::default(),
        };
        let profile = match &settings.judge {
            Some(name) => workspace.judges.named(name)?,
            None => Profile::for_edition(package.edition.as_str().parse()?),
        };
        Ok(Self { package, settings, profile })
    }

    pub fn name(&self) -> &'a str {
        self.package.name.as_str()
    }

    /// For Cargo's `--package`.
    pub fn cargo_name(&self) -> &'a str {
        cargo_compete::cargo_name(self.package)
    }

    pub fn folder(&self) -> &'a Path {
        folder_of(self.package)
    }

    pub fn limits(&self) -> Limits {
        let memory = self.memory_bytes();
        Limits {
            time: self.settings.time_limit(&self.profile),
            memory: Some(memory),
            reserved_memory: self.profile.counts_reserved_memory.then_some(memory),
            stack: Some(self.stack_bytes()),
            output: OUTPUT_LIMIT,
        }
    }

    pub fn memory_bytes(&self) -> u64 {
        self.settings.memory_limit_bytes(&self.profile)
    }

    /// Where the judge's stack is not known, it may take the whole memory limit.
    pub fn stack_bytes(&self) -> u64 {
        self.profile.stack.unwrap_or(self.memory_bytes())
    }

    pub fn has_binary(&self) -> bool {
        self.binaries().next().is_some()
    }

    /// Under cargo-compete, a solution may be an example.
    fn binaries(&self) -> impl Iterator<Item = &'a Target> {
        let takes_example = cargo_compete::alias(self.package).is_some();
        let targets = self.package.targets.iter();
        targets.filter(move |target| target.is_bin() || takes_example && target.is_example())
    }

    /// Whether it names a `function` that no binary calls, so that xtask must supply its `main`.
    pub fn is_only_a_function(&self) -> bool {
        self.settings.is_for_leetcode() || self.settings.function.is_some() && !self.has_binary()
    }

    /// Whether it has Rust to submit.
    pub fn has_bundle(&self) -> bool {
        self.settings.is_for_leetcode() || !self.is_only_a_function()
    }

    /// The binary called `name`, or else what is usually bundled.
    pub fn bundled_target(&self, name: Option<&str>) -> Result<&'a Target> {
        if name.is_some() || !self.settings.is_for_leetcode() {
            return self.binary(name);
        }
        let library = self.package.targets.iter().find(|target| target.is_lib());
        library.with_context(|| format!("{} has no src/lib.rs", self.name()))
    }

    /// Its manifest, with one more line in its table of settings.
    pub fn manifest_with(&self, setting: &str) -> Result<String> {
        let text = std::fs::read_to_string(&self.package.manifest_path)?;
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let header = lines.iter().position(|line| line.trim_start().starts_with(TABLE_HEADER));
        let header = header.with_context(|| format!("the manifest has no line {TABLE_HEADER}"))?;
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let start = if lines[header].ends_with('\n') { "" } else { line_end };
        let setting = format!("{start}{setting}{line_end}");
        lines.insert(header + 1, &setting);
        Ok(lines.concat())
    }

    /// The binary called `name`, or else the one that `cargo run` would take.
    pub fn binary(&self, name: Option<&str>) -> Result<&'a Target> {
        let binaries = self.binaries().collect_vec();
        let wanted = name.or(self.package.default_run.as_deref());
        let named = binaries.iter().find(|binary| binary.name == wanted.unwrap_or(self.name()));
        match (named, &binaries[..]) {
            (_, []) => bail!("{} has no binary to bundle", self.name()),
            (Some(binary), _) => Ok(binary),
            (None, [only]) if wanted.is_none() => Ok(only),
            _ => {
                let names = binaries.iter().map(|binary| &binary.name).join(", ");
                bail!("choose a binary of {} with --bin: {names}", self.name())
            }
        }
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}
