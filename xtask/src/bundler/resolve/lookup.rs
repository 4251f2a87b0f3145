//! One name in one module: its own bindings first, then what its globs bring, breadth first.

use super::found::{Added, Found, Space, Step, Target};
use super::names::Names;
use super::scopes::{Binding, BindingsByScope, Visibility};
use crate::bundler::syntax::NodeId;
use crate::bundler::tree::Kind;
use itertools::Itertools;
use std::collections::{HashSet, VecDeque};

impl Names<'_> {
    /// What `name` means in `scope`, a module or an enum. The name `_` gives every `use .. as _`.
    pub fn in_scope(&self, scope: NodeId, name: &str, space: Space) -> Vec<Found> {
        let Some(bindings) = self.scopes.bindings.get(name) else { return Vec::new() };
        let search = || NameSearch::new(self, scope, name, space, bindings).run();
        // Imports that are being resolved are left out of the search, so its result is incomplete
        // and must not be cached.
        if !self.memo.borrow().import_stack.is_empty() {
            return search();
        }
        let key = (scope, name.to_owned(), space);
        if let Some(known) = self.memo.borrow().lookups.get(&key) {
            return known.clone();
        }
        let meanings = search();
        self.memo.borrow_mut().lookups.insert(key, meanings.clone());
        meanings
    }
}

struct NameSearch<'a> {
    names: &'a Names<'a>,
    start: NodeId,
    name: &'a str,
    space: Space,
    bindings: &'a BindingsByScope,
    queue: VecDeque<Visit>,
    visited: HashSet<NodeId>,
    meanings: Vec<Found>,
    /// The targets found by a way that no cfg can close. These need no second way.
    certain: Vec<Target>,
}

/// A scope to look in.
struct Visit {
    scope: NodeId,
    /// The module whose glob opened it.
    importer: NodeId,
    /// The globs that lead there from the start.
    steps: Vec<Step>,
}

impl<'a> NameSearch<'a> {
    fn new(
        names: &'a Names<'a>,
        start: NodeId,
        name: &'a str,
        space: Space,
        bindings: &'a BindingsByScope,
    ) -> Self {
        let queue = VecDeque::from([Visit { scope: start, importer: start, steps: Vec::new() }]);
        let (visited, meanings, certain) = (HashSet::from([start]), Vec::new(), Vec::new());
        Self { names, start, name, space, bindings, queue, visited, meanings, certain }
    }

    fn run(mut self) -> Vec<Found> {
        while let Some(visit) = self.queue.pop_front() {
            // `use super::*` sees all that the outer module does, so that answer can be reused.
            let is_outer_module = visit.scope != self.start
                && visit.importer == self.start
                && self.names.tree.is_within(self.start, visit.scope);
            if is_outer_module {
                self.add(self.names.in_scope(visit.scope, self.name, self.space), &visit.steps);
                continue;
            }
            let shadows_globs = self.add_own_bindings(&visit);
            if self.is_complete() {
                break;
            }
            if !shadows_globs {
                self.follow_globs(&visit);
            }
        }
        self.meanings
    }

    /// Returns whether one of them shadows the scope's globs, as even a private one does.
    fn add_own_bindings(&mut self, visit: &Visit) -> bool {
        let mut shadows_globs = false;
        for binding in self.bindings.get(&visit.scope).into_iter().flatten() {
            let meanings = self.meanings_of(binding, visit.scope);
            // Which namespaces a name from outside the bundle is in cannot be told.
            let is_in_space = |found: &Found| found.node().is_some() || self.space == Space::Type;
            shadows_globs |= self.name != "_"
                && meanings.iter().any(is_in_space)
                && !self.names.tree.may_be_absent(binding.node, visit.scope);
            if self.can_see(visit, binding.visibility) {
                self.add(meanings, &visit.steps);
            }
        }
        shadows_globs
    }

    fn meanings_of(&self, binding: &Binding, scope: NodeId) -> Vec<Found> {
        let (names, node) = (self.names, binding.node);
        if !binding.spaces.contains(&self.space) {
            return Vec::new();
        }
        if let Kind::Import(_) = names.tree[node].kind {
            let mut targets = names.import_targets(node, self.space);
            // An import that is known in another namespace means nothing in this one.
            if !targets.iter().all(Found::is_known) && names.is_resolved(node) {
                targets.retain(Found::is_known);
            }
            for found in &mut targets {
                found.via.push(Step::Node(node));
            }
            return targets;
        }
        let found = Found::new(Target::Node(node));
        if names.is_renamed(node) {
            let alias = Step::Added(scope, Added::Macro(self.name.to_owned(), node));
            return vec![found.after(&[alias])];
        }
        vec![found]
    }

    fn follow_globs(&mut self, visit: &Visit) {
        let tree = self.names.tree;
        for glob in self.promising_globs(visit.scope) {
            if !self.can_see(visit, Visibility::of(tree, glob)) {
                continue;
            }
            // If a cfg may remove this glob, a second glob of the same module is worth following.
            let may_be_absent = visit.scope == self.start && tree.may_be_absent(glob, visit.scope);
            for opened in self.names.opened(glob) {
                let Some(scope) = opened.node().filter(|scope| !self.visited.contains(scope))
                else {
                    continue;
                };
                if !may_be_absent {
                    self.visited.insert(scope);
                }
                let steps = [&visit.steps[..], &[Step::Node(glob)], &opened.via].concat();
                self.queue.push_back(Visit { scope, importer: visit.scope, steps });
            }
        }
    }

    /// A module may glob hundreds of others. Then it is quicker to start from those that bind the
    /// name, and add those that have globs of their own.
    fn promising_globs(&self, scope: NodeId) -> Vec<NodeId> {
        let (all, globs) = (self.names.globs_in(scope), &self.names.globs);
        if all.len() <= self.bindings.len() {
            return all.to_vec();
        }
        let direct = self.bindings.keys().filter_map(|&binder| globs.between.get(&(scope, binder)));
        direct.chain(globs.chained.get(&scope)).flatten().copied().unique().collect()
    }

    fn can_see(&self, visit: &Visit, visibility: Visibility) -> bool {
        let reaches = |module| visibility.reaches(self.names.tree, module);
        visit.scope == self.start || reaches(visit.importer) && reaches(self.start)
    }

    fn add(&mut self, meanings: Vec<Found>, steps: &[Step]) {
        for found in meanings {
            if self.certain.contains(&found.target) {
                continue;
            }
            let found = found.after(steps);
            let may_be_absent = |step: &Step| match *step {
                Step::Node(node) => self.names.tree.may_be_absent(node, self.start),
                Step::Added(..) | Step::OpaqueGlob(_) => false,
            };
            if found.is_known() && !found.via.iter().any(may_be_absent) {
                self.certain.push(found.target.clone());
            }
            self.meanings.push(found);
        }
    }

    /// Code that compiles gives a name one meaning, but two traits of one name are both in scope.
    fn is_complete(&self) -> bool {
        let is_unique = |target: &Target| match *target {
            Target::Node(node) => {
                !matches!(self.names.tree[node].item(), Some(syn::Item::Trait(_)))
            }
            Target::Std(_) | Target::Unknown => false,
        };
        self.name != "_" && self.certain.iter().any(is_unique)
    }
}
