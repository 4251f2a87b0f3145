//! The program that nothing is shaken from.
//!
//! It still lacks the crates that were not read, and what cannot be compiled without them. A
//! function that needs one only in its body stays as a stub, so that every call still means what
//! it did.

use super::analysis::Analysis;
use super::fact::{Fact, needed_by};
use super::kept::Kept;
use crate::bundler::syntax::{CrateId, NodeId};
use crate::bundler::tree::{Form, Kind, Syntax};
use std::collections::{BTreeSet, HashSet};
use syn::Item;

/// `left_out` are the crates to do without. The `foldable` calls are printed as they were written.
pub fn whole(
    analysis: &Analysis,
    foldable: &HashSet<NodeId>,
    left_out: &BTreeSet<CrateId>,
) -> Kept {
    let tree = analysis.tree;
    let absent = tree.ids().filter(|&id| left_out.contains(&tree[id].krate)).collect();
    let mut gaps = Gaps { analysis, absent, stubs: HashSet::new() };
    while !left_out.is_empty() && gaps.spread() {}

    let mut facts = HashSet::new();
    for id in tree.ids().filter(|id| !gaps.absent.contains(id)) {
        let is_as_written = tree[id].form() == Some(Form::Folded)
            || foldable.contains(&id) && !gaps.are_in(id)
            || tree[id].parent.is_some_and(|parent| facts.contains(&Fact::Whole(parent)));
        facts.insert(Fact::Live(id));
        facts.extend(is_as_written.then_some(Fact::Whole(id)));
        if tree[id].form().is_none_or(|form| is_as_written && form != Form::Unfolded) {
            let shapes_text = |fact: &Fact| matches!(fact, Fact::Added(..) | Fact::MacroUsed(..));
            facts.extend(gaps.needs_of(id).into_iter().filter(shapes_text));
        }
    }
    let mut kept = Kept::new(tree, facts, HashSet::new());
    kept.stubs = gaps.stubs;
    kept
}

struct Gaps<'a> {
    analysis: &'a Analysis<'a>,
    absent: HashSet<NodeId>,
    stubs: HashSet<NodeId>,
}

impl Gaps<'_> {
    /// Returns whether there is a new one.
    fn spread(&mut self) -> bool {
        let tree = self.analysis.tree;
        let count_before = self.absent.len() + self.stubs.len();
        for id in tree.ids() {
            if self.absent.contains(&id) || !self.is_broken(id) {
                continue;
            }
            let may_be_stub = tree[id].syntax().is_some_and(Syntax::is_known_by_its_signature);
            if !(may_be_stub && self.stubs.insert(id)) {
                self.absent.extend(tree.descendants(id).chain([id]));
            }
            // It is looked at again, by its signature alone.
            if self.stubs.contains(&id) && self.is_broken(id) {
                self.absent.insert(id);
            }
        }
        self.absent.len() + self.stubs.len() > count_before
    }

    fn is_broken(&self, id: NodeId) -> bool {
        let tree = self.analysis.tree;
        let is_absent = |id: NodeId| self.absent.contains(&id);
        let lacks_a_part = match tree[id].item() {
            Some(Item::Impl(item)) if item.trait_.is_some() => tree.descendants(id).any(is_absent),
            _ => tree[id].form() == Some(Form::Folded) && self.are_in(id),
        };
        let mut needs = self.needs_of(id).into_iter();
        lacks_a_part || needs.any(|fact| matches!(fact, Fact::Live(needed) if is_absent(needed)))
    }

    fn are_in(&self, call: NodeId) -> bool {
        let mut items = self.analysis.tree.descendants(call);
        items.any(|id| self.absent.contains(&id) || self.stubs.contains(&id))
    }

    fn needs_of(&self, id: NodeId) -> Vec<Fact> {
        let Analysis { tree, names, uses, .. } = self.analysis;
        match tree[id].kind {
            Kind::Import(_) => {
                let targets: Vec<_> = names.all_import_targets(id).collect();
                targets.iter().flat_map(needed_by).collect()
            }
            _ if self.stubs.contains(&id) => uses.of_signature(id),
            _ => uses.of(id).to_vec(),
        }
    }
}
