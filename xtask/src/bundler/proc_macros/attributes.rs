//! Reads and changes attributes as tokens, looking through `cfg_attr`.

use crate::bundler::syntax::tokens::{self, is_punct, is_word, regroup};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// What one attribute says, such as `derive(Debug)`.
#[derive(Clone, Debug)]
pub struct Meta {
    pub tokens: Vec<TokenTree>,
    /// The predicates of the `cfg_attr`s around it.
    pub conditions: Vec<TokenStream>,
    /// The `#` of its attribute.
    pub pound: TokenTree,
}

impl Meta {
    /// The tokens before its arguments.
    pub fn path(&self) -> &[TokenTree] {
        let is_in_path =
            |token: &&TokenTree| matches!(token, TokenTree::Ident(_)) || is_punct(Some(token), ':');
        &self.tokens[..self.tokens.iter().take_while(is_in_path).count()]
    }

    pub fn is(&self, name: &str) -> bool {
        is_word(self.path().last(), name)
    }

    pub fn arguments(&self) -> TokenStream {
        match self.tokens.last() {
            Some(TokenTree::Group(arguments)) => arguments.stream(),
            _ => TokenStream::new(),
        }
    }

    /// As an attribute of its own.
    pub fn to_attribute(&self) -> TokenStream {
        let Self { tokens, conditions, pound } = self;
        if conditions.is_empty() {
            quote!(#pound[#(#tokens)*])
        } else {
            quote!(#pound[cfg_attr(all(#(#conditions),*), #(#tokens)*)])
        }
    }
}

/// How many of the first tokens are outer attributes.
pub fn outer_length(tokens: &[TokenTree]) -> usize {
    2 * tokens.chunks(2).map_while(tokens::attribute).count()
}

pub fn list(attributes: &[TokenTree]) -> Vec<Meta> {
    let mut metas = Vec::new();
    rewrite(attributes.iter().cloned().collect(), &mut |meta| {
        metas.push(meta);
        None
    });
    metas
}

/// Without the attributes that have one of these names, at any depth.
pub fn remove_named(code: TokenStream, names: &[&str]) -> TokenStream {
    rewrite(code, &mut |meta| {
        let is_named = meta.path().len() == 1 && names.iter().any(|name| meta.is(name));
        (!is_named).then(|| meta.tokens.into_iter().collect())
    })
}

/// Replaces each outer attribute, at any depth, with what `change` makes of it. `None` removes it.
fn rewrite(code: TokenStream, change: &mut dyn FnMut(Meta) -> Option<TokenStream>) -> TokenStream {
    tokens::edit(code, &mut |rest, output| {
        let (brackets, 2) = tokens::attribute(rest)? else { return None };
        let tokens = tokens::list_opened(brackets.stream());
        let meta = Meta { tokens, conditions: Vec::new(), pound: rest[0].clone() };
        if let Some(changed) = rewrite_meta(meta, change) {
            output.extend([rest[0].clone(), regroup(brackets, changed)]);
        }
        Some(2)
    })
}

fn rewrite_meta(
    meta: Meta,
    change: &mut dyn FnMut(Meta) -> Option<TokenStream>,
) -> Option<TokenStream> {
    if !meta.is("cfg_attr") {
        return change(meta);
    }
    let mut parts = tokens::split_commas(meta.arguments()).into_iter();
    let predicate: TokenStream = parts.next()?.into_iter().collect();
    let conditions = [meta.conditions.clone(), vec![predicate.clone()]].concat();
    let mut kept = Vec::new();
    for tokens in parts {
        let inner = Meta { tokens, conditions: conditions.clone(), pound: meta.pound.clone() };
        kept.extend(rewrite_meta(inner, change));
    }
    let path = meta.path();
    (!kept.is_empty()).then(|| quote!(#(#path)*(#predicate, #(#kept),*)))
}
