//! Replaces cfgs and built-in macros with their values.
//!
//! This works on tokens and not on syntax, so that it can reach into the rules and arguments of
//! macros.

use super::builtin::BuiltIn;
use super::cfg::{CfgValues, CrateCfgs, Knowledge, Predicate};
use super::files::SourceReader;
use crate::bundler::cargo::Origin;
use crate::bundler::syntax::tokens::{self, is_punct, is_word, regroup};
use crate::bundler::syntax::{CrateId, rules};
use anyhow::Result;
use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Attributes and `include!`, but not in any macro's rules or arguments.
    OutsideMacros,
    Everywhere,
}

/// An included file may declare modules, whose files are loaded and evaluated in their turn.
pub trait FillModules {
    fn fill_beside(&self, file: &Path, items: &mut Vec<syn::Item>, krate: CrateId) -> Result<()>;
}

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub(super) files: &'a SourceReader<'a>,
    pub(super) modules: &'a dyn FillModules,
    /// The crate that the code is compiled in. For an exported macro's body, that is the caller's.
    pub krate: CrateId,
    pub reach: Reach,
    pub knowledge: Knowledge,
    /// The outermost macro call that the code came from. `line!` and included paths go by its place.
    pub outer_call: Option<Span>,
    /// The value of `module_path!()`. Without one, that macro and `line!` are left as they are.
    pub module_path: Option<&'a str>,
    /// Whether a `macro_rules!` has taken the name of a standard macro.
    pub is_shadowed: &'a dyn Fn(&str) -> bool,
}

impl<'a> Evaluator<'a> {
    pub fn evaluate(self, code: TokenStream) -> TokenStream {
        tokens::edit(code, &mut |rest, output| self.evaluate_next(rest, output))
    }

    fn evaluate_next(self, rest: &[TokenTree], output: &mut Vec<TokenTree>) -> Option<usize> {
        if let Some((brackets, length)) = tokens::attribute(rest) {
            for meta in self.evaluate_attribute(&tokens::list_opened(brackets.stream())) {
                output.extend_from_slice(&rest[..length - 1]);
                output.push(regroup(brackets, meta));
            }
            return Some(length);
        }
        if let Some((body, length)) = tokens::macro_definition(rest) {
            output.extend_from_slice(&rest[..length - 1]);
            output.push(regroup(body, self.evaluate_rules(body.stream())));
            return Some(length);
        }
        if let Some((name, arguments)) = tokens::macro_call(rest) {
            return Some(self.evaluate_call(&name, arguments, rest, output));
        }
        let TokenTree::Group(items) = &rest[0] else { return None };
        is_word(output.iter().nth_back(1), "mod").then(|| {
            output.push(regroup(items, self.elsewhere().evaluate(items.stream())));
            1
        })
    }

    /// `body` is what follows `macro_rules! name`.
    pub fn evaluate_rules(self, body: TokenStream) -> TokenStream {
        match self.reach {
            Reach::OutsideMacros => body,
            Reach::Everywhere => {
                rules::map_transcribers(body, |code| self.elsewhere().evaluate(code))
            }
        }
    }

    /// For code that may end up in another module.
    fn elsewhere(self) -> Self {
        Self { module_path: None, ..self }
    }

    fn evaluate_call(
        self,
        name: &str,
        arguments: &Group,
        rest: &[TokenTree],
        output: &mut Vec<TokenTree>,
    ) -> usize {
        let is_standard = self.names_standard_macro(name, output);
        let site = self.outer_call.unwrap_or(rest[0].span());
        let built_in = BuiltIn { files: self.files, krate: self.krate, arguments, site };
        if is_standard
            && name == "include"
            && let Some(length) = self.include(&built_in, rest, output)
        {
            return length;
        }
        if is_standard && name == "cfg_select" {
            let mut arms = self.cfgs().simplify_arms(arguments.stream());
            if self.reach == Reach::Everywhere {
                arms = self.elsewhere().evaluate(arms);
            }
            output.extend_from_slice(&rest[..2]);
            output.push(regroup(arguments, arms));
        } else if self.reach == Reach::OutsideMacros || is_standard && name == "stringify" {
            output.extend_from_slice(&rest[..3]);
        } else if is_standard && let Some(value) = self.value(name, &built_in, rest[0].span()) {
            tokens::pop_std_prefix(output);
            output.extend(value);
        } else {
            let inner =
                if is_standard && tokens::is_std_macro(name) { self } else { self.elsewhere() };
            output.extend_from_slice(&rest[..2]);
            output.push(regroup(arguments, inner.evaluate(arguments.stream())));
        }
        3
    }

    /// Whether `name`, after these tokens, could only be a macro of the standard library.
    fn names_standard_macro(self, name: &str, before: &[TokenTree]) -> bool {
        match before {
            [.., owner, _, _] if tokens::ends_with_colons(before) => {
                is_word(Some(owner), "std") || is_word(Some(owner), "core")
            }
            _ => !is_punct(before.last(), '$') && !(self.is_shadowed)(name),
        }
    }

    fn value(self, name: &str, built_in: &BuiltIn, span: Span) -> Option<TokenStream> {
        match name {
            "cfg" => Some(match self.cfgs().simplify_arguments(built_in.arguments.stream()) {
                Predicate::Known(value) => quote_spanned!(span=> #value),
                Predicate::Open(predicate) => quote_spanned!(span=> cfg!(#predicate)),
            }),
            "module_path" => Some(self.module_path?.to_token_stream()),
            "line" if self.module_path.is_some() => {
                let line = self.files.sources.locate(built_in.site)?.line;
                Some(Literal::u32_suffixed(line.try_into().ok()?).into_token_stream())
            }
            _ if self.knowledge == Knowledge::Cargo => built_in.value(name),
            _ => None,
        }
    }

    /// Puts a file in the place of the `include!` that `rest` starts with, and returns the call's
    /// length.
    fn include(
        self,
        built_in: &BuiltIn,
        rest: &[TokenTree],
        output: &mut Vec<TokenTree>,
    ) -> Option<usize> {
        let path = built_in.included_file().filter(|_| self.knowledge == Knowledge::Cargo)?;
        let code =
            Self { outer_call: None, ..self }.evaluate(self.files.lex(&path, self.krate).ok()?);
        let Ok(syn::File { mut items, .. }) = syn::parse2(code.clone()) else {
            tokens::pop_std_prefix(output);
            let is_one_token = code.clone().into_iter().count() == 1;
            output.extend(if is_one_token { code } else { quote!((#code)) });
            return Some(3);
        };
        self.modules.fill_beside(&path, &mut items, self.krate).ok()?;
        tokens::pop_std_prefix(output);
        // The call's attributes hold for each item of the file.
        let attributes = output.split_off(tokens::attributes_start(output));
        output.extend(items.iter().flat_map(|item| quote!(#(#attributes)* #item)));
        Some(3 + usize::from(is_punct(rest.get(3), ';')))
    }

    /// What stands between one attribute's brackets becomes that of none, one or several.
    fn evaluate_attribute(self, meta: &[TokenTree]) -> Vec<TokenStream> {
        match meta {
            [TokenTree::Ident(name), TokenTree::Group(arguments)] if name == "cfg" => {
                let predicate = self.cfgs().simplify_arguments(arguments.stream()).into_tokens();
                vec![quote!(#name(#predicate))]
            }
            [TokenTree::Ident(name), TokenTree::Group(arguments)] if name == "cfg_attr" => {
                let parts = tokens::split_commas(arguments.stream());
                let Some((predicate, metas)) = parts.split_first() else { return Vec::new() };
                let attributes = metas.iter().flat_map(|meta| self.evaluate_attribute(meta));
                match self.cfgs().simplify(predicate) {
                    Predicate::Known(false) => Vec::new(),
                    // A variable may stand for any number of attributes.
                    Predicate::Known(true) if !tokens::has_variables(arguments.stream()) => {
                        attributes.collect()
                    }
                    other => {
                        let predicate = other.into_tokens();
                        vec![quote!(#name(#predicate, #(#attributes),*))]
                    }
                }
            }
            // A third of a library's tokens, which every later stage would walk through.
            [TokenTree::Ident(name), ..] if name == "doc" && self.drops_docs() => Vec::new(),
            // Documentation from `include_str!` is not worth carrying.
            [TokenTree::Ident(name), _, value @ ..]
                if name == "doc" && tokens::macro_call(value).is_some() =>
            {
                let meta = quote!(#(#meta)*);
                if tokens::has_variables(meta.clone()) { vec![meta] } else { Vec::new() }
            }
            _ => vec![self.evaluate(quote!(#(#meta)*))],
        }
    }

    fn drops_docs(self) -> bool {
        self.reach == Reach::OutsideMacros && self.files.graph[self.krate].origin != Origin::Own
    }

    fn cfgs(self) -> CrateCfgs<'a> {
        let krate = &self.files.graph[self.krate];
        CrateCfgs {
            set_by_cargo: &krate.facts.cfgs,
            origin: krate.origin,
            has_build_script: krate.has_build_script(),
            knowledge: self.knowledge,
        }
    }
}
