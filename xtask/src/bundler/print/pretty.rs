//! Readable text, by prettyplease.

use super::compact;
use crate::bundler::tokens::{self, is_punct, regroup};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::panic;

const BLANK_LINE: &str = "__bundled_blank_line!();";

/// An item that is printed as an empty line, which prettyplease never writes by itself.
pub fn blank_line() -> TokenStream {
    BLANK_LINE.parse().unwrap_or_default()
}

pub fn is_blank_line(name: &str) -> bool {
    BLANK_LINE.strip_suffix("!();") == Some(name)
}

/// `None` for syntax that prettyplease does not know, on which it panics.
pub fn print(code: TokenStream) -> Option<String> {
    let file: syn::File = syn::parse2(finish_floats(code)).ok()?;
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let text = panic::catch_unwind(panic::AssertUnwindSafe(|| prettyplease::unparse(&file)));
    panic::set_hook(hook);
    Some(
        text.ok()?
            .split('\n')
            .map(|line| if line.trim_start() == BLANK_LINE { "" } else { line })
            .join("\n"),
    )
}

/// prettyplease would print `1. ..2.` as `1...2.`, so such a float gets its zero.
fn finish_floats(code: TokenStream) -> TokenStream {
    let tokens = tokens::list(code);
    let finish = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => regroup(group, finish_floats(group.stream())),
        TokenTree::Literal(float)
            if is_punct(tokens.get(index + 1), '.') && float.to_string().ends_with('.') =>
        {
            format!("{float}0").parse().map_or(token.clone(), TokenTree::Literal)
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(finish).collect()
}

/// Whether a macro's tokens come out as they went in. prettyplease joins some, such as `. .`.
pub fn keeps_tokens(inner: TokenStream) -> bool {
    let definition = quote::quote!(
        macro_rules! m { (#inner) => { #inner }; }
    );
    let printed = print(definition.clone()).and_then(|text| text.parse().ok());
    printed.is_some_and(|printed| compact::print(printed) == compact::print(definition))
}
