//! Reads the text in LeetCode's editor, be it the site's stub or a finished solution.

use crate::function::literal::plain_spacing;
use crate::function::signature::{Form, Signature, located, read_parameters, read_result, refusal};
use crate::function::types::{Type, TypeReader};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{ImplItem, ImplItemFn, Item};

const OWN_DRIVER: &str = "so the problem needs the site's own driver, which is not public";
const PLACE: &str = "--signature";

#[derive(Debug)]
pub struct Stub {
    pub signature: Signature,
    /// The user's text, made to compile.
    pub source: String,
}

impl Stub {
    /// Whether `text` has an `impl` block, which a lone signature does not.
    pub fn is_stub(text: &str) -> bool {
        text.lines()
            .any(|line| line.trim_start_matches('\u{feff}').trim_start().starts_with("impl "))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = with_plain_last_comment(&plain_spacing(text));
        let file = syn::parse_file(&text).map_err(|error| {
            anyhow!("{}; wanted the editor's whole text, in Rust", located(PLACE, error))
        })?;
        ensure!(
            !has_chained_calls(&text),
            "one method's result is passed to another, {OWN_DRIVER}"
        );
        let (owner, name) = entry_point(&file.items)?;
        let signature = read(&file, &owner, &name, PLACE)?;
        Ok(Self { signature, source: with_todo_in_empty_bodies(text, &file.items) })
    }
}

/// Finds `owner::name` in a solver's text. Errors begin with `file`.
pub fn find(source: &str, file: &str, owner: &str, name: &str) -> Result<Signature> {
    let parsed = syn::parse_file(source).map_err(|error| located(file, error))?;
    read(&parsed, owner, name, file)
}

/// A design problem's stub ends in a doc comment, which compiles only if the site's code follows.
pub fn last_doc_comment(text: &str) -> Option<proc_macro2::Span> {
    let tokens = text.parse::<TokenStream>().ok()?.into_iter().last()?;
    let span = tokens.span();
    span.source_text()?.starts_with("/**").then_some(span)
}

fn with_plain_last_comment(text: &str) -> String {
    let mut text = text.trim_end().to_owned() + "\n";
    while let Some(comment) = last_doc_comment(&text) {
        text.remove(comment.byte_range().start + "/*".len());
    }
    text
}

/// The stub's last comment shows the calls. It names each result `ret_N`, unless it is used again.
fn has_chained_calls(text: &str) -> bool {
    let calls = text.lines().filter_map(|line| line.trim_start().strip_prefix("* let "));
    let mut calls = calls.filter_map(|call| call.split_once(" = obj."));
    calls.any(|(variable, _)| {
        let name = variable.split(':').next().unwrap_or_default();
        text.contains(&format!("({name});")) && !name.starts_with("ret")
    })
}

/// The functions in each `impl owner` that is of no trait.
fn functions<'a>(items: &'a [Item], owner: &str) -> Vec<&'a ImplItemFn> {
    let blocks = impl_blocks(items).filter(|(name, _)| name == owner);
    let members = blocks.flat_map(|(_, block)| &block.items);
    members
        .filter_map(
            |member| if let ImplItem::Fn(function) = member { Some(function) } else { None },
        )
        .collect()
}

fn impl_blocks(items: &[Item]) -> impl Iterator<Item = (String, &syn::ItemImpl)> {
    items.iter().filter_map(|item| match item {
        Item::Impl(block) if block.trait_.is_none() => {
            Some((block.self_ty.to_token_stream().to_string(), block))
        }
        _ => None,
    })
}

fn defines(items: &[Item], name: &str) -> bool {
    items.iter().any(|item| match item {
        Item::Struct(item) => item.ident == name,
        Item::Enum(item) => item.ident == name,
        Item::Fn(item) => item.sig.ident == name,
        _ => false,
    })
}

/// The type and the function that the site calls. In a finished solution, the others are helpers,
/// which the rest of the code names.
fn entry_point(items: &[Item]) -> Result<(String, String)> {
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

fn mentions(code: TokenStream, name: &str) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

fn read(file: &syn::File, owner: &str, name: &str, place: &str) -> Result<Signature> {
    let (functions, types) = (functions(&file.items, owner), TypeReader::LeetCode(&file.items));
    let Some(function) = functions.iter().find(|function| function.sig.ident.unraw() == name)
    else {
        bail!("{place} has no `fn {name}` in `impl {owner}`; `function` in the metadata names it");
    };
    let signature = match name {
        "new" => read_design(owner, &function.sig, &functions, types),
        _ => read_plain(&function.sig, types),
    };
    let signature = signature.map_err(|error| located(place, error))?;
    for name in super::wrapping::names_defined(&signature) {
        ensure!(!defines(&file.items, name), "the site defines `{name}` itself, so remove yours");
    }
    ensure!(
        file.attrs.is_empty(),
        "the site may put its own code first, so remove `#![..]` and `//!` from the top"
    );
    Ok(signature)
}

fn read_plain(written: &syn::Signature, types: TypeReader) -> syn::Result<Signature> {
    let (parameters, result) = (read_parameters(written, types)?, read_result(written, types)?);
    let changes_argument = parameters.iter().any(|parameter| parameter.is_borrowed);
    let is_unsafe = mentions(written.to_token_stream(), "unsafe");
    let fault = if written.receiver().is_some() || is_unsafe || parameters.is_empty() {
        "calls a hidden function"
    } else if changes_argument && result != Type::Unit {
        "both changes an argument and returns a value"
    } else if !changes_argument && result == Type::Unit {
        "neither returns its answer nor takes a `&mut`"
    } else {
        let name = written.ident.unraw().to_string();
        return Ok(Signature { name, parameters, result, form: Form::Associated });
    };
    Err(refusal(written, &format!("{fault}, {OWN_DRIVER}")))
}

fn read_design(
    owner: &str,
    new: &syn::Signature,
    functions: &[&ImplItemFn],
    types: TypeReader,
) -> syn::Result<Signature> {
    // One that no case can call is a helper of the user's.
    let read_method = |function: &&ImplItemFn| {
        let written = &function.sig;
        let receiver = written.receiver()?.to_token_stream().to_string();
        let parameters = read_parameters(written, types).ok()?;
        let is_callable =
            receiver.starts_with('&') && !parameters.iter().any(|each| each.is_borrowed);
        let (name, result) = (written.ident.unraw().to_string(), read_result(written, types).ok()?);
        is_callable.then_some(Signature { name, parameters, result, form: Form::Associated })
    };
    Ok(Signature {
        name: owner.into(),
        parameters: read_parameters(new, types)?,
        result: Type::Unit,
        form: Form::Constructor { methods: functions.iter().filter_map(read_method).collect() },
    })
}

/// A solution may leave a method empty on purpose, so only a stub's are all filled.
fn with_todo_in_empty_bodies(mut text: String, items: &[Item]) -> String {
    let owners = impl_blocks(items).map(|(owner, _)| owner).unique();
    let all = owners.flat_map(|owner| functions(items, &owner)).collect_vec();
    let is_stub = all.iter().all(|function| function.block.stmts.is_empty());
    let needs_todo = |function: &&&ImplItemFn| {
        function.block.stmts.is_empty()
            && (is_stub || !matches!(function.sig.output, syn::ReturnType::Default))
    };
    let bodies =
        all.iter().filter(needs_todo).map(|function| function.block.brace_token.span.close());
    for closing in bodies.map(|brace| brace.byte_range().start).sorted().rev() {
        let end_of_code = text[..closing].trim_end().len();
        text.replace_range(end_of_code..closing, "\n        todo!()\n    ");
    }
    text
}

#[cfg(test)]
mod tests;
