//! Reads the text in LeetCode's editor, be it the site's stub or a finished solution.

mod items;
#[cfg(test)]
mod tests;

use crate::function::literal::plain_spacing;
use crate::function::signature::{FunctionForm, Signature, located, read_function, refusal};
use crate::function::types::{AllowedTypes, Type};
use crate::system::excerpt;
use anyhow::{Result, anyhow, bail, ensure};
use items::{all_functions, defines, entry_point, functions, keyword_escapes, mentions};
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{ImplItemFn, Item};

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
        text.parse().is_ok_and(|code: TokenStream| {
            code.into_iter().any(|token| token.to_string() == "impl")
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut text = with_plain_last_comment(&within_impl(plain_spacing(text)));
        // The site makes its stubs from one description for all languages.
        for (offset, escape) in keyword_escapes(text.parse().unwrap_or_default()).into_iter().rev()
        {
            text.insert_str(offset, escape);
        }
        let file = syn::parse_file(&text).map_err(|error| {
            let word = excerpt::brief(error.span().source_text().unwrap_or_default());
            anyhow!(
                "{}, at `{word}`; wanted the editor's whole text, in Rust",
                located(PLACE, error)
            )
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

/// The compiler's own message would not say that the site's text is at fault.
pub fn check_ending(source: &str, file: &str) -> Result<()> {
    let Some(comment) = last_doc_comment(source) else { return Ok(()) };
    let line = comment.start().line;
    bail!(
        "{file}:{line}: a file cannot end in a doc comment, as the site's stub does; change `/**` to `/*`"
    )
}

/// Whether no function has more than the `todo!()` that [`Stub::parse`] wrote.
pub fn is_untouched(source: &str) -> bool {
    let Ok(file) = syn::parse_file(source) else { return false };
    let is_todo =
        |function: &ImplItemFn| function.block.to_token_stream().to_string() == "{ todo ! () }";
    all_functions(&file.items).map(|(_, function)| function).all(is_todo)
}

/// A function or a signature may have been copied without the `impl` around it.
fn within_impl(text: String) -> String {
    if Stub::is_stub(&text) || !text.split_whitespace().any(|word| word == "fn") {
        return text;
    }
    let function = text.trim().trim_end_matches(['{', ';']).trim_end();
    let body = if function.ends_with('}') { "" } else { " {}" };
    format!("impl Solution {{\n    {function}{body}\n}}")
}

/// A design problem's stub ends in a doc comment, which compiles only if the site's code follows.
fn last_doc_comment(text: &str) -> Option<proc_macro2::Span> {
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

/// Finds `owner::name` in a solver's text. Errors begin with `place`.
pub fn read(file: &syn::File, owner: &str, name: &str, place: &str) -> Result<Signature> {
    let (functions, types) = (functions(&file.items, owner), AllowedTypes::LeetCode(&file.items));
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

fn read_plain(written: &syn::Signature, types: AllowedTypes) -> syn::Result<Signature> {
    let signature = read_function(written, types)?;
    let is_unsafe = mentions(written.to_token_stream(), "unsafe");
    let is_hidden = written.receiver().is_some() || is_unsafe || signature.parameters.is_empty();
    let fault = match (signature.answer_position(), signature.result != Type::Unit) {
        _ if is_hidden => "calls a hidden function",
        (Some(_), true) => "both changes an argument and returns a value",
        (None, false) => "neither returns its answer nor takes a `&mut`",
        _ => return Ok(signature),
    };
    Err(refusal(written, &format!("{fault}, {OWN_DRIVER}")))
}

fn read_design(
    owner: &str,
    new: &syn::Signature,
    functions: &[&ImplItemFn],
    types: AllowedTypes,
) -> syn::Result<Signature> {
    // One that no case can call is a helper of the user's.
    let read_method = |function: &&ImplItemFn| {
        let borrows_self = function.sig.receiver()?.to_token_stream().to_string().starts_with('&');
        let method = read_function(&function.sig, types).ok()?;
        (borrows_self && method.answer_position().is_none()).then_some(method)
    };
    let methods = functions.iter().filter_map(read_method).collect();
    let new =
        read_function(&syn::Signature { output: syn::ReturnType::Default, ..new.clone() }, types)?;
    Ok(Signature { name: owner.into(), form: FunctionForm::Constructor { methods }, ..new })
}

/// A solution may leave a method empty on purpose, so only a stub's are all filled.
fn with_todo_in_empty_bodies(mut text: String, items: &[Item]) -> String {
    let all = all_functions(items).map(|(_, function)| function).collect_vec();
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
