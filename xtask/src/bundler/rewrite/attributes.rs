//! Drops the attributes that a judge has no use for.

use super::program::Layout;
use crate::bundler::cargo::Origin;
use crate::bundler::syntax::rules;
use crate::bundler::syntax::tokens::{self, regroup};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;

/// How the names of lints begin that only ever warn. A library's module allows all warnings.
const WARNING_PREFIXES: [&str; 5] = ["unused", "dead_", "deprecated", "non_", "missing_"];

#[derive(Clone, Copy, Debug)]
pub struct AttributeFilter<'a> {
    pub origin: Origin,
    pub layout: Layout,
    /// These macros may read the attributes in their arguments.
    pub verbatim_macros: &'a HashSet<String>,
}

impl AttributeFilter<'_> {
    pub fn apply(self, code: TokenStream) -> TokenStream {
        tokens::edit(code, &mut |rest, output| self.filter_next(rest, output))
    }

    fn filter_next(self, rest: &[TokenTree], output: &mut Vec<TokenTree>) -> Option<usize> {
        if let Some((brackets, length)) = tokens::attribute(rest) {
            if let Some(meta) = self.what_remains_of(brackets.stream()) {
                output.extend_from_slice(&rest[..length - 1]);
                output.push(regroup(brackets, meta));
            }
            return Some(length);
        }
        if tokens::macro_call(rest).is_some_and(|(name, _)| self.verbatim_macros.contains(&name)) {
            output.extend_from_slice(&rest[..3]);
            return Some(3);
        }
        let (body, length) = tokens::macro_definition(rest)?;
        output.extend_from_slice(&rest[..length - 1]);
        output.push(regroup(body, rules::map_transcribers(body.stream(), |code| self.apply(code))));
        Some(length)
    }

    /// `meta` is what stands between an attribute's brackets.
    fn what_remains_of(self, meta: TokenStream) -> Option<TokenStream> {
        if tokens::has_variables(meta.clone()) {
            return Some(meta);
        }
        let parts = tokens::list(meta.clone());
        let has_reader = self.origin == Origin::Own && self.layout == Layout::Readable;
        match (parts.first()?.to_string().as_str(), parts.get(1)) {
            ("allow" | "expect", Some(TokenTree::Group(lints))) => self.allow_what_matters(lints),
            // The binary's `deny` would reach the libraries too.
            ("warn" | "deny" | "forbid", _) => None,
            ("path" | "rustfmt" | "clippy" | "diagnostic", _) => None,
            ("doc", Some(TokenTree::Group(_))) => None,
            ("inline", None)
                if (self.layout, self.origin) == (Layout::Tightest, Origin::ThirdParty) =>
            {
                None
            }
            ("doc" | "must_use" | "deprecated", _) if !has_reader => None,
            _ => Some(meta),
        }
    }

    /// Leaves out `reason = ".."`, the lints of tools, and those that are allowed anyway.
    fn allow_what_matters(self, list: &Group) -> Option<TokenStream> {
        let mut lints = Vec::new();
        for entry in tokens::split_commas(list.stream()) {
            let [lint] = &entry[..] else { continue };
            let name = lint.to_string();
            let only_warns = WARNING_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
            if self.origin == Origin::Own || !only_warns {
                lints.push(lint.clone());
            }
        }
        (!lints.is_empty()).then(|| quote!(allow(#(#lints),*)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filtered(origin: Origin, code: TokenStream) -> String {
        let verbatim_macros = &HashSet::from(["stringify".to_owned()]);
        let filter = AttributeFilter { origin, layout: Layout::Readable, verbatim_macros };
        filter.apply(code).to_string()
    }

    #[test]
    fn only_the_users_own_docs_stay() {
        let code = quote!(
            #[doc = "a"]
            #[deny(unused)]
            #[inline]
            f
        );
        assert_eq!(
            filtered(Origin::Own, code.clone()),
            quote!(
                #[doc = "a"]
                #[inline]
                f
            )
            .to_string()
        );
        assert_eq!(
            filtered(Origin::Local, code),
            quote!(
                #[inline]
                f
            )
            .to_string()
        );
    }

    #[test]
    fn only_a_third_party_loses_its_hints_to_inline_and_only_as_a_last_resort() {
        let verbatim_macros = &HashSet::new();
        let filtered = |origin, layout| {
            let code = "#[inline] a #[inline(always)] b".parse().unwrap();
            AttributeFilter { origin, layout, verbatim_macros }.apply(code).to_string()
        };
        assert_eq!(filtered(Origin::ThirdParty, Layout::Tightest), "a # [inline (always)] b");
        let both = "# [inline] a # [inline (always)] b";
        assert_eq!(filtered(Origin::ThirdParty, Layout::Minified), both);
        assert_eq!(filtered(Origin::Local, Layout::Tightest), both);
    }

    #[test]
    fn a_lint_that_would_be_an_error_stays_allowed() {
        let code = quote!(#[expect(unused, clippy::all, overflowing_literals, reason = "a")]);
        let expected = quote!(#[allow(overflowing_literals)]);
        assert_eq!(filtered(Origin::ThirdParty, code), expected.to_string());
    }

    #[test]
    fn what_a_macro_reads_is_untouched() {
        let code = quote!(stringify!(#[doc = "a"]); macro_rules! m { (#[doc = "a"]) => {} });
        assert_eq!(filtered(Origin::Local, code.clone()), code.to_string());
    }
}
