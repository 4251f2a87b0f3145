//! What the parts of this stage share.

use super::attributes::AttributeFilter;
use super::modules::Modules;
use super::paths::Speller;
use super::program::Layout;
use super::verbatim_macros::{self, VerbatimMacros};
use crate::bundler::macros;
use crate::bundler::resolve::Names;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{CrateId, NodeId};
use crate::bundler::tree::{Kind, Tree};
use proc_macro2::TokenStream;
use quote::quote;

pub struct Rewriter<'a> {
    pub tree: &'a Tree<'a>,
    pub names: &'a Names<'a>,
    pub kept: &'a Kept,
    pub modules: Modules,
    pub verbatim_macros: VerbatimMacros,
    pub layout: Layout,
    pub labels_nodes: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(names: &'a Names<'a>, kept: &'a Kept, layout: Layout) -> Self {
        let (tree, modules) = (names.tree, Modules::new(names));
        Self {
            tree,
            names,
            kept,
            modules,
            verbatim_macros: verbatim_macros::find(tree, kept),
            layout,
            labels_nodes: false,
        }
    }

    /// Makes `code`, which stands where node `id` does, fit for the bundle.
    pub fn finish(&self, id: NodeId, code: TokenStream) -> TokenStream {
        let (tree, node) = (self.tree, &self.tree[id]);
        let modules_around =
            tree.ancestry(id).skip(1).filter(|&outer| matches!(tree[outer].kind, Kind::Module(_)));
        let speller = Speller {
            names: self.names,
            modules: &self.modules,
            krate: if let Kind::Macro(definition) = &node.kind {
                definition.home
            } else {
                node.krate
            },
            depth: modules_around.count().checked_sub(1),
        };
        let origin = tree.graph[node.krate].origin;
        let filter = AttributeFilter {
            origin,
            layout: self.layout,
            verbatim_macros: &self.verbatim_macros.reading_attributes,
        };
        filter.apply(speller.respell(macros::spell_out_fragments(code)))
    }

    pub fn squeezes(&self, id: NodeId) -> bool {
        self.layout.squeezes(self.tree.graph[self.tree[id].krate].origin)
    }

    /// The cfgs on the unfolded calls around a node.
    pub fn inherited_cfgs(&self, id: NodeId) -> TokenStream {
        let outer_nodes = self.tree.ancestry(id).skip(1).map(|outer| &self.tree[outer]);
        let calls = outer_nodes.take_while(|node| matches!(node.kind, Kind::Call(_)));
        let cfgs = calls
            .flat_map(|call| call.attributes())
            .filter(|attribute| attribute.path().is_ident("cfg"));
        quote!(#(#cfgs)*)
    }

    /// The cfg for a crate that is a dependency on some platforms only.
    pub fn platform_cfg(&self, krate: CrateId) -> Option<TokenStream> {
        let platforms = &self.tree.graph[krate].platforms;
        let predicates =
            platforms.iter().filter_map(|platform| platform.parse::<TokenStream>().ok());
        (!platforms.is_empty()).then(|| quote!(#[cfg(any(#(#predicates),*))]))
    }
}
