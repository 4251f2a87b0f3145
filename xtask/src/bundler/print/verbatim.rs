//! Shields the macro arguments in which every token and space counts.
//!
//! While the rest is formatted or minified, a single word stands in for each of them.

use super::{compact, readable};
use crate::bundler::rewrite::{JoinedProgram, Layout};
use crate::bundler::syntax::Sources;
use crate::bundler::syntax::tokens;
use proc_macro2::TokenStream;
use quote::ToTokens;

/// A stand-in is this, an index, and `_`.
const STAND_IN: &str = "__bundled_verbatim_";

#[derive(Debug)]
pub struct Verbatim<'a> {
    program: &'a JoinedProgram,
    sources: &'a Sources,
    texts: Vec<String>,
    /// How many `macro_rules!` definitions hold the code being read.
    rules_depth: usize,
}

impl<'a> Verbatim<'a> {
    pub fn new(program: &'a JoinedProgram, sources: &'a Sources) -> Self {
        Self { program, sources, texts: Vec::new(), rules_depth: 0 }
    }

    pub fn shield(&mut self, code: TokenStream) -> TokenStream {
        tokens::map_groups(code, |before, group| match tokens::callee(before) {
            Some(name) if self.program.verbatim_macros.contains(&name) => {
                self.stand_in_for(group.stream())
            }
            None if tokens::ends_with_macro_rules_name(before) => {
                self.rules_depth += 1;
                let body = self.shield(group.stream());
                self.rules_depth -= 1;
                body
            }
            _ => self.shield(group.stream()),
        })
    }

    fn stand_in_for(&mut self, code: TokenStream) -> TokenStream {
        // The compiler spaces out the tokens that come from a macro's rules, however they were written.
        let was_expanded = |span| self.rules_depth == 0 && self.sources.is_in_macro_rules(span);
        let keeps_its_text = self.program.layout == Layout::Readable
            && !code.clone().into_iter().any(|token| was_expanded(token.span()))
            && readable::is_unbroken(code.clone(), self.sources);
        if keeps_its_text {
            return code;
        }
        let stand_in = tokens::ident_for(&format!("{STAND_IN}{}_", self.texts.len()));
        self.texts.push(compact::as_spaced(code, was_expanded));
        stand_in.into_token_stream()
    }

    pub fn restore(&self, text: &str) -> String {
        let mut pieces = text.split(STAND_IN);
        let mut restored = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            restored.extend(self.text_and_rest(piece).unwrap_or([STAND_IN, piece]));
        }
        restored
    }

    /// For a piece that starts with a stand-in's index: what that stands for, and what follows it.
    fn text_and_rest<'p>(&'p self, piece: &'p str) -> Option<[&'p str; 2]> {
        let (index, rest) = piece.split_once('_')?;
        Some([self.texts.get(index.parse::<usize>().ok()?)?, rest])
    }
}
