//! Turns a macro's logged output into source text.
//!
//! Most of an attribute's output is the user's own code, passed through. That is copied from its
//! file, so that it keeps its lines and its comments, and gets the edits for the bundle's edition.

use super::calls::{LoggedToken, Position, ProcMacroCall, TokenKind};
use super::lossy;
use crate::bundler::syntax::{CrateId, MADE_UP_SPACE, tokens};
use anyhow::{Context, Result};
use proc_macro2::{Span, TokenStream};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What expanding needs to know of the files that are being loaded.
pub trait LoadedFiles {
    /// The file that a token was read from.
    fn file_of(&self, span: Span) -> Option<PathBuf>;
    fn crate_of(&self, file: &Path) -> Option<CrateId>;
    /// Every file that the compiler read, whether or not it is loaded yet.
    fn all(&self) -> Vec<&PathBuf>;
    /// The edits that bring the file to the bundle's edition, in order.
    fn edition_edits(&self, file: &Path, text: &str) -> Vec<(Range<usize>, String)>;
    /// Lexes `text` as if it were the contents of the file that holds `neighbour`.
    fn lex_beside(&self, text: &str, neighbour: Span) -> Result<TokenStream>;
}

/// The output of `call`, whose generated tokens seem to stand at `site`.
pub fn render(call: &ProcMacroCall, site: Span, loaded: &dyn LoadedFiles) -> Result<TokenStream> {
    let site_file = loaded.file_of(site).context("a macro call has no place in the source")?;
    let files: Vec<_> = call.files.iter().map(|path| EditedFile::read(path, loaded)).collect();
    let mut output = RenderedText::default();
    output.text.push(MADE_UP_SPACE);
    output.move_to_line(site.start().line);
    for piece in pieces(&lossy::plain_tokens(call)?, &files) {
        let first_token = piece.first_token;
        let file = &files[first_token.place.file];
        match piece.source_range {
            Some(range) => {
                if file.path == site_file && output.text.ends_with([MADE_UP_SPACE, '\n']) {
                    output.move_to_line(first_token.place.start.line);
                }
                if output.text.ends_with('\n') {
                    output.push(file.indentation_at(range.start));
                }
                output.push(&file.edited_text(range));
            }
            None if first_token.text == "$crate" => {
                let krate = loaded.crate_of(&file.path).context("a `$crate` is of no crate")?;
                output.push(&tokens::placeholder(krate, site).to_string());
            }
            None => output.push(&first_token.text),
        }
        if !piece.joins_next {
            output.text.push(MADE_UP_SPACE);
        }
    }
    loaded.lex_beside(&output.text, site)
}

/// One generated token, or a run of tokens that follow each other in a source file.
#[derive(Debug)]
struct TokenRun {
    first_token: LoggedToken,
    source_range: Option<Range<usize>>,
    joins_next: bool,
}

fn pieces(tokens: &[LoggedToken], files: &[EditedFile]) -> Vec<TokenRun> {
    let mut pieces: Vec<TokenRun> = Vec::new();
    for token in tokens {
        let file = &files[token.place.file];
        let source_range = file.range_of(token);
        let joins_next = token.kind == TokenKind::JointPunct;
        if let Some(last) = pieces.last_mut()
            && last.first_token.place.file == token.place.file
            && let (Some(run), Some(range)) = (&mut last.source_range, &source_range)
            && file.text.get(run.end..range.start).is_some_and(holds_no_token)
        {
            run.end = range.end;
            last.joins_next = joins_next;
        } else {
            pieces.push(TokenRun { first_token: token.clone(), source_range, joins_next });
        }
    }
    pieces
}

fn holds_no_token(gap: &str) -> bool {
    let gap = gap.trim_start();
    gap.is_empty()
        || gap.starts_with('/') && gap.parse().is_ok_and(|all: TokenStream| all.is_empty())
}

#[derive(Debug, Default)]
struct RenderedText {
    text: String,
    line_ends: usize,
}

impl RenderedText {
    fn push(&mut self, text: &str) {
        self.line_ends += text.matches('\n').count();
        self.text += text;
    }

    /// Does nothing if that line has been passed.
    fn move_to_line(&mut self, line: usize) {
        self.push(&"\n".repeat(line.saturating_sub(self.line_ends + 1)));
    }
}

#[derive(Debug)]
struct EditedFile {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    edits: Vec<(Range<usize>, String)>,
}

impl EditedFile {
    /// A span may lie in no file, or in the standard library's. Its tokens count as generated.
    fn read(path: &Path, loaded: &dyn LoadedFiles) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        let mut line_starts = vec![text.len() - text.trim_start_matches('\u{feff}').len()];
        line_starts.extend(text.match_indices('\n').map(|(offset, _)| offset + 1));
        let edits = loaded.edition_edits(path, &text);
        Self { path: path.into(), text, line_starts, edits }
    }

    /// The token's bytes in this file, if its span is its own and not one that a macro lent it.
    fn range_of(&self, token: &LoggedToken) -> Option<Range<usize>> {
        let (start, end) = (self.offset(token.place.start)?, self.offset(token.place.end)?);
        let range = match token.kind {
            TokenKind::Open => start..start + 1,
            TokenKind::Close => end.checked_sub(1)?..end,
            _ => start..end,
        };
        (token.text != "$crate" && self.text.get(range.clone())? == token.text).then_some(range)
    }

    fn indentation_at(&self, offset: usize) -> &str {
        let line = self.text[..offset].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    fn offset(&self, position: Position) -> Option<usize> {
        let line_start = *self.line_starts.get(position.line.checked_sub(1)?)?;
        let before = self.text[line_start..].chars().take(position.column.checked_sub(1)?);
        Some(line_start + before.map(char::len_utf8).sum::<usize>())
    }

    fn edited_text(&self, range: Range<usize>) -> String {
        // An insertion belongs to the token after it, or else to the token that it touches.
        let owns_its_end = self.text[range.end..].starts_with(char::is_whitespace);
        let mut edited = String::new();
        let mut copied_to = range.start;
        for (replaced, replacement) in &self.edits {
            if range.contains(&replaced.start) || owns_its_end && replaced.start == range.end {
                edited += &self.text[copied_to.min(replaced.start)..replaced.start];
                edited += replacement;
            }
            if replaced.start <= range.end {
                copied_to = replaced.end.clamp(copied_to, range.end);
            }
        }
        edited + &self.text[copied_to..range.end]
    }
}
