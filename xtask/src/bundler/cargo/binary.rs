//! What to bundle, and how Cargo is to build it.

use crate::system::cargo_build::{Features, folder_of};
use crate::system::tool::Tool;
use crate::system::tracker::Store;
use cargo_metadata::semver::Version;
use cargo_metadata::{Package, Target};
use std::process::Command;

#[derive(Debug, Hash)]
pub struct Binary<'a> {
    pub package: &'a Package,
    /// A binary or an example, or the library that holds a fragment.
    pub target: &'a Target,
    pub features: Features,
    /// The bundle's edition.
    pub edition: u16,
    /// The names that the judge gives to `--cfg`.
    pub judge_cfgs: &'a [&'a str],
    pub system: System,
    /// The crates that may be left to the judge.
    pub judge_crates: Vec<JudgeCrate>,
    pub store: Store,
}

/// What the judge compiles and runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum System {
    #[default]
    Linux,
    Windows,
}

/// A package from crates.io that a judge offers.
#[derive(Clone, Debug, Hash)]
pub struct JudgeCrate {
    pub package: &'static str,
    pub version: Version,
    /// Beyond the default ones.
    pub features: &'static [&'static str],
}

impl Binary<'_> {
    /// Cargo, started in the package's folder so that its configuration applies.
    pub(super) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Tool::cargo().command();
        cargo.args([subcommand, "--manifest-path"]);
        cargo.arg(&self.package.manifest_path).current_dir(folder_of(self.package));
        cargo
    }

    pub(super) fn feature_flags(&self) -> Vec<String> {
        self.features.flags_for(self.target)
    }
}
