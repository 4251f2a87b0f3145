//! Remembers how a program was trimmed. Most edits leave that as it is, so it is tried first.
//!
//! It is only a guess, and is checked like any other. It is not taken if it keeps a function that
//! the program has ceased to call.

use super::candidates::Candidate;
use super::compile::{Checker, Compiled};
use super::ir;
use crate::bundler::cargo::Origin;
use crate::bundler::syntax::{MAIN, NodeId};
use crate::bundler::tree::Tree;
use crate::system::tracker::{Key, fingerprint};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Serialize, Deserialize)]
pub struct Trimming {
    /// For each candidate, by its [`label`].
    is_withheld: HashMap<String, bool>,
    candidate_count: usize,
    /// The paths of the program's own functions that it called.
    called: BTreeSet<String>,
}

impl Trimming {
    pub fn recall(checker: &Checker) -> Result<Option<Self>> {
        checker.store.recall(&key(checker))
    }

    pub fn remember(
        checker: &Checker,
        candidates: &[Candidate],
        withheld: &HashSet<NodeId>,
        compiled: &Compiled,
    ) -> Result<()> {
        let entry = |id| (label(checker.tree, id), withheld.contains(&id));
        let is_withheld = candidates.iter().map(|candidate| entry(candidate.node)).collect();
        let (candidate_count, called) = (candidates.len(), called_in(compiled));
        checker.store.replace(&key(checker), &Self { is_withheld, candidate_count, called })
    }

    /// A library's new candidate most often only shares its name with a standard method, so it is
    /// withheld. Of the user's own there is no telling.
    pub fn withheld(&self, tree: &Tree, candidates: &[Candidate]) -> Option<HashSet<NodeId>> {
        let mut withheld = HashSet::new();
        for &Candidate { node, .. } in candidates {
            let if_new = (tree.graph[tree[node].krate].origin != Origin::Own).then_some(true);
            let is_withheld = self.is_withheld.get(&label(tree, node)).copied().or(if_new)?;
            withheld.extend(is_withheld.then_some(node));
        }
        Some(withheld)
    }

    /// An edit that needs more or less of a library nearly always changes its number of candidates.
    pub fn is_likely_for(&self, candidates: &[Candidate]) -> bool {
        self.candidate_count == candidates.len()
    }

    /// Whether the bundle compiles, and still calls each candidate that was kept for a call.
    pub fn suits(&self, tree: &Tree, candidates: &[Candidate], compiled: &Compiled) -> bool {
        let functions = candidates.iter().flat_map(|candidate| &candidate.functions);
        let names: HashSet<String> = functions.filter_map(|&id| tree[id].name()).collect();
        let is_candidate =
            |path: &String| path.rsplit("::").next().is_some_and(|name| names.contains(name));
        compiled.compilation.llvm_ir.is_some()
            && !self.called.difference(&called_in(compiled)).any(is_candidate)
    }
}

fn key(checker: &Checker) -> Key {
    Key::new(("trimming", checker.tree.graph[MAIN].target), ()).of_this_xtask()
}

/// Tells a node from the others by what an edit elsewhere leaves as it is.
fn label(tree: &Tree, id: NodeId) -> String {
    let header = tree.ancestry(id).find(|&it| matches!(tree[it].item(), Some(syn::Item::Impl(_))));
    let owner = tree.container(id).and_then(|container| tree[container].name());
    let header = header.map(|it| tree[it].tokens().to_string());
    fingerprint((tree.module_path(tree[id].scope), header, owner, tree[id].name()))
}

fn called_in(compiled: &Compiled) -> BTreeSet<String> {
    compiled.compilation.llvm_ir.iter().flat_map(|text| ir::own_functions(text)).collect()
}
