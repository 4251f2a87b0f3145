//! Builds the judge's own versions of its crates, for a bundle to be compiled against.

use super::compile::Rustc;
use super::offers::Offer;
use super::profile::Profile;
use crate::cache::fingerprint;
use crate::memo::{Input, Memo, Tracked};
use crate::{files, process};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Cargo's defaults, which the user's configuration must not change.
const RELEASE_PROFILE: [(&str, &str); 5] = [
    ("OPT_LEVEL", "3"),
    ("DEBUG_ASSERTIONS", "false"),
    ("OVERFLOW_CHECKS", "false"),
    ("LTO", "false"),
    ("PANIC", "unwind"),
];

#[derive(Debug)]
pub struct Libraries<'a> {
    pub rustc: &'a Rustc,
    pub profile: &'a Profile,
    /// Where Cargo starts, so that the user's registry settings apply.
    pub workspace: &'a Path,
    /// All solvers share it, so each crate is built once.
    pub folder: PathBuf,
}

impl Libraries<'_> {
    /// The flags with which rustc finds the libraries called `names`, which `offers` provide.
    pub fn flags(&self, offers: &[&Offer], names: &[&str]) -> Result<Vec<String>> {
        let build = (offers, &self.rustc.version, self.profile.cfgs);
        let memo = Memo::new(&self.folder.join("memos"), build, ());
        let built = memo.recall_or_make(|| self.build(offers))?.value;
        let mut flags = Vec::new();
        for name in names {
            let file =
                built.get(*name).with_context(|| format!("the judge has no crate {name}"))?;
            flags.push(format!("--extern={name}={}", file.display()));
        }
        let folders = built.values().filter_map(|file| file.parent()).unique();
        flags.extend(folders.map(|folder| format!("-Ldependency={}", folder.display())));
        Ok(flags)
    }

    /// The file of each library, by its name.
    fn build(&self, offers: &[&Offer]) -> Result<Tracked<BTreeMap<String, PathBuf>>> {
        let package = self.folder.join(fingerprint((offers, &self.rustc.version)));
        files::save(&package.join("lib.rs"), b"")?;
        files::save(&package.join("Cargo.toml"), self.manifest(offers).as_bytes())?;
        let target = self.folder.join("target");
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .arg("--manifest-path")
            .arg(package.join("Cargo.toml"))
            .current_dir(self.workspace)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", &target)
            .env("RUSTC", &self.rustc.program)
            .env("CARGO_ENCODED_RUSTFLAGS", self.profile.cfg_flags().join("\x1f"))
            .envs(
                RELEASE_PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)),
            );
        let run = process::output(&cargo)?;
        let judge = self.profile.name;
        ensure!(
            run.succeeded(),
            "cannot build {judge}'s crates:\n{}",
            run.stderr_text().trim_end()
        );

        let mut built = BTreeMap::new();
        for message in Message::parse_stream(&run.stdout[..]).flatten() {
            let Message::CompilerArtifact(artifact) = message else { continue };
            let is_offer = |offer: &&Offer| offer.is_package(&artifact.package_id);
            // A crate that a macro depends on is built a second time, for the compiler to run.
            let is_for_program =
                artifact.profile.opt_level != "0" || artifact.target.is_proc_macro();
            if offers.iter().any(is_offer) && is_for_program && !artifact.target.is_custom_build() {
                let file = artifact.filenames.first().context("Cargo names no output")?;
                built.insert(artifact.target.name.replace('-', "_"), PathBuf::from(file));
            }
        }
        Ok(Tracked { inputs: built.values().cloned().map(Input::Presence).collect(), value: built })
    }

    fn manifest(&self, offers: &[&Offer]) -> String {
        let mut manifest = String::from(
            "[workspace]\nresolver = \"3\"\n\
             [package]\nname = \"judge-crates\"\nedition = \"2021\"\n\
             [lib]\npath = \"lib.rs\"\n\
             [dependencies]\n",
        );
        for Offer { package, known_version: version, features, .. } in offers {
            manifest +=
                &format!("{package} = {{ version = \"={version}\", features = {features:?} }}\n");
        }
        manifest
    }
}
