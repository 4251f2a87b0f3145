//! What an import means.

use super::found::{Added, Found, Space, Step};
use super::names::Names;
use crate::bundler::syntax::NodeId;
use crate::bundler::tree::{Form, Kind};

impl Names<'_> {
    /// What `import` brings into `space`, by its path in the bundle.
    pub fn import_targets(&self, import: NodeId, space: Space) -> Vec<Found> {
        let mut targets = self.targets_as_written(import, space);
        for found in &mut targets {
            if self.leading_added_import(import, found).is_some() {
                found.via.remove(0);
            }
        }
        targets
    }

    /// What `import` brings into any namespace.
    pub fn all_import_targets(&self, import: NodeId) -> impl Iterator<Item = Found> {
        Space::ALL.into_iter().flat_map(move |space| self.import_targets(import, space))
    }

    /// The added import that this one would rely on, had it not been respelled to do without:
    /// `use leaf::seven` becomes `use crate::leaf::seven`, and needs no `use crate::leaf`.
    pub fn avoided_import(&self, import: NodeId) -> Option<Added> {
        let mut targets =
            Space::ALL.into_iter().flat_map(|space| self.targets_as_written(import, space));
        targets.find_map(|found| self.leading_added_import(import, &found).cloned())
    }

    /// Whether `import` names something known, in any namespace.
    pub fn is_resolved(&self, import: NodeId) -> bool {
        if self.memo.borrow().resolved_imports.contains(&import) {
            return true;
        }
        let is_resolved = self.all_import_targets(import).any(|found| found.is_known());
        if is_resolved {
            self.memo.borrow_mut().resolved_imports.insert(import);
        }
        is_resolved
    }

    fn leading_added_import<'f>(&self, import: NodeId, found: &'f Found) -> Option<&'f Added> {
        let Step::Added(module, added) = found.via.first()? else { return None };
        // The root's own name for an exported macro is part of the crate's interface.
        let is_interface = matches!(added, Added::Macro(..)) && self.tree[*module].parent.is_none();
        let is_own_module = *module == self.tree[import].scope;
        (is_own_module && !is_interface && self.is_printed_by_itself(import)).then_some(added)
    }

    /// An import that a macro call makes cannot be respelled if the call may be printed instead.
    fn is_printed_by_itself(&self, import: NodeId) -> bool {
        let mut calls = self.tree.ancestry(import).skip(1).map_while(|outer| {
            if let Kind::Call(call) = &self.tree[outer].kind { Some(call) } else { None }
        });
        calls.all(|call| call.form == Form::Unfolded)
    }

    fn targets_as_written(&self, id: NodeId, space: Space) -> Vec<Found> {
        let Kind::Import(import) = &self.tree[id].kind else { return Vec::new() };
        let imports_only_types = import.is_self() || import.is_extern_crate;
        if imports_only_types && space != Space::Type
            || self.memo.borrow().import_stack.contains(&id)
        {
            return Vec::new();
        }
        // What a glob opens is asked again and again while the globs are still being resolved.
        let is_final = self.memo.borrow().import_stack.is_empty() && import.name().is_some();
        let memo = self.memo.borrow();
        let earlier = if is_final { &memo.imports } else { &memo.nested_imports };
        if let Some(known) = earlier.get(&(id, space)) {
            return known.clone();
        }
        drop(memo);

        self.memo.borrow_mut().import_stack.push(id);
        let targets = self.resolve(id, &import.path(), space);
        let mut memo = self.memo.borrow_mut();
        memo.import_stack.pop();
        if memo.import_stack.is_empty() {
            memo.nested_imports.clear();
            memo.imports.extend(is_final.then(|| ((id, space), targets.clone())));
        } else {
            memo.nested_imports.insert((id, space), targets.clone());
        }
        targets
    }
}
