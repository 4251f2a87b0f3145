//! Lookups for which the whole tree must be read.

use super::std_traits;
use crate::bundler::resolve::{Names, Space, Target};
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::{Import, Kind, Syntax};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::Item;

#[derive(Debug, Default)]
pub struct Index {
    /// By the member's name. Each list is sorted by trait, since nodes are numbered in order.
    trait_members: HashMap<String, Vec<TraitMember>>,
    /// Each trait's own name, and those that it is imported under.
    pub trait_names: HashMap<NodeId, BTreeSet<String>>,
    /// The traits that each module defines or imports by name.
    pub traits_in: HashMap<NodeId, Vec<NodeId>>,
    /// The names under which traits from outside the bundle are imported, or may be.
    pub foreign_trait_names: BTreeSet<String>,
    /// The modules whose names cannot be listed, as for a glob of `std` or an unexpanded macro.
    opaque_modules: HashSet<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub struct TraitMember {
    pub owner: NodeId,
    pub member: NodeId,
}

impl Index {
    pub fn new(names: &Names) -> Self {
        let (tree, mut index) = (names.tree, Self::default());
        for (id, node) in tree.iter() {
            match &node.kind {
                Kind::Code(syntax @ Syntax::Trait(_)) => {
                    if let (Some(name), Some(owner)) = (syntax.name(), tree.container(id)) {
                        let members = index.trait_members.entry(name).or_default();
                        members.push(TraitMember { owner, member: id });
                    }
                }
                Kind::Code(Syntax::Item(Item::Trait(item))) => {
                    index.add_trait_name(id, tokens::name_of(&item.ident), node.scope);
                }
                Kind::Import(import) => index.add_import(names, id, import),
                Kind::Call(call) if call.is_opaque() => {
                    index.opaque_modules.insert(node.scope);
                }
                _ => {}
            }
        }
        index.opaque_modules.extend(tree.unread.iter().map(|krate| tree.roots[krate]));
        index.spread_opacity(names);
        index
    }

    /// The members of this name, in all traits.
    pub fn trait_members(&self, name: &str) -> &[TraitMember] {
        self.trait_members.get(name).map_or(&[], Vec::as_slice)
    }

    /// The members of this name in one trait. There are several only where cfgs choose.
    pub fn members_of(&self, owner: NodeId, name: &str) -> &[TraitMember] {
        let all = self.trait_members(name);
        let start = all.partition_point(|entry| entry.owner < owner);
        &all[start..all.partition_point(|entry| entry.owner <= owner)]
    }

    /// Whether the names that `glob` brings cannot be listed.
    pub fn is_opaque(&self, names: &Names, glob: NodeId) -> bool {
        let mut opened = names.opened(glob).iter();
        opened.any(|found| found.node().is_none_or(|module| self.opaque_modules.contains(&module)))
    }

    fn add_import(&mut self, names: &Names, id: NodeId, import: &Import) {
        let Some(name) = import.name() else { return };
        for found in names.import_targets(id, Space::Type) {
            let is_foreign_trait = match found.target {
                Target::Node(node) => {
                    if let Some(Item::Trait(_)) = names.tree[node].item() {
                        self.add_trait_name(node, name.clone(), names.tree[id].scope);
                    }
                    false
                }
                Target::Std(own_name) => std_traits::is_trait(&own_name),
                Target::Unknown => may_be_unknown_trait(names, id),
            };
            if is_foreign_trait {
                self.foreign_trait_names.insert(name.clone());
            }
        }
    }

    fn add_trait_name(&mut self, definition: NodeId, name: String, module: NodeId) {
        self.trait_names.entry(definition).or_default().insert(name);
        self.traits_in.entry(module).or_default().push(definition);
    }

    /// A module that globs an opaque one is opaque too.
    fn spread_opacity(&mut self, names: &Names) {
        loop {
            let opaque_globs = names.all_globs().filter(|&glob| self.is_opaque(names, glob));
            let modules = opaque_globs.map(|glob| names.tree[glob].scope);
            let new = modules.filter(|module| !self.opaque_modules.contains(module)).collect_vec();
            if new.is_empty() {
                return;
            }
            self.opaque_modules.extend(new);
        }
    }
}

/// An import from a crate that the judge has, or from an unexpanded macro, may be of any trait.
fn may_be_unknown_trait(names: &Names, id: NodeId) -> bool {
    let Kind::Import(import) = &names.tree[id].kind else { return false };
    let is_capitalised = |name: &String| name.starts_with(char::is_uppercase);
    import.path().segments.last().is_some_and(is_capitalised) && !names.is_resolved(id)
}
