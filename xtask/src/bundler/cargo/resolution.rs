//! Runs `cargo metadata`, and keeps the packages that the binary may depend on.

use super::binary::Binary;
use crate::system::reach::reachable;
use crate::system::tracker::Key;
use crate::system::{cargo_build, process};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, Node, NodeDep, Package, PackageId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug, Serialize, Deserialize)]
pub struct Packages {
    pub workspace_root: PathBuf,
    by_id: BTreeMap<PackageId, (Package, Node)>,
}

impl Packages {
    pub fn get(&self, id: &PackageId) -> Result<&(Package, Node)> {
        self.by_id.get(id).with_context(|| format!("Cargo left out the package {id}"))
    }

    /// Those whose files the user may edit.
    pub fn local(&self) -> impl Iterator<Item = &Package> {
        self.by_id.values().map(|(package, _)| package).filter(|package| package.source.is_none())
    }
}

pub fn resolve(binary: &Binary) -> Result<Packages> {
    let is_example = binary.target.is_example();
    let slot = ("resolution", &binary.package.id, is_example);
    let key = Key::new(slot, (binary.package, binary.feature_flags())).of_this_xtask();
    binary.store.value(&key, || {
        let mut cargo = binary.cargo("metadata");
        cargo.args(["--format-version=1", "--color=never"]).args(binary.feature_flags());
        let run = process::output(&cargo)?;
        let complaint = run.stderr_text();
        let cause = complaint.split_once("error: ").map_or(&*complaint, |(_, cause)| cause).trim();
        ensure!(run.succeeded(), "Cargo cannot read the project: {cause}");
        let packages = reachable_packages(serde_json::from_str(&run.stdout_text())?, binary)?;
        let local = packages.local().map(|it| (it.name.as_str(), it.manifest_path.as_std_path()));
        cargo_build::depend_on_manifests(&packages.workspace_root, &local.collect::<Vec<_>>());
        Ok(packages)
    })
}

fn reachable_packages(metadata: Metadata, binary: &Binary) -> Result<Packages> {
    let nodes = &metadata.resolve.as_ref().context("Cargo gave no dependency graph")?.nodes;
    let node = |id: &PackageId| nodes.iter().find(|node| node.id == *id);
    let needed = reachable([&binary.package.id], |id| {
        let takes_dev_dependencies = *id == binary.package.id && binary.target.is_example();
        let is_needed = move |dependency: &&NodeDep| {
            let mut kinds = dependency.dep_kinds.iter();
            takes_dev_dependencies || kinds.any(|info| info.kind != DependencyKind::Development)
        };
        node(id).into_iter().flat_map(|node| &node.deps).filter(is_needed).map(|it| &it.pkg)
    });
    let needed = needed.into_iter().filter_map(node);
    let by_id = needed.map(|it| (it.id.clone(), (metadata[&it.id].clone(), it.clone()))).collect();
    Ok(Packages { workspace_root: metadata.workspace_root.into(), by_id })
}
