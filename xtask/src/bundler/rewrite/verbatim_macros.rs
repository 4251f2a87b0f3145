//! Finds the macros whose arguments must be left as they are, in part or in full.

use super::callbacks;
use crate::bundler::macros::MacroRules;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{MAIN, tokens};
use crate::bundler::tree::{Import, Kind, Rename, Tree};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;

/// The name and the body of each printed `macro_rules!`, in functions too.
fn definitions(tree: &Tree, kept: &Kept) -> Vec<(String, TokenStream)> {
    let mut definitions = Vec::new();
    for id in kept.printed(tree) {
        tokens::walk(kept.tokens_of(tree, id), &mut |rest| {
            if let Some((body, _)) = tokens::macro_definition(rest) {
                definitions.push((rest[2].to_string(), body.stream()));
            }
        });
    }
    definitions
}

#[derive(Debug)]
pub struct VerbatimMacros {
    /// They may turn their arguments into text, so every token and space counts.
    pub quoting: HashSet<String>,
    /// Those, and the macros that may match or count the attributes in their arguments.
    pub reading_attributes: HashSet<String>,
}

pub fn find(tree: &Tree, kept: &Kept) -> VerbatimMacros {
    let (definitions, edition) = (definitions(tree, kept), tree.graph[MAIN].edition());
    let mut quoting = HashSet::from(["stringify".to_owned()]);
    let mut reading_attributes = HashSet::new();
    for (name, body) in &definitions {
        // The formatter would take a `vec!` of the user's own for the standard one.
        if tokens::is_std_macro(name) {
            quoting.insert(name.clone());
        } else if MacroRules::parse(body.clone(), edition).reads_attributes() {
            reading_attributes.insert(name.clone());
        }
    }
    reading_attributes.extend(quoting.iter().cloned());
    let has_callback = |body: &TokenStream| {
        tokens::contains(body.clone(), |rest| callbacks::arguments(rest).is_some())
    };
    let has_callbacks = definitions.iter().any(|(_, body)| has_callback(body));
    let (mut callers, mut callback_names) = (definitions, HashSet::new());
    for id in kept.printed(tree) {
        if has_callbacks {
            callback_names.extend(callbacks::possible_names(kept.tokens_of(tree, id)));
        }
        // A macro under another name is as good as one that calls it.
        if let Kind::Import(Import { rename: Rename::As(new), segments, .. }) = &tree[id].kind {
            let old = segments.last();
            callers.push((new.to_string(), quote!(#old!($arguments))));
        }
    }
    VerbatimMacros {
        quoting: with_callers(quoting, &callers, &callback_names),
        reading_attributes: with_callers(reading_attributes, &callers, &callback_names),
    }
}

/// Adds each macro that hands its own arguments to one of `names`, or to a callback that may be one.
fn with_callers(
    mut names: HashSet<String>,
    bodies: &[(String, TokenStream)],
    callback_names: &HashSet<String>,
) -> HashSet<String> {
    loop {
        let count_before = names.len();
        let may_be_callback = !names.is_disjoint(callback_names);
        for (name, body) in bodies {
            let hands_on = |rest: &[TokenTree]| {
                tokens::macro_call(rest).is_some_and(|(callee, arguments)| {
                    names.contains(&callee) && tokens::has_variables(arguments.stream())
                }) || may_be_callback
                    && callbacks::arguments(rest).is_some_and(tokens::has_variables)
            };
            if !names.contains(name) && tokens::contains(body.clone(), hands_on) {
                names.insert(name.clone());
            }
        }
        if names.len() == count_before {
            return names;
        }
    }
}
