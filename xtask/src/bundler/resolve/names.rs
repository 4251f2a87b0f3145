//! The resolver's state, and what each glob import opens.

use super::found::{Found, Space};
use super::scopes::{Extern, Scopes};
use crate::bundler::syntax::{CrateId, MAIN, NodeId};
use crate::bundler::tree::{Kind, Tree};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

pub struct Names<'a> {
    pub tree: &'a Tree<'a>,
    pub(super) scopes: Scopes,
    pub(super) globs: Globs,
    pub(super) memo: RefCell<Memo>,
}

#[derive(Debug, Default)]
pub struct Globs {
    /// The module or enum that each glob opens. There are several only where cfgs choose.
    targets: HashMap<NodeId, Vec<Found>>,
    /// For two modules, the globs in the first that open the second.
    pub between: HashMap<(NodeId, NodeId), Vec<NodeId>>,
    /// The globs in each module that open one with globs of its own, other than straight back.
    pub chained: HashMap<NodeId, Vec<NodeId>>,
}

#[derive(Debug, Default)]
pub struct Memo {
    /// What a name means in a module.
    pub lookups: HashMap<(NodeId, String, Space), Vec<Found>>,
    /// What an import by name means.
    pub imports: HashMap<(NodeId, Space), Vec<Found>>,
    /// The imports known to resolve in some namespace.
    pub resolved_imports: HashSet<NodeId>,
    /// The imports being resolved, outermost first. An import never sees itself.
    pub import_stack: Vec<NodeId>,
    /// The imports resolved since the stack was last empty. Without these, a cycle of globs would
    /// be walked in every order.
    pub nested_imports: HashMap<(NodeId, Space), Vec<Found>>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let scopes = Scopes::new(tree);
        let mut names = Self { tree, scopes, globs: Globs::default(), memo: RefCell::default() };
        // One glob's path may go through another, so repeat until none finds more.
        while names.resolve_more_globs() {
            let chained = names.all_globs().filter(|&glob| names.is_chained(glob));
            names.globs.chained = chained.into_group_map_by(|&glob| tree[glob].scope);
        }
        names
    }

    pub fn all_globs(&self) -> impl Iterator<Item = NodeId> {
        self.scopes.globs.values().flatten().copied()
    }

    pub fn globs_in(&self, module: NodeId) -> &[NodeId] {
        self.scopes.globs.get(&module).map_or(&[], Vec::as_slice)
    }

    /// What the path before the `*` names.
    pub fn opened(&self, glob: NodeId) -> &[Found] {
        self.globs.targets.get(&glob).map_or(&[], Vec::as_slice)
    }

    /// The bundled modules and enums among [`Self::opened`].
    pub fn opened_nodes(&self, glob: NodeId) -> impl Iterator<Item = NodeId> {
        self.opened(glob).iter().filter_map(Found::node)
    }

    /// What `::name` means in `krate`.
    pub fn extern_crate(&self, krate: CrateId, name: &str) -> Option<Extern> {
        self.scopes.externs.get(&krate)?.get(name).copied()
    }

    /// A library's exported macro lands in the bundle's root, so it gets a name of its own there.
    pub fn is_renamed(&self, node: NodeId) -> bool {
        matches!(&self.tree[node].kind, Kind::Macro(definition) if definition.exported)
            && self.tree[node].krate != MAIN
    }

    /// Returns whether any glob gained a target.
    fn resolve_more_globs(&mut self) -> bool {
        let count_known =
            |targets: &[Found]| targets.iter().filter(|found| found.is_known()).count();
        let round: Vec<(NodeId, Vec<Found>)> =
            self.all_globs().map(|glob| (glob, self.import_targets(glob, Space::Type))).collect();
        let mut has_changed = false;
        for (glob, targets) in round {
            let before = self.globs.targets.get(&glob);
            if before.is_some_and(|before| count_known(before) >= count_known(&targets)) {
                continue;
            }
            for opened in targets.iter().filter_map(Found::node) {
                self.globs.between.entry((self.tree[glob].scope, opened)).or_default().push(glob);
            }
            self.globs.targets.insert(glob, targets);
            has_changed = true;
        }
        has_changed
    }

    fn is_chained(&self, glob: NodeId) -> bool {
        let next_globs = self.opened_nodes(glob).flat_map(|module| self.globs_in(module));
        let mut next_modules = next_globs.flat_map(|&next| self.opened_nodes(next));
        next_modules.any(|module| module != self.tree[glob].scope)
    }
}
