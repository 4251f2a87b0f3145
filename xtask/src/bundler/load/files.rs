//! Reads source files as the compiler does.

use super::doc_comments;
use super::pin::pin_macros;
use crate::bundler::cargo::{Crate, Graph};
use crate::bundler::editions;
use crate::bundler::proc_macros::{self, ProcMacroExpander, Provenance};
use crate::bundler::syntax::{CrateId, Sources, tokens};
use anyhow::{Context, Result};
use proc_macro2::{Span, TokenStream, TokenTree};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct SourceReader<'a> {
    pub graph: &'a Graph<'a>,
    pub sources: &'a Sources,
    /// For each crate, the dependencies that its code names. No other is read.
    mentioned: RefCell<HashMap<CrateId, BTreeSet<CrateId>>>,
}

impl<'a> SourceReader<'a> {
    pub fn new(graph: &'a Graph<'a>, sources: &'a Sources) -> Self {
        Self { graph, sources, mentioned: RefCell::default() }
    }

    pub fn mentioned_by(&self, krate: CrateId) -> BTreeSet<CrateId> {
        self.mentioned.borrow().get(&krate).cloned().unwrap_or_default()
    }

    /// Every file that is read, or only looked for, is opened here, so that the cache knows of it.
    fn open(&self, path: &Path, krate: CrateId) -> io::Result<File> {
        self.graph.depends_on(path, krate);
        File::open(path)
    }

    pub fn exists(&self, path: &Path, krate: CrateId) -> bool {
        self.open(path, krate)
            .and_then(|file| file.metadata())
            .is_ok_and(|metadata| metadata.is_file())
    }

    pub fn read(&self, path: &Path, krate: CrateId) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path, krate)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The tokens of a file, with the edits for the bundle's edition and its procedural macros
    /// expanded.
    pub fn lex(&self, path: &Path, krate: CrateId) -> Result<TokenStream> {
        if let Some(stand_in) = &self.graph[krate].stand_in {
            return self.lex_text(stand_in, path, krate);
        }
        let text = self.open(path, krate).and_then(io::read_to_string);
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        let code = self.lex_text(&self.graph.migration.apply(path, text), path, krate)?;
        let code =
            ProcMacroExpander::new(&self.graph.macro_calls, self).expand(code, Provenance::File)?;
        Ok(pin_macros(code, krate))
    }

    /// A `macro_rules!` expansion with its procedural macros expanded too, or `None` if it uses none.
    /// They must see tokens as the compiler did, so before those are evaluated.
    pub fn expand_procedural(
        &self,
        code: TokenStream,
        krate: CrateId,
    ) -> Result<Option<TokenStream>> {
        let expander = ProcMacroExpander::new(&self.graph.macro_calls, self);
        let code = expander.expand(code, Provenance::Expansion)?;
        Ok(expander.has_replaced_any().then(|| pin_macros(code, krate)))
    }

    /// The tokens of `text`, as if it were the file at `path`.
    fn lex_text(&self, text: &str, path: &Path, krate: CrateId) -> Result<TokenStream> {
        // The compiler reads CRLF as LF, in literals too.
        let text = text.replace("\r\n", "\n");
        let code =
            self.sources.add(path, krate, without_shebang(text.trim_start_matches('\u{feff}')))?;
        self.note_mentions(code.clone(), krate);
        Ok(editions::adapt_macros(doc_comments::desugar(code), self.graph[krate].edition()))
    }

    pub fn note_mentions(&self, code: TokenStream, krate: CrateId) {
        let dependencies = &self.graph[krate].dependencies;
        let mut mentioned = self.mentioned.borrow_mut();
        let mentioned = mentioned.entry(krate).or_default();
        if mentioned.len() < dependencies.len() {
            tokens::walk(code, &mut |rest| {
                if let TokenTree::Ident(word) = &rest[0] {
                    mentioned.extend(dependencies.get(&tokens::name_of(word)));
                }
            });
        }
    }
}

impl proc_macros::LoadedFiles for SourceReader<'_> {
    fn file_of(&self, span: Span) -> Option<PathBuf> {
        self.sources.file_of(span).map(|file| file.path.clone())
    }

    fn crate_of(&self, file: &Path) -> Option<CrateId> {
        let has_read = |krate: &Crate| krate.facts.files_read.iter().any(|read| read == file);
        self.graph.crates.iter().position(has_read).map(CrateId::new)
    }

    fn all(&self) -> Vec<&PathBuf> {
        self.graph.crates.iter().flat_map(|krate| &krate.facts.files_read).collect()
    }

    fn edition_edits(&self, file: &Path, text: &str) -> Vec<(Range<usize>, String)> {
        self.graph.migration.edits(file, text)
    }

    fn lex_beside(&self, text: &str, neighbour: Span) -> Result<TokenStream> {
        let file = self.sources.file_of(neighbour).context("a macro call is in no file")?;
        self.lex_text(text, &file.path, file.krate)
    }
}

/// Keeps the line end, so that later lines keep their numbers.
fn without_shebang(text: &str) -> &str {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            &text[text.find('\n').unwrap_or(text.len())..]
        }
        _ => text,
    }
}
