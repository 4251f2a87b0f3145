//! Turns the references of a live node into facts.
//!
//! Names in a macro's body resolve where it is called, so they count as the caller's.

use super::fact::{Fact, MemberUse, needed_by};
use super::references::{PathUse, References, Scanner};
use super::view::NodeView;
use crate::bundler::resolve::{Found, Names, Space, Target, is_prelude_type};
use crate::bundler::syntax::{NodeId, Path, tokens};
use crate::bundler::tree::{Call, Kind, Syntax, Tree};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::visit::Visit;
use syn::{Item, ItemImpl, ItemTrait};

pub struct Uses<'a> {
    names: &'a Names<'a>,
    redefines_std_macros: bool,
    facts_by_node: RefCell<HashMap<NodeId, Rc<[Fact]>>>,
    macro_bodies: RefCell<HashMap<NodeId, Rc<References>>>,
}

impl<'a> Uses<'a> {
    pub fn new(names: &'a Names<'a>) -> Self {
        Self {
            names,
            redefines_std_macros: names.tree.macros.keys().any(|name| tokens::is_std_macro(name)),
            facts_by_node: RefCell::default(),
            macro_bodies: RefCell::default(),
        }
    }

    /// What holds if the node's own code is in the bundle.
    pub fn of(&self, id: NodeId) -> Rc<[Fact]> {
        self.facts_by_node.borrow_mut().entry(id).or_insert_with(|| self.find(id).into()).clone()
    }

    /// What holds if a function is in the bundle without its body.
    pub fn of_signature(&self, id: NodeId) -> Vec<Fact> {
        let mut scanner = Scanner::default();
        if let Some(signature) = self.names.tree[id].syntax().and_then(Syntax::signature) {
            scanner.visit_signature(signature);
        }
        facts_of(self.names, id, &scanner.found)
    }

    /// The macros that a call's path names.
    pub fn callees(&self, id: NodeId) -> Vec<NodeId> {
        let Kind::Call(Call { call, .. }) = &self.names.tree[id].kind else { return Vec::new() };
        let meanings = self.names.resolve(id, &(&call.path).into(), Space::Macro);
        meanings.iter().filter_map(Found::node).unique().collect()
    }

    /// The macro that a call was expanded by, if that is indeed the one it names.
    pub fn expanded_by(&self, id: NodeId) -> Option<NodeId> {
        let (tree, callee) = (self.names.tree, self.callees(id).into_iter().exactly_one().ok()?);
        let Kind::Call(Call { rules: Some(rules), .. }) = &tree[id].kind else { return None };
        let Kind::Macro(definition) = &tree[callee].kind else { return None };
        Rc::ptr_eq(rules, &definition.rules).then_some(callee)
    }

    fn find(&self, id: NodeId) -> Vec<Fact> {
        let tree = self.names.tree;
        let mut scanner = Scanner {
            redefines_std_macros: self.redefines_std_macros,
            is_expansion: tree.ancestry(id).any(|outer| matches!(tree[outer].kind, Kind::Call(_))),
            ..Scanner::default()
        };
        if let Some(
            Item::Impl(ItemImpl { generics, .. }) | Item::Trait(ItemTrait { generics, .. }),
        ) = tree.container(id).and_then(|container| tree[container].item())
        {
            let names = generics.type_params().map(|parameter| tokens::name_of(&parameter.ident));
            scanner.found.local_types.extend(names);
        }
        let mut references = match &tree[id].kind {
            Kind::Code(syntax) => scanner.scan_syntax(syntax),
            // It uses only its macro. What it expands to are nodes with uses of their own.
            Kind::Call(Call { call, .. }) if self.expanded_by(id).is_some() => {
                scanner.add_path((&call.path).into(), PathUse::Macro);
                return facts_of(self.names, id, &scanner.found);
            }
            Kind::Call(Call { call, .. }) => {
                scanner.scan_call((&call.path).into(), call.tokens.clone());
                scanner.found
            }
            _ => return Vec::new(),
        };
        self.add_macro_bodies(id, &mut references);
        facts_of(self.names, id, &references)
    }

    /// Adds the references of each macro that is called, directly or not.
    fn add_macro_bodies(&self, at: NodeId, references: &mut References) {
        let mut called = HashSet::new();
        loop {
            let view = NodeView::new(self.names, at, references);
            let mut newly_called = Vec::new();
            for (path, usage) in &references.paths {
                if usage.spaces().contains(&Space::Macro) {
                    let meanings = view.resolve_in(path, *usage, Space::Macro);
                    let macros = meanings.iter().filter_map(Found::node);
                    newly_called.extend(macros.filter(|&definition| called.insert(definition)));
                }
            }
            if newly_called.is_empty() {
                return;
            }
            for definition in newly_called {
                references.merge(&self.macro_body(definition));
            }
        }
    }

    fn macro_body(&self, id: NodeId) -> Rc<References> {
        let scan = || {
            let mut scanner = Scanner::default();
            if let Kind::Macro(definition) = &self.names.tree[id].kind {
                scanner.scan_rules(definition.item.mac.tokens.clone());
            }
            Rc::new(scanner.found)
        };
        self.macro_bodies.borrow_mut().entry(id).or_insert_with(scan).clone()
    }
}

fn facts_of(names: &Names, at: NodeId, references: &References) -> Vec<Fact> {
    let (tree, view) = (names.tree, NodeView::new(names, at, references));
    let mut members = references.members.clone();
    let mut facts = Vec::new();
    for (path, usage) in &references.paths {
        if let [first, rest @ ..] = &path.segments[..]
            && references.local_types.contains(first)
        {
            members.extend(rest.iter().map(|member| (member.clone(), MemberUse::Unknown)));
        }
        for found in view.resolve(path, *usage) {
            if is_meant(tree, &found, *usage) {
                facts.extend(needed_by(&found));
                facts.extend(facts_about_target(tree, at, path, *usage, &found));
                members.extend(members_named(tree, path, &found));
            }
        }
    }
    if references.builds_member_names {
        let words = references.macro_arguments.iter().cloned();
        members.extend(words.map(|word| (word, MemberUse::Unknown)));
    }

    for &module in view.opened_modules.iter().chain([&tree[at].scope]) {
        facts.push(Fact::OpaqueGlob(module));
        for (name, usage) in &members {
            facts.push(Fact::MemberUsedIn(module, name.as_str().into(), *usage));
        }
    }
    facts
}

/// False for a meaning that a name cannot have where it stands.
fn is_meant(tree: &Tree, found: &Found, usage: PathUse) -> bool {
    match (usage, &found.target) {
        // A pattern with a function's name declares a variable.
        (PathUse::Pattern, Target::Node(node)) => !matches!(tree[*node].item(), Some(Item::Fn(_))),
        (PathUse::Pattern, Target::Std(own_name)) => {
            found.members > 0 || !own_name.starts_with(char::is_lowercase)
        }
        _ => true,
    }
}

/// What follows from naming a trait, a trait's member or a macro.
fn facts_about_target(
    tree: &Tree,
    at: NodeId,
    path: &Path,
    usage: PathUse,
    found: &Found,
) -> Vec<Fact> {
    let Target::Node(target) = found.target else { return Vec::new() };
    if let Kind::Macro(_) = tree[target].kind {
        return vec![Fact::MacroUsed(target, tree[at].krate)];
    }
    match (tree[target].item(), member_segments(path, found)) {
        (Some(Item::Trait(_)), []) if usage != PathUse::Implemented => vec![Fact::Bound(target)],
        (Some(Item::Trait(_)), [name]) => {
            let has_name = |member: &NodeId| tree[*member].name().as_ref() == Some(name);
            tree.descendants(target).filter(has_name).map(Fact::Live).collect()
        }
        _ => Vec::new(),
    }
}

/// The members that a path such as `Point::new` may name.
fn members_named(tree: &Tree, path: &Path, found: &Found) -> Vec<(String, MemberUse)> {
    let segments = member_segments(path, found);
    let usages = match found.target {
        _ if segments.len() != 1 => vec![MemberUse::Unknown],
        Target::Node(node) => match tree[node].item() {
            Some(Item::Struct(_) | Item::Enum(_) | Item::Union(_)) => {
                vec![MemberUse::OnType(node), MemberUse::OnAnyType]
            }
            Some(Item::Trait(_)) => Vec::new(),
            _ => vec![MemberUse::Unknown],
        },
        // `Vec::new` may be a bundled trait's `new`, but is no bundled type's own.
        Target::Std(_) => vec![MemberUse::OnAnyType],
        Target::Unknown if is_prelude_type(&path.segments[0]) => vec![MemberUse::OnAnyType],
        Target::Unknown => vec![MemberUse::Unknown],
    };
    segments.iter().cloned().cartesian_product(usages).collect()
}

fn member_segments<'p>(path: &'p Path, found: &Found) -> &'p [String] {
    &path.segments[path.segments.len().saturating_sub(found.members)..]
}
