//! The names by which the compiler's messages and symbols refer to a node.

use super::fault::Clue;
use crate::bundler::resolve::{Found, MOST_NESTED_ALIASES, Names, Space, Target, is_prelude_type};
use crate::bundler::syntax::{NodeId, Path, tokens};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Generics, Item, ItemType};

/// For `fn index` in `impl<T> Index<Point> for Grid<T, 2>`, these are `index`, `Index` and
/// `Grid 2 Point`. The impl itself has the last two.
#[derive(Debug, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub trait_name: Option<String>,
    pub has_bundled_trait: bool,
    /// The types and numbers in the impl's header, with aliases spelt out.
    type_words: Vec<String>,
}

impl Identity {
    pub fn of(names: &Names, id: NodeId) -> Self {
        let tree = names.tree;
        let mut identity = Self { name: tree[id].name(), ..Self::default() };
        for outer in tree.ancestry(id) {
            match tree[outer].item() {
                Some(Item::Trait(_)) => identity.trait_name = tree[outer].name(),
                Some(Item::Impl(item)) => {
                    let mut types = item.self_ty.to_token_stream();
                    if let Some((path, _)) = &item.trait_
                        && let Some(last) = path.segments.last()
                    {
                        let meanings = names.resolve(outer, &path.into(), Space::Type);
                        identity.has_bundled_trait =
                            meanings.iter().any(|found| found.node().is_some());
                        identity.trait_name = Some(tokens::name_of(&last.ident));
                        last.arguments.to_tokens(&mut types);
                    }
                    identity.type_words =
                        type_words(names, outer, &item.generics, types, MOST_NESTED_ALIASES);
                }
                _ => {}
            }
        }
        identity
    }

    /// Whether `clue` has the node's own name or, for an impl, its trait's.
    pub fn is_named_in(&self, clue: &Clue) -> bool {
        self.name.as_ref().or(self.trait_name.as_ref()).is_some_and(|name| clue.contains(name))
    }

    pub fn fits_all_types_in(&self, clue: &Clue) -> bool {
        self.type_words.iter().all(|word| clue.contains(word))
    }

    pub fn fits_outer_type_in(&self, clue: &Clue) -> bool {
        self.type_words.first().is_none_or(|word| clue.contains(word))
    }

    /// False for a blanket impl, and for what is in no impl.
    pub fn names_a_type(&self) -> bool {
        !self.type_words.is_empty()
    }
}

fn type_words(
    names: &Names,
    at: NodeId,
    generics: &Generics,
    types: TokenStream,
    aliases_left: u8,
) -> Vec<String> {
    let mut words = Vec::new();
    tokens::walk(types, &mut |rest| match &rest[0] {
        TokenTree::Literal(number) => words.push(number.to_string()),
        TokenTree::Ident(ident) if generics.type_params().all(|other| other.ident != *ident) => {
            let name = tokens::name_of(ident);
            let meanings = names.resolve(at, &Path::single(name.clone()), Space::Type);
            let Some(node) = meanings.iter().find_map(Found::node) else {
                let is_std = |found: &Found| matches!(found.target, Target::Std(_));
                let is_imported =
                    name.starts_with(char::is_uppercase) && meanings.iter().any(is_std);
                return words.extend((is_imported || is_prelude_type(&name)).then_some(name));
            };
            match (names.tree[node].item(), aliases_left.checked_sub(1)) {
                (Some(Item::Type(ItemType { generics, ty, .. })), Some(left)) => {
                    words.extend(type_words(names, node, generics, ty.to_token_stream(), left));
                }
                (Some(Item::Struct(_) | Item::Enum(_)), _) => words.extend(names.tree[node].name()),
                _ => {}
            }
        }
        _ => {}
    });
    words
}
