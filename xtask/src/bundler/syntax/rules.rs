//! The rules of a `macro_rules!` definition, each of the form `(matcher) => { transcriber }`.

use super::tokens;
use proc_macro2::{Group, TokenStream, TokenTree};

#[derive(Debug)]
pub struct RuleTokens {
    pub matcher: Group,
    pub transcriber: Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Matcher,
    Transcriber,
}

/// Each token of a definition's body, with its side of the rule if it is a matcher or a transcriber.
///
/// A transcriber follows `=>`. That also holds where one macro writes another's rules in `$(..)*`.
fn sides(body: TokenStream) -> Vec<(TokenTree, Option<Side>)> {
    let mut sides: Vec<(TokenTree, Option<Side>)> = Vec::new();
    for token in body {
        let previous = sides.last().map(|(token, _)| token);
        let side = match token {
            TokenTree::Group(_) if tokens::is_punct(previous, '$') => None,
            TokenTree::Group(_) if tokens::is_punct(previous, '>') => Some(Side::Transcriber),
            TokenTree::Group(_) => Some(Side::Matcher),
            _ => None,
        };
        sides.push((token, side));
    }
    sides
}

pub fn split(body: TokenStream) -> Vec<RuleTokens> {
    let (mut rules, mut matcher) = (Vec::new(), None);
    for (token, side) in sides(body) {
        let TokenTree::Group(group) = token else { continue };
        match (side, matcher.take()) {
            (Some(Side::Transcriber), Some(matcher)) => {
                rules.push(RuleTokens { matcher, transcriber: group });
            }
            (Some(Side::Transcriber), None) => {}
            (Some(Side::Matcher), _) => matcher = Some(group),
            (None, _) => rules.extend(split(group.stream())),
        }
    }
    rules
}

/// The body with the contents of each matcher and each transcriber replaced by `change`.
pub fn map(
    body: TokenStream,
    change: &mut dyn FnMut(Side, TokenStream) -> TokenStream,
) -> TokenStream {
    let mut output = Vec::new();
    for (token, side) in sides(body) {
        output.push(match (&token, side) {
            (TokenTree::Group(group), Some(side)) => {
                tokens::regroup(group, change(side, group.stream()))
            }
            (TokenTree::Group(group), None) => tokens::regroup(group, map(group.stream(), change)),
            _ => token,
        });
    }
    output.into_iter().collect()
}

/// Like [`map`], but leaves the matchers as they are.
pub fn map_transcribers(
    body: TokenStream,
    mut change: impl FnMut(TokenStream) -> TokenStream,
) -> TokenStream {
    map(body, &mut |side, code| if side == Side::Transcriber { change(code) } else { code })
}

#[cfg(test)]
mod tests {
    use super::*;
    use quote::quote;

    #[test]
    fn rules_are_found_whatever_their_brackets() {
        let rules = split(quote!((a) => [b]; {c} => (d); $((e) => {f};)*));
        let text =
            |rule: &RuleTokens| format!("{}{}", rule.matcher.stream(), rule.transcriber.stream());
        assert_eq!(rules.iter().map(text).collect::<Vec<_>>(), ["ab", "cd", "ef"]);
    }

    #[test]
    fn only_transcribers_are_changed() {
        let changed = map_transcribers(quote!((a) => {b}; $name => {c}), |_| quote!(new));
        assert_eq!(changed.to_string(), quote!((a) => {new}; $name => {new}).to_string());
    }
}
