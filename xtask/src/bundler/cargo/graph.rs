//! The crates of one binary's build.

use super::binary::System;
use crate::bundler::editions;
use crate::bundler::proc_macros::{self, ProcMacroCall};
use crate::bundler::syntax::{CrateId, MAIN};
use crate::system::cargo_build::folder_of;
use crate::system::reach::reachable;
use crate::system::tracker;
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

const LARGE_CRATE_BYTES: u64 = 100_000;

#[derive(Debug)]
pub struct Graph<'a> {
    pub crates: Vec<Crate<'a>>,
    pub migration: editions::Migration,
    /// Every call of a procedural macro that the bundle must do without.
    pub macro_calls: Vec<ProcMacroCall>,
    /// For a judge that adds its own `main` and types: the file that it gets in place of the
    /// target's root file. All of it is kept, and it may end up in any module.
    pub fragment: Option<PathBuf>,
    pub system: System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The binary, or the library of its package.
    Own,
    /// A path dependency.
    Local,
    ThirdParty,
}

#[derive(Debug)]
pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub origin: Origin,
    /// By the name that this crate's code uses. A crate that is left to the judge is not here.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Target cfgs, one of which must hold for the crate to be built. Empty if it always is.
    pub platforms: BTreeSet<String>,
    pub facts: Facts,
    /// Source to load in place of the crate's own, which stays out of the bundle.
    pub stand_in: Option<String>,
}

/// What the compiler was told about a crate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    /// Features and the build script's cfgs, as `name` or `name="value"`.
    pub cfgs: BTreeSet<String>,
    /// Variables that Cargo or the build script set.
    pub cargo_env: HashMap<String, String>,
    /// Variables that the crate read from the shell.
    pub shell_env: HashMap<String, String>,
    pub files_read: Vec<PathBuf>,
    pub links_native_code: bool,
    pub checks_overflow: bool,
}

impl<'a> std::ops::Index<CrateId> for Graph<'a> {
    type Output = Crate<'a>;

    fn index(&self, id: CrateId) -> &Crate<'a> {
        &self.crates[id.index()]
    }
}

impl Graph<'_> {
    /// Notes that the bundle depends on this file's contents, or on its absence.
    pub fn depends_on(&self, file: &Path, krate: CrateId) {
        // A published crate never changes, and the lock file names its version.
        if self[krate].origin != Origin::ThirdParty {
            tracker::depend_on_file(file);
        }
    }

    /// The crates that take long to read, and that only other people's crates depend on.
    pub fn large_indirect_crates(&self) -> BTreeSet<CrateId> {
        let own = self.crates.iter().filter(|krate| krate.origin != Origin::ThirdParty);
        let direct: BTreeSet<_> = own.flat_map(|krate| krate.dependencies.values()).collect();
        let is_large = |krate: &Crate| {
            let files = krate.facts.files_read.iter().flat_map(std::fs::metadata);
            files.map(|file| file.len()).sum::<u64>() > LARGE_CRATE_BYTES
        };
        let third_party = self.ids().filter(|&id| self[id].origin == Origin::ThirdParty);
        third_party.filter(|id| !direct.contains(id) && is_large(&self[*id])).collect()
    }

    pub fn ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len()).map(CrateId::new)
    }

    /// `start`, and what it depends on at any depth.
    pub fn reachable_from(&self, start: CrateId) -> BTreeSet<CrateId> {
        reachable([start], |krate| self[krate].dependencies.values().copied())
    }

    /// Gives each macro crate a stand-in, and forgets the calls of macros that the judge can run.
    pub(super) fn replace_macro_crates(&mut self) -> Result<()> {
        let mut replaced_names = Vec::new();
        for id in self.reachable_from(MAIN) {
            let krate = &mut self.crates[id.index()];
            if krate.target.is_proc_macro() && krate.stand_in.is_none() {
                let (name, root) = (krate.name(), &krate.target.src_path);
                let source =
                    std::fs::read_to_string(root).context(format!("cannot read {root}"))?;
                let calls = self.macro_calls.iter().filter(|call| call.macro_crate == name);
                krate.replace_with(proc_macros::stand_in(&source, calls));
                replaced_names.push(name);
            }
        }
        self.macro_calls.retain(|call| replaced_names.contains(&call.macro_crate));
        Ok(())
    }
}

impl Crate<'_> {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn edition(&self) -> u16 {
        editions::year(self.target.edition)
    }

    pub fn folder(&self) -> &Path {
        folder_of(self.package)
    }

    pub fn has_build_script(&self) -> bool {
        self.package.targets.iter().any(Target::is_custom_build)
    }

    /// None of the crate's own code is then in the bundle, so it needs no licence notice.
    pub(super) fn replace_with(&mut self, stand_in: String) {
        self.stand_in = Some(stand_in);
        self.origin = Origin::Local;
        self.dependencies.clear();
    }
}

impl Facts {
    pub(super) fn with_features(features: &[impl std::fmt::Display]) -> Self {
        let cfgs = features.iter().map(|feature| format!("feature=\"{feature}\"")).collect();
        Self { cfgs, ..Self::default() }
    }

    pub(super) fn features(&self) -> impl Iterator<Item = &str> {
        self.cfgs.iter().filter_map(|cfg| cfg.strip_prefix("feature=\"")?.strip_suffix('"'))
    }
}
