//! Finds things among the items of the user's text.

use crate::function::signature::rust_name;
use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::{ImplItem, ImplItemFn, Item};

/// The functions in every `impl owner` block.
pub fn functions<'a>(items: &'a [Item], owner: &str) -> Vec<&'a ImplItemFn> {
    let blocks = impl_blocks(items).filter(|(name, _)| name == owner);
    let members = blocks.flat_map(|(_, block)| &block.items);
    members
        .filter_map(
            |member| if let ImplItem::Fn(function) = member { Some(function) } else { None },
        )
        .collect()
}

pub fn all_functions(items: &[Item]) -> Vec<&ImplItemFn> {
    let owners = impl_blocks(items).map(|(owner, _)| owner).unique();
    owners.flat_map(|owner| functions(items, &owner)).collect()
}

/// Each with its type's name. The site calls nothing in a trait's block or in a generic one.
fn impl_blocks(items: &[Item]) -> impl Iterator<Item = (String, &syn::ItemImpl)> {
    items.iter().filter_map(|item| match item {
        Item::Impl(block) if block.trait_.is_none() && block.generics.params.is_empty() => {
            Some((block.self_ty.to_token_stream().to_string(), block))
        }
        _ => None,
    })
}

pub fn defines(items: &[Item], name: &str) -> bool {
    items.iter().any(|item| match item {
        Item::Struct(item) => item.ident == name,
        Item::Enum(item) => item.ident == name,
        Item::Fn(item) => item.sig.ident == name,
        _ => false,
    })
}

/// The type and the function that the site calls. In a finished solution, the others are helpers,
/// which the rest of the code names.
pub fn entry_point(items: &[Item]) -> Result<(String, String)> {
    let has_new = |owner: &str| functions(items, owner).iter().any(|each| each.sig.ident == "new");
    let plain = functions(items, "Solution");
    if !plain.is_empty() && !has_new("Solution") {
        let rank = |function: &&&ImplItemFn| {
            let name = function.sig.ident.to_string();
            let mut others = plain.iter().filter(|other| other.sig.ident != name);
            let is_helper = others.any(|other| mentions(other.block.to_token_stream(), &name));
            (!matches!(function.vis, syn::Visibility::Public(_)), is_helper)
        };
        let chosen = plain.iter().min_by_key(rank).unwrap_or(&plain[0]);
        return Ok(("Solution".into(), chosen.sig.ident.unraw().to_string()));
    }
    let is_helper = |owner: &String| {
        items.iter().any(|item| match item {
            Item::Struct(other) => other.ident != owner && mentions(other.to_token_stream(), owner),
            Item::Impl(other) => {
                !mentions(other.self_ty.to_token_stream(), owner)
                    && mentions(other.to_token_stream(), owner)
            }
            _ => false,
        })
    };
    let owners = impl_blocks(items).map(|(owner, _)| owner).filter(|owner| has_new(owner));
    let owner = owners.min_by_key(is_helper);
    Ok((
        owner.context("found no `impl Solution` with a function, and no struct with `new`")?,
        "new".into(),
    ))
}

pub fn mentions(code: TokenStream, name: &str) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

/// Where a function or a parameter has a keyword for its name, and whether it is a function.
pub fn keywords_as_names(code: TokenStream) -> Vec<(Range<usize>, bool)> {
    let tokens = code.into_iter().collect_vec();
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.to_string() == text);
    let mut places = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => places.extend(keywords_as_names(group.stream())),
            TokenTree::Ident(word) if *word != rust_name(&word.to_string()) => {
                let is_function = at > 0 && is(at - 1, "fn");
                let is_declared =
                    (at == 0 || is(at - 1, ",")) && is(at + 1, ":") && !is(at + 2, ":");
                if is_function || is_declared && word != "self" && word != "_" {
                    places.push((word.span().byte_range(), is_function));
                }
            }
            _ => {}
        }
    }
    places
}
