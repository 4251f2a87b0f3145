//! Imports for the modules that a macro call makes, where the call is printed as it was written.
//!
//! They go between the braces that the module came from, in the macro's body or in its arguments.

use super::assemble::Assembler;
use crate::bundler::graph::CrateId;
use crate::bundler::link::{Added, Names};
use crate::bundler::load::Loader;
use crate::bundler::shake::Kept;
use crate::bundler::tokens;
use crate::bundler::tree::Kind;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeSet, HashMap};

/// By the place of the braces in the source.
pub type MadeModules = HashMap<String, BTreeSet<(CrateId, Added)>>;

pub fn find(names: &Names, loader: &Loader, kept: &Kept) -> MadeModules {
    let (tree, mut found) = (names.tree, MadeModules::new());
    for (id, node) in tree.nodes.iter().enumerate() {
        let Kind::Module(syn::ItemMod { content: Some((braces, _)), .. }) = &node.kind else {
            continue;
        };
        let is_folded = tree.ancestry(id).any(|it| kept.is_folded(tree, it));
        let Some(place) = loader.locate(braces.span.join()).filter(|_| is_folded) else { continue };
        let respelled = node.children.iter().filter_map(|&child| names.respelling(child));
        for import in kept.added.get(&id).into_iter().flatten().cloned().chain(respelled) {
            found.entry(place.to_string()).or_default().insert((node.krate, import));
        }
    }
    found
}

impl Assembler<'_> {
    /// `code` is a macro's definition, or a call.
    pub fn with_imports_for_made_modules(&self, code: TokenStream) -> TokenStream {
        if self.made_modules.is_empty() {
            return code;
        }
        let fill = |token: TokenTree| {
            let TokenTree::Group(group) = &token else { return token };
            let place = self.loader.locate(group.span()).map(|it| it.to_string());
            let imports = place.and_then(|it| self.made_modules.get(&it)).into_iter().flatten();
            let mut inner = self.with_imports_for_made_modules(group.stream());
            inner.extend(imports.map(|(krate, it)| self.added_import(*krate, it, None, true)));
            tokens::regroup(group, inner)
        };
        code.into_iter().map(fill).collect()
    }
}
