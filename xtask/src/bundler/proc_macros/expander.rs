//! Walks tokens, and puts the logged output in the place of each use of a procedural macro.

use super::attributes::{self, Meta};
use super::calls::{ProcMacroCall, ProcMacroKind, Provenance};
use super::lookup::{Lookup, Nesting, Within};
use super::placement::{self, Surroundings};
use super::render::{self, LoadedFiles};
use crate::bundler::syntax::tokens::{self, is_punct, regroup};
use anyhow::{Context, Result, ensure};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use std::cell::Cell;

/// The compiler's default limit on nested expansions.
const DEEPEST: usize = 128;

pub struct ProcMacroExpander<'a> {
    lookup: Lookup<'a>,
    replacements: Cell<usize>,
}

impl<'a> ProcMacroExpander<'a> {
    pub fn new(calls: &'a [ProcMacroCall], loaded: &'a dyn LoadedFiles) -> Self {
        Self { lookup: Lookup { calls, loaded }, replacements: Cell::new(0) }
    }

    /// Some uses in and around `macro_rules!` macros are left until a call of those is expanded.
    pub fn expand(&self, code: TokenStream, provenance: Provenance) -> Result<TokenStream> {
        if self.lookup.calls.is_empty() {
            return Ok(code);
        }
        self.expand_in(code, Nesting { provenance, within: Within::Code, depth: 0 })
    }

    pub fn has_replaced_any(&self) -> bool {
        self.replacements.get() > 0
    }

    fn expand_in(&self, code: TokenStream, nesting: Nesting) -> Result<TokenStream> {
        let tokens = tokens::list(code);
        let mut output = Vec::new();
        let mut rest = &tokens[..];
        while let [first, ..] = rest {
            let length = if let Some((rules, length)) = tokens::macro_definition(rest) {
                output.extend_from_slice(&rest[..length - 1]);
                output
                    .push(self.expand_group(rules, Nesting { within: Within::Rules, ..nesting })?);
                length
            } else if let Some(length) = self.expand_item(rest, &mut output, nesting)? {
                length
            } else if let Some((name, arguments)) = tokens::macro_call(rest) {
                self.expand_macro_call(rest, (&name, arguments), &mut output, nesting)?
            } else if let TokenTree::Group(group) = first {
                output.push(self.expand_group(group, nesting)?);
                1
            } else {
                output.push(first.clone());
                1
            };
            rest = &rest[length..];
        }
        Ok(output.into_iter().collect())
    }

    fn expand_group(&self, group: &Group, nesting: Nesting) -> Result<TokenTree> {
        Ok(regroup(group, self.expand_in(group.stream(), nesting)?))
    }

    /// A macro that quotes its arguments must see them as written. Its call is expanded or refused later.
    fn expand_arguments(
        &self,
        name: &str,
        arguments: &Group,
        nesting: Nesting,
    ) -> Result<TokenTree> {
        let replacements_before = self.replacements.get();
        let expanded = self.expand_group(arguments, nesting)?;
        if self.replacements.get() > replacements_before && self.lookup.may_quote(name) {
            self.replacements.set(replacements_before);
            return Ok(arguments.clone().into());
        }
        Ok(expanded)
    }

    /// `rest` starts with the macro's name, and `output` ends with the rest of its path. Returns how
    /// many tokens were read.
    fn expand_macro_call(
        &self,
        rest: &[TokenTree],
        (name, arguments): (&str, &Group),
        output: &mut Vec<TokenTree>,
        nesting: Nesting,
    ) -> Result<usize> {
        let path_start = path_start(output);
        let head = [&output[path_start..], &rest[..1]].concat();
        let Some(call) = self.lookup.find_function(&head, arguments, output.last(), nesting)?
        else {
            let is_plain_code = tokens::is_std_macro(name) && name != "thread_local";
            let is_argument = nesting.within == Within::Code && !is_plain_code;
            let within = if is_argument { Within::Arguments } else { nesting.within };
            output.extend_from_slice(&rest[..2]);
            output.push(match name {
                "stringify" => rest[2].clone(),
                _ => self.expand_arguments(name, arguments, Nesting { within, ..nesting })?,
            });
            return Ok(3);
        };
        output.truncate(path_start);
        let attributes = output.split_off(tokens::attributes_start(output));
        let around = Surroundings {
            attributes: &attributes,
            previous: output.last(),
            next: rest.get(3),
            has_braces: arguments.delimiter() == Delimiter::Brace,
            is_macro_argument: nesting.within == Within::Arguments,
        };
        let replacement = placement::fit(self.output_of(call, &rest[0], nesting)?, &around);
        output.extend(replacement.tokens);
        Ok(3 + usize::from(replacement.takes_semicolon))
    }

    /// If `rest` starts with an item that has an attribute macro or a derive, expands it and returns
    /// its length.
    fn expand_item(
        &self,
        rest: &[TokenTree],
        output: &mut Vec<TokenTree>,
        nesting: Nesting,
    ) -> Result<Option<usize>> {
        let (attributes, after) = rest.split_at(attributes::outer_length(rest));
        if nesting.within != Within::Code || !self.lookup.mentions_a_macro(attributes) {
            return Ok(None);
        }
        let Some(length) = placement::item_length(after) else { return Ok(None) };
        let item = &rest[..attributes.len() + length];
        let metas = attributes::list(attributes);
        let cfgs: TokenStream =
            metas.iter().filter(|meta| meta.is("cfg")).map(Meta::to_attribute).collect();

        // As in the compiler, the attributes act from the top down.
        let mut kept_derives = TokenStream::new();
        let mut generated = TokenStream::new();
        let mut helpers = Vec::new();
        let mut remaining = Vec::new();
        let mut replaced = None;
        for meta in &metas {
            if meta.is("derive") {
                let derived = self.expand_derives(meta, item, nesting)?;
                generated.extend(derived.generated);
                helpers.extend(derived.helpers);
                kept_derives.extend(derived.standard.clone());
                remaining.push(derived.standard);
            } else if let Some(call) = self.lookup.find_attribute(meta, item, nesting)? {
                let items = self.output_of(call, &meta.tokens[0], nesting)?;
                replaced =
                    Some(placement::add_attributes(items, cfgs.clone(), kept_derives.clone()));
                break;
            } else {
                remaining.push(meta.to_attribute());
            }
        }
        let expanded = match replaced {
            Some(items) => items,
            None => {
                let body = self.expand_in(after[..length].iter().cloned().collect(), nesting)?;
                quote!(#(#remaining)* #body)
            }
        };
        // The standard derive has a helper of this name too.
        let derives_default = tokens::words(kept_derives).contains("Default");
        helpers.retain(|name| *name != "default" || !derives_default);
        output.extend(attributes::remove_named(expanded, &helpers));
        output.extend(placement::add_attributes(generated, cfgs, TokenStream::new()));
        Ok(Some(item.len()))
    }

    fn expand_derives(
        &self,
        meta: &Meta,
        item: &[TokenTree],
        nesting: Nesting,
    ) -> Result<Derived<'a>> {
        let mut derived = Derived::default();
        let mut standard_paths = Vec::new();
        for path in tokens::split_commas(meta.arguments()) {
            match self.lookup.find(
                ProcMacroKind::Derive,
                &path,
                item.iter().cloned().collect(),
                nesting,
            )? {
                Some(call) => {
                    derived.generated.extend(self.output_of(call, &path[0], nesting)?);
                    derived.helpers.extend(call.helper_attributes());
                }
                None => standard_paths.push(quote!(#(#path)*)),
            }
        }
        if !standard_paths.is_empty() {
            let derive = meta.path();
            let tokens = tokens::list(quote!(#(#derive)*(#(#standard_paths),*)));
            derived.standard = Meta { tokens, ..meta.clone() }.to_attribute();
        }
        let conditions = &meta.conditions;
        let cfgs = quote!(#(#[cfg(#conditions)])*);
        derived.generated = placement::add_attributes(derived.generated, cfgs, TokenStream::new());
        Ok(derived)
    }

    /// With the macros in it expanded too.
    fn output_of(
        &self,
        call: &ProcMacroCall,
        site: &TokenTree,
        nesting: Nesting,
    ) -> Result<TokenStream> {
        let place = self.lookup.place_of(site);
        ensure!(nesting.depth < DEEPEST, "{place}: `{}` expands without end", call.name());
        self.replacements.set(self.replacements.get() + 1);
        let output = render::render(call, site.span(), self.lookup.loaded).context(place)?;
        let (provenance, depth) = (Provenance::Expansion, nesting.depth + 1);
        self.expand_in(output, Nesting { provenance, within: Within::Code, depth })
    }
}

/// What one `derive` attribute comes to.
#[derive(Debug, Default)]
struct Derived<'a> {
    /// The attribute with only the compiler's own derives left, or nothing.
    standard: TokenStream,
    generated: TokenStream,
    helpers: Vec<&'a str>,
}

/// Where the `a::b::` or `$crate::` at the end of `before` starts.
fn path_start(before: &[TokenTree]) -> usize {
    let mut start = before.len();
    while tokens::ends_with_colons(&before[..start]) {
        start -= 2;
        if !tokens::continues_path(&before[..start]) {
            break;
        }
        start -= 1;
        start -= usize::from(is_punct(before[..start].last(), '$'));
    }
    start
}
