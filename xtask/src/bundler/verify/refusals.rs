//! What can never be put in one file. It is refused only if it is kept.

use crate::bundler::cargo::System;
use crate::bundler::load::cfg::{CfgValues, Predicate};
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{CrateId, MAIN, NodeId, tokens};
use crate::bundler::tree::Tree;
use anyhow::{Result, bail};
use proc_macro2::TokenTree;
use quote::ToTokens;

/// What the standard library links to anyway.
const UNIX_LIBRARIES: [&str; 8] = ["c", "m", "pthread", "dl", "rt", "util", "gcc_s", "System"];
const WINDOWS_LIBRARIES: [&str; 8] =
    ["kernel32", "ntdll", "advapi32", "bcrypt", "bcryptprimitives", "userenv", "ws2_32", "msvcrt"];

pub fn check_kept(tree: &Tree, kept: &Kept) -> Result<()> {
    for (id, node) in tree.iter().filter(|&(id, _)| kept.holds(id)) {
        if let Some(refusal) = &node.refusal
            && !tree.ancestry(id).skip(1).any(|outer| kept.is_folded(tree, outer))
        {
            bail!("{refusal}");
        }
        if let Some(krate) = crate_with_native_code(tree, id) {
            let kind = if krate == MAIN { "package" } else { "crate" };
            let name = &tree.graph[krate].package.name;
            bail!("the {kind} `{name}` calls native code, which cannot go into one Rust file");
        }
    }
    Ok(())
}

/// If `id` is an extern block that needs a native library, the crate that builds or links that.
fn crate_with_native_code(tree: &Tree, id: NodeId) -> Option<CrateId> {
    let Some(syn::Item::ForeignMod(block)) = tree[id].item() else { return None };
    if !may_be_compiled_by_judge(tree, id) {
        return None;
    }
    let own = tree[id].krate;
    let mut crates = std::iter::once(own).chain(tree.graph[own].dependencies.values().copied());
    let builder = crates.find(|&krate| tree.graph[krate].facts.links_native_code);
    builder.or(block.attrs.iter().any(|link| links_library(link, tree.graph.system)).then_some(own))
}

/// False if a cfg on the node, or on its crate, rules out the judge's system.
fn may_be_compiled_by_judge(tree: &Tree, id: NodeId) -> bool {
    let may_hold = |predicate| {
        !matches!(tree.graph.system.simplify_arguments(predicate), Predicate::Known(false))
    };
    let platforms = &tree.graph[tree[id].krate].platforms;
    tree.conditions(id).cloned().all(may_hold)
        && (platforms.is_empty() || platforms.iter().flat_map(|cfg| cfg.parse()).any(may_hold))
}

/// Whether it is `#[link(name = "..")]` for a library that the judge may lack.
fn links_library(attribute: &syn::Attribute, system: System) -> bool {
    tokens::contains(attribute.meta.to_token_stream(), |rest| {
        let [key, _, TokenTree::Literal(name), ..] = rest else { return false };
        let name = name.to_string();
        let name = name.trim_matches('"').trim_end_matches(".dll");
        // A package that names no judge may be for Windows too.
        let is_standard = WINDOWS_LIBRARIES.contains(&name)
            || system != System::Windows && UNIX_LIBRARIES.contains(&name);
        tokens::is_word(Some(key), "name") && !is_standard
    })
}
