//! A doc comment as a macro sees it.
//!
//! The compiler hands a macro `/// Text` as `#[doc = r" Text"]`, and ignores one in a matcher. The
//! lexer here gives `#[doc = " Text"]` everywhere, which fits other rules and is quoted otherwise.

use crate::bundler::syntax::rules::{self, Side};
use crate::bundler::syntax::tokens::{self, map_groups};
use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::quote;

/// Leaves those outside macros as they are, since nothing reads them.
pub fn desugar(code: TokenStream) -> TokenStream {
    map_groups(code, |before, group| match tokens::callee(before) {
        None if !tokens::ends_with_macro_rules_name(before) => desugar(group.stream()),
        _ => in_macro(before, group),
    })
}

fn in_macro(before: &[TokenTree], group: &Group) -> TokenStream {
    let mut contents = group.stream();
    if tokens::ends_with_macro_rules_name(before) {
        contents = rules::map(contents, &mut |side, code| match side {
            Side::Matcher => without_doc_comments(code),
            Side::Transcriber => code,
        });
    } else if let [name, equals, TokenTree::Literal(text)] = &tokens::list(group.stream())[..]
        && is_doc_comment(text.span())
        && let Some(raw) = as_raw_string(text)
    {
        return quote!(#name #equals #raw);
    }
    map_groups(contents, in_macro)
}

fn without_doc_comments(code: TokenStream) -> TokenStream {
    let rest = code.into_iter().filter(|token| !is_doc_comment(token.span())).collect();
    map_groups(rest, |_, group| without_doc_comments(group.stream()))
}

/// Each token that the lexer makes of a doc comment has the span of the whole.
fn is_doc_comment(span: Span) -> bool {
    span.source_text().is_some_and(|text| text.starts_with("//") || text.starts_with("/*"))
}

/// With as few `#` as will do.
fn as_raw_string(literal: &Literal) -> Option<Literal> {
    let text = syn::parse2::<syn::LitStr>(quote!(#literal)).ok()?.value();
    let hashes = (0..)
        .map(|count| "#".repeat(count))
        .find(|hashes| !text.contains(&format!("\"{hashes}")))?;
    let mut raw: Literal = format!("r{hashes}\"{text}\"{hashes}").parse().ok()?;
    raw.set_span(literal.span());
    Some(raw)
}

#[cfg(test)]
mod tests {
    use super::desugar;

    fn check(code: &str, expected: &str) {
        let desugared = desugar(code.parse().unwrap()).to_string();
        assert_eq!(desugared.replace(' ', ""), expected.replace(' ', ""));
    }

    #[test]
    fn a_macro_is_given_a_raw_string() {
        check("m! { /** a */ #[doc = \"b\"] }", r#"m! { #[doc = r"a"] #[doc = "b"] }"#);
        check(r##"m! { /*! \"# */ }"##, r###"m! { #![doc = r##"\"#"##] }"###);
    }

    #[test]
    fn a_matcher_has_none() {
        check(
            "macro_rules! m { (/** a */ $(/** b */ x / y)*) => { /** c */ } }",
            r#"macro_rules! m { ($(x / y)*) => { #[doc = r"c"] } }"#,
        );
    }
}
