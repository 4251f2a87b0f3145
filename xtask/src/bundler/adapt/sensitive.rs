//! A quick test for the code whose macro calls are worth comparing. It may say yes needlessly.

use super::site::{MacroContext, is_exported_under_standard_name};
use crate::bundler::editions;
use crate::bundler::load::BUILT_IN_MACROS;
use crate::bundler::macros;
use crate::bundler::syntax::tokens::{self, name_of};
use crate::bundler::tree::{Import, Kind, Rename};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;

#[derive(Debug)]
pub struct Sensitive {
    /// What `::name` may start with.
    crate_names: HashSet<String>,
    /// The procedural macros, those whose rules change in the bundle, and those that name one of
    /// them.
    macro_names: HashSet<String>,
    /// Whether some crate's edition is newer than the bundle's.
    has_newer_crate: bool,
    /// Whether a library exports a macro with the name of a standard one.
    has_hidden_standard_macro: bool,
}

impl Sensitive {
    pub fn new(context: &MacroContext) -> Self {
        let &MacroContext { tree, bundle_edition, .. } = context;
        let mut crate_names = HashSet::from(["alloc".to_owned()]);
        // Each macro's name or new name, with the words that it leads to.
        let mut mentions: Vec<(String, HashSet<String>)> = Vec::new();
        for (_, node) in tree.iter() {
            match &node.kind {
                Kind::Module(_) if node.parent.is_none() => {
                    crate_names.extend(tree.graph[node.krate].dependencies.keys().cloned());
                }
                Kind::Import(import) if import.is_extern_crate => crate_names.extend(import.name()),
                Kind::Import(Import { rename: Rename::As(new), segments, .. }) => {
                    mentions
                        .push((name_of(new), segments.last().map(name_of).into_iter().collect()));
                }
                Kind::Macro(definition) => {
                    let words = tokens::words(definition.item.mac.tokens.clone());
                    mentions.push((definition.name.clone(), words));
                }
                _ => {}
            }
        }
        let has_newer_crate =
            tree.roots.keys().any(|&krate| tree.graph[krate].edition() > bundle_edition);
        let mut sensitive = Self {
            has_newer_crate,
            has_hidden_standard_macro: tree
                .ids()
                .any(|id| is_exported_under_standard_name(tree, id)),
            crate_names,
            macro_names: HashSet::new(),
        };
        for (_, node) in tree.iter() {
            if let Kind::Macro(definition) = &node.kind
                && (tree.graph[node.krate].target.is_proc_macro()
                    || sensitive.rules_change(definition.item.mac.tokens.clone()))
            {
                sensitive.macro_names.insert(definition.name.clone());
            }
        }
        while let Some(index) =
            mentions.iter().position(|(_, words)| !words.is_disjoint(&sensitive.macro_names))
        {
            sensitive.macro_names.insert(mentions.swap_remove(index).0);
        }
        sensitive
    }

    /// Whether some call in `code` may expand differently in the bundle.
    pub fn has_doubtful_call(&self, code: TokenStream) -> bool {
        let names_macro = |rest: &[TokenTree]| matches!(&rest[0], TokenTree::Ident(word) if self.macro_names.contains(&name_of(word)));
        tokens::contains(code, |rest| {
            self.changes(rest)
                || self.may_fit_another_rule(rest)
                || self.may_lack_import(rest)
                || names_macro(rest)
        })
    }

    /// A path that is respelled in a macro's body matters only if another macro is handed it.
    fn rules_change(&self, body: TokenStream) -> bool {
        tokens::contains(body, |rest| {
            let arguments = tokens::macro_call(rest).map(|(_, arguments)| arguments.stream());
            depends_on_caller(&rest[0])
                || self.may_fit_another_rule(rest)
                || self.may_lack_import(rest)
                || arguments.is_some_and(|code| tokens::contains(code, |rest| self.changes(rest)))
        })
    }

    /// Whether `code` starts with a call that the bundle's older edition may match differently.
    fn may_fit_another_rule(&self, code: &[TokenTree]) -> bool {
        self.has_newer_crate
            && tokens::macro_call(code).is_some_and(|(name, arguments)| {
                !tokens::is_std_macro(&name) && editions::has_newer_expression(arguments.stream())
            })
    }

    /// Whether `code` starts with a module, in which a standard macro may take a library's place.
    fn may_lack_import(&self, code: &[TokenTree]) -> bool {
        self.has_hidden_standard_macro && tokens::is_word(code.first(), "mod")
    }

    /// Whether `code` starts with a cfg, a built-in macro, a crate's path or an invisible group.
    fn changes(&self, code: &[TokenTree]) -> bool {
        match code {
            [TokenTree::Ident(word), ..] => {
                depends_on_caller(&code[0])
                    || tokens::placeholder_crate(&word.to_string()).is_some()
            }
            [TokenTree::Group(group), ..] => macros::is_fragment(group),
            [_, _, TokenTree::Ident(name), ..] => {
                tokens::starts_with_colons(code) && self.crate_names.contains(&name_of(name))
            }
            _ => false,
        }
    }
}

/// Whether a word means something else in each crate.
fn depends_on_caller(token: &TokenTree) -> bool {
    let TokenTree::Ident(word) = token else { return false };
    // These two describe the bundle when they are in a macro.
    let is_left = word == "line" || word == "module_path";
    word == "crate" || needs_evaluating(token) && !is_left
}

pub fn needs_evaluating(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(word) if word == "cfg_attr" || BUILT_IN_MACROS.iter().any(|name| word == name))
}
