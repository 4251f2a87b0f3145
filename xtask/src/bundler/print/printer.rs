//! Lays out the whole file: a header, then the text of each crate.

use super::notice::{self, Notices};
use super::readable::{self, Comments};
use super::verbatim::Verbatim;
use super::{as_written, compact};
use crate::bundler::cargo::{Graph, Origin};
use crate::bundler::rewrite::{JoinedProgram, Layout};
use crate::bundler::syntax::{MAIN, Sources};
use proc_macro2::TokenStream;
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
    pub fn print(self, program: &JoinedProgram) -> Text {
        let gap = if program.layout == Layout::Readable { "\n" } else { "" };
        let mut source: String = self.heading.iter().map(|line| notice::comment(line)).collect();
        source += &format!("{MARK}\n");
        let (attributes, mut comments) = (&program.attributes, Comments::default());
        if !attributes.is_empty() {
            source += &format!("{gap}{}", self.code(program, attributes.clone(), &mut comments));
        }

        let as_written = as_written::text_of(self.graph, self.sources, program);
        let (mut notices, mut sizes) = (Notices::default(), Vec::new());
        for part in &program.parts {
            let krate = &self.graph[part.krate];
            let code = as_written.clone().filter(|_| part.module_header.is_none());
            let code = code.unwrap_or_else(|| self.code(program, part.tokens(), &mut comments));
            let text = format!("{gap}{}{code}", notices.of(krate));
            let name = if part.krate == MAIN { "(main)" } else { krate.package.name.as_str() };
            sizes.push((name.to_owned(), text.len()));
            source += &text;
        }
        sizes.sort_by_key(|(_, bytes)| Reverse(*bytes));
        Text { source, sizes }
    }

    fn code(self, program: &JoinedProgram, code: TokenStream, comments: &mut Comments) -> String {
        let mut verbatim = Verbatim::new(program, self.sources);
        let shielded = verbatim.shield(code);
        let is_own = |krate| self.graph[krate].origin == Origin::Own;
        verbatim.restore(&match program.layout {
            Layout::Readable => readable::print(shielded, self.sources, comments, &is_own),
            layout => compact::print(shielded, layout),
        })
    }
}
