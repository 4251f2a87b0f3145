//! Turns the loaded crates into nodes.

use super::arena::Tree;
use super::import::Import;
use super::node::{Kind, Macro, Node};
use super::syntax::Syntax;
use crate::bundler::load::{Directory, Loader};
use crate::bundler::macros::MacroRules;
use crate::bundler::syntax::tokens::{TokenPlace, name_of, place};
use crate::bundler::syntax::{CrateId, MAIN, NodeId};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use syn::{Item, ItemMacro, ItemMod};

pub struct TreeBuilder<'a> {
    pub loader: &'a Loader<'a>,
    pub tree: Tree<'a>,
    unread: BTreeSet<CrateId>,
    /// The macros of the crate being built, which a path may name before the walk reaches them.
    pub crate_macros: HashMap<String, Vec<Rc<MacroRules>>>,
    /// Those same rules, for their nodes to take, by the place of their name.
    rules_by_place: HashMap<TokenPlace, Rc<MacroRules>>,
}

/// The `unread` crates get only an empty root.
pub fn build<'a>(loader: &'a Loader<'a>, unread: BTreeSet<CrateId>) -> Result<Tree<'a>> {
    let tree = Tree {
        graph: loader.files.graph,
        sources: loader.files.sources,
        nodes: Vec::new(),
        roots: Default::default(),
        unread: BTreeSet::new(),
        macros: HashMap::new(),
    };
    let mut builder = TreeBuilder {
        loader,
        tree,
        unread,
        crate_macros: HashMap::new(),
        rules_by_place: HashMap::new(),
    };
    builder.add_crate(MAIN)?;
    Ok(builder.tree)
}

impl TreeBuilder<'_> {
    fn add_crate(&mut self, krate: CrateId) -> Result<()> {
        if self.tree.roots.contains_key(&krate) {
            return Ok(());
        }
        if self.unread.contains(&krate) {
            self.tree.unread.insert(krate);
            self.add_root(krate, Vec::new());
            return Ok(());
        }
        let (file, directory) = self.loader.load_crate(krate)?;
        self.add_dependencies(krate)?;
        self.crate_macros.clear();
        self.parse_macros_early(&file.items, krate);
        let root = self.add_root(krate, file.attrs);
        for item in file.items {
            self.add(Syntax::Item(item), root, &directory)?;
        }
        // A macro may have declared modules that name more.
        self.add_dependencies(krate)
    }

    /// A dependency that the code never names is not even read.
    fn add_dependencies(&mut self, krate: CrateId) -> Result<()> {
        for dependency in self.loader.files.mentioned_by(krate) {
            self.add_crate(dependency)?;
        }
        Ok(())
    }

    fn add_root(&mut self, krate: CrateId, attributes: Vec<syn::Attribute>) -> NodeId {
        let module = ItemMod {
            attrs: attributes,
            ..syn::parse_quote!(
                pub mod root {}
            )
        };
        let id = NodeId::new(self.tree.nodes.len());
        self.tree.nodes.push(Node {
            kind: Kind::Module(module),
            krate,
            parent: None,
            scope: id,
            children: Vec::new(),
            refusal: None,
        });
        self.tree.roots.insert(krate, id);
        id
    }

    fn parse_macros_early(&mut self, items: &[Item], krate: CrateId) {
        for item in items {
            match item {
                Item::Mod(ItemMod { content: Some((_, items)), .. }) => {
                    self.parse_macros_early(items, krate)
                }
                Item::Macro(ItemMacro { ident: Some(name), mac, .. }) => {
                    let rules = self.parse_rules(mac, krate);
                    self.crate_macros.entry(name_of(name)).or_default().push(rules.clone());
                    self.rules_by_place.insert(place(name.span()), rules);
                }
                _ => {}
            }
        }
    }

    pub fn add(&mut self, mut syntax: Syntax, parent: NodeId, directory: &Directory) -> Result<()> {
        match syntax {
            Syntax::Item(Item::Mod(mut module)) => {
                let (_, directory) =
                    directory.enter(&module, &self.loader.files, self.tree[parent].krate);
                let items = module.content.as_mut().map(|(_, items)| std::mem::take(items));
                let id = self.push(Kind::Module(module), parent);
                self.tree[id].scope = id;
                for item in items.into_iter().flatten() {
                    self.add(Syntax::Item(item), id, &directory)?;
                }
            }
            Syntax::Item(Item::Use(item)) => {
                for import in Import::from_use(&item) {
                    self.push(Kind::Import(import), parent);
                }
            }
            Syntax::Item(Item::ExternCrate(item)) => {
                self.push(Kind::Import(Import::from_extern_crate(&item)), parent);
            }
            Syntax::Item(Item::Macro(item)) if item.ident.is_some() => self.add_macro(item, parent),
            _ if syntax.macro_call().is_some() => self.add_call(&syntax, parent, directory)?,
            _ => {
                let members = syntax.take_members();
                let id = self.push(Kind::Code(syntax), parent);
                for member in members {
                    self.add(member, id, directory)?;
                }
            }
        }
        Ok(())
    }

    fn add_macro(&mut self, item: ItemMacro, parent: NodeId) {
        let Some(ident) = &item.ident else { return };
        let (name, home) = (name_of(ident), self.tree[parent].krate);
        let parsed_early = self.rules_by_place.remove(&place(ident.span()));
        let rules = parsed_early.unwrap_or_else(|| self.parse_rules(&item.mac, home));
        let exported = item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
        let mut reach = self.tree[parent].scope;
        while self.tree[reach].has_attribute("macro_use")
            && let Some(outer) = self.tree.outer_module(reach)
        {
            reach = outer;
        }
        let definition = Macro { item, name: name.clone(), rules, exported, home, reach };
        let id = self.push(Kind::Macro(definition), parent);
        self.tree.macros.entry(name).or_default().push(id);
    }

    fn parse_rules(&self, body: &syn::Macro, krate: CrateId) -> Rc<MacroRules> {
        Rc::new(MacroRules::parse(body.tokens.clone(), self.tree.graph[krate].edition()))
    }

    pub fn push(&mut self, kind: Kind, parent: NodeId) -> NodeId {
        let id = NodeId::new(self.tree.nodes.len());
        let Node { krate, scope, .. } = self.tree[parent];
        let children = Vec::new();
        self.tree.nodes.push(Node {
            kind,
            krate,
            parent: Some(parent),
            scope,
            children,
            refusal: None,
        });
        self.tree[parent].children.push(id);
        id
    }
}
