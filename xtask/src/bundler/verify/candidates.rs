//! What the shaker has kept on a guess, for want of types.

use super::demand::methods_of;
use super::identity::Identity;
use crate::bundler::cargo::Origin;
use crate::bundler::resolve::{Found, Names, Space};
use crate::bundler::shake::{Kept, Shaker};
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::{Kind, Syntax};
use syn::{Item, ItemImpl};

/// These change what code does without being called.
const ALWAYS_KEPT_TRAITS: [&str; 2] = ["Drop", "Copy"];

/// An impl of one of these needs only the method beside it. Its others just stand in for the
/// trait's own.
const ITERATOR_TRAITS: [(&str, &str); 2] =
    [("Iterator", "next"), ("DoubleEndedIterator", "next_back")];

/// A node that can go unless the compiler instantiates one of its `functions`.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub node: NodeId,
    pub functions: Vec<NodeId>,
}

pub fn find(names: &Names, shaker: &Shaker, kept: &Kept) -> Vec<Candidate> {
    let tree = names.tree;
    let mut finder = CandidateFinder { names, kept, found: Vec::new(), impl_methods: Vec::new() };
    let printed: Vec<NodeId> = kept.printed(tree).collect();
    // A rule that no call takes keeps the functions that it names.
    let macros = printed.iter().filter(|&&id| matches!(tree[id].kind, Kind::Macro(_)));
    let in_macros = tokens::words(macros.map(|&id| tree[id].tokens()).collect());
    let is_named_in_macro = |id: NodeId| tree[id].name().is_some_and(|it| in_macros.contains(&it));

    for id in printed {
        match tree[id].item() {
            Some(Item::Impl(item)) if item.trait_.is_some() => finder.add_trait_impl(id, item),
            Some(Item::Impl(_) | Item::Trait(_)) => {
                methods_of(tree, id).for_each(|method| finder.add_function(method));
            }
            Some(Item::Fn(_)) if is_named_in_macro(id) => finder.add_function(id),
            _ => {}
        }
    }
    // A trait's method is instantiated if that of any impl is.
    for (declaration, method) in finder.impl_methods {
        let candidate = finder.found.iter_mut().find(|candidate| candidate.node == declaration);
        candidate.into_iter().for_each(|candidate| candidate.functions.push(method));
    }

    // An import goes with the function that it imports.
    let functions: Vec<NodeId> = finder
        .found
        .iter()
        .map(|candidate| candidate.node)
        .filter(|&id| matches!(tree[id].item(), Some(Item::Fn(_))))
        .collect();
    for id in tree.ids().filter(|&id| !functions.is_empty() && kept.holds(id)) {
        let targets: Vec<_> =
            names.all_import_targets(id).filter_map(|found| found.node()).collect();
        if !targets.is_empty() && targets.iter().all(|target| functions.contains(target)) {
            finder.found.push(Candidate { node: id, functions: targets });
        }
    }
    if !finder.found.is_empty() {
        let needed_by_judge = shaker.needs_of_open_cfgs(kept);
        finder.found.retain(|candidate| !needed_by_judge.contains(&candidate.node));
    }
    finder.found
}

struct CandidateFinder<'a> {
    names: &'a Names<'a>,
    kept: &'a Kept,
    found: Vec<Candidate>,
    /// Each method that a bundled trait declares, with one that implements it.
    impl_methods: Vec<(NodeId, NodeId)>,
}

impl CandidateFinder<'_> {
    fn add_function(&mut self, id: NodeId) {
        // A `const fn` may run in the compiler, which leaves no trace in the IR.
        let is_const = self.names.tree[id].syntax().is_some_and(Syntax::is_constant);
        if self.kept.holds(id) && !is_const {
            self.found.push(Candidate { node: id, functions: vec![id] });
        }
    }

    fn add_trait_impl(&mut self, id: NodeId, item: &ItemImpl) {
        let (names, tree) = (self.names, self.names.tree);
        let Some((path, _)) = &item.trait_ else { return };
        let identity = Identity::of(names, id);
        let trait_name = identity.trait_name.as_deref().unwrap_or_default();
        let functions: Vec<NodeId> = methods_of(tree, id).collect();

        let meanings = names.resolve(id, &path.into(), Space::Type);
        let bundled_trait = meanings.iter().find_map(Found::node);
        for &method in functions.iter().filter(|&&method| self.kept.holds(method)) {
            let name = tree[method].name();
            let is_optional = if let Some(owner) = bundled_trait {
                let declaration = methods_of(tree, owner).find(|&it| tree[it].name() == name);
                self.impl_methods.extend(declaration.map(|declaration| (declaration, method)));
                declaration.and_then(|it| tree[it].syntax()).is_some_and(Syntax::has_body)
            } else {
                let iterator = ITERATOR_TRAITS.iter().find(|(known, _)| *known == trait_name);
                iterator.is_some_and(|&(_, required)| name.as_deref() != Some(required))
            };
            // Without it the program still compiles, so the user's own is never put at that risk.
            if is_optional && tree.graph[tree[id].krate].origin == Origin::ThirdParty {
                self.add_function(method);
            }
        }

        // A macro call that is printed as a call makes functions that have no labels.
        let has_hidden_functions = tree.descendants(id).any(|it| self.kept.is_folded(tree, it));
        // Such an impl, as in `impl<T: Iterator> Itertools for T {}`, is what its trait is kept for.
        let is_empty_blanket_impl =
            bundled_trait.is_some() && functions.is_empty() && !identity.names_a_type();
        if !ALWAYS_KEPT_TRAITS.contains(&trait_name)
            && !has_hidden_functions
            && !is_empty_blanket_impl
        {
            self.found.push(Candidate { node: id, functions });
        }
    }
}
