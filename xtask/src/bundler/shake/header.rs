//! The bundled types and traits that an impl's header names.

use crate::bundler::resolve::{Found, MOST_NESTED_ALIASES, Names, Space};
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::Tree;
use itertools::Itertools;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Generics, Item, ItemImpl, Type};

#[derive(Debug)]
pub struct Header {
    /// The trait. There are several only where cfgs choose.
    pub traits: Vec<NodeId>,
    /// The type, if it is one of the bundle's and not an alias, a reference or the like.
    pub self_type: Option<NodeId>,
    /// All that must be live for the impl to apply.
    pub needs: Vec<NodeId>,
}

impl Header {
    pub fn of(names: &Names, at: NodeId, item: &ItemImpl) -> Self {
        let mut reader = TypeReader::new(names, at, &item.generics, MOST_NESTED_ALIASES);
        reader.visit_type(&item.self_ty);
        // `Door::new()` may infer `Door<Closed>` from this very impl, so arguments are not needed.
        reader.found.truncate(1);

        let mut traits = Vec::new();
        if let Some((path, _)) = &item.trait_ {
            let resolved = names.resolve(at, &path.into(), Space::Type);
            traits.extend(resolved.iter().filter_map(Found::node));
            match traits[..] {
                [only] if takes_only_markers(names.tree, only) => reader.found.push(only),
                _ => reader.visit_path(path),
            }
        }
        Self { traits, self_type: reader.plain_type(&item.self_ty), needs: reader.found }
    }
}

/// Whether a trait's parameters only tell its impls apart, as in `trait Convert<Marker>`. The
/// compiler infers such an argument, so no code but the impl need ever name it.
fn takes_only_markers(tree: &Tree, id: NodeId) -> bool {
    let Some(Item::Trait(item)) = tree[id].item() else { return false };
    if item.generics.type_params().next().is_none() {
        return false;
    }
    let members = tree.descendants(id).map(|member| tree[member].tokens());
    let words = tokens::words(members.chain([item.supertraits.to_token_stream()]).collect());
    item.generics.type_params().all(|parameter| !words.contains(&tokens::name_of(&parameter.ident)))
}

/// Collects the nodes that a type names, looking through aliases.
struct TypeReader<'a> {
    names: &'a Names<'a>,
    at: NodeId,
    generics: &'a Generics,
    aliases_left: u8,
    found: Vec<NodeId>,
}

impl<'a> TypeReader<'a> {
    fn new(names: &'a Names<'a>, at: NodeId, generics: &'a Generics, aliases_left: u8) -> Self {
        Self { names, at, generics, aliases_left, found: Vec::new() }
    }

    fn plain_type(&self, written: &Type) -> Option<NodeId> {
        match written {
            Type::Group(group) => self.plain_type(&group.elem),
            Type::Path(typed) => self
                .only_node(&typed.path)
                .filter(|&node| !matches!(self.names.tree[node].item(), Some(Item::Type(_)))),
            _ => None,
        }
    }

    /// The node that `path` names under every cfg.
    fn only_node(&self, path: &syn::Path) -> Option<NodeId> {
        let first = &path.segments.first()?.ident;
        let type_parameters = self.generics.type_params().map(|parameter| &parameter.ident);
        let const_parameters = self.generics.const_params().map(|parameter| &parameter.ident);
        if type_parameters.chain(const_parameters).contains(first) {
            return None;
        }
        let resolved = self.names.resolve(self.at, &path.into(), Space::Type);
        resolved.iter().map(Found::node).all_equal_value().ok()?
    }
}

impl Visit<'_> for TypeReader<'_> {
    fn visit_path(&mut self, path: &syn::Path) {
        let Some(node) = self.only_node(path) else { return visit::visit_path(self, path) };
        match self.names.tree[node].item() {
            // The alias may be dead while its type lives. It may also ignore its arguments.
            Some(Item::Type(alias)) => {
                let Some(aliases_left) = self.aliases_left.checked_sub(1) else { return };
                let mut reader = TypeReader::new(self.names, node, &alias.generics, aliases_left);
                reader.visit_type(&alias.ty);
                self.found.extend(reader.found);
            }
            item => {
                self.found.extend(item.map(|_| node));
                visit::visit_path(self, path);
            }
        }
    }

    /// `<A as B>::C` may be any type at all.
    fn visit_type_path(&mut self, typed: &syn::TypePath) {
        if typed.qself.is_none() {
            self.visit_path(&typed.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}

    fn visit_macro(&mut self, _: &syn::Macro) {}
}
