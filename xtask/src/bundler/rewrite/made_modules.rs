//! Imports for the modules that a macro call makes, where the call is printed as it was written.
//!
//! They go between the braces that the module came from, in the macro's body or in its arguments.

use super::imports::{Level, added_import};
use super::rewriter::Rewriter;
use crate::bundler::resolve::Added;
use crate::bundler::syntax::CrateId;
use crate::bundler::syntax::tokens::{self, TokenPlace};
use crate::bundler::tree::Kind;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, HashMap};

#[derive(Debug)]
pub struct MadeModules {
    /// By the place of the braces in the source. Several calls may make a module from the same ones.
    imports: HashMap<TokenPlace, BTreeMap<(CrateId, Added), TokenStream>>,
}

impl MadeModules {
    pub fn find(rewriter: &Rewriter) -> Self {
        let Rewriter { tree, names, kept, .. } = rewriter;
        let mut made = Self { imports: HashMap::new() };
        for (id, node) in tree.iter() {
            let Kind::Module(syn::ItemMod { content: Some((braces, _)), .. }) = &node.kind else {
                continue;
            };
            if !tree.ancestry(id).any(|outer| kept.is_folded(tree, outer)) {
                continue;
            }
            // An import in a folded call cannot be respelled, so the crate or macro that its path
            // starts with must be imported beside it.
            let path_starts = node.children.iter().filter_map(|&child| names.avoided_import(child));
            for added in kept.added.get(&id).into_iter().flatten().cloned().chain(path_starts) {
                let import = added_import(rewriter, node.krate, &added, Level::Inner);
                let imports = made.imports.entry(tokens::place(braces.span.join())).or_default();
                imports.insert((node.krate, added), import);
            }
        }
        made
    }

    /// `code` is a macro's definition, or a call.
    pub fn add_imports(&self, code: TokenStream) -> TokenStream {
        if self.imports.is_empty() {
            return code;
        }
        tokens::map_groups(code, |_, group| {
            let mut contents = self.add_imports(group.stream());
            if let Some(imports) = self.imports.get(&tokens::place(group.span())) {
                contents.extend(imports.values().cloned());
            }
            contents
        })
    }
}
