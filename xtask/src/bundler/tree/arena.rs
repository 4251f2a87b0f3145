//! The nodes of all crates, and the questions about where one lies.

use super::node::{Kind, Node};
use crate::bundler::cargo::Graph;
use crate::bundler::syntax::{CrateId, NodeId, Sources};
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct Tree<'a> {
    pub graph: &'a Graph<'a>,
    pub sources: &'a Sources,
    pub nodes: Vec<Node>,
    /// The root module of each crate that was read.
    pub roots: BTreeMap<CrateId, NodeId>,
    /// The crates that are named, but were not read. Their roots are empty.
    pub unread: BTreeSet<CrateId>,
    /// Every `macro_rules!` outside function bodies, by name.
    pub macros: HashMap<String, Vec<NodeId>>,
}

impl std::ops::Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Tree<'_> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl Tree<'_> {
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.ids().zip(&self.nodes)
    }

    /// `node`, its parent, and so on up to the crate root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    pub fn is_within(&self, node: NodeId, outer: NodeId) -> bool {
        self.ancestry(node).any(|ancestor| ancestor == outer)
    }

    /// What holds `node`, looking through macro calls.
    pub fn container(&self, node: NodeId) -> Option<NodeId> {
        self.ancestry(node).skip(1).find(|&outer| !matches!(self[outer].kind, Kind::Call(_)))
    }

    /// The module that holds `module`.
    pub fn outer_module(&self, module: NodeId) -> Option<NodeId> {
        self[module].parent.map(|parent| self[parent].scope)
    }

    /// What `module_path!()` gave in `module`.
    pub fn module_path(&self, module: NodeId) -> String {
        match (&self[module].kind, self.outer_module(module)) {
            (Kind::Module(item), Some(outer)) => {
                format!("{}::{}", self.module_path(outer), item.ident)
            }
            _ => self.graph[self[module].krate].name(),
        }
    }

    /// Everything under `node`, in order.
    pub fn descendants(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let last_descendant =
            std::iter::successors(Some(node), |&outer| self[outer].children.last().copied()).last();
        (node.index() + 1..=last_descendant.unwrap_or(node).index()).map(NodeId::new)
    }

    /// The cfgs on `node` and around it, all of which were left for the judge.
    pub fn conditions(&self, node: NodeId) -> impl Iterator<Item = &TokenStream> {
        let attributes = self.ancestry(node).flat_map(|outer| self[outer].attributes());
        let cfgs = attributes.filter(|attribute| attribute.path().is_ident("cfg"));
        cfgs.filter_map(|cfg| Some(&cfg.meta.require_list().ok()?.tokens))
    }

    /// Whether the judge's cfgs decide if it is there.
    pub fn is_conditional(&self, node: NodeId) -> bool {
        !self.graph[self[node].krate].platforms.is_empty() || self.conditions(node).next().is_some()
    }

    /// Whether a cfg may remove `node` and leave `user`.
    pub fn may_be_absent(&self, node: NodeId, user: NodeId) -> bool {
        let mut with_cfg = self.ancestry(node).filter(|&outer| self[outer].has_attribute("cfg"));
        with_cfg.any(|outer| !self.is_within(user, outer))
    }

    /// The definitions of `name!` in textual scope at `position`, a place in module `scope`.
    /// There are several only where cfgs choose between them.
    pub fn textual_macros(&self, name: &str, position: NodeId, scope: NodeId) -> Vec<NodeId> {
        let mut found = Vec::new();
        for &id in self.macros.get(name).into_iter().flatten().rev() {
            let Kind::Macro(definition) = &self[id].kind else { continue };
            if id < position && self.is_within(scope, definition.reach) {
                found.push(id);
                if !self.may_be_absent(id, scope) {
                    break;
                }
            }
        }
        found
    }
}
