//! Lays out the whole file: a header, then the text of each crate.

use super::notice::{self, Notices};
use super::verbatim::Verbatim;
use super::{as_written, comments, compact, lines, pretty};
use crate::bundler::cargo::{Graph, Origin};
use crate::bundler::rewrite::{Layout, Part, Program};
use crate::bundler::syntax::{MAIN, Sources};
use proc_macro2::TokenStream;
use quote::quote;
use std::cmp::Reverse;

/// The comment by which a bundle is known from a file of the user's own.
pub const MARK: &str = "// Made by `cargo xtask bundle`. Edit the package, not this file.";

/// Only a readable bundle has an empty line after its header.
pub fn is_minified(bundle: &str) -> bool {
    let after_mark = bundle.lines().skip_while(|line| *line != MARK).nth(1);
    after_mark.is_some_and(|line| !line.is_empty())
}

#[derive(Debug)]
pub struct Text {
    pub source: String,
    /// The bytes of each crate, largest first.
    pub sizes: Vec<(String, usize)>,
}

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub graph: &'a Graph<'a>,
    pub sources: &'a Sources,
    /// Lines for the comment at the top.
    pub heading: &'a [String],
}

impl Printer<'_> {
    pub fn print(self, program: &Program) -> Text {
        let gap = if program.layout == Layout::Readable { "\n" } else { "" };
        let mut source: String = self.heading.iter().map(|line| notice::comment(line)).collect();
        source += &format!("{MARK}\n");
        let attributes = &program.attributes;
        if !attributes.is_empty() {
            source += &format!("{gap}{}", self.code(program, attributes.clone(), Origin::Own));
        }

        let as_written = as_written::text_of(self.graph, self.sources, program);
        let (mut notices, mut sizes) = (Notices::default(), Vec::new());
        for part in &program.parts {
            let krate = &self.graph[part.krate];
            let code = as_written.clone().filter(|_| part.module_header.is_none());
            let code = code.unwrap_or_else(|| self.part(program, part));
            let text = format!("{gap}{}{code}", notices.of(krate));
            let name = if part.krate == MAIN { "(main)" } else { krate.package.name.as_str() };
            sizes.push((name.to_owned(), text.len()));
            source += &text;
        }
        if program.layout == Layout::Readable && as_written.is_none() {
            source = self.with_comments(program, source);
        }
        sizes.sort_by_key(|(_, bytes)| Reverse(*bytes));
        Text { source, sizes }
    }

    fn part(self, program: &Program, part: &Part) -> String {
        let origin = self.graph[part.krate].origin;
        if program.layout == Layout::Minified || origin == Origin::Own {
            return self.code(program, part.tokens(), origin);
        }
        // A judge limits the bytes, and a quarter of a library's would be spaces. So its module is
        // not indented, and the levels inside it take a tab each.
        let header = &part.module_header;
        let empty_module = self.code(program, quote!(#header {}), origin);
        let opening = empty_module.trim_end().trim_end_matches('}');
        let items = lines::indent_with_tabs(&self.code(program, part.items.clone(), origin));
        format!("{opening}\n{items}}}\n")
    }

    fn code(self, program: &Program, code: TokenStream, origin: Origin) -> String {
        let mut verbatim = Verbatim::new(program, self.sources);
        let shielded = verbatim.shield(code);
        let formatted = match program.layout {
            Layout::Readable if origin == Origin::Own => pretty::print_spaced(shielded.clone()),
            Layout::Readable => pretty::print(shielded.clone()),
            Layout::Minified => None,
        };
        verbatim.restore(&formatted.unwrap_or_else(|| compact::print(shielded)))
    }

    fn with_comments(self, program: &Program, source: String) -> String {
        let own_crates = program.crates().filter(|&krate| self.graph[krate].origin == Origin::Own);
        let files: Vec<_> = own_crates.flat_map(|krate| self.sources.files_of(krate)).collect();
        comments::restore(source, program.tokens(), &files)
    }
}
