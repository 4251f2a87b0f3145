//! The program that nothing is shaken from.
//!
//! Most of a library's code would only cost the compiler time. So an unused function may stand as a
//! stub, by which every call still means what it did. A program that reaches a stub matches no bundle.
//!
//! It also lacks the crates that were not read, and what cannot be compiled without them.

use super::analysis::Analysis;
use super::effects::Effects;
use super::fact::{Fact, needed_by};
use super::header::Header;
use super::kept::Kept;
use crate::bundler::cargo::Origin;
use crate::bundler::syntax::{MAIN, NodeId, tokens};
use crate::bundler::tree::{Form, Kind};
use proc_macro2::TokenTree;
use std::collections::{BTreeSet, HashSet};
use syn::Item;

/// The `foldable` calls are printed as they were written. Only what `shaken` lacks may be a stub.
pub fn whole(analysis: &Analysis, foldable: &HashSet<NodeId>, shaken: Option<&Kept>) -> Kept {
    let tree = analysis.tree;
    let mut gaps = Gaps { analysis, absent: HashSet::new(), stubs: HashSet::new() };
    shaken.inspect(|shaken| gaps.add_unused(shaken));
    while !tree.unread.is_empty() && gaps.spread() {}

    let mut facts = HashSet::new();
    for id in tree.ids().filter(|id| !gaps.absent.contains(id)) {
        let is_as_written = tree[id].form() == Some(Form::Folded)
            || foldable.contains(&id) && !gaps.are_in(id)
            || tree[id].parent.is_some_and(|parent| facts.contains(&Fact::Whole(parent)));
        facts.insert(Fact::Live(id));
        facts.extend(is_as_written.then_some(Fact::Whole(id)));
        let is_printed = tree[id].form().is_none_or(|form| is_as_written && form != Form::Unfolded);
        if is_printed && (gaps.stubs.contains(&id) || may_name_crate_or_macro(analysis, id)) {
            let shapes_text = |fact: &Fact| matches!(fact, Fact::Added(..) | Fact::MacroUsed(..));
            facts.extend(gaps.needs_of(id).into_iter().filter(shapes_text));
        }
    }
    let mut kept = Kept::new(tree, facts, BTreeSet::new());
    kept.stubs = gaps.stubs;
    kept
}

/// Most nodes of a large crate do not, and resolving all their names would take long.
fn may_name_crate_or_macro(Analysis { tree, names, .. }: &Analysis, id: NodeId) -> bool {
    tokens::contains(tree[id].tokens(), |rest| {
        let TokenTree::Ident(word) = &rest[0] else { return false };
        let name = tokens::name_of(word);
        let is_crate = || names.extern_crate(tree[id].krate, &name).is_some();
        tokens::is_punct(rest.get(1), '!')
            || tree.macros.contains_key(&name)
            || name != "std" && name != "core" && is_crate()
    })
}

struct Gaps<'a> {
    analysis: &'a Analysis<'a>,
    absent: HashSet<NodeId>,
    stubs: HashSet<NodeId>,
}

impl Gaps<'_> {
    /// A crate that is unread, or that depends on one, loses more than the others.
    fn add_unused(&mut self, shaken: &Kept) {
        let tree = self.analysis.tree;
        for (&krate, &root) in tree.roots.iter().filter(|&(&krate, _)| krate != MAIN) {
            let may_need_unread = tree.graph[krate].origin == Origin::ThirdParty
                && !tree.unread.is_disjoint(&tree.graph.reachable_from(krate));
            let is_inert =
                |id: NodeId| tree[id].syntax().is_some_and(|it| Effects::of(it).are_none());
            for id in tree.descendants(root).chain([root]).filter(|&id| !shaken.holds(id)) {
                let is_in_call = tree.ancestry(id).any(|outer| tree[outer].form().is_some());
                if may_need_unread && !shaken.holds(root) {
                    self.absent.insert(id);
                } else if self.may_be_stub(id) && !is_in_call && (may_need_unread || is_inert(id)) {
                    self.stubs.insert(id);
                }
            }
        }
    }

    /// Returns whether there is a new one.
    fn spread(&mut self) -> bool {
        let Analysis { tree, names, .. } = self.analysis;
        let count_before = self.absent.len() + self.stubs.len();
        for id in tree.ids() {
            if self.absent.contains(&id) || !self.is_broken(id) {
                continue;
            }
            // A new stub is looked at again, by its signature alone.
            if !(self.may_be_stub(id) && self.stubs.insert(id)) {
                self.absent.extend(tree.descendants(id).chain([id]));
                // The type's other impls may build on this one.
                if let Some(Item::Impl(item)) = tree[id].item()
                    && !self.names_a_gap(id)
                {
                    self.absent.extend(Header::of(names, id, item).self_type);
                }
            }
        }
        self.absent.len() + self.stubs.len() > count_before
    }

    fn may_be_stub(&self, id: NodeId) -> bool {
        let syntax = self.analysis.tree[id].syntax();
        syntax.is_some_and(|syntax| syntax.has_body() && syntax.is_known_by_its_signature())
    }

    fn is_broken(&self, id: NodeId) -> bool {
        let tree = self.analysis.tree;
        let is_absent = |id: NodeId| self.absent.contains(&id);
        let lacks_a_part = match tree[id].item() {
            Some(Item::Impl(item)) if item.trait_.is_some() => tree.descendants(id).any(is_absent),
            _ => tree[id].form() == Some(Form::Folded) && self.are_in(id),
        };
        lacks_a_part || self.names_a_gap(id)
    }

    fn names_a_gap(&self, id: NodeId) -> bool {
        let mut needs = self.needs_of(id).into_iter();
        needs.any(|fact| matches!(fact, Fact::Live(needed) if self.absent.contains(&needed)))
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
