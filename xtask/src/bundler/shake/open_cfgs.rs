//! What code under a cfg that is left for the judge may need.
//!
//! The judge may compile such code though this machine does not, so no compiler here can tell what
//! it calls. Only names can.

use super::analysis::Analysis;
use super::fact::Fact;
use super::header::Header;
use super::kept::Kept;
use crate::bundler::load::cfg;
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::Kind;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use syn::Item;

/// The nodes of `kept` that such code names, directly or not. `reach` shakes from the given roots.
pub fn needs(
    analysis: &Analysis,
    kept: &Kept,
    reach: impl Fn(Vec<Fact>) -> Kept,
) -> HashSet<NodeId> {
    let Analysis { tree, names, .. } = analysis;
    let with_contents = |id: NodeId| {
        std::iter::once(id).chain(tree.descendants(id)).filter(|&inner| kept.holds(inner))
    };
    let mut roots = HashSet::new();
    for id in nodes_with_open_cfgs(analysis, kept) {
        roots.insert(id);
        // A cfg on an import may choose between two modules that have none.
        for found in names.all_import_targets(id) {
            roots.extend(found.node().into_iter().flat_map(with_contents));
        }
    }
    if roots.is_empty() {
        return roots;
    }

    let mut impls = Vec::new();
    for (id, node) in tree.iter().filter(|&(id, _)| kept.holds(id)) {
        if let Some(Item::Impl(item)) = node.item() {
            impls.push((id, Header::of(names, id, item)));
        }
    }
    loop {
        let reached = reach(roots.iter().copied().map(Fact::Live).collect());
        // Other code may be handed such a type, or may hand in any type that has such a trait.
        let count_before = roots.len();
        for (id, header) in &impls {
            if header.needs.iter().take(1).chain(&header.traits).any(|&node| reached.holds(node)) {
                roots.extend(with_contents(*id));
            }
        }
        if roots.len() == count_before {
            return tree.ids().filter(|&id| reached.holds(id)).collect();
        }
    }
}

/// Those that lie under such a cfg, hold one, or call a macro that does.
fn nodes_with_open_cfgs(analysis: &Analysis, kept: &Kept) -> Vec<NodeId> {
    let Analysis { tree, uses, .. } = analysis;
    let holds_one = |id: NodeId| tokens::contains(tree[id].tokens(), is_open_cfg);
    let macros: HashSet<NodeId> =
        kept.callers.keys().copied().filter(|&id| holds_one(id)).collect();
    let calls_one = |id: NodeId| {
        !macros.is_empty()
            && uses
                .of(id)
                .iter()
                .any(|fact| matches!(fact, Fact::MacroUsed(callee, _) if macros.contains(callee)))
    };
    let is_under_one = |id: NodeId| {
        !tree.graph[tree[id].krate].platforms.is_empty() || tree.conditions(id).next().is_some()
    };
    let has_one = |&id: &NodeId| match &tree[id].kind {
        Kind::Macro(_) | Kind::Module(_) => false,
        // What it expands to are nodes of their own.
        Kind::Call(_) if uses.expanded_by(id).is_some() => false,
        Kind::Import(_) => is_under_one(id),
        Kind::Code(_) | Kind::Call(_) => is_under_one(id) || holds_one(id) || calls_one(id),
    };
    tree.ids().filter(|&id| kept.holds(id)).filter(has_one).collect()
}

fn is_open_cfg(code: &[TokenTree]) -> bool {
    let is_operator = |word: &String| ["all", "any", "not"].contains(&word.as_str());
    tokens::is_word(code.first(), "cfg_select")
        || cfg::predicate_of(code).is_some_and(|test| !tokens::words(test).iter().all(is_operator))
}
