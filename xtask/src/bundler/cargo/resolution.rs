//! Runs `cargo metadata`, and keeps the packages that the binary may depend on.

use super::binary::Binary;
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
    let mut by_id = BTreeMap::new();
    let mut waiting = vec![&binary.package.id];
    while let Some(id) = waiting.pop() {
        if by_id.contains_key(id) {
            continue;
        }
        let node = nodes.iter().find(|node| node.id == *id).context("Cargo left a package out")?;
        let takes_dev_dependencies = *id == binary.package.id && binary.target.is_example();
        let is_needed = |dependency: &&NodeDep| {
            let mut kinds = dependency.dep_kinds.iter();
            takes_dev_dependencies || kinds.any(|info| info.kind != DependencyKind::Development)
        };
        waiting.extend(node.deps.iter().filter(is_needed).map(|dependency| &dependency.pkg));
        by_id.insert(id.clone(), (metadata[id].clone(), node.clone()));
    }
    Ok(Packages { workspace_root: metadata.workspace_root.into(), by_id })
}
