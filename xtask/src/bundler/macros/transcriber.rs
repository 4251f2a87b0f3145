//! Writes a rule's body with its variables filled in.

use super::matcher::Capture;
use super::pieces::{self, Piece, Repetition};
use crate::bundler::syntax::tokens::regroup;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashMap;

/// What each variable stands for, in the current round of each repetition.
pub type Values<'a> = HashMap<&'a str, &'a Capture>;

pub fn transcribe(pieces: &[Piece], values: &Values) -> Option<TokenStream> {
    let mut output = TokenStream::new();
    for piece in pieces {
        match piece {
            Piece::Token(trees) => output.extend(trees.iter().cloned()),
            Piece::Group(group, inner) => {
                output.extend([regroup(group, transcribe(inner, values)?)]);
            }
            Piece::Variable(name, _) => match values.get(name.to_string().as_str()) {
                Some(Capture::One(tokens)) => output.extend(tokens.clone()),
                Some(Capture::Many(_)) => return None,
                // It belongs to a macro that this one defines.
                None => output.extend(quote!($#name)),
            },
            Piece::Repetition(repetition) => output.extend(repeat(repetition, values)?),
        }
    }
    Some(output)
}

fn repeat(repetition: &Repetition, values: &Values) -> Option<TokenStream> {
    let mut repeating = Vec::new();
    for name in pieces::variables(&repetition.pieces) {
        if let Some((&name, Capture::Many(rounds))) = values.get_key_value(name.as_str()) {
            repeating.push((name, rounds));
        }
    }
    let (mut output, mut values) = (TokenStream::new(), values.clone());
    for round in 0..repeating.first()?.1.len() {
        for (name, rounds) in &repeating {
            values.insert(name, rounds.get(round)?);
        }
        if round > 0 {
            output.extend(repetition.separator.iter().cloned());
        }
        output.extend(transcribe(&repetition.pieces, &values)?);
    }
    Some(output)
}
