//! One thing that can be dropped by itself: an item, a member, or one name of an import.

use super::import::Import;
use super::syntax::Syntax;
use crate::bundler::macros::MacroRules;
use crate::bundler::syntax::{CrateId, NodeId, tokens};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::rc::Rc;
use syn::Attribute;

pub struct Node {
    pub kind: Kind,
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    /// The module in whose scope its names resolve. A module is its own.
    pub scope: NodeId,
    pub children: Vec<NodeId>,
    /// Why it cannot be bundled. That only matters if it is kept.
    pub refusal: Option<String>,
}

#[expect(clippy::large_enum_variant, reason = "most nodes are the large one")]
pub enum Kind {
    /// With its items moved to the children.
    Module(syn::ItemMod),
    /// One name or glob of a `use`, or an `extern crate`.
    Import(Import),
    /// Any other item or member. The members of an impl, a trait or an extern block are children.
    Code(Syntax),
    Macro(Macro),
    /// What it expands to are the children.
    Call(Call),
}

pub struct Macro {
    pub item: syn::ItemMacro,
    pub name: String,
    pub rules: Rc<MacroRules>,
    pub exported: bool,
    /// The crate that `crate` and the cfgs in its rules are evaluated for. For an exported macro,
    /// that is a crate that calls it.
    pub home: CrateId,
    /// The module at whose end it goes out of textual scope.
    pub reach: NodeId,
}

pub struct Call {
    pub attributes: Vec<Attribute>,
    pub call: syn::Macro,
    /// The rules that it was expanded by, if it could be.
    pub rules: Option<Rc<MacroRules>>,
    pub form: Form,
}

impl Call {
    /// Whether it was not expanded, and may define more than it shows, unlike `thread_local!`.
    pub fn is_opaque(&self) -> bool {
        let name = self.call.path.segments.last().map(|last| last.ident.to_string());
        self.rules.is_none() && !name.is_some_and(|name| tokens::is_std_macro(&name))
    }
}

/// How a macro call may be printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// As it was written. Then all that it defines stays.
    Folded,
    /// As the items that it expands to.
    Unfolded,
    /// Whichever is shorter.
    Either,
}

impl Node {
    pub fn attributes(&self) -> &[Attribute] {
        match &self.kind {
            Kind::Module(module) => &module.attrs,
            Kind::Import(import) => &import.attributes,
            Kind::Code(syntax) => syntax.attributes(),
            Kind::Macro(definition) => &definition.item.attrs,
            Kind::Call(call) => &call.attributes,
        }
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes().iter().any(|attribute| attribute.path().is_ident(name))
    }

    /// The name that it defines or imports.
    pub fn name(&self) -> Option<String> {
        match &self.kind {
            Kind::Module(module) => Some(tokens::name_of(&module.ident)),
            Kind::Import(import) => import.name(),
            Kind::Code(syntax) => syntax.name(),
            Kind::Macro(definition) => Some(definition.name.clone()),
            Kind::Call(_) => None,
        }
    }

    /// For a macro call.
    pub fn form(&self) -> Option<Form> {
        if let Kind::Call(call) = &self.kind { Some(call.form) } else { None }
    }

    pub fn syntax(&self) -> Option<&Syntax> {
        if let Kind::Code(syntax) = &self.kind { Some(syntax) } else { None }
    }

    pub fn item(&self) -> Option<&syn::Item> {
        if let Kind::Code(Syntax::Item(item)) = &self.kind { Some(item) } else { None }
    }

    /// Its own tokens, without its children's.
    pub fn tokens(&self) -> TokenStream {
        match &self.kind {
            Kind::Module(module) => module.to_token_stream(),
            Kind::Import(import) => Import::statements(&[import]).into_iter().collect(),
            Kind::Code(syntax) => syntax.to_token_stream(),
            Kind::Macro(definition) => definition.item.to_token_stream(),
            Kind::Call(Call { attributes, call, .. }) => {
                let is_braced = matches!(call.delimiter, syn::MacroDelimiter::Brace(_));
                let semicolon = (!is_braced).then(<syn::Token![;]>::default);
                quote::quote!(#(#attributes)* #call #semicolon)
            }
        }
    }
}
