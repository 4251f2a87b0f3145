//! The paths and member names that a piece of code mentions, before any is resolved.

use super::fact::MemberUse;
use crate::bundler::resolve::Space;
use crate::bundler::syntax::Path;
use crate::bundler::tree::Import;
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PathUse {
    Type,
    /// The trait of an impl, which is no reason to think that its methods are called.
    Implemented,
    Value,
    /// A value with the name of a variable in scope. The variable hides the module's items, but a
    /// glob in an inner block hides the variable.
    Variable,
    /// A bare name in a pattern: a constant or a unit struct, or else a new variable.
    Pattern,
    Macro,
    /// In a macro's tokens or an import, where a path may be anything.
    Any,
}

impl PathUse {
    pub fn spaces(self) -> &'static [Space] {
        match self {
            Self::Type | Self::Implemented => &[Space::Type],
            Self::Value | Self::Variable | Self::Pattern => &[Space::Value],
            Self::Macro => &[Space::Macro],
            Self::Any => &Space::ALL,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct References {
    pub paths: HashSet<(Path, PathUse)>,
    pub members: HashSet<(String, MemberUse)>,
    /// The imports inside blocks that bind a name, with that name.
    pub imports: Vec<(String, Path)>,
    /// The words given to macros.
    pub macro_arguments: HashSet<String>,
    /// Whether a macro puts a `$variable` where a member's name goes. Then any of
    /// `macro_arguments` may be one.
    pub builds_member_names: bool,
    /// The type parameters, and the aliases declared in blocks. Each may hide a name of the module,
    /// and stand for any type.
    pub local_types: HashSet<String>,
}

impl References {
    pub fn merge(&mut self, other: &Self) {
        self.paths.extend(other.paths.iter().cloned());
        self.members.extend(other.members.iter().cloned());
        self.imports.extend(other.imports.iter().cloned());
        self.macro_arguments.extend(other.macro_arguments.iter().cloned());
        self.local_types.extend(other.local_types.iter().cloned());
        self.builds_member_names |= other.builds_member_names;
    }
}

/// Gathers references. `syntax_scan` feeds it parsed code, and `token_scan` the inside of macros.
#[derive(Debug, Default)]
pub struct Scanner {
    pub found: References,
    /// The variables in scope.
    pub variables: Vec<String>,
    /// Whether the code came out of a macro. Hygiene may then keep two names apart that look alike,
    /// so no variable can be trusted to hide anything.
    pub is_expansion: bool,
    /// Whether some `macro_rules!` has a standard macro's name, and so may not take expressions.
    pub redefines_std_macros: bool,
    /// How many modules declared inside a block enclose the code being read.
    pub inner_modules: usize,
}

impl Scanner {
    pub fn add_path(&mut self, path: Path, usage: PathUse) {
        let is_variable = !self.is_expansion
            && matches!(&path.segments[..], [name] if self.variables.contains(name));
        let usages: &[PathUse] = match usage {
            PathUse::Value if is_variable => &[PathUse::Variable],
            PathUse::Any if is_variable => &[PathUse::Type, PathUse::Variable, PathUse::Macro],
            _ => &[usage],
        };
        let path = self.seen_from_module(path);
        self.found.paths.extend(usages.iter().map(|&usage| (path.clone(), usage)));
    }

    /// Notes a member's name, where nothing is known of how it is used.
    pub fn add_member(&mut self, name: String) {
        self.found.members.insert((name, MemberUse::Unknown));
    }

    pub fn add_import(&mut self, import: &Import) {
        let path = self.seen_from_module(import.path());
        self.found.paths.insert((path.clone(), PathUse::Any));
        self.found.imports.extend(import.name().map(|name| (name, path)));
    }

    /// Drops each `super` that only leaves a module declared inside a block.
    fn seen_from_module(&self, mut path: Path) -> Path {
        let supers = path.segments.iter().take_while(|segment| *segment == "super").count();
        let dropped = supers.min(self.inner_modules);
        if dropped > 0 {
            let start = (dropped == supers).then(|| "self".to_owned());
            path.segments.splice(..dropped, start);
        }
        path
    }
}
