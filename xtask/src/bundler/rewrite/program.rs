//! The result of rewriting: the whole bundle as tokens, ready to be printed.

use crate::bundler::cargo::Origin;
use crate::bundler::syntax::CrateId;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Layout {
    /// As it was written, with the comments of the user's own package.
    Readable,
    Minified,
    /// Minified, and without third parties' `#[inline]`, which can cost speed.
    Tightest,
    /// For the compiler alone, with a line for each function and the user's code last. So an edit
    /// moves no library's code, all of which the compiler would check again.
    Steady,
}

impl Layout {
    /// Whether only the bytes of such code count: it is minified, and the user did not write it.
    pub(super) fn squeezes(self, origin: Origin) -> bool {
        matches!(self, Self::Minified | Self::Tightest) && origin == Origin::ThirdParty
    }
}

#[derive(Clone, Debug)]
pub struct JoinedProgram {
    pub layout: Layout,
    /// The attributes of the whole file.
    pub attributes: TokenStream,
    /// In the order in which they are printed.
    pub parts: Vec<Part>,
    /// The macros in whose arguments every token and space may count, such as `stringify`.
    pub verbatim_macros: HashSet<String>,
    /// Whether the judge puts it inside a file of its own.
    pub is_fragment: bool,
}

/// The code of one crate.
#[derive(Clone, Debug)]
pub struct Part {
    pub krate: CrateId,
    /// `#[..] pub mod name`, for every crate but the binary.
    pub module_header: Option<TokenStream>,
    pub items: TokenStream,
}

impl JoinedProgram {
    pub fn crates(&self) -> impl Iterator<Item = CrateId> {
        self.parts.iter().map(|part| part.krate).unique()
    }

    pub fn tokens(&self) -> TokenStream {
        let mut tokens = self.attributes.clone();
        tokens.extend(self.parts.iter().map(Part::tokens));
        tokens
    }

    /// Allows a lint in the whole file, or in each library of a fragment.
    pub fn allow(&mut self, lint: &str) {
        let lint = crate::bundler::syntax::tokens::ident_for(lint);
        if !self.is_fragment {
            return self.attributes.extend(quote!(#![allow(#lint)]));
        }
        for header in self.parts.iter_mut().filter_map(|part| part.module_header.as_mut()) {
            *header = quote!(#[allow(#lint)] #header);
        }
    }
}

impl Part {
    pub fn tokens(&self) -> TokenStream {
        let items = &self.items;
        match &self.module_header {
            Some(header) => quote!(#header { #items }),
            None => items.clone(),
        }
    }
}
