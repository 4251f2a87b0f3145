//! Finds the macros whose arguments must be left as they are, in part or in full.

use super::callbacks;
use crate::bundler::macros::MacroRules;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{MAIN, tokens};
use crate::bundler::tree::{Import, Kind, Rename, Tree};
use crate::system::reach::reachable;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::{HashMap, HashSet};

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
    names: HashSet<String>,
    bodies: &[(String, TokenStream)],
    callback_names: &HashSet<String>,
) -> HashSet<String> {
    let mut callers: HashMap<String, Vec<String>> = HashMap::new();
    for (name, body) in bodies {
        tokens::walk(body.clone(), &mut |rest| {
            let call =
                tokens::macro_call(rest).filter(|(_, it)| tokens::has_variables(it.stream()));
            let calls_back = callbacks::arguments(rest).is_some_and(tokens::has_variables);
            let callbacks = calls_back.then_some(callback_names).into_iter().flatten().cloned();
            for callee in call.map(|(callee, _)| callee).into_iter().chain(callbacks) {
                callers.entry(callee).or_default().push(name.clone());
            }
        });
    }
    reachable(names, |name| callers.remove(&name).unwrap_or_default()).into_iter().collect()
}
