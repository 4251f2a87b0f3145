//! Writes the kept nodes as one file: the solver first, then a module for each library.

mod assemble;
mod compact;
mod modules;
mod notice;
mod paths;
mod pretty;
mod tidy;

use super::graph::{CrateId, MAIN, Origin};
use super::link::Names;
use super::load::{Loader, Location};
use super::shake::Kept;
use super::tokens;
use super::tree::Tree;
use super::{Bundle, Options};
use anyhow::Result;
use assemble::Assembler;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use std::path::Path;

/// The comment by which a bundle is known from a file of the user's own.
pub const MARK: &str = "// Made by `cargo xtask bundle`. Edit the package, not this file.";

/// The code of one crate.
struct Part {
    krate: CrateId,
    /// `#[..] pub mod name`, for all but the binary.
    opening: TokenStream,
    items: TokenStream,
}

pub struct Draft<'a> {
    tree: &'a Tree<'a>,
    options: &'a Options,
    /// The attributes of the whole file.
    preamble: TokenStream,
    parts: Vec<Part>,
    verbatim: tidy::Verbatim,
}

impl<'a> Draft<'a> {
    pub fn new(
        names: &'a Names<'a>,
        loader: &Loader,
        kept: &Kept,
        options: &'a Options,
    ) -> Result<Self> {
        let tree = names.tree;
        let assembler = Assembler::new(names, loader, kept, options);
        let live =
            tree.roots.iter().filter(|(_, root)| kept.holds(**root)).map(|(krate, _)| *krate);
        let order = live.sorted_by_key(|&it| (tree.graph.crates[it].origin, it));
        let mut parts: Vec<Part> = order.map(|krate| assembler.part(krate)).try_collect()?;

        if assembler.main_macros_would_capture(&parts[1..]) {
            parts.rotate_left(1);
        }
        Ok(Self {
            tree,
            options,
            preamble: assembler.preamble(),
            parts,
            verbatim: assembler.into_verbatim(),
        })
    }

    pub fn crates(&self) -> impl Iterator<Item = CrateId> {
        self.parts.iter().map(|part| part.krate)
    }

    /// A token in the bundle from this line of this file.
    pub fn find(&self, loader: &Loader, file: &Path, line: usize) -> Option<Location> {
        let mut found = None;
        tokens::walk(self.parts.iter().map(|part| part.items.clone()).collect(), &mut |rest| {
            if found.is_none() && rest[0].span().start().line == line {
                found = loader.locate(rest[0].span()).filter(|it| it.file == file);
            }
        });
        found
    }

    pub fn render(&self, allowed_lints: &[String]) -> Bundle {
        let gap = if self.options.minify { "" } else { "\n" };
        let heading = self.options.heading.iter().map(|line| notice::comment(line)).join("");
        let mut source = format!("{heading}{MARK}\n");
        let mut notices = notice::Notices::default();
        let mut sizes = Vec::new();
        let preamble = self.preamble(allowed_lints);
        if !preamble.is_empty() {
            source += &format!("{gap}{}", self.text(preamble));
        }
        for part in &self.parts {
            let krate = &self.tree.graph.crates[part.krate];
            let code = if self.options.minify || krate.origin == Origin::Own {
                self.text(part.tokens())
            } else {
                // Not indenting a library saves a tenth of it.
                let opening = self.text(
                    Part { items: TokenStream::new(), opening: part.opening.clone(), ..*part }
                        .tokens(),
                );
                format!(
                    "{}\n{}}}\n",
                    opening.trim_end().trim_end_matches('}'),
                    self.text(part.items.clone())
                )
            };
            let text = format!("{gap}{}{code}", notices.of(krate));
            sizes.push((
                if part.krate == MAIN { "(main)".into() } else { krate.package.name.to_string() },
                text.len(),
            ));
            source += &text;
        }
        sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
        Bundle { source, sizes, warnings: Vec::new() }
    }

    /// The same program with a token on each line, and where each line's token came from.
    pub fn render_traced(&self, allowed_lints: &[String]) -> (String, Vec<Span>) {
        let code = std::iter::once(self.preamble(allowed_lints))
            .chain(self.parts.iter().map(Part::tokens));
        compact::traced(code.collect(), &self.verbatim)
    }

    fn preamble(&self, allowed_lints: &[String]) -> TokenStream {
        let (preamble, lints) =
            (&self.preamble, allowed_lints.iter().map(|lint| tokens::ident_for(lint)));
        quote!(#preamble #(#![allow(#lints)])*)
    }

    fn text(&self, code: TokenStream) -> String {
        let pretty = if self.options.minify { None } else { pretty::print(code.clone()) };
        self.verbatim.restore(pretty.unwrap_or_else(|| compact::print(code)))
    }
}

impl Part {
    fn tokens(&self) -> TokenStream {
        let Self { opening, items, .. } = self;
        if self.krate == MAIN { items.clone() } else { quote!(#opening { #items }) }
    }
}
