//! Tells from a solver's source whether it has Cargo tests. Most have none, and finding that out
//! from Cargo would take longer than their verdicts.

use crate::system::cargo_build::folder_of;
use crate::system::{files, tracker};
use cargo_metadata::{Package, Target};
use quote::ToTokens;
use std::path::Path;
use syn::visit::{self, Visit};

/// True in any case of doubt.
pub fn may_exist(package: &Package) -> bool {
    let folder = folder_of(package);
    let may_hold_unscanned_tests =
        |target: &Target| target.is_test() || !target.src_path.starts_with(folder);
    let has_doctests = package.targets.iter().any(|target| target.is_lib() && target.doctest);
    package.targets.iter().any(may_hold_unscanned_tests)
        || files::rust_below(folder).iter().any(|file| may_hold_tests(file, has_doctests))
}

fn may_hold_tests(file: &Path, has_doctests: bool) -> bool {
    let Ok(source) = tracker::read_to_string(file) else { return true };
    let signs = Signs::in_source(&source);
    signs.test || signs.doctest && has_doctests
}

#[derive(Debug, Default, PartialEq)]
struct Signs {
    test: bool,
    doctest: bool,
}

impl Signs {
    fn in_source(source: &str) -> Self {
        let Ok(file) = syn::parse_file(source) else { return Self { test: true, doctest: true } };
        let mut signs = Self::default();
        signs.visit_file(&file);
        signs
    }
}

impl Visit<'_> for Signs {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let text = attribute.meta.to_token_stream().to_string();
        if attribute.path().is_ident("doc") {
            self.doctest |=
                ["```", "~~~", "    ", "include_str"].iter().any(|sign| text.contains(sign));
        } else {
            // A module with a `path` may lie outside the package, unless it is a LeetCode solution.
            let has_path = attribute.path().is_ident("path") && text != "path = \"solution.rs\"";
            self.test |= text.contains("test") || has_path;
        }
    }

    /// A macro that makes items may make tests. The file of a LeetCode solution is read anyway.
    fn visit_item_macro(&mut self, call: &syn::ItemMacro) {
        let includes_solution =
            call.mac.path.is_ident("include") && call.mac.tokens.to_string() == "\"solution.rs\"";
        self.test |= call.ident.is_none() && !includes_solution;
        visit::visit_item_macro(self, call);
    }

    /// Tests cannot be in a function.
    fn visit_block(&mut self, _: &syn::Block) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs() {
        for (source, test, doctest) in [
            ("/// Each test.\nfn main() { for test in 0..2 { input! { n: u8 } } }", false, false),
            ("mod inner { #[test] fn sample() {} }", true, false),
            ("#[cfg(all(test, unix))] mod checks;", true, false),
            ("library::samples!();", true, false),
            ("/// ```\n/// f();\n/// ```\npub fn f() {}", false, true),
            ("fn main() {", true, true),
        ] {
            assert_eq!(Signs::in_source(source), Signs { test, doctest }, "{source}");
        }
    }
}
