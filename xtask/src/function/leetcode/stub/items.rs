//! Finds things among the items of the user's text.

use crate::function::signature::rust_name;
use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{ImplItem, ImplItemFn, Item};

/// Each with its type's name. The site calls nothing in a trait's block or in a generic one.
pub fn all_functions(items: &[Item]) -> impl Iterator<Item = (String, &ImplItemFn)> {
    let blocks = items.iter().filter_map(|item| match item {
        Item::Impl(block) if block.trait_.is_none() && block.generics.params.is_empty() => {
            Some(block)
        }
        _ => None,
    });
    blocks.flat_map(|block| {
        block.items.iter().filter_map(|member| {
            let ImplItem::Fn(function) = member else { return None };
            Some((block.self_ty.to_token_stream().to_string(), function))
        })
    })
}

/// Those in every `impl owner` block.
pub fn functions<'a>(items: &'a [Item], owner: &str) -> Vec<&'a ImplItemFn> {
    all_functions(items).filter(|(name, _)| name == owner).map(|(_, function)| function).collect()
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
    let constructors = all_functions(items).filter(|(_, function)| function.sig.ident == "new");
    let (owners, plain) =
        (constructors.map(|(owner, _)| owner).collect_vec(), functions(items, "Solution"));
    if !plain.is_empty() && !owners.contains(&"Solution".into()) {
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
    let owner = owners.into_iter().min_by_key(is_helper);
    let owner =
        owner.context("found no `impl Solution` with a function, and no struct with `new`")?;
    Ok((owner, "new".into()))
}

pub fn mentions(code: TokenStream, name: &str) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

/// What to insert, and where, if a function or a parameter has a keyword for its name.
pub fn keyword_escapes(code: TokenStream) -> Vec<(usize, &'static str)> {
    let tokens = code.into_iter().collect_vec();
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.to_string() == text);
    let escapes = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => keyword_escapes(group.stream()),
        TokenTree::Ident(word)
            if *word != rust_name(&word.to_string()) && word != "self" && word != "_" =>
        {
            let is_declared = (at == 0 || is(at - 1, ",")) && is(at + 1, ":") && !is(at + 2, ":");
            let function =
                (at > 0 && is(at - 1, "fn")).then(|| (word.span().byte_range().start, "r#"));
            Vec::from_iter(function.or(is_declared.then(|| (word.span().byte_range().end, "_"))))
        }
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(escapes).collect()
}
