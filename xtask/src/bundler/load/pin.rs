//! Ties `$crate` to the crate that wrote it, so that a macro's body means the same wherever it goes.

use crate::bundler::syntax::tokens::{self, is_punct, is_word, regroup};
use crate::bundler::syntax::{CrateId, rules};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// Replaces `$crate` with the crate's placeholder.
pub fn pin_macros(code: TokenStream, krate: CrateId) -> TokenStream {
    tokens::edit(code, &mut |rest, output| {
        if is_punct(rest.first(), '$') && is_word(rest.get(1), "crate") {
            output.push(tokens::placeholder(krate, rest[1].span()).into());
            return Some(2);
        }
        let (body, length) =
            tokens::macro_definition(rest).filter(|_| has_local_inner_macros(output))?;
        let pinned = pin_macros(body.stream(), krate);
        output.extend_from_slice(&rest[..length - 1]);
        output.push(regroup(body, rules::map_transcribers(pinned, |it| qualify_calls(it, krate))));
        Some(length)
    })
}

/// Whether `before` ends with a `#[macro_export(local_inner_macros)]` among other attributes.
fn has_local_inner_macros(before: &[TokenTree]) -> bool {
    let mut attributes = before.rchunks(2).map_while(tokens::attribute);
    attributes.any(|(brackets, _)| tokens::words(brackets.stream()).contains("local_inner_macros"))
}

/// With that attribute, `name!(..)` means `$crate::name!(..)`.
fn qualify_calls(body: TokenStream, krate: CrateId) -> TokenStream {
    tokens::edit(body, &mut |rest, output| {
        let is_qualified = tokens::ends_with_colons(output)
            || is_punct(output.last(), '$')
            || tokens::ends_with_variable_colon(output);
        if !is_qualified && tokens::macro_call(rest).is_some() {
            let root = tokens::placeholder(krate, rest[0].span());
            output.extend(quote!(#root::));
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::syntax::MAIN;
    use proc_macro2::Span;

    #[test]
    fn inner_calls_are_qualified_only_where_the_attribute_asks() {
        let root = tokens::placeholder(MAIN, Span::call_site());
        let export = quote!(#[macro_export(local_inner_macros)] #[doc = ""]);
        let pinned = pin_macros(
            quote! {
                #export macro_rules! a { (b!()) => { b!(); $c!(); $crate::d!() } }
                macro_rules! e { () => { b!() } }
            },
            MAIN,
        );
        let expected = quote! {
            #export macro_rules! a { (b!()) => { #root::b!(); $c!(); #root::d!() } }
            macro_rules! e { () => { b!() } }
        };
        assert_eq!(pinned.to_string(), expected.to_string());
    }
}
