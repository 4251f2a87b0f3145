//! The shaker's result: what goes into the bundle.

use super::fact::Fact;
use crate::bundler::resolve::Added;
use crate::bundler::syntax::{CrateId, NodeId};
use crate::bundler::tree::{Form, Kind, Syntax, Tree};
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(Debug, Default)]
pub struct Kept {
    live: Vec<bool>,
    /// All that was derived, from which a larger result can go on.
    pub(super) facts: HashSet<Fact>,
    /// The imports that each module gains.
    pub added: BTreeMap<NodeId, BTreeSet<Added>>,
    /// The crates that call each macro.
    pub callers: HashMap<NodeId, BTreeSet<CrateId>>,
    /// The functions that go in without their bodies.
    pub stubs: HashSet<NodeId>,
    /// The withheld nodes that would otherwise have stayed.
    pub missed: BTreeSet<NodeId>,
}

impl Kept {
    pub(super) fn new(tree: &Tree, facts: HashSet<Fact>, missed: BTreeSet<NodeId>) -> Self {
        let mut kept = Self { live: vec![false; tree.nodes.len()], ..Self::default() };
        for fact in &facts {
            match *fact {
                Fact::Live(id) => kept.live[id.index()] = true,
                Fact::Added(module, ref import) => {
                    kept.added.entry(module).or_default().insert(import.clone());
                }
                Fact::MacroUsed(definition, caller) => {
                    kept.callers.entry(definition).or_default().insert(caller);
                }
                _ => {}
            }
        }
        kept.missed = missed.into_iter().filter(|&id| !kept.holds(id)).collect();
        Self { facts, ..kept }
    }

    pub fn holds(&self, node: NodeId) -> bool {
        self.live[node.index()]
    }

    /// Whether a macro call is printed as a call.
    pub fn is_folded(&self, tree: &Tree, node: NodeId) -> bool {
        tree[node].form().is_some_and(|form| form != Form::Unfolded)
            && self.facts.contains(&Fact::Whole(node))
    }

    pub fn tokens_of(&self, tree: &Tree, node: NodeId) -> TokenStream {
        let stub = tree[node].syntax().filter(|_| self.stubs.contains(&node));
        stub.map_or_else(|| tree[node].tokens(), Syntax::stub)
    }

    /// The nodes whose own tokens are printed.
    pub fn printed<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = NodeId> {
        tree.ids().filter(move |&id| {
            let is_unfolded = matches!(tree[id].kind, Kind::Call(_)) && !self.is_folded(tree, id);
            let is_in_folded_call =
                || tree.ancestry(id).skip(1).any(|outer| self.is_folded(tree, outer));
            self.holds(id) && !is_unfolded && !is_in_folded_call()
        })
    }
}
