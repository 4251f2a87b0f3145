//! The names that each module binds by itself, before globs.

use super::found::Space;
use crate::bundler::syntax::tokens::{self, is_punct, name_of};
use crate::bundler::syntax::{CrateId, NodeId, Path};
use crate::bundler::tree::{Call, Import, Kind, Syntax, Tree};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::{Fields, Item};

const TYPE_AND_VALUE: &[Space] = &[Space::Type, Space::Value];

#[derive(Debug, Default)]
pub struct Scopes {
    pub bindings: HashMap<String, BindingsByScope>,
    /// The glob imports of each module.
    pub globs: BTreeMap<NodeId, Vec<NodeId>>,
    pub externs: HashMap<CrateId, HashMap<String, Extern>>,
    pub macro_uses: HashMap<CrateId, Vec<MacroUseImport>>,
}

/// The bindings of one name, by the module or enum that they are in.
pub type BindingsByScope = BTreeMap<NodeId, Vec<Binding>>;

#[derive(Debug)]
pub struct Binding {
    pub node: NodeId,
    pub spaces: &'static [Space],
    pub visibility: Visibility,
}

/// A crate that can be named from anywhere in another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extern {
    Crate(CrateId),
    /// `std` holds all of `core` and `alloc`.
    Std,
}

/// One `#[macro_use]` on an `extern crate`.
#[derive(Debug)]
pub struct MacroUseImport {
    pub crate_root: NodeId,
    /// The names in `#[macro_use(..)]`, if it has a list.
    only: Option<HashSet<String>>,
}

impl MacroUseImport {
    pub fn includes(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|names| names.contains(name))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Visibility {
    Public,
    Within(NodeId),
}

impl Visibility {
    pub fn of(tree: &Tree, id: NodeId) -> Self {
        let (written, module) = match &tree[id].kind {
            Kind::Module(module) => (Some(&module.vis), tree.outer_module(id)),
            Kind::Import(import) => (Some(&import.visibility), Some(tree[id].scope)),
            Kind::Code(syntax) => (syntax.visibility(), Some(tree[id].scope)),
            _ => (None, None),
        };
        match (written, module) {
            (Some(syn::Visibility::Inherited), Some(module)) => Self::Within(module),
            (Some(syn::Visibility::Restricted(restricted)), Some(module)) => {
                Self::Within(enclosing_module(tree, module, &Path::from(&*restricted.path)))
            }
            _ => Self::Public,
        }
    }

    pub fn reaches(self, tree: &Tree, module: NodeId) -> bool {
        match self {
            Self::Public => true,
            Self::Within(outer) => tree.is_within(module, outer),
        }
    }
}

/// The module that `pub(in path)` names. It always encloses `module`, so its depth identifies it.
fn enclosing_module(tree: &Tree, module: NodeId, path: &Path) -> NodeId {
    let mut from_root: Vec<NodeId> =
        std::iter::successors(Some(module), |&inner| tree.outer_module(inner)).collect();
    from_root.reverse();
    let is_relative = matches!(path.segments[0].as_str(), "self" | "super");
    let mut depth = if is_relative { from_root.len() - 1 } else { 0 };
    for segment in &path.segments {
        match segment.as_str() {
            "super" => depth = depth.saturating_sub(1),
            "self" | "crate" => {}
            name if tokens::placeholder_crate(name).is_some() => {}
            _ => depth += 1,
        }
    }
    from_root.get(depth).copied().unwrap_or(module)
}

impl Scopes {
    pub fn new(tree: &Tree) -> Self {
        let mut scopes = Self::default();
        for &krate in tree.roots.keys() {
            let externs = scopes.externs.entry(krate).or_default();
            for name in ["std", "core", "alloc"] {
                externs.insert(name.to_owned(), Extern::Std);
            }
            for (name, &dependency) in &tree.graph[krate].dependencies {
                externs.insert(name.clone(), Extern::Crate(dependency));
            }
        }
        for id in tree.ids() {
            let Some(container) = tree.container(id) else { continue };
            let is_module = matches!(tree[container].kind, Kind::Module(_));
            if is_module || matches!(tree[container].item(), Some(Item::ForeignMod(_))) {
                scopes.add(tree, id, tree[container].scope);
            }
        }
        scopes
    }

    fn add(&mut self, tree: &Tree, id: NodeId, module: NodeId) {
        let visibility = Visibility::of(tree, id);
        let mut bind = |scope, name, spaces, visibility| {
            let bindings = self.bindings.entry(name).or_default().entry(scope).or_default();
            bindings.push(Binding { node: id, spaces, visibility });
        };
        match &tree[id].kind {
            Kind::Module(inner) => bind(module, name_of(&inner.ident), &[Space::Type], visibility),
            Kind::Macro(definition) if definition.exported => {
                let root = tree.roots[&tree[id].krate];
                bind(root, definition.name.clone(), &[Space::Macro], visibility);
            }
            Kind::Macro(_) | Kind::Call(Call { rules: Some(_), .. }) => {}
            Kind::Call(unexpanded) => {
                for (name, spaces) in apparent_definitions(unexpanded.call.tokens.clone()) {
                    bind(module, name, spaces, visibility);
                }
            }
            Kind::Code(syntax) => {
                if let Some(name) = syntax.name() {
                    bind(module, name, spaces_of(syntax), visibility);
                }
                if let Syntax::Item(Item::Enum(item)) = syntax {
                    for variant in &item.variants {
                        bind(id, name_of(&variant.ident), TYPE_AND_VALUE, Visibility::Public);
                    }
                }
            }
            Kind::Import(import) => {
                match import.name() {
                    Some(name) => bind(module, name, &Space::ALL, visibility),
                    None => self.globs.entry(module).or_default().push(id),
                }
                if import.is_extern_crate && tree[module].parent.is_none() {
                    self.add_extern_crate(tree, import, tree[id].krate);
                }
            }
        }
    }

    /// In a crate's root, `extern crate` gives a name, and perhaps macros, to every module.
    fn add_extern_crate(&mut self, tree: &Tree, import: &Import, krate: CrateId) {
        let externs = self.externs.entry(krate).or_default();
        let is_itself = !import.absolute;
        let target = match externs.get(&name_of(&import.segments[0])) {
            _ if is_itself => Extern::Crate(krate),
            Some(&target) => target,
            None => return,
        };
        externs.extend(import.name().map(|name| (name, target)));

        let Extern::Crate(source) = target else { return };
        let Some(&crate_root) = tree.roots.get(&source) else { return };
        for attribute in &import.attributes {
            if attribute.path().is_ident("macro_use") {
                let list = attribute.meta.require_list().ok();
                let only = list.map(|list| tokens::words(list.tokens.clone()));
                self.macro_uses.entry(krate).or_default().push(MacroUseImport { crate_root, only });
            }
        }
    }
}

fn spaces_of(syntax: &Syntax) -> &'static [Space] {
    match syntax {
        Syntax::Item(Item::Struct(item)) if !matches!(item.fields, Fields::Named(_)) => {
            TYPE_AND_VALUE
        }
        Syntax::Item(Item::Fn(_) | Item::Const(_) | Item::Static(_)) | Syntax::Foreign(_) => {
            &[Space::Value]
        }
        _ => &[Space::Type],
    }
}

/// What a call that cannot be expanded seems to define: `LAST` in `thread_local!(static LAST: ..)`.
fn apparent_definitions(arguments: TokenStream) -> Vec<(String, &'static [Space])> {
    let arguments = tokens::list_opened(arguments);
    let mut definitions = Vec::new();
    for (index, pair) in arguments.windows(2).enumerate() {
        let [TokenTree::Ident(keyword), TokenTree::Ident(name)] = pair else { continue };
        let after = &arguments[index + 2..];
        // This tells `const NAME: u8` from the types `*const Name` and `&'static name::Name`.
        let has_type = is_punct(after.first(), ':') && !tokens::starts_with_colons(after);
        let spaces: &[Space] = match keyword.to_string().as_str() {
            "static" | "const" | "mut" | "ref" if has_type => &[Space::Value],
            "fn" => &[Space::Value],
            "struct" => TYPE_AND_VALUE,
            "enum" | "type" | "trait" => &[Space::Type],
            _ => continue,
        };
        definitions.push((name_of(name), spaces));
    }
    definitions
}
