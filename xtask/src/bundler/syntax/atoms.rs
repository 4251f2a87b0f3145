//! Token trees as a flat list, in which each delimiter stands by itself.

use super::tokens;
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Word,
    Literal,
    Punct,
    /// Punctuation that is one token with what follows, as in `::` or `'a`.
    Joined,
    Open,
    Close,
}

#[derive(Debug)]
pub struct Atom {
    pub text: String,
    pub class: Class,
    pub span: Span,
    pub enclosure: Enclosure,
}

/// What directly holds an atom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enclosure {
    /// Brackets, braces or the parentheses of a call, in which a last comma means nothing.
    List,
    /// Other parentheses, in which a last comma may make a tuple.
    Parentheses,
    /// A macro's arguments or rules, at any depth.
    Macro,
}

pub fn atoms(code: TokenStream, enclosure: Enclosure) -> Vec<Atom> {
    let mut atoms = Vec::new();
    flatten(&tokens::list(code), enclosure, &mut atoms);
    atoms
}

/// The text of each token and each visible delimiter.
pub fn texts(code: TokenStream) -> Vec<String> {
    let texts = atoms(code, Enclosure::Macro).into_iter().map(|atom| atom.text);
    texts.filter(|text| text != " ").collect()
}

/// The lexer turns a doc comment into `#[doc = ".."]`. This makes it one atom again, with its own text.
pub fn with_doc_comments(atoms: Vec<Atom>) -> Vec<Atom> {
    let (mut output, mut atoms) = (Vec::new(), atoms.into_iter());
    while let Some(mut atom) = atoms.next() {
        if atom.text == "#"
            && let Some(comment) = atom.span.source_text().filter(|text| text.starts_with('/'))
            && atoms.any(|inner| inner.class == Class::Close)
        {
            (atom.text, atom.class) = (comment, Class::Literal);
        }
        output.push(atom);
    }
    output
}

impl Atom {
    pub fn is_doc_comment(&self) -> bool {
        self.class == Class::Literal && self.text.starts_with('/')
    }
}

fn flatten(tokens: &[TokenTree], enclosure: Enclosure, atoms: &mut Vec<Atom>) {
    let atom = |text: String, class, span| Atom { text, class, span, enclosure };
    for (index, token) in tokens.iter().enumerate() {
        let class = match token {
            TokenTree::Ident(_) => Class::Word,
            TokenTree::Literal(_) => Class::Literal,
            TokenTree::Punct(punct) => {
                let before_punct = matches!(tokens.get(index + 1), Some(TokenTree::Punct(_)));
                let goes_on = before_punct || punct.as_char() == '\'';
                if punct.spacing() == Spacing::Joint && goes_on {
                    Class::Joined
                } else {
                    Class::Punct
                }
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => (" ", " "),
                };
                let inner = enclosure_inside(enclosure, &tokens[..index], group.delimiter());
                atoms.push(atom(open.into(), Class::Open, group.span_open()));
                flatten(&tokens::list(group.stream()), inner, atoms);
                atoms.push(atom(close.into(), Class::Close, group.span_close()));
                continue;
            }
        };
        atoms.push(atom(token.to_string(), class, token.span()));
    }
}

/// The enclosure inside the group that follows `before`.
fn enclosure_inside(outer: Enclosure, before: &[TokenTree], delimiter: Delimiter) -> Enclosure {
    let is_call = tokens::callee(before).is_some();
    if outer == Enclosure::Macro || is_call || tokens::ends_with_macro_rules_name(before) {
        Enclosure::Macro
    } else if delimiter != Delimiter::Parenthesis || tokens::continues_path(before) {
        Enclosure::List
    } else {
        Enclosure::Parentheses
    }
}
