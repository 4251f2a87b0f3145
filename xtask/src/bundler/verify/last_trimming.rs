//! Remembers how a program was trimmed. Most edits leave that as it is, so it is tried first.
//!
//! It is only a guess, and is checked like any other. It is not taken if it keeps a function that
//! the program has ceased to call.

use super::candidates::Candidate;
use super::compile::{Checker, Compiled};
use super::ir;
use crate::bundler::syntax::{MAIN, NodeId};
use crate::system::tracker::{Key, Store};
use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

pub struct TrimmingRecord<'a> {
    store: &'a Store,
    /// Holds the candidates, so nothing is recalled once they differ.
    key: Key,
    candidates: Vec<NodeId>,
    function_names: HashSet<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Trimming {
    /// For each candidate.
    is_withheld: Vec<bool>,
    /// The paths of the candidates' functions that the program called.
    called: BTreeSet<String>,
}

impl<'a> TrimmingRecord<'a> {
    pub fn new(checker: &Checker<'a>, candidates: &[Candidate]) -> Self {
        let tree = checker.tree;
        let nodes = candidates.iter().map(|candidate| candidate.node).collect_vec();
        let names = nodes.iter().map(|&id| (tree[id].krate, tree[id].name())).collect_vec();
        let functions = candidates.iter().flat_map(|candidate| &candidate.functions);
        Self {
            store: checker.tools.store,
            key: Key::new(("trimming", tree.graph[MAIN].target), names).of_this_xtask(),
            candidates: nodes,
            function_names: functions.filter_map(|&id| tree[id].name()).collect(),
        }
    }

    pub fn recall(&self) -> Result<Option<Trimming>> {
        self.store.recall(&self.key)
    }

    pub fn remember(&self, withheld: &HashSet<NodeId>, compiled: &Compiled) -> Result<()> {
        let is_withheld = self.candidates.iter().map(|id| withheld.contains(id)).collect();
        let trimming = Trimming { is_withheld, called: self.called_in(compiled) };
        self.store.replace(&self.key, &trimming)
    }

    pub fn withheld_by(&self, trimming: &Trimming) -> HashSet<NodeId> {
        let pairs = self.candidates.iter().zip(&trimming.is_withheld);
        pairs.filter(|&(_, &is_withheld)| is_withheld).map(|(&id, _)| id).collect()
    }

    /// Whether the bundle compiles, and still calls all that `trimming` kept for it.
    pub fn suits(&self, trimming: &Trimming, compiled: &Compiled) -> bool {
        compiled.compilation.llvm_ir.is_some()
            && trimming.called.is_subset(&self.called_in(compiled))
    }

    fn called_in(&self, compiled: &Compiled) -> BTreeSet<String> {
        let paths = compiled.compilation.llvm_ir.iter().flat_map(|text| ir::own_functions(text));
        let is_candidate = |path: &String| {
            path.rsplit_once("::").is_some_and(|(_, name)| self.function_names.contains(name))
        };
        paths.filter(is_candidate).collect()
    }
}
