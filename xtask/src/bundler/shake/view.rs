//! Resolves paths as one node sees them: through its module, and through the imports in its blocks.
//!
//! Which block an import is in is not tracked. A path gets every meaning that it could have in any.

use super::references::{PathUse, References};
use crate::bundler::resolve::{Found, Names, Space};
use crate::bundler::syntax::{NodeId, Path};
use crate::bundler::tree::Kind;
use itertools::Itertools;

pub struct NodeView<'a> {
    names: &'a Names<'a>,
    at: NodeId,
    imports: Vec<(String, Path)>,
    /// The modules that a block globs. A module named in a macro's tokens counts too, since the
    /// macro may glob it or build any path from it.
    pub opened_modules: Vec<NodeId>,
}

impl<'a> NodeView<'a> {
    pub fn new(names: &'a Names<'a>, at: NodeId, references: &References) -> Self {
        let imports = references.imports.iter().unique().cloned().collect();
        let mut view = Self { names, at, imports, opened_modules: Vec::new() };
        // One module may be reached through another.
        while view.open_more_modules(references) {}
        view
    }

    pub fn resolve(&self, path: &Path, usage: PathUse) -> Vec<Found> {
        usage.spaces().iter().flat_map(|&space| self.resolve_in(path, usage, space)).collect()
    }

    pub fn resolve_in(&self, path: &Path, usage: PathUse, space: Space) -> Vec<Found> {
        let mut meanings = Vec::new();
        for spelling in self.spellings(path) {
            if usage != PathUse::Variable {
                meanings.extend(self.names.resolve(self.at, &spelling, space));
            }
            if spelling.absolute || self.opened_modules.is_empty() {
                continue;
            }
            let mut inside = spelling;
            inside.segments.insert(0, "self".into());
            for &module in &self.opened_modules {
                let in_module = self.names.resolve(module, &inside, space);
                meanings.extend(in_module.into_iter().filter(Found::is_known));
            }
        }
        meanings
    }

    fn open_more_modules(&mut self, references: &References) -> bool {
        let count_before = self.opened_modules.len();
        for (path, usage) in references.paths.iter().filter(|(_, usage)| *usage == PathUse::Any) {
            for node in self.resolve_in(path, *usage, Space::Type).iter().filter_map(Found::node) {
                let is_module = matches!(self.names.tree[node].kind, Kind::Module(_));
                if is_module && !self.opened_modules.contains(&node) {
                    self.opened_modules.push(node);
                }
            }
        }
        self.opened_modules.len() > count_before
    }

    /// `path` itself, and what it stands for if it starts with a name that a block imports.
    ///
    /// One import may go on from another, in either order: `use b::c; use a::b;` gives `c::f` the
    /// spellings `b::c::f` and `a::b::c::f`. No spelling goes through an import twice.
    fn spellings(&self, path: &Path) -> Vec<Path> {
        let mut spellings = vec![(path.clone(), Vec::new())];
        let mut next = 0;
        while let Some((path, used_names)) = spellings.get(next).cloned() {
            next += 1;
            let Some((first, rest)) = path.segments.split_first() else { continue };
            if path.absolute || used_names.contains(first) {
                continue;
            }
            for (_, start) in self.imports.iter().filter(|(name, _)| name == first) {
                let longer = Path { segments: [&start.segments, rest].concat(), ..*start };
                spellings.push((longer, [&used_names[..], std::slice::from_ref(first)].concat()));
            }
        }
        spellings.into_iter().map(|(path, _)| path).collect()
    }
}
