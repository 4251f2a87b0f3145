//! Builds the judge's own versions of its crates, for a bundle to be compiled against.

use super::compile::Rustc;
use super::offers::Offer;
use super::profile::Profile;
use crate::system::cargo_build::{self, Plan};
use crate::system::files;
use crate::system::tracker::{self, Input, Key, fingerprint};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Cargo's defaults, which the user's configuration must not change.
const RELEASE_PROFILE: [&str; 5] = [
    "opt-level=3",
    "debug-assertions=false",
    "overflow-checks=false",
    "lto=false",
    "panic='unwind'",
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

#[derive(Debug, Serialize, Deserialize)]
struct Built {
    /// By the library's name.
    extern_flags: BTreeMap<String, Vec<String>>,
    search_flags: Vec<String>,
}

impl Libraries<'_> {
    /// The flags with which rustc finds the libraries called `names`, which `offers` provide.
    pub fn flags(&self, offers: &[&Offer], names: &[&str]) -> Result<Vec<String>> {
        let slot = (offers, &self.rustc.tool, self.profile.cfg_flags());
        let built: Built = self.rustc.store.value(&Key::new(slot, ()), || self.build(offers))?;
        let mut flags = built.search_flags;
        for name in names {
            let known = built.extern_flags.get(*name);
            flags.extend_from_slice(
                known.with_context(|| format!("the judge has no crate {name}"))?,
            );
        }
        Ok(flags)
    }

    fn build(&self, offers: &[&Offer]) -> Result<Built> {
        let (package, store) =
            (self.folder.join(fingerprint((offers, &self.rustc.tool))), &self.rustc.store);
        let _lock = store.lock("judge-crates")?;
        files::save(&package.join("lib.rs"), b"")?;
        files::save(&package.join("Cargo.toml"), self.manifest(offers).as_bytes())?;
        let plan = Plan::new(&package, store.clone(), "release")
            .in_folder("of-judges")
            .started_in(self.workspace)
            .settings(&RELEASE_PROFILE)
            .rustc(&self.rustc.tool)
            .rust_flags(&self.profile.cfg_flags());
        // The versions are pinned, so the result holds for as long as its files are there.
        let (build, _) = tracker::track(|| plan.build("build", &[]));
        let build = build?.require_success(&format!("one of {}'s crates", self.profile.name))?;

        let mut extern_flags = BTreeMap::new();
        for artifact in build.artifacts.iter().filter(|artifact| cargo_build::is_library(artifact))
        {
            let is_offer = |offer: &&Offer| offer.is_package(&artifact.package_id);
            // A crate that a macro depends on is built a second time, for the compiler to run.
            let is_for_program =
                artifact.profile.opt_level != "0" || artifact.target.is_proc_macro();
            if offers.iter().any(is_offer) && is_for_program {
                let name = artifact.target.name.replace('-', "_");
                extern_flags.insert(name.clone(), cargo_build::extern_flags(&name, artifact));
                for file in &artifact.filenames {
                    tracker::depend_on(Input::Presence(file.into()));
                }
            }
        }
        Ok(Built { extern_flags, search_flags: build.search_flags() })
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
