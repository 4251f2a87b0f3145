//! Builds the graph, from the binary down through its dependencies.

use super::binary::Binary;
use super::check::CheckFindings;
use super::graph::{Crate, Facts, Graph, Origin};
use super::resolution::Packages;
use crate::bundler::editions::Migration;
use crate::bundler::syntax::CrateId;
use crate::system::cargo_build::is_program;
use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::Platform;
use cargo_metadata::{DependencyKind, Node, NodeDep, Package, PackageId, Target, TargetKind};

pub fn walk<'a>(
    binary: &Binary,
    packages: &'a Packages,
    report: &CheckFindings,
) -> Result<Graph<'a>> {
    let (package, _) = packages.get(&binary.package.id)?;
    let target = package.targets.iter().find(|target| *target == binary.target);
    let mut walker = Walker { binary, packages, report, crates: Vec::new() };
    walker.add(&package.id, target.context("Cargo left the binary out")?, None)?;

    let mut migration = Migration::default();
    for lint in &report.edition_lints {
        migration.add(lint, &packages.workspace_root);
    }
    let macro_calls = report.macro_calls.clone();
    Ok(Graph {
        crates: walker.crates,
        migration,
        macro_calls,
        fragment: None,
        system: binary.system,
    })
}

#[derive(Debug)]
struct Walker<'a, 'b> {
    binary: &'b Binary<'b>,
    packages: &'a Packages,
    report: &'b CheckFindings,
    crates: Vec<Crate<'a>>,
}

/// The target cfg under which a crate is needed, or `None` for everywhere.
type NeededOn = Option<String>;

impl<'a> Walker<'a, '_> {
    /// Adds a crate, and then its dependencies.
    fn add(&mut self, id: &PackageId, target: &'a Target, needed_on: NeededOn) -> Result<CrateId> {
        let (package, node) = self.packages.get(id)?;
        let known = self.crates.iter().position(|krate| std::ptr::eq(krate.target, target));
        let index = known.unwrap_or(self.crates.len());
        if known.is_none() {
            self.crates.push(self.describe(package, target, node));
        }
        let platforms = &mut self.crates[index].platforms;
        let is_news = match needed_on.clone() {
            _ if known.is_some() && platforms.is_empty() => false,
            Some(platform) => platforms.insert(platform),
            None => {
                platforms.clear();
                true
            }
        };
        if !is_news || target.is_proc_macro() {
            return Ok(CrateId::new(index));
        }

        if let Some(own_library) = library_of(package).filter(|_| is_program(target)) {
            let added = self.add(id, own_library, None)?;
            self.crates[index].dependencies.insert(own_library.name.replace('-', "_"), added);
        }
        for dependency in &node.deps {
            for (library, platform) in self.uses_of(dependency, target) {
                let added = self.add(&dependency.pkg, library, platform.or(needed_on.clone()))?;
                self.crates[index].dependencies.insert(dependency.name.clone(), added);
            }
        }
        Ok(CrateId::new(index))
    }

    fn describe(&self, package: &'a Package, target: &'a Target, node: &Node) -> Crate<'a> {
        let origin = match package.source {
            _ if package.id == self.binary.package.id => Origin::Own,
            Some(_) => Origin::ThirdParty,
            None => Origin::Local,
        };
        // A crate for another platform was not built, so only the resolver knows its features.
        let checked = self.report.facts(&package.id, target).cloned();
        let mut facts = checked.unwrap_or_else(|| Facts::with_features(&node.features));
        facts.cargo_env.insert("CARGO_PKG_NAME".into(), package.name.to_string());
        facts.cargo_env.insert("CARGO_PKG_VERSION".into(), package.version.to_string());
        let (dependencies, platforms) = Default::default();
        let mut krate =
            Crate { package, target, origin, dependencies, platforms, facts, stand_in: None };
        // In these crates no unknown cfg is left open, so the judge's must be known.
        if origin == Origin::ThirdParty || krate.has_build_script() {
            krate.facts.cfgs.extend(self.binary.judge_cfgs.iter().map(ToString::to_string));
        }
        krate
    }

    /// The dependency's library, once for each place where `user` needs it. The judge may not be
    /// this platform.
    fn uses_of(&self, dependency: &NodeDep, user: &Target) -> Vec<(&'a Target, NeededOn)> {
        let package = self.packages.get(&dependency.pkg).ok();
        let Some(library) = package.and_then(|(package, _)| library_of(package)) else {
            return Vec::new();
        };
        let was_built = self.report.facts(&dependency.pkg, library).is_some();
        let mut uses = Vec::new();
        for info in &dependency.dep_kinds {
            let is_linked = info.kind == DependencyKind::Normal
                || info.kind == DependencyKind::Development && user.is_example();
            match &info.target {
                Some(Platform::Cfg(cfg)) if is_linked => {
                    uses.push((library, Some(cfg.to_string())))
                }
                _ if is_linked && was_built => uses.push((library, None)),
                _ => {}
            }
        }
        uses
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    let linkable = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| linkable.contains(kind)))
}
