//! Finds the crates that an existing solution uses, so that its new manifest can name them.

use super::blueprint::Blueprint;
use super::manifest::quoted;
use crate::system::cargo_build::folder_of;
use crate::workspace::Workspace;
use cargo_metadata::Target;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};

/// A line for each of the workspace's libraries, the judge's crates and AtCoder's that is used.
/// Contestants use AtCoder's on other judges too. The compiler reports any other crate as missing.
pub fn find(workspace: &Workspace, blueprint: &Blueprint) -> Vec<String> {
    let sources = blueprint.files.iter().filter(|(path, _)| path.starts_with("src/"));
    let used: BTreeSet<String> = sources.flat_map(|(_, text)| outside_names(text)).collect();
    let to_root = "../".repeat(1 + blueprint.place.split('/').count());
    let mut dependencies = Vec::new();
    for member in workspace.members() {
        let is_used = |target: &Target| target.is_lib() && used.contains(&target.name);
        if let Ok(folder) = folder_of(member).strip_prefix(workspace.root())
            && member.targets.iter().any(is_used)
        {
            let path = format!("{to_root}{}", folder.display()).replace('\\', "/");
            dependencies.push(format!("{} = {{ path = {} }}", member.name, quoted(path)));
        }
    }
    let judges = [Some(blueprint.judge(workspace)), workspace.judges.named("atcoder").ok()];
    for offer in judges.iter().flatten().flat_map(|judge| judge.crates) {
        // Of these crates, only ac-library-rs has a library that is not named after it.
        let library = offer.package.replace("ac-library-rs", "ac_library").replace('-', "_");
        if used.contains(&library) {
            dependencies.push(offer.dependency_line());
        }
    }
    dependencies
}

/// The names that paths start with, but for the modules that the file declares or imports.
fn outside_names(solution: &str) -> BTreeSet<String> {
    let mut names = NameScan::default();
    if let Ok(file) = syn::parse_file(solution) {
        names.visit_file(&file);
    }
    &names.path_starts - &names.local
}

#[derive(Debug, Default)]
struct NameScan {
    path_starts: BTreeSet<String>,
    local: BTreeSet<String>,
}

impl NameScan {
    fn add_import(&mut self, tree: &syn::UseTree, parent: Option<&syn::Ident>) {
        match (tree, parent) {
            (syn::UseTree::Group(group), _) => {
                for item in &group.items {
                    self.add_import(item, parent);
                }
            }
            (syn::UseTree::Path(path), _) => {
                self.path_starts.extend(parent.is_none().then(|| path.ident.to_string()));
                self.add_import(&path.tree, Some(&path.ident));
            }
            (syn::UseTree::Name(syn::UseName { ident, .. }), None)
            | (syn::UseTree::Rename(syn::UseRename { ident, .. }), None) => {
                self.path_starts.insert(ident.to_string());
            }
            // `use std::num;` makes `num` a local name, but `use memoise::memoise;` does not.
            (syn::UseTree::Name(name), Some(parent)) if name.ident != *parent => {
                self.local.insert(name.ident.to_string());
            }
            _ => {}
        }
    }
}

impl Visit<'_> for NameScan {
    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.add_import(&import.tree, None);
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        self.path_starts.insert(item.ident.to_string());
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.local.insert(module.ident.to_string());
        visit::visit_item_mod(self, module);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.path_starts.insert(path.segments[0].ident.to_string());
        }
        visit::visit_path(self, path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_from_outside_the_file_count() {
        let solution = "
            extern crate maplit;
            use {memoise::memoise, std::num};
            mod rand { pub fn next() {} }
            #[proconio::fastout]
            fn main() {
                use ac_library::*;
                let counter = num::Wrapping(1); // regex::Regex
                rand::next();
            }";
        let names = Vec::from_iter(outside_names(solution));
        assert_eq!(names, ["ac_library", "maplit", "memoise", "proconio", "std"]);
    }
}
