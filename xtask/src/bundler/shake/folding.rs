//! Chooses, for each macro, between printing its calls ("folded") and printing what is used of
//! their items ("unfolded").

use super::analysis::Analysis;
use super::kept::Kept;
use crate::bundler::cargo::Origin;
use crate::bundler::load::cfg;
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::{Form, Kind, Tree};
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::collections::{HashMap, HashSet};

/// Each try measures the whole result again, so only the macros with the most to gain get one.
const MOST_TRIES: usize = 12;

/// The calls that may be printed either way. A call inside one of them goes the same way.
pub fn foldable_calls(tree: &Tree) -> impl Iterator<Item = NodeId> {
    tree.ids().filter(move |&id| {
        let mut outer_forms = tree.ancestry(id).skip(1).filter_map(|outer| tree[outer].form());
        tree[id].form() == Some(Form::Either) && outer_forms.all(|outer| outer == Form::Unfolded)
    })
}

/// The user's own calls, which are left as they were written.
pub fn own_calls(tree: &Tree, foldable: &HashSet<NodeId>) -> HashSet<NodeId> {
    let is_own = |id: NodeId| tree.graph[tree[id].krate].origin == Origin::Own;
    foldable.iter().copied().filter(|&id| is_own(id) && may_fold(tree, id)).collect()
}

/// No call carries code that is switched off.
fn may_fold(tree: &Tree, call: NodeId) -> bool {
    !tokens::contains(tree[call].tokens(), cfg::is_false)
}

/// The smallest result found from `best` on, where `fold` gives a result with more calls folded.
pub fn smallest(
    analysis: &Analysis,
    foldable: &HashSet<NodeId>,
    withheld: &HashSet<NodeId>,
    mut best: Kept,
    fold: impl Fn(&Kept, Vec<NodeId>) -> Kept,
) -> Kept {
    let tree = analysis.tree;
    let mut sizes = Sizes { tree, known: HashMap::new() };
    let is_undecided = |&id: &NodeId| {
        best.holds(id)
            && !best.is_folded(tree, id)
            // Folded, it would bring back what is withheld, and all that this needs.
            && !tree.descendants(id).any(|item| withheld.contains(&item))
            && may_fold(tree, id)
    };
    let undecided = foldable.iter().copied().filter(is_undecided);
    let by_macro = undecided.sorted().into_group_map_by(|&id| analysis.uses.expanded_by(id));
    let mut candidates = Vec::new();
    for calls in by_macro.into_values() {
        let is_printed = |&id: &NodeId| best.holds(id) && !matches!(tree[id].kind, Kind::Call(_));
        let items = calls.iter().flat_map(|&call| tree.descendants(call)).filter(is_printed);
        candidates.push((sizes.total(items), calls));
    }

    let mut best_size = sizes.total(best.printed(tree));
    for (_, calls) in candidates.into_iter().sorted().rev().take(MOST_TRIES) {
        let trial = fold(&best, calls);
        let size = sizes.total(trial.printed(tree));
        if size < best_size {
            (best, best_size) = (trial, size);
        }
    }
    best
}

/// Roughly the bytes of nodes when printed, without their doc comments.
struct Sizes<'a> {
    tree: &'a Tree<'a>,
    known: HashMap<NodeId, usize>,
}

impl Sizes<'_> {
    fn total(&mut self, nodes: impl Iterator<Item = NodeId>) -> usize {
        let measure = |&id: &NodeId| {
            let mut bytes = 0;
            tokens::walk(self.tree[id].tokens(), &mut |rest| match &rest[0] {
                TokenTree::Ident(word) => bytes += word.to_string().len() + 1,
                _ => bytes += 2,
            });
            bytes
        };
        nodes.map(|id| *self.known.entry(id).or_insert_with_key(measure)).sum()
    }
}
