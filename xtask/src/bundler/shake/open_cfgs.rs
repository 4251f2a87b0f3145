//! What the judge may need though this machine does not.
//!
//! Code is *open* if the judge may compile it otherwise: it has a cfg that is left for the judge,
//! reads the compiler's environment, or names something open that the compiler looks into, such as
//! a constant, a macro or a type. The compiler here skips the branches that such a value rules out,
//! so it cannot tell what open code calls. Only names can.

use super::analysis::Analysis;
use super::fact::Fact;
use super::header::Header;
use super::kept::Kept;
use crate::bundler::cargo::Origin;
use crate::bundler::load::cfg;
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::{Kind, Syntax, Tree};
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use syn::Item;

/// The standard macros and constants that tell of the machine which compiles them.
#[rustfmt::skip]
const PLATFORM_NAMES: [&str; 12] = [
    "cfg_select", "option_env", "is_x86_feature_detected", "is_aarch64_feature_detected",
    "ARCH", "FAMILY", "OS", "EXE_SUFFIX", "EXE_EXTENSION", "MAIN_SEPARATOR", "c_long", "c_ulong",
];

/// These do too, but the compiler acts on them only in a constant.
const LAYOUT_NAMES: [&str; 3] = ["size_of", "align_of", "BITS"];

/// The nodes of `kept` that open code names, directly or not. `reach` shakes on from more roots.
pub fn needs(
    analysis: &Analysis,
    kept: &Kept,
    reach: impl Fn(&Kept, Vec<Fact>) -> Kept,
) -> HashSet<NodeId> {
    let Analysis { tree, names, .. } = analysis;
    let mut roots = open_nodes(analysis, kept);
    if roots.is_empty() {
        return roots;
    }
    let mut impls = Vec::new();
    for (id, node) in tree.iter().filter(|&(id, _)| kept.holds(id)) {
        if let Some(Item::Impl(item)) = node.item() {
            impls.push((id, Header::of(names, id, item)));
        }
    }
    let mut reached = Kept::default();
    loop {
        reached = reach(&reached, roots.iter().copied().map(Fact::Live).collect());
        // Other code may be handed such a type, or may hand in any type that has such a trait.
        let count_before = roots.len();
        for &(id, ref header) in &impls {
            if header.needs.iter().take(1).chain(&header.traits).any(|&node| reached.holds(node)) {
                roots.extend(tree.descendants(id).chain([id]).filter(|&inner| kept.holds(inner)));
            }
        }
        if roots.len() == count_before {
            return tree.ids().filter(|&id| reached.holds(id)).collect();
        }
    }
}

fn open_nodes(analysis: &Analysis, kept: &Kept) -> HashSet<NodeId> {
    let Analysis { tree, uses, .. } = analysis;
    let is_code = |&id: &NodeId| match tree[id].kind {
        Kind::Module(_) => false,
        // What it expands to are nodes of their own.
        Kind::Call(_) => uses.expanded_by(id).is_none(),
        _ => true,
    };
    let nodes = tree.ids().filter(|&id| kept.holds(id)).filter(is_code).collect_vec();
    let mut open: HashSet<NodeId> = nodes.iter().copied().filter(|&id| is_open(tree, id)).collect();
    let mut carriers = Carriers::default();
    while carriers.add_those_among(analysis, &open) {
        open.extend(nodes.iter().filter(|&&id| {
            tree.container(id).is_some_and(|container| carriers.nodes.contains(&container))
                || carriers.are_named_by(tree, id, &uses.of(id))
        }));
    }
    open
}

/// Whether the node is open by itself, whatever it names.
fn is_open(tree: &Tree, id: NodeId) -> bool {
    let is_own_constant = !is_third_party(tree, id) && is_constant(tree, id);
    let is_sign = |code: &[TokenTree]| {
        let TokenTree::Ident(word) = &code[0] else { return false };
        let is_operator = |word: &String| ["all", "any", "not"].contains(&word.as_str());
        PLATFORM_NAMES.iter().any(|name| word == name)
            || is_own_constant && LAYOUT_NAMES.iter().any(|name| word == name)
            || cfg::predicate_of(code)
                .is_some_and(|test| !tokens::words(test).iter().all(is_operator))
    };
    tree.is_conditional(id) || tokens::contains(tree[id].tokens(), is_sign)
}

fn is_constant(tree: &Tree, id: NodeId) -> bool {
    tree[id].syntax().is_some_and(Syntax::is_constant)
}

fn is_third_party(tree: &Tree, id: NodeId) -> bool {
    tree.graph[tree[id].krate].origin == Origin::ThirdParty
}

/// The open nodes that make their users open too.
#[derive(Debug, Default)]
struct Carriers {
    nodes: HashSet<NodeId>,
    member_names: HashSet<String>,
}

impl Carriers {
    /// Returns whether there was a new one.
    fn add_those_among(&mut self, analysis: &Analysis, open: &HashSet<NodeId>) -> bool {
        let tree = analysis.tree;
        let new = open.difference(&self.nodes).copied();
        let new = new.filter(|&id| self.is_carrier(analysis, id)).collect_vec();
        let members =
            new.iter().filter(|&&id| tree[id].syntax().is_some() && tree[id].item().is_none());
        self.member_names.extend(members.filter_map(|&id| tree[id].name()));
        self.nodes.extend(&new);
        !new.is_empty()
    }

    fn is_carrier(&self, analysis: &Analysis, id: NodeId) -> bool {
        let Analysis { tree, uses, .. } = analysis;
        let Some(syntax) = tree[id].syntax() else { return true };
        // A published crate's types and methods are made to work alike on every platform.
        if is_third_party(tree, id) {
            let is_free = matches!(tree[id].item(), Some(Item::Fn(_)));
            return matches!(tree[id].item(), Some(Item::Type(_)))
                || syntax.is_constant() && (is_free || syntax.signature().is_none());
        }
        // The compiler does not look into a function that only runs with the program.
        !syntax.is_known_by_its_signature()
            || tree.is_conditional(id)
            || self.are_named_by(tree, id, &uses.of_signature(id))
    }

    fn are_named_by(&self, tree: &Tree, user: NodeId, facts: &[Fact]) -> bool {
        // Both sides of a branch compile here, and a published crate's overrides change no result.
        let ignores_constants = is_third_party(tree, user) && !is_constant(tree, user);
        facts.iter().any(|fact| match *fact {
            Fact::Live(id) => {
                self.nodes.contains(&id) && !(ignores_constants && is_constant(tree, id))
            }
            Fact::MemberUsedIn(_, ref name, _) => {
                !ignores_constants && self.member_names.contains(&**name)
            }
            _ => false,
        })
    }
}
