//! A fragment keeps the user's own text, to the byte, unless bundling has had to change it.

use crate::bundler::cargo::Graph;
use crate::bundler::rewrite::{JoinedProgram, Layout};
use crate::bundler::syntax::tokens::{self, is_punct, is_word};
use crate::bundler::syntax::{MAIN, SourceFile, Sources};
use proc_macro2::TokenTree;

/// The text of the user's file, if it means the same as its part of `program`.
pub fn text_of(graph: &Graph, sources: &Sources, program: &JoinedProgram) -> Option<String> {
    // The judge would not turn on a feature, nor a build script's cfg.
    if !program.is_fragment
        || program.layout != Layout::Readable
        || !graph[MAIN].facts.cfgs.is_empty()
    {
        return None;
    }
    let part = program.parts.iter().find(|part| part.module_header.is_none())?;
    let [file] = &sources.files_of(MAIN)[..] else { return None };
    let has_new_token = tokens::contains(part.items.clone(), |rest| is_new(&rest[0], sources));
    (!has_new_token && !relies_on_root(file, graph)).then(|| format!("{}\n", file.text.trim_end()))
}

/// Keywords and punctuation are made anew wherever an item is put together again.
fn is_new(token: &TokenTree, sources: &Sources) -> bool {
    let spelling = match token {
        TokenTree::Ident(word) if !tokens::is_keyword(&word.to_string()) && word != "self" => {
            word.to_string()
        }
        TokenTree::Literal(literal) => literal.to_string(),
        _ => return false,
    };
    let is_own = sources.file_of(token.span()).is_some_and(|file| file.krate == MAIN);
    let is_doc_comment = |written: &str| written.starts_with('/');
    !is_own
        || !token
            .span()
            .source_text()
            .is_some_and(|written| written == spelling || is_doc_comment(&written))
}

/// Bundling mends these by taking tokens away.
fn relies_on_root(file: &SourceFile, graph: &Graph) -> bool {
    tokens::contains(file.tokens.clone(), |rest| {
        let names_library = |at: usize| {
            rest.get(at)
                .is_some_and(|name| graph[MAIN].dependencies.contains_key(&name.to_string()))
        };
        is_word(rest.first(), "macro_export")
            || is_word(rest.first(), "extern") && names_library(2)
            || is_word(rest.first(), "use") && names_library(1) && is_punct(rest.get(2), ';')
    })
}
