//! Finds a `dbg!` left in the user's own code. On a judge it costs time, and may fail the run.

use crate::bundler::cargo::Origin;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::tokens::{self, is_word};
use crate::bundler::tree::Tree;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};

pub fn warnings(tree: &Tree, program: &JoinedProgram) -> Vec<String> {
    let mut finder = DbgFinder { is_shadowed: tree.macros.contains_key("dbg"), calls: Vec::new() };
    for part in program.parts.iter().filter(|part| tree.graph[part.krate].origin == Origin::Own) {
        finder.visit(part.items.clone());
    }
    let locations = finder.calls.into_iter().filter_map(|call| tree.sources.locate(call));
    let own = locations.filter(|location| tree.graph[location.krate].origin == Origin::Own);
    own.map(|location| format!("{location}: this `dbg!` is in the submission")).unique().collect()
}

#[derive(Debug)]
struct DbgFinder {
    /// Many contestants have a `dbg!` of their own, which does nothing on a judge.
    is_shadowed: bool,
    calls: Vec<Span>,
}

impl DbgFinder {
    fn visit(&mut self, code: TokenStream) {
        let tokens = tokens::list(code);
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            if let Some(length) = guarded_length(rest) {
                index += length;
                continue;
            }
            if tokens::macro_definition(rest).is_some() && is_word(rest.get(2), "dbg") {
                self.is_shadowed = true;
            }
            let is_from_std =
                tokens::ends_with_colons(before) && is_word(before.iter().nth_back(2), "std");
            if tokens::macro_call(rest).is_some_and(|(name, _)| name == "dbg")
                && (is_from_std || !self.is_shadowed)
            {
                self.calls.push(token.span());
            }
            if let TokenTree::Group(group) = token {
                self.visit(group.stream());
            }
            index += 1;
        }
    }
}

/// The length of the statement or item that `code` starts with, if a cfg decides whether it runs.
fn guarded_length(code: &[TokenTree]) -> Option<usize> {
    let is_guarded = match tokens::attribute(code) {
        Some((brackets, _)) => is_word(tokens::list(brackets.stream()).first(), "cfg"),
        // `if cfg!(debug_assertions)` has become `if false` by now.
        None if is_word(code.first(), "if") => {
            is_word(code.get(1), "false")
                || tokens::statement(code).iter().any(|token| is_word(Some(token), "cfg"))
        }
        None => false,
    };
    is_guarded.then(|| tokens::statement(code).len())
}
