//! The files that were read, by which a token is traced back to its file and line.

use super::ids::CrateId;
use super::tokens;
use anyhow::{Result, anyhow};
use proc_macro2::{LexError, Span, TokenStream};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// In the text of a procedural macro's output, this stands where a space is only there to part two tokens.
pub const MADE_UP_SPACE: char = '\u{c}';

#[derive(Debug, Default)]
pub struct Sources {
    /// By the name that the lexer gave to each text, which a span can tell.
    files: RefCell<BTreeMap<String, Rc<SourceFile>>>,
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub krate: CrateId,
    pub text: String,
    pub tokens: TokenStream,
    /// The bytes of each `macro_rules!` body, once they are asked for.
    macro_bodies: OnceCell<Vec<Range<usize>>>,
}

/// A place in the user's or a dependency's source.
#[derive(Clone, Debug)]
pub struct Location {
    pub file: PathBuf,
    pub krate: CrateId,
    pub line: usize,
    /// Counted from 0.
    column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file.display(), self.line, self.column + 1)
    }
}

impl Sources {
    /// Splits `text` into tokens, and remembers that they came from the file at `path`.
    pub fn add(&self, path: &Path, krate: CrateId, text: &str) -> Result<TokenStream> {
        let tokens: TokenStream = text.parse().map_err(|error: LexError| {
            let line = error.span().start().line;
            anyhow!("{}:{line}: cannot split this into tokens", path.display())
        })?;
        if let Some(first) = tokens.clone().into_iter().next() {
            let (path, text) = (real_path(path), text.to_owned());
            let file = SourceFile {
                path,
                krate,
                text,
                tokens: tokens.clone(),
                macro_bodies: OnceCell::new(),
            };
            self.files.borrow_mut().insert(first.span().file(), Rc::new(file));
        }
        Ok(tokens)
    }

    pub fn files_of(&self, krate: CrateId) -> Vec<Rc<SourceFile>> {
        self.files.borrow().values().filter(|file| file.krate == krate).cloned().collect()
    }

    /// `None` for a token that the bundler made.
    pub fn file_of(&self, span: Span) -> Option<Rc<SourceFile>> {
        self.files.borrow().get(&span.file()).cloned()
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        let (file, start) = (self.file_of(span)?, span.start());
        let (line, column) = (start.line, start.column);
        Some(Location { file: file.path.clone(), krate: file.krate, line, column })
    }

    pub fn is_in_macro_rules(&self, span: Span) -> bool {
        let Some(file) = self.file_of(span) else { return false };
        let bodies = file.macro_bodies.get_or_init(|| {
            let mut bodies = Vec::new();
            tokens::walk(file.tokens.clone(), &mut |rest| {
                bodies.extend(
                    tokens::macro_definition(rest).map(|(body, _)| body.span().byte_range()),
                );
            });
            bodies
        });
        bodies.iter().any(|body| body.contains(&span.byte_range().start))
    }

    /// The location of `span` as `file:line:column: `, ready to go before a message.
    pub fn prefix(&self, span: Span) -> String {
        self.locate(span).map(|location| format!("{location}: ")).unwrap_or_default()
    }
}

/// The one spelling of a file's path, by which files are compared.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
