//! Keeps what `main` reaches.
//!
//! The shaker derives facts, such as "this node is live" or "some crate calls a method `len`",
//! until no more follow. One fact leads to others through `consequences`, and several together
//! through `inferences`. It knows no types, so it errs on the side of keeping:
//!
//! - A method stays if its type or trait is live and *any* call has its name.
//! - An impl stays if its type does, and its trait with that trait's arguments. That covers `Drop`.
//! - An impl of a standard trait keeps all its methods.

mod analysis;
mod consequences;
mod effects;
mod fact;
mod folding;
mod header;
mod index;
mod inferences;
mod kept;
mod open_cfgs;
mod references;
mod rules;
mod std_traits;
mod syntax_scan;
#[cfg(test)]
mod tests;
mod token_scan;
mod uses;
mod view;
mod whole;

pub use kept::Kept;

use crate::bundler::resolve::Names;
use crate::bundler::syntax::{CrateId, NodeId};
use crate::bundler::tree::{Kind, Tree};
use analysis::Analysis;
use fact::Fact;
use rules::InferenceRules;
use std::collections::{BTreeSet, HashSet};

pub struct Shaker<'a> {
    analysis: Analysis<'a>,
    rules: InferenceRules,
    /// The macro calls that may be printed either as calls or as their items.
    foldable: HashSet<NodeId>,
    /// Those of them that are printed as they were written.
    own_calls: HashSet<NodeId>,
}

/// What the compiler has shown, where it knows better than the shaker.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// These stay, with all that they use. A macro call among them is printed as it was written.
    pub restored: Vec<NodeId>,
    /// These go, even if they seem to be used.
    pub withheld: HashSet<NodeId>,
}

impl<'a> Shaker<'a> {
    pub fn new(names: &'a Names<'a>) -> Self {
        let analysis = Analysis::new(names);
        let rules = inferences::rules(&analysis);
        let foldable = folding::foldable_calls(names.tree).collect();
        let own_calls = folding::own_calls(names.tree, &foldable);
        Self { analysis, rules, foldable, own_calls }
    }

    pub fn shake(&self, overrides: &Overrides) -> Kept {
        let fold = |kept: &Kept, calls: Vec<NodeId>| {
            self.extend(kept, calls.into_iter().map(Fact::Whole).collect(), &overrides.withheld)
        };
        let unfolded = self.shake_unfolded(overrides);
        folding::smallest(&self.analysis, &self.foldable, &overrides.withheld, unfolded, fold)
    }

    /// With the libraries' macro calls as their items, even where the call would be shorter.
    pub fn shake_unfolded(&self, overrides: &Overrides) -> Kept {
        let mut pending = self.rules.axioms.clone();
        for &id in &overrides.restored {
            let is_import = matches!(self.tree()[id].kind, Kind::Import(_));
            let is_whole = is_import || self.foldable.contains(&id);
            pending.push(if is_whole { Fact::Whole(id) } else { Fact::Live(id) });
        }
        self.extend(&Kept::default(), pending, &overrides.withheld)
    }

    /// The nodes of `kept` that the judge may need though this machine does not.
    pub fn needs_of_open_cfgs(&self, kept: &Kept) -> HashSet<NodeId> {
        let reach = |reached: &Kept, roots| self.extend(reached, roots, &HashSet::new());
        open_cfgs::needs(&self.analysis, kept, reach)
    }

    /// The program with nothing dropped, and its macro calls as they were written.
    /// The functions that `shaken` lacks may lose their bodies.
    pub fn whole(&self, shaken: Option<&Kept>) -> Kept {
        whole::whole(&self.analysis, &self.foldable, shaken)
    }

    /// The crates that the program may need, read or not.
    pub fn crates_in_use(&self) -> BTreeSet<CrateId> {
        let tree = self.tree();
        // A macro that could not be expanded may make anything, and a `#[macro_use]` may bring it.
        let shaken = self.shake_unfolded(&Overrides::default());
        let may_need_macro = |&id: &NodeId| {
            let is_unexpanded = matches!(&tree[id].kind, Kind::Call(call) if call.is_opaque());
            let is_import = matches!(tree[id].kind, Kind::Import(_));
            shaken.holds(tree.roots[&tree[id].krate])
                && (is_unexpanded || is_import && tree[id].has_attribute("macro_use"))
        };
        let roots = tree.ids().filter(may_need_macro).map(Fact::Whole).collect();
        let kept = self.extend(&shaken, roots, &HashSet::new());
        tree.roots.keys().copied().filter(|krate| kept.holds(tree.roots[krate])).collect()
    }

    /// The nodes whose restoring would turn `shaken` into the whole program.
    pub fn changed_nodes(&self, shaken: &Kept) -> Vec<NodeId> {
        let is_changed = |&id: &NodeId| {
            !shaken.holds(id) || self.foldable.contains(&id) && !shaken.is_folded(self.tree(), id)
        };
        self.tree().ids().filter(is_changed).collect()
    }

    fn tree(&self) -> &'a Tree<'a> {
        self.analysis.tree
    }

    /// `kept`, with the `pending` facts and all that follows from them.
    fn extend(&self, kept: &Kept, mut pending: Vec<Fact>, withheld: &HashSet<NodeId>) -> Kept {
        let (mut known, mut missed) = (kept.facts.clone(), kept.missed.clone());
        while let Some(fact) = pending.pop() {
            if let Fact::Live(id) = fact
                && withheld.contains(&id)
                && !known.contains(&Fact::Whole(id))
            {
                missed.insert(id);
            } else if known.insert(fact.clone()) {
                consequences::add(&self.analysis, &fact, &self.own_calls, &mut pending);
                pending.extend(self.rules.conclusions(&fact, &known));
            }
        }
        Kept::new(self.tree(), known, missed)
    }
}
