//! A macro's tokens have the edition of the crate that defines it. The compiler's lints do not look
//! into a macro that another crate calls, so what tokens alone can tell is mended here.

use super::hazards::Hazard;
use crate::bundler::syntax::rules::{self, Side};
use crate::bundler::syntax::tokens::{self, is_punct, is_word, map_groups};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

/// Whether `$name:expr` matches `_` and `const { .. }`.
pub fn expr_takes_const_blocks(edition: u16) -> bool {
    edition >= 2024
}

/// Whether a macro's arguments hold what only edition 2024's `$name:expr` matches.
pub fn has_newer_expression(arguments: TokenStream) -> bool {
    tokens::contains(arguments, |rest| is_word(rest.first(), "_") || is_word(rest.first(), "const"))
}

/// The tokens of a file of `edition`, with its macros spelled to mean the same in later editions.
pub fn adapt_macros(code: TokenStream, edition: u16) -> TokenStream {
    if edition >= 2021 {
        return code;
    }
    map_groups(code, |before, group| {
        if tokens::ends_with_macro_rules_name(before) {
            rules::map(group.stream(), &mut |side, code| match side {
                Side::Matcher => adapt_matcher(code),
                Side::Transcriber => adapt_macros(adapt_transcriber(code), edition),
            })
        } else {
            adapt_macros(group.stream(), edition)
        }
    })
}

/// Before edition 2021, `$name:pat` stops at `|`, as `$name:pat_param` still does.
fn adapt_matcher(matcher: TokenStream) -> TokenStream {
    let mut output = tokens::list(map_groups(matcher, |_, group| adapt_matcher(group.stream())));
    for index in 0..output.len() {
        if is_word(output.get(index), "pat") && tokens::ends_with_variable_colon(&output[..index]) {
            output[index] = Ident::new("pat_param", output[index].span()).into();
        }
    }
    output.into_iter().collect()
}

/// Before edition 2021, `panic!("{a}")` formats nothing.
fn adapt_transcriber(transcriber: TokenStream) -> TokenStream {
    map_groups(transcriber, |before, group| {
        let arguments = adapt_transcriber(group.stream());
        match tokens::callee(before) {
            Some(name) => quote_panic_message(&name, arguments),
            None => arguments,
        }
    })
}

/// How many arguments come before the message of a macro that panics.
fn message_position(macro_name: &str) -> Option<usize> {
    match macro_name {
        "panic" | "unreachable" => Some(0),
        "assert" | "debug_assert" => Some(1),
        _ => None,
    }
}

/// The last argument, if it is a string that a format would not leave as it is.
fn last_literal_with_braces(arguments: TokenStream) -> Option<LitStr> {
    let last = tokens::split_commas(arguments).pop()?;
    let literal: LitStr = syn::parse2(last.into_iter().collect()).ok()?;
    literal.value().contains(['{', '}']).then_some(literal)
}

/// Doubles the braces in a message that stands alone. The panic's payload then stays a `&str`.
fn quote_panic_message(macro_name: &str, arguments: TokenStream) -> TokenStream {
    let parts = tokens::split_commas(arguments.clone());
    if let Some(position) = message_position(macro_name)
        && let Some((conditions, [_])) = parts.split_at_checked(position)
        && let Some(message) = last_literal_with_braces(arguments.clone())
    {
        let escaped = message.value().replace('{', "{{").replace('}', "}}");
        let message = LitStr::new(&escaped, message.span());
        let condition = conditions.iter().map(|condition| quote!(#(#condition)*));
        return quote!(#(#condition,)* #message);
    }
    arguments
}

/// Whether what a macro writes may behave differently under the bundle's edition.
/// It takes types to know, so the compiler is asked about those that may.
pub fn may_depend_on_edition(code: TokenStream, edition: u16, bundle_edition: u16) -> bool {
    let crosses = |year: u16| edition < year && year <= bundle_edition;
    let is_sign = |rest: &[TokenTree]| {
        let (may_be_closure, may_end_if_let) =
            (is_punct(rest.first(), '|'), is_word(rest.first(), "else"));
        crosses(2021) && (may_be_closure || calls_into_iter(rest))
            || crosses(2024) && (may_end_if_let || calls_into_iter(rest))
    };
    tokens::contains(code.clone(), is_sign) || crosses(2024) && may_have_block_with_value(code)
}

/// Edition 2024 drops the temporaries of a block's last expression earlier.
fn may_have_block_with_value(code: TokenStream) -> bool {
    let mut is_pattern = false;
    code.into_iter().any(|token| {
        let ends_pattern = is_punct(Some(&token), '=') || is_punct(Some(&token), ';');
        is_pattern = is_pattern && !ends_pattern || is_word(Some(&token), "let");
        let TokenTree::Group(group) = token else { return false };
        let has_value = group.delimiter() == Delimiter::Brace
            && group.stream().into_iter().last().is_some_and(|last| !is_punct(Some(&last), ';'));
        !is_pattern && (has_value || may_have_block_with_value(group.stream()))
    })
}

/// The places in a macro that may behave differently, for when the compiler cannot be asked.
pub fn guess_hazards(code: TokenStream, edition: u16, bundle_edition: u16) -> Vec<(Span, Hazard)> {
    let crosses = |year: u16| edition < year && year <= bundle_edition;
    let mut found = Vec::new();
    tokens::walk(code, &mut |rest| {
        let is_if_let_else = is_word(rest.first(), "if")
            && is_word(rest.get(1), "let")
            && rest.iter().any(|token| is_word(Some(token), "else"));
        let message = if crosses(2021) && calls_into_iter(rest) {
            "`into_iter` on an array now moves it"
        } else if crosses(2024) && is_if_let_else {
            "edition 2024 drops the temporaries of an `if let` before its `else`"
        } else {
            return;
        };
        let hazard = Hazard { message: message.into(), is_observable: false, advice: "" };
        found.push((rest[0].span(), hazard));
    });
    found
}

fn calls_into_iter(code: &[TokenTree]) -> bool {
    is_punct(code.first(), '.') && is_word(code.get(1), "into_iter")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(edition: u16, rules: TokenStream, expected: TokenStream) {
        let adapted = adapt_macros(
            quote!(
                macro_rules! m { #rules }
            ),
            edition,
        );
        assert_eq!(
            adapted.to_string(),
            quote!(
                macro_rules! m { #expected }
            )
            .to_string()
        );
    }

    #[test]
    fn an_old_pat_stops_at_a_bar() {
        check(2018, quote!(($($p:pat)*) => { pat }), quote!(($($p:pat_param)*) => { pat }));
        check(2021, quote!(($p:pat) => {}), quote!(($p:pat) => {}));
    }

    #[test]
    fn only_a_block_with_a_value_may_drop_in_another_order() {
        let may_depend = |code: &str| may_depend_on_edition(code.parse().unwrap(), 2021, 2024);
        assert!(!may_depend("let $name { $fields } = a.read(&b); { c.lock(); }"));
        assert!(may_depend("let a = f({ $value });") && may_depend("$({ let a = b; a.c() })*"));
        assert!(may_depend("if let A = b {} else {}") && may_depend("$a.into_iter()"));
    }

    #[test]
    fn a_lone_panic_message_is_not_formatted() {
        check(
            2018,
            quote!(() => { panic!("{a}"); assert!(x, "{a}"); panic!("{}", a); panic!("a") }),
            quote!(() => { panic!("{{a}}"); assert!(x, "{{a}}"); panic!("{}", a); panic!("a") }),
        );
    }
}
