//! Finds the calls in `no_std` crates that `std` would take over.
//!
//! Without `std`, an `f64` has no `round`, so `x.round()` may call a trait of the crate's own. A bundle
//! has `std`, and a type's own method comes before any trait's.

use crate::bundler::cargo::Origin;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::tokens::{self, is_punct, is_word, name_of};
use crate::bundler::syntax::{CrateId, NodeId};
use crate::bundler::tree::{Kind, Syntax, Tree};
use anyhow::{Result, ensure};
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};
use syn::{Item, Type};

/// The methods that `std` adds to `f32` and `f64`.
#[rustfmt::skip]
const FLOAT_METHODS: [&str; 37] = [
    "abs_sub", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "cos", "cosh",
    "div_euclid", "exp", "exp2", "exp_m1", "floor", "fract", "hypot", "ln", "ln_1p", "log", "log10",
    "log2", "mul_add", "powf", "powi", "rem_euclid", "round", "round_ties_even", "sin", "sin_cos",
    "sinh", "sqrt", "tan", "tanh", "trunc",
];

/// The methods that `alloc` adds to slices and to `str`.
#[rustfmt::skip]
const SLICE_METHODS: [&str; 15] = [
    "concat", "connect", "join", "repeat", "replace", "replacen", "sort", "sort_by",
    "sort_by_cached_key", "sort_by_key", "to_ascii_lowercase", "to_ascii_uppercase", "to_lowercase",
    "to_uppercase", "to_vec",
];

/// The traits that have a method, by its name.
type Owners = HashMap<String, HashSet<String>>;

/// Gives a warning for each third-party crate with such a call, and refuses one that the user can mend.
pub fn review(tree: &Tree, kept: &Kept) -> Result<Vec<String>> {
    let crates = tree.roots.iter().filter(|&(&krate, _)| !sees(tree, krate, "std"));
    let without_std: Vec<NodeId> = crates.map(|(_, &root)| root).collect();
    let all_owners = extension_methods(tree, &without_std);
    let mut warnings = Vec::new();
    for root in without_std {
        let (mut owners, has_alloc) = (all_owners.clone(), sees(tree, tree[root].krate, "alloc"));
        owners.retain(|name, _| {
            FLOAT_METHODS.contains(&name.as_str())
                || !has_alloc && SLICE_METHODS.contains(&name.as_str())
        });
        let mut nodes = tree.descendants(root).filter(|&id| !owners.is_empty() && kept.holds(id));
        if let Some(method) = nodes.find_map(|id| first_call(tree[id].tokens(), &owners)) {
            let text = format!(
                "{}in a bundle this may call the `{method}` of `std`, and not that of a `no_std` crate",
                tree.sources.prefix(method.span())
            );
            let is_third_party = tree.graph[tree[root].krate].origin == Origin::ThirdParty;
            ensure!(is_third_party, "{text}; call it as `Trait::{method}(value)`");
            warnings.push(format!("{text}; turn on the crate's `std` feature"));
        }
    }
    Ok(warnings)
}

/// Whether a crate links `std` or `alloc`, by itself or through a dependency that it names.
fn sees(tree: &Tree, krate: CrateId, library: &str) -> bool {
    let Some(&root) = tree.roots.get(&krate) else { return false };
    let links_it = |id: NodeId| matches!(&tree[id].kind, Kind::Import(import) if import.is_extern_crate && import.segments[0] == library);
    let names = |dependency: &str| {
        let is_name = |rest: &[TokenTree]| is_word(rest.first(), dependency);
        tree.descendants(root).any(|id| tokens::contains(tree[id].tokens(), is_name))
    };
    let mut dependencies = tree.graph[krate].dependencies.iter();
    !tree[root].has_attribute("no_std")
        || tree.descendants(root).any(links_it)
        || dependencies.any(|(name, &other)| {
            !tree.graph[other].target.is_proc_macro() && sees(tree, other, library) && names(name)
        })
}

/// The methods of the traits that these crates implement for some type that is not their own.
fn extension_methods(tree: &Tree, roots: &[NodeId]) -> Owners {
    let nodes = || roots.iter().flat_map(|&root| tree.descendants(root));
    let is_type = |&id: &NodeId| matches!(tree[id].item(), Some(Item::Struct(_) | Item::Enum(_)));
    let own_types: HashSet<_> = nodes().filter(is_type).filter_map(|id| tree[id].name()).collect();
    let mut extensions = HashSet::new();
    for id in nodes() {
        if let Some(Item::Impl(header)) = tree[id].item()
            && let Some((implemented, ..)) = &header.trait_
            && !type_name(&header.self_ty).is_some_and(|name| own_types.contains(&name))
        {
            extensions.extend(implemented.segments.last().map(|last| name_of(&last.ident)));
        }
    }
    let mut owners = Owners::new();
    for id in nodes() {
        if let Kind::Code(member @ Syntax::Trait(_)) = &tree[id].kind
            && let Some(name) = member.name()
            && let Some(owner) = tree.container(id).and_then(|container| tree[container].name())
            && extensions.contains(&owner)
        {
            owners.entry(name).or_default().insert(owner);
        }
    }
    owners
}

fn type_name(kind: &Type) -> Option<String> {
    match kind {
        Type::Group(group) => type_name(&group.elem),
        Type::Path(path) => Some(name_of(&path.path.segments.last()?.ident)),
        _ => None,
    }
}

/// The name in `value.name` or `Type::name`, where `Type` is none of the method's traits.
fn first_call(code: TokenStream, owners: &Owners) -> Option<Ident> {
    let mut found = None;
    tokens::walk(code, &mut |rest| {
        let (name, owner) = match rest {
            [dot, TokenTree::Ident(name), ..] if is_punct(Some(dot), '.') => (name, dot),
            [owner, _, _, TokenTree::Ident(name), ..] if tokens::starts_with_colons(&rest[1..]) => {
                (name, owner)
            }
            _ => return,
        };
        if owners.get(&name_of(name)).is_some_and(|traits| !traits.contains(&owner.to_string())) {
            found.get_or_insert(name.clone());
        }
    });
    found
}
