//! Fits a call's arguments to a rule's matcher.

use super::capture::{capture, take_token};
use super::pieces::{self, Operator, Piece, Repetition};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

#[derive(Clone, Debug)]
pub enum Capture {
    One(TokenStream),
    /// One for each round of a repetition.
    Many(Vec<Capture>),
}

/// By the name of the variable.
pub type Captures = HashMap<String, Capture>;

/// Whether input may be left after the pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Extent {
    WholeInput,
    Prefix,
}

/// The index of the first matcher that fits, and what it binds.
pub fn first_match<'a>(
    matchers: impl Iterator<Item = &'a [Piece]>,
    arguments: TokenStream,
) -> Option<(usize, Captures)> {
    with_input(arguments, |input| {
        matchers.enumerate().find_map(|(index, matcher)| {
            Some((index, match_sequence(matcher, &input.fork(), Extent::WholeInput)?))
        })
    })
}

fn with_input<T>(tokens: TokenStream, read: impl FnOnce(ParseStream) -> Option<T>) -> Option<T> {
    let mut result = None;
    let parser = |input: ParseStream| {
        result = read(input);
        Ok(())
    };
    // The parser's own error is only about tokens left unread.
    let _ = parser.parse2(tokens);
    result
}

fn match_sequence(pieces: &[Piece], input: ParseStream, extent: Extent) -> Option<Captures> {
    let mut captures = Captures::new();
    for (index, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Token(token) => match_token(token, input)?,
            Piece::Variable(name, kind) => {
                captures.insert(name.to_string(), Capture::One(capture((*kind)?, input)?));
            }
            Piece::Group(wanted, inner) => match input.parse().ok()? {
                TokenTree::Group(group) if group.delimiter() == wanted.delimiter() => {
                    captures.extend(with_input(group.stream(), |contents| {
                        match_sequence(inner, contents, Extent::WholeInput)
                    })?);
                }
                _ => return None,
            },
            Piece::Repetition(repetition) => {
                captures.extend(match_repetition(repetition, &pieces[index + 1..], input, extent)?);
                return Some(captures);
            }
        }
    }
    (extent == Extent::Prefix || input.cursor().eof()).then_some(captures)
}

/// Repeats as often as it can, then gives rounds back until what comes `after` fits too.
fn match_repetition(
    repetition: &Repetition,
    after: &[Piece],
    input: ParseStream,
    extent: Extent,
) -> Option<Captures> {
    let Repetition { pieces, separator, operator } = repetition;
    // `ends[n]` is the input that is left after `n` rounds.
    let (mut rounds, mut ends) = (Vec::new(), vec![input.fork()]);
    while *operator != Operator::ZeroOrOne || rounds.is_empty() {
        let start = &ends[rounds.len()];
        let ahead = start.fork();
        let needs_separator = !rounds.is_empty() && !separator.is_empty();
        if needs_separator && match_token(separator, &ahead).is_none() {
            break;
        }
        match match_sequence(pieces, &ahead, Extent::Prefix) {
            Some(round) if ahead.cursor() != start.cursor() => rounds.push(round),
            _ => break,
        }
        ends.push(ahead);
    }

    let fewest = usize::from(*operator == Operator::OneOrMore);
    let (count, mut captures) = (fewest..ends.len())
        .rev()
        .find_map(|count| Some((count, match_sequence(after, &ends[count], extent)?)))?;
    input.advance_to(&ends[count]);
    for name in pieces::variables(pieces) {
        let values = rounds[..count].iter_mut().filter_map(|round| round.remove(&name)).collect();
        captures.insert(name, Capture::Many(values));
    }
    Some(captures)
}

fn match_token(wanted: &[TokenTree], input: ParseStream) -> Option<()> {
    let found = take_token(input)?;
    let is_same = |(found, wanted): (&TokenTree, &TokenTree)| {
        !matches!(found, TokenTree::Group(_)) && found.to_string() == wanted.to_string()
    };
    (found.len() == wanted.len() && found.iter().zip(wanted).all(is_same)).then_some(())
}
