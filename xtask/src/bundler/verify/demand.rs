//! Guesses which withheld nodes the compiler's errors ask for. A wrong guess costs only bytes.

use super::bounds::Bound;
use super::fault::{self, BundleFault, Clue};
use super::identity::Identity;
use crate::bundler::resolve::Names;
use crate::bundler::syntax::NodeId;
use crate::bundler::tree::{Syntax, Tree};
use std::collections::HashSet;

/// The errors that the lack of these causes name the type, and not the trait.
const IMPLICIT_TRAITS: [&str; 6] = ["Deref", "DerefMut", "Index", "IndexMut", "Clone", "From"];

/// How well a node fits a clue, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It is the own method of the clue's type, which comes before any trait's of that name.
    Inherent,
    /// The clue has its name and all its types.
    Exact,
    /// It is an impl for the clue's types, with a method that the clue names or an implicit trait.
    Indirect,
    /// It might help, and adds little.
    Cheap,
    /// It is some other impl for the clue's types.
    Costly,
    /// It is an impl of the clue's trait, for some other type.
    Remote,
}

/// Where the fault names nothing, some impl is lacking, since a missing method is named.
pub fn asked_for(names: &Names, withheld: &[NodeId], fault: &BundleFault) -> HashSet<NodeId> {
    let mut wanted = named_by(names, withheld, fault);
    if wanted.is_empty() {
        let is_impl = |id: &&NodeId| matches!(names.tree[**id].item(), Some(syn::Item::Impl(_)));
        wanted.extend(withheld.iter().filter(is_impl));
    }
    wanted
}

/// An unmet bound gets the impls that meet it. Any other part of `fault` is only a clue.
fn named_by(names: &Names, withheld: &[NodeId], fault: &BundleFault) -> HashSet<NodeId> {
    let BundleFault::DoesNotCompile(errors) = fault else {
        return best_fits(names, withheld, &fault.clues(), Fit::Remote);
    };
    let (mut wanted, mut clues) = (HashSet::new(), Vec::new());
    for error in errors {
        let meets = |bound: Bound| withheld.iter().filter(move |&&id| bound.is_met_by(names, id));
        let impls: Vec<&NodeId> = Bound::unmet_in(error).into_iter().flat_map(meets).collect();
        // A type that could not be inferred only follows from another error.
        if impls.is_empty() && !error.message.contains("`_`") {
            clues.push(fault::mentioned_names(error));
        }
        wanted.extend(impls);
    }
    let worst_fit = if wanted.is_empty() { Fit::Remote } else { Fit::Indirect };
    wanted.extend(best_fits(names, withheld, &clues, worst_fit));
    wanted
}

/// Each clue gets the nodes that fit it best. A poor fit counts only if no clue has a better one,
/// since many errors only follow from others.
fn best_fits(
    names: &Names,
    withheld: &[NodeId],
    clues: &[Clue],
    worst_fit: Fit,
) -> HashSet<NodeId> {
    let candidates: Vec<WithheldNode> =
        withheld.iter().map(|&id| WithheldNode::new(names, id)).collect();
    let mut answers = Vec::new();
    for clue in clues {
        let fitting = candidates.iter().filter_map(|node| Some((node.fit(clue)?, node.id)));
        let fitting: Vec<(Fit, NodeId)> = fitting.collect();
        let best = fitting.iter().map(|&(fit, _)| fit).min();
        answers.extend(fitting.into_iter().filter(|&(fit, _)| Some(fit) == best));
    }
    let worst_taken = answers.iter().map(|&(fit, _)| fit).min().max(Some(Fit::Indirect));
    let worst_taken = worst_taken.min(Some(worst_fit));
    answers.into_iter().filter(|&(fit, _)| Some(fit) <= worst_taken).map(|(_, id)| id).collect()
}

/// The functions of an impl or a trait.
pub fn methods_of(tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
    tree.descendants(id).filter(|&it| tree[it].syntax().and_then(Syntax::signature).is_some())
}

#[derive(Debug)]
struct WithheldNode {
    id: NodeId,
    identity: Identity,
    /// For an impl, the names of its methods.
    methods: Vec<String>,
}

impl WithheldNode {
    fn new(names: &Names, id: NodeId) -> Self {
        let methods = methods_of(names.tree, id).filter_map(|method| names.tree[method].name());
        Self { id, identity: Identity::of(names, id), methods: methods.collect() }
    }

    fn fit(&self, clue: &Clue) -> Option<Fit> {
        let identity = &self.identity;
        let (is_named, fits_types) = (identity.is_named_in(clue), identity.fits_all_types_in(clue));
        let is_method = identity.name.is_some();
        let is_impl_for_types = !is_method && fits_types && identity.names_a_type();
        let has_named_method = self.methods.iter().any(|name| clue.contains(name));
        let is_implicit =
            identity.trait_name.as_deref().is_some_and(|name| IMPLICIT_TRAITS.contains(&name));

        if is_named && fits_types && identity.names_a_type() && identity.trait_name.is_none() {
            Some(Fit::Inherent)
        } else if is_named && fits_types {
            Some(Fit::Exact)
        } else if is_impl_for_types && (has_named_method || is_implicit) {
            Some(Fit::Indirect)
        } else if is_named && is_method
            || (is_named || has_named_method) && identity.fits_outer_type_in(clue)
            // The methods of a bundled trait are withheld one by one, so its impls start out empty.
            || is_impl_for_types && identity.has_bundled_trait
        {
            Some(Fit::Cheap)
        } else if is_impl_for_types {
            Some(Fit::Costly)
        } else {
            is_named.then_some(Fit::Remote)
        }
    }
}
