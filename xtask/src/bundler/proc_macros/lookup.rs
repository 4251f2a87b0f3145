//! Finds the logged call behind a macro call, an attribute or a derive among tokens.

use super::attributes::Meta;
use super::calls::{Position, ProcMacroCall, ProcMacroKind, ProcMacroUse, Provenance};
use super::render::LoadedFiles;
use crate::bundler::syntax::quotation;
use crate::bundler::syntax::tokens::{self, is_punct, name_of};
use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::{Group, TokenStream, TokenTree};

pub struct Lookup<'a> {
    pub calls: &'a [ProcMacroCall],
    pub loaded: &'a dyn LoadedFiles,
}

/// What lies around some tokens.
#[derive(Clone, Copy, Debug)]
pub struct Nesting {
    pub provenance: Provenance,
    pub within: Within,
    /// How many outputs.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    Code,
    /// The arguments of a `macro_rules!` macro, whose rules may depend on an item's shape.
    Arguments,
    /// A `macro_rules!` definition, where a use may give another output each time.
    Rules,
}

impl<'a> Lookup<'a> {
    /// `previous` is the token before the macro's name.
    pub fn find_function(
        &self,
        path: &[TokenTree],
        arguments: &Group,
        previous: Option<&TokenTree>,
        nesting: Nesting,
    ) -> Result<Option<&'a ProcMacroCall>> {
        let Some(usage) = self.usage(ProcMacroKind::Function, path, arguments.stream()) else {
            return Ok(None);
        };
        let found = usage.find(self.calls, nesting.provenance);
        if nesting.within == Within::Code {
            return found.with_context(|| self.place_of(&path[0]));
        }
        // Only a use that no variable and no rule can change is the same wherever it ends up.
        let has_variables = is_punct(previous, '$')
            || tokens::contains(arguments.stream(), |rest| is_punct(rest.first(), '$'));
        let is_constant = |call: &&ProcMacroCall| {
            call.had_input_of(&usage)
                && call.output.iter().all(|token| !token.text.starts_with('$'))
        };
        Ok(found.ok().flatten().filter(is_constant).filter(|_| !has_variables))
    }

    /// A quick test, which may say yes needlessly.
    pub fn mentions_a_macro(&self, attributes: &[TokenTree]) -> bool {
        let words = tokens::words(attributes.iter().cloned().collect());
        let mut on_items = self.calls.iter().filter(|call| call.kind != ProcMacroKind::Function);
        !words.is_empty() && on_items.any(|call| words.iter().any(|word| call.is_called(word)))
    }

    pub fn find_attribute(
        &self,
        meta: &Meta,
        item: &[TokenTree],
        nesting: Nesting,
    ) -> Result<Option<&'a ProcMacroCall>> {
        let input = meta.arguments().into_iter().chain(item.iter().cloned()).collect();
        let head = [std::slice::from_ref(&meta.pound), meta.path()].concat();
        self.find(ProcMacroKind::Attribute, &head, input, nesting)
    }

    pub fn find(
        &self,
        kind: ProcMacroKind,
        head: &[TokenTree],
        input: TokenStream,
        nesting: Nesting,
    ) -> Result<Option<&'a ProcMacroCall>> {
        let Some(usage) = self.usage(kind, head, input) else { return Ok(None) };
        usage.find(self.calls, nesting.provenance).with_context(|| self.place_of(&head[0]))
    }

    /// `head` is the start of the use, up to the macro's name.
    fn usage(
        &self,
        kind: ProcMacroKind,
        head: &[TokenTree],
        input: TokenStream,
    ) -> Option<ProcMacroUse> {
        let Some(TokenTree::Ident(name)) = head.last() else { return None };
        let starts = head.iter().filter_map(|token| {
            let start = token.span().start();
            let position = Position { line: start.line, column: start.column + 1 };
            Some((self.loaded.file_of(token.span())?, position))
        });
        let path_length = head.iter().filter(|token| matches!(token, TokenTree::Ident(_))).count();
        Some(ProcMacroUse {
            kind,
            name: name_of(name),
            path_length,
            starts: starts.collect_vec(),
            input,
        })
    }

    /// Whether some `macro_rules!` of this name may print its arguments. Names are not resolved yet.
    pub fn may_quote(&self, name: &str) -> bool {
        quotation::may_quote(name, &|name| {
            let texts = self.loaded.all().into_iter().flat_map(std::fs::read_to_string);
            let likely = texts.filter(|text| text.contains(name));
            let files = likely.flat_map(|text| text.parse());
            files.flat_map(|code| quotation::definitions_in(code, name)).collect()
        })
    }

    pub fn place_of(&self, token: &TokenTree) -> String {
        let file = self.loaded.file_of(token.span()).unwrap_or_default();
        format!("{}:{}", file.display(), token.span().start().line)
    }
}
