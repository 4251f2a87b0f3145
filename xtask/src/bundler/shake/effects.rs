//! What code does to the program even if nothing names it.

use crate::bundler::syntax::Path;
use crate::bundler::syntax::tokens::{self, name_of};
use crate::bundler::tree::Syntax;
use quote::ToTokens;
use std::collections::HashSet;
use syn::visit::{self, Visit};
use syn::{Item, ItemImpl};

/// These hand an item to the linker or the runtime.
const LINKER_ATTRIBUTES: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

#[derive(Default)]
pub struct Effects<'a> {
    pub is_for_linker: bool,
    /// Whether it is a `const _` that calls a macro, which is there for the impls that it makes.
    pub may_hide_impls: bool,
    /// Whether it calls a macro that may make anything.
    calls_macro: bool,
    /// The impls and the type names inside function bodies and other blocks.
    impls: Vec<&'a ItemImpl>,
    local_types: HashSet<String>,
    block_depth: usize,
}

impl<'a> Effects<'a> {
    pub fn of(syntax: &'a Syntax) -> Self {
        let mut effects = Self::default();
        syntax.visit(&mut effects);
        effects.may_hide_impls = effects.calls_macro && syntax.name().as_deref() == Some("_");
        effects
    }

    /// Whether it surely does nothing until it is run.
    pub fn are_none(&self) -> bool {
        !self.is_for_linker && !self.calls_macro && self.impls.is_empty()
    }

    /// The impls inside blocks that apply outside them.
    pub fn non_local_impls(&self) -> impl Iterator<Item = &'a ItemImpl> {
        self.impls.iter().copied().filter(|item| {
            let mut words = tokens::words(item.self_ty.to_token_stream());
            words.extend(item.trait_.iter().flat_map(|(path, _)| Path::from(path).segments));
            words.is_disjoint(&self.local_types)
        })
    }
}

impl<'a> Visit<'a> for Effects<'a> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if !attribute.path().is_ident("doc") {
            let words = tokens::words(attribute.meta.to_token_stream());
            self.is_for_linker |= LINKER_ATTRIBUTES.iter().any(|&name| words.contains(name));
        }
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        self.block_depth += 1;
        visit::visit_block(self, block);
        self.block_depth -= 1;
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let callee = Path::from(&call.path).segments.pop().unwrap_or_default();
        self.calls_macro |= !tokens::is_std_macro(&callee);
    }

    fn visit_item(&mut self, item: &'a Item) {
        match item {
            _ if self.block_depth == 0 => {}
            Item::Impl(item) => self.impls.push(item),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. }) => {
                self.local_types.insert(name_of(ident));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
