//! Finds the crates that an existing solution uses, so that its new manifest can name them.

use super::blueprint::Blueprint;
use super::manifest::quoted;
use crate::system::cargo_build::folder_of;
use crate::workspace::Workspace;
use cargo_metadata::Target;
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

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
    names.add(solution.parse().unwrap_or_default(), false);
    &names.path_starts - &names.local
}

#[derive(Debug, Default)]
struct NameScan {
    path_starts: BTreeSet<String>,
    local: BTreeSet<String>,
}

impl NameScan {
    /// Tokens show the paths in macros' arguments too. `is_in_path` holds in the braces of `a::{b}`.
    fn add(&mut self, tokens: TokenStream, is_in_path: bool) {
        let trees = tokens.into_iter().collect_vec();
        let words = trees.iter().map(TokenTree::to_string).collect_vec();
        for (index, tree) in trees.into_iter().enumerate() {
            let near =
                |offset| words.get(index.wrapping_add_signed(offset)).map_or("", String::as_str);
            let continues_path = is_in_path || (near(-2), near(-1)) == (":", ":");
            let has_members = (near(1), near(2)) == (":", ":");
            let ends_import = ["", ",", ";"].contains(&near(1));
            if let TokenTree::Group(group) = tree {
                self.add(group.stream(), continues_path && group.delimiter() == Delimiter::Brace);
            } else if !continues_path && (has_members || ["use", "crate"].contains(&near(-1))) {
                self.path_starts.insert(near(0).to_owned());
            } else if near(-1) == "mod" || continues_path && ends_import && near(0) != near(-3) {
                // `use std::num;` makes `num` a local name, but `use memoise::memoise;` does not.
                self.local.insert(near(0).to_owned());
            }
        }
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
                dbg!(superslice::Ext::lower_bound(&[0][..], &rand::next()));
            }";
        let names = Vec::from_iter(outside_names(solution));
        assert_eq!(names, ["ac_library", "maplit", "memoise", "proconio", "std", "superslice"]);
    }
}
