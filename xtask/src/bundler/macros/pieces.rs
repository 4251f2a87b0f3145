//! A matcher or a transcriber, parsed.

use super::fragment::{FragmentKind, is_fragment};
use crate::bundler::editions;
use crate::bundler::syntax::rules::Side;
use crate::bundler::syntax::tokens::{self, is_punct};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};

#[derive(Debug)]
pub enum Piece {
    /// One token as the compiler counts them: `::` and `'a` are two token trees each.
    Token(Vec<TokenTree>),
    Group(Group, Vec<Piece>),
    /// `$name`, with its kind if it is in a matcher.
    Variable(Ident, Option<FragmentKind>),
    Repetition(Repetition),
}

/// `$( pieces ) separator operator`.
#[derive(Debug)]
pub struct Repetition {
    pub pieces: Vec<Piece>,
    pub separator: Vec<TokenTree>,
    pub operator: Operator,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    ZeroOrMore,
    OneOrMore,
    ZeroOrOne,
}

impl Operator {
    fn of(token: &[TokenTree]) -> Option<Self> {
        let [TokenTree::Punct(punct)] = token else { return None };
        match punct.as_char() {
            '*' => Some(Self::ZeroOrMore),
            '+' => Some(Self::OneOrMore),
            '?' => Some(Self::ZeroOrOne),
            _ => None,
        }
    }
}

pub fn parse(code: TokenStream, side: Side, edition: u16) -> Vec<Piece> {
    let tokens = tokens::list(code);
    let (mut rest, mut pieces) = (&tokens[..], Vec::new());
    while !rest.is_empty() {
        let (piece, length) = first_piece(rest, side, edition);
        pieces.push(piece);
        rest = &rest[length.min(rest.len())..];
    }
    pieces
}

/// The piece that `tokens` start with, and its length.
fn first_piece(tokens: &[TokenTree], side: Side, edition: u16) -> (Piece, usize) {
    let after_dollar = if is_punct(tokens.first(), '$') { &tokens[1..] } else { &[] };
    match (after_dollar, tokens) {
        ([TokenTree::Ident(name), _colon, TokenTree::Ident(kind), ..], _)
            if side == Side::Matcher =>
        {
            (Piece::Variable(name.clone(), fragment_kind(kind, edition)), 4)
        }
        ([TokenTree::Ident(name), ..], _) => (Piece::Variable(name.clone(), None), 2),
        ([TokenTree::Group(group), after @ ..], _)
            if group.delimiter() == Delimiter::Parenthesis =>
        {
            let mut separator = first_token(after);
            if Operator::of(&separator).is_some() {
                separator.clear();
            }
            let operator = after.get(separator.len()..=separator.len()).and_then(Operator::of);
            let operator = operator.unwrap_or(Operator::ZeroOrMore);
            let (pieces, length) = (parse(group.stream(), side, edition), separator.len() + 3);
            (Piece::Repetition(Repetition { pieces, separator, operator }), length)
        }
        (_, [TokenTree::Group(group), ..]) if !is_fragment(group) => {
            (Piece::Group(group.clone(), parse(group.stream(), side, edition)), 1)
        }
        _ => {
            let token = first_token(tokens);
            let length = token.len();
            (Piece::Token(token), length)
        }
    }
}

fn fragment_kind(name: &Ident, edition: u16) -> Option<FragmentKind> {
    match FragmentKind::named(&name.to_string())? {
        FragmentKind::Expr if !editions::expr_takes_const_blocks(edition) => {
            Some(FragmentKind::Expr2021)
        }
        kind => Some(kind),
    }
}

/// The first token as the compiler counts them, no longer joined to what follows it.
pub fn first_token(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let (mut operator, mut length) = (String::new(), tokens.len().min(1));
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(punct) = token else { break };
        operator.push(punct.as_char());
        if operator == "'" {
            return tokens.iter().take(2).cloned().collect();
        }
        if tokens::is_operator(&operator) {
            length = operator.len();
        }
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    unjoin_last_punct(tokens[..length].to_vec())
}

/// Keeps the last token from joining whatever comes to follow it.
pub fn unjoin_last_punct(mut tokens: Vec<TokenTree>) -> Vec<TokenTree> {
    if let Some(TokenTree::Punct(last)) = tokens.last_mut() {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
    tokens
}

/// Visits the pieces at every depth.
pub fn for_each<'a>(pieces: &'a [Piece], visit: &mut impl FnMut(&'a Piece)) {
    for piece in pieces {
        visit(piece);
        match piece {
            Piece::Group(_, inner) => for_each(inner, visit),
            Piece::Repetition(repetition) => for_each(&repetition.pieces, visit),
            Piece::Token(_) | Piece::Variable(..) => {}
        }
    }
}

pub fn variables(pieces: &[Piece]) -> Vec<String> {
    let mut names = Vec::new();
    for_each(pieces, &mut |piece| {
        if let Piece::Variable(name, _) = piece {
            names.push(name.to_string());
        }
    });
    names
}
