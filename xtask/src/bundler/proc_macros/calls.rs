//! The calls that the recorder logged, and which of them a use in the source stands for.

use crate::bundler::syntax::{atoms, real_path, tokens};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use proc_macro2::TokenStream;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ProcMacroKind {
    Attribute,
    Derive,
    Function,
}

/// The recorder writes the fields as a list, in this order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProcMacroCall {
    pub kind: ProcMacroKind,
    pub macro_crate: String,
    function: String,
    /// For a derive: `Name, attributes(helper, ..)`.
    declaration: String,
    /// The call's text up to the end of the macro's path. An import may have renamed the macro.
    written: String,
    pub files: Vec<PathBuf>,
    site: LoggedSpan,
    input: Vec<String>,
    pub output: Vec<LoggedToken>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LoggedToken {
    pub kind: TokenKind,
    /// Empty for the delimiters of an invisible group.
    pub text: String,
    pub place: LoggedSpan,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TokenKind {
    Ident,
    /// Made with `Span::mixed_site`: as a variable, it is apart from the caller's of that name.
    PrivateIdent,
    Literal,
    Punct,
    JointPunct,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedSpan {
    /// An index into [`ProcMacroCall::files`].
    pub file: usize,
    pub start: Position,
    pub end: Position,
}

/// Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Where some tokens came from, which decides how far their places can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provenance {
    /// A file. The compiler made one call for each use, on that very line.
    File,
    /// The output of a macro, whose uses may all share one line.
    Expansion,
}

/// Something in the source that looks like a use of a macro.
#[derive(Debug)]
pub struct ProcMacroUse {
    pub kind: ProcMacroKind,
    pub name: String,
    /// How many names its path has.
    pub path_length: usize,
    /// Of the tokens at which the compiler may say that the call starts.
    pub starts: Vec<(PathBuf, Position)>,
    pub input: TokenStream,
}

/// The compiler names the files of workspace members from `workspace`.
pub fn read_log(log: &Path, workspace: &Path) -> Result<Vec<ProcMacroCall>> {
    let mut calls = Vec::new();
    for line in std::fs::read_to_string(log).unwrap_or_default().lines() {
        let mut call: ProcMacroCall = serde_json::from_str(line)
            .with_context(|| format!("cannot read {}; remove its folder", log.display()))?;
        for file in &mut call.files {
            *file = real_path(&workspace.join(&file));
        }
        call.input = comparable(call.input);
        calls.push(call);
    }
    Ok(calls)
}

impl ProcMacroCall {
    pub fn name(&self) -> &str {
        match self.kind {
            ProcMacroKind::Derive => self.declared_words().next().unwrap_or_default(),
            ProcMacroKind::Attribute | ProcMacroKind::Function => &self.function,
        }
    }

    /// The attributes that only this derive gives a meaning to.
    pub fn helper_attributes(&self) -> impl Iterator<Item = &str> {
        self.declared_words().skip(2)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name().trim_start_matches("r#") == name || self.written_path().last() == Some(&name)
    }

    /// The text of each token that the macro made up. Those have the edition of the macro's crate.
    pub fn generated_words(&self) -> Vec<&str> {
        let generated = self.output.iter().filter(|token| token.place == self.site);
        generated.map(|token| token.text.as_str()).collect()
    }

    /// The file and the lines on which the output seems to stand.
    pub fn lines(&self) -> (&Path, RangeInclusive<usize>) {
        let in_file = self.output.iter().filter(|token| token.place.file == self.site.file);
        let last = in_file.map(|token| token.place.end.line).fold(self.site.end.line, usize::max);
        (&self.files[self.site.file], self.site.start.line..=last)
    }

    fn written_path(&self) -> Vec<&str> {
        let path = self.written.trim_start_matches(['#', '[']);
        let segments = path.split("::").map(|segment| segment.trim().trim_start_matches("r#"));
        segments.filter(|segment| !segment.is_empty()).collect()
    }

    /// A `macro_rules!` macro often wraps a procedural one of the same name, as `inner::name!`.
    fn has_other_path_than(&self, usage: &ProcMacroUse) -> bool {
        let written = self.written_path();
        written.last() == Some(&usage.name.as_str()) && written.len() != usage.path_length
    }

    fn declared_words(&self) -> impl Iterator<Item = &str> {
        let words = self.declaration.split([',', '(', ')']).map(str::trim);
        words.filter(|word| !word.is_empty())
    }

    fn is_on_line_of(&self, usage: &ProcMacroUse) -> bool {
        usage.starts.iter().any(|(file, start)| {
            *file == self.files[self.site.file] && start.line == self.site.start.line
        })
    }

    /// Whether the macro was given exactly this use's input.
    pub fn had_input_of(&self, usage: &ProcMacroUse) -> bool {
        self.input == usage.comparable_input()
    }
}

impl ProcMacroUse {
    /// The logged call that this use made. `None` for another kind of macro, or code that is off.
    pub fn find<'a>(
        &self,
        calls: &'a [ProcMacroCall],
        provenance: Provenance,
    ) -> Result<Option<&'a ProcMacroCall>> {
        let named =
            calls.iter().filter(|call| call.kind == self.kind && call.is_called(&self.name));
        let named = named.collect_vec();
        if named.is_empty() {
            return Ok(None);
        }
        let on_line = named.iter().copied().filter(|call| call.is_on_line_of(self)).collect_vec();
        let mut candidates = Vec::new();
        if provenance == Provenance::Expansion {
            let spelled_alike = named.into_iter().filter(|call| !call.has_other_path_than(self));
            candidates = self.closest_inputs(&spelled_alike.collect_vec());
        }
        if candidates.is_empty() {
            candidates = self.closest_inputs(&on_line);
        }
        if candidates.is_empty() {
            // An edit for the edition may have changed the input.
            candidates = on_line;
        }
        prefer(&mut candidates, |call| call.name() == self.name);
        prefer(&mut candidates, |call| call.is_on_line_of(self));
        prefer(&mut candidates, |call| self.starts.iter().any(|(_, at)| *at == call.site.start));

        let outputs = candidates.iter().map(|call| call.output.iter().map(|token| &token.text));
        if !outputs.map(Itertools::collect_vec).all_equal() {
            bail!(
                "the procedural macro `{}` gave several outputs here, which cannot be told apart; \
                 use it outside `macro_rules!`",
                self.name
            );
        }
        Ok(candidates.first().copied())
    }

    /// Before it calls a macro, the compiler removes attributes and code that a cfg turns off. So
    /// the call is one whose input is this one with the fewest tokens left out.
    fn closest_inputs<'a>(&self, calls: &[&'a ProcMacroCall]) -> Vec<&'a ProcMacroCall> {
        let input = self.comparable_input();
        let is_subsequence = |call: &&ProcMacroCall| {
            let mut rest = input.iter();
            call.input.iter().all(|text| rest.contains(text))
        };
        calls.iter().copied().filter(is_subsequence).max_set_by_key(|call| call.input.len())
    }

    fn comparable_input(&self) -> Vec<String> {
        comparable(atoms::texts(self.input.clone()))
    }
}

/// Keeps the candidates that pass, unless none does.
fn prefer(candidates: &mut Vec<&ProcMacroCall>, passes: impl Fn(&ProcMacroCall) -> bool) {
    if candidates.iter().any(|call| passes(call)) {
        candidates.retain(|call| passes(call));
    }
}

/// Without what the compiler and the bundler spell differently: `$crate`, `r#` and doc comments.
fn comparable(texts: Vec<String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for text in texts {
        let is_doc_text = matches!(&kept[..], [.., name, equals] if name == "doc" && equals == "=");
        if text == "$crate" || tokens::placeholder_crate(&text).is_some() {
            kept.push("crate".into());
        } else if is_doc_text {
            kept.push(String::new());
        } else if !text.is_empty() {
            kept.push(text.trim_start_matches("r#").into());
        }
    }
    kept
}
