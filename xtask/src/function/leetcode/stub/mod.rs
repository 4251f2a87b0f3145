//! Reads the text in LeetCode's editor, be it the site's stub or a finished solution.

mod items;
#[cfg(test)]
mod tests;

use crate::function::literal::plain_spacing;
use crate::function::signature::{Form, Signature, located, read_parameters, read_result, refusal};
use crate::function::types::{AllowedTypes, Type};
use crate::system::excerpt;
use anyhow::{Result, anyhow, bail, ensure};
use items::{all_functions, defines, entry_point, functions, keywords_as_names, mentions};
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
        let mut text = plain_spacing(text);
        if !Self::is_stub(&text)
            && let Some(whole) = lone_function_in_impl(&text)
        {
            text = whole;
        }
        let mut text = with_plain_last_comment(&text);
        // The site makes its stubs from one description for all languages.
        for (place, is_function) in
            keywords_as_names(text.parse().unwrap_or_default()).into_iter().rev()
        {
            if is_function {
                text.insert_str(place.start, "r#")
            } else {
                text.insert(place.end, '_')
            }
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

/// Finds `owner::name` in a solver's text. Errors begin with `file`.
pub fn find(source: &str, file: &str, owner: &str, name: &str) -> Result<Signature> {
    let parsed = syn::parse_file(source).map_err(|error| located(file, error))?;
    read(&parsed, owner, name, file)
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
    all_functions(&file.items).into_iter().all(is_todo)
}

/// A function or a signature that was copied without the `impl` around it.
fn lone_function_in_impl(text: &str) -> Option<String> {
    let function = text.trim().trim_end_matches(['{', ';']).trim_end();
    let body = if function.ends_with('}') { "" } else { " {}" };
    let function = format!("{function}{body}");
    let is_function = function.split_whitespace().any(|word| word == "fn");
    is_function.then(|| format!("impl Solution {{\n    {function}\n}}"))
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

fn read(file: &syn::File, owner: &str, name: &str, place: &str) -> Result<Signature> {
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
    types: AllowedTypes,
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
    let all = all_functions(items);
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
