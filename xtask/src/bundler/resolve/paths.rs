//! Resolves a path, segment by segment.

use super::found::{Added, Found, Space, Step, Target};
use super::names::Names;
use super::scopes::Extern;
use crate::bundler::syntax::{NodeId, Path, tokens};
use crate::bundler::tree::Kind;

/// A cycle of aliases is an error, but may lie under another platform's cfg.
pub const MOST_NESTED_ALIASES: u8 = 8;

impl Names<'_> {
    /// Resolves `path` as written in the code of node `at`. The result is never empty, and has
    /// several entries where cfgs choose between them.
    pub fn resolve(&self, at: NodeId, path: &Path, space: Space) -> Vec<Found> {
        let Some(first) = path.segments.first() else { return vec![Found::new(Target::Unknown)] };
        let space_at = |index| if index + 1 == path.segments.len() { space } else { Space::Type };
        let mut reached = match self.module_of_keyword(at, first) {
            Some(module) if space_at(0) == Space::Type => vec![Found::new(Target::Node(module))],
            Some(_) => vec![Found::new(Target::Unknown)],
            None => self.first_segment(at, path, space_at(0)),
        };
        for (index, segment) in path.segments.iter().enumerate().skip(1) {
            let step = |from: Found| self.next_segment(from, segment, space_at(index));
            reached = reached.into_iter().flat_map(step).collect();
        }
        reached
    }

    /// The module that `crate`, `self`, `super` or an expanded `$crate` stands for.
    fn module_of_keyword(&self, at: NodeId, word: &str) -> Option<NodeId> {
        let tree = self.tree;
        match word {
            "crate" => tree.roots.get(&tree[at].krate).copied(),
            "self" => Some(tree[at].scope),
            "super" => tree.outer_module(tree[at].scope),
            _ => tree.roots.get(&tokens::placeholder_crate(word)?).copied(),
        }
    }

    fn first_segment(&self, at: NodeId, path: &Path, space: Space) -> Vec<Found> {
        let (module, name) = (self.tree[at].scope, &path.segments[0]);
        let mut meanings = match space {
            _ if path.absolute => Vec::new(),
            Space::Macro => self.macro_named(at, name),
            Space::Type | Space::Value => self.in_scope(module, name, space),
        };
        if meanings.is_empty() && space == Space::Type {
            meanings.extend(self.crate_at_start(at, path));
        }
        if meanings.is_empty() {
            meanings.push(Found::unknown_in(module));
        }
        meanings
    }

    /// The crate that `path` starts with, if it does.
    fn crate_at_start(&self, at: NodeId, path: &Path) -> Option<Found> {
        let (node, name) = (&self.tree[at], &path.segments[0]);
        let target = match self.extern_crate(node.krate, name)? {
            Extern::Crate(krate) => {
                self.tree.roots.get(&krate).map_or(Target::Unknown, |&root| Target::Node(root))
            }
            Extern::Std => Target::Std(name.clone()),
        };
        let found = Found::new(target);
        if path.absolute || name == "std" || name == "core" || !found.is_known() {
            return Some(found);
        }
        Some(found.after(&[Step::Added(node.scope, Added::Crate(name.clone()))]))
    }

    /// Textual scope comes first, then the module's own names, then `#[macro_use] extern crate`.
    fn macro_named(&self, at: NodeId, name: &str) -> Vec<Found> {
        let module = self.tree[at].scope;
        let in_module = self.in_scope(module, name, Space::Macro);
        let through_import = |definition: NodeId| {
            if let Some(imported) = in_module.iter().find(|found| found.node() == Some(definition))
            {
                return imported.clone();
            }
            let added = Step::Added(module, Added::Macro(name.to_owned(), definition));
            Found::new(Target::Node(definition)).after(&[added])
        };

        let mut meanings = Vec::new();
        for definition in self.tree.textual_macros(name, at, module) {
            meanings.push(if self.is_renamed(definition) {
                through_import(definition)
            } else {
                Found::new(Target::Node(definition))
            });
        }
        if meanings.is_empty() {
            if in_module.iter().all(|found| found.node().is_none()) {
                meanings.extend(self.in_macro_prelude(at, name).into_iter().map(through_import));
            }
            meanings.extend(in_module);
        }
        meanings
    }

    /// The macro that the last `#[macro_use] extern crate` to offer this name gives it to.
    fn in_macro_prelude(&self, at: NodeId, name: &str) -> Vec<NodeId> {
        let macro_uses = self.scopes.macro_uses.get(&self.tree[at].krate).into_iter().flatten();
        for macro_use in macro_uses.rev().filter(|macro_use| macro_use.includes(name)) {
            let offered = self.in_scope(macro_use.crate_root, name, Space::Macro);
            if !offered.is_empty() {
                return offered.iter().filter_map(Found::node).collect();
            }
        }
        Vec::new()
    }

    fn next_segment(&self, mut from: Found, name: &str, space: Space) -> Vec<Found> {
        match &from.target {
            _ if from.members > 0 => {}
            &Target::Node(node) => {
                let mut meanings = match self.tree.outer_module(node) {
                    Some(outer) if name == "super" => vec![Found::new(Target::Node(outer))],
                    _ => self.in_scope(node, name, space),
                };
                if meanings.is_empty() && matches!(self.tree[node].kind, Kind::Module(_)) {
                    meanings.push(Found::unknown_in(node));
                }
                if !meanings.is_empty() {
                    return meanings.into_iter().map(|found| found.after(&from.via)).collect();
                }
            }
            Target::Std(outer) if is_in_std_module(outer, name) => {
                return vec![Found { target: Target::Std(name.to_owned()), ..from }];
            }
            Target::Std(_) | Target::Unknown => {}
        }
        from.members += 1;
        vec![from]
    }
}

/// Whether `outer::inner`, in the standard library, is an item of a module and not a type's member.
fn is_in_std_module(outer: &str, inner: &str) -> bool {
    if is_primitive(outer) {
        // `str::FromStr` is in the module, while `str::len` and `u32::MAX` may be the type's.
        return inner.starts_with(char::is_uppercase) && inner.contains(char::is_lowercase);
    }
    outer.starts_with(char::is_lowercase)
}

pub fn is_prelude_type(name: &str) -> bool {
    ["Vec", "String", "Box", "Option", "Result"].contains(&name) || is_primitive(name)
}

/// These name both a type and a module of the standard library.
fn is_primitive(name: &str) -> bool {
    let bits = name.strip_prefix(['i', 'u', 'f']);
    let is_number = bits.is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
    is_number || name == "str" || name == "char"
}
