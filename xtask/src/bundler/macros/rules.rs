//! A macro's rules, which expand one call.

use super::fragment::FragmentKind;
use super::matcher;
use super::pieces::{self, Operator, Piece, Repetition};
use super::transcriber::transcribe;
use crate::bundler::syntax::rules::{self, Side};
use crate::bundler::syntax::tokens;
use proc_macro2::{LineColumn, TokenStream, TokenTree};
use std::cell::OnceCell;
use std::collections::HashSet;

#[derive(Debug)]
pub struct MacroRules {
    rules: Vec<ParsedRule>,
    /// That of the crate that defines the macro.
    pub edition: u16,
    mentions: OnceCell<HashSet<Mention>>,
}

#[derive(Debug)]
struct ParsedRule {
    matcher: Vec<Piece>,
    transcriber: Vec<Piece>,
}

/// A name that could be a variable's, with its position in its file.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    pub name: String,
    position: LineColumn,
}

impl Mention {
    pub fn in_token(token: &TokenTree) -> impl Iterator<Item = Self> {
        names_in(token).into_iter().map(|name| Self { name, position: token.span().start() })
    }
}

impl MacroRules {
    /// `body` is what follows `macro_rules! name`.
    pub fn parse(body: TokenStream, edition: u16) -> Self {
        let parse_rule = |rule: rules::RuleTokens| ParsedRule {
            matcher: pieces::parse(rule.matcher.stream(), Side::Matcher, edition),
            transcriber: pieces::parse(rule.transcriber.stream(), Side::Transcriber, edition),
        };
        Self {
            rules: rules::split(body).into_iter().map(parse_rule).collect(),
            edition,
            mentions: OnceCell::new(),
        }
    }

    /// `None` if no rule fits.
    pub fn expand(&self, arguments: &TokenStream) -> Option<TokenStream> {
        let matchers = self.rules.iter().map(|rule| &rule.matcher[..]);
        let (index, captures) = matcher::first_match(matchers, arguments.clone())?;
        let values = captures.iter().map(|(name, capture)| (name.as_str(), capture)).collect();
        transcribe(&self.rules[index].transcriber, &values)
    }

    /// The names that the macro's own tokens bring into an expansion.
    pub fn mentions(&self) -> &HashSet<Mention> {
        self.mentions.get_or_init(|| {
            let mut mentions = HashSet::new();
            for rule in &self.rules {
                pieces::for_each(&rule.transcriber, &mut |piece| {
                    if let Piece::Token(trees) = piece {
                        mentions.extend(trees.iter().flat_map(Mention::in_token));
                    }
                });
            }
            mentions
        })
    }

    /// Whether dropping an attribute from the arguments could matter.
    pub fn reads_attributes(&self) -> bool {
        self.rules.iter().any(|rule| matches_attribute(&rule.matcher) || counts_attributes(rule))
    }
}

/// Whether a matcher asks for an attribute, or for single tokens that could be the parts of one.
fn matches_attribute(matcher: &[Piece]) -> bool {
    matcher.iter().any(|piece| match piece {
        Piece::Token(token) => ["doc", "#"].contains(&token[0].to_string().as_str()),
        Piece::Group(_, inner) => matches_attribute(inner),
        Piece::Repetition(repetition) => {
            passed_through(repetition).is_none() && matches_attribute(&repetition.pieces)
        }
        Piece::Variable(_, kind) => *kind == Some(FragmentKind::TokenTree),
    })
}

/// The variable of `$($tokens)*` or of `$(#[$attribute])*`, which stand for any number of attributes.
fn passed_through(repetition: &Repetition) -> Option<String> {
    let inner = match &repetition.pieces[..] {
        _ if !repetition.separator.is_empty() => return None,
        [Piece::Token(pound), Piece::Group(_, inner)] if tokens::is_punct(pound.first(), '#') => {
            Some(&inner[..]).filter(|_| repetition.operator == Operator::ZeroOrMore)?
        }
        pieces => pieces,
    };
    match inner {
        [Piece::Variable(name, None | Some(FragmentKind::TokenTree | FragmentKind::Meta))] => {
            Some(name.to_string())
        }
        [Piece::Repetition(tokens)] => passed_through(tokens),
        _ => None,
    }
}

/// Whether a rule does something for each attribute or token, other than to pass it on.
fn counts_attributes(rule: &ParsedRule) -> bool {
    let passed_in = |pieces: &[Piece]| {
        let mut names = Vec::new();
        pieces::for_each(pieces, &mut |piece| {
            if let Piece::Repetition(repetition) = piece {
                names.extend(passed_through(repetition));
            }
        });
        names
    };
    let (passed_on, used) = (passed_in(&rule.transcriber), pieces::variables(&rule.transcriber));
    let count =
        |names: &[String], name: &String| names.iter().filter(|other| *other == name).count();
    passed_in(&rule.matcher).iter().any(|name| count(&passed_on, name) < count(&used, name))
}

/// The variables that a token could name.
fn names_in(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Ident(word)
            if !tokens::is_keyword(&word.to_string()) && word != "self" && word != "Self" =>
        {
            vec![tokens::name_of(word)]
        }
        TokenTree::Literal(literal) => tokens::names_in_format_string(&literal.to_string()),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::macros::fragment::spell_out_fragments;
    use quote::quote;

    fn check(rules: TokenStream, arguments: TokenStream, expected: TokenStream) {
        let expansion = MacroRules::parse(rules, 2021).expand(&arguments).unwrap();
        assert_eq!(spell_out_fragments(expansion).to_string(), expected.to_string());
    }

    #[test]
    fn repetitions_nest() {
        check(
            quote!(($($name:ident: $($value:literal)*),+ $(,)?) => { $($($name = $value)&*);* }),
            quote!(a: 1 2, b: 3,),
            quote!(a = 1 & a = 2; b = 3),
        );
    }

    #[test]
    fn a_fragment_keeps_its_precedence_but_shows_no_parentheses() {
        let rules = quote!(($e:expr, $t:ty) => { $e * $t::f(stringify!($e)) });
        check(rules, quote!(1 + 2, [u8]), quote!((1 + 2) * <[u8]>::f(stringify!(1 + 2))));
    }

    #[test]
    fn a_statement_ends_where_the_compiler_ends_it() {
        let rules = quote!(($($s:stmt),*) => { $($s;)* });
        check(rules, quote!(let a: Map<K, V> = b, c()), quote!(let a: Map<K, V> = b; c();));
    }

    #[test]
    fn a_captured_fragment_matches_no_plain_token() {
        let captured =
            MacroRules::parse(quote!(($e:expr) => { $e }), 2021).expand(&quote!(0)).unwrap();
        let rules = quote!((0) => { token }; ($e:expr) => { expression });
        check(rules.clone(), captured, quote!(expression));
        check(rules, quote!(0), quote!(token));
    }

    #[test]
    fn attributes_matter_unless_they_are_only_passed_on() {
        let reads = |rules| MacroRules::parse(rules, 2021).reads_attributes();
        assert!(!reads(quote!(($(#[$a:meta])* $n:ident $($t:tt)*) => { $(#[$a])* fn $n $($t)* })));
        assert!(reads(quote!((#[doc = $text:literal]) => {})));
        assert!(reads(quote!(($first:tt $($rest:tt)*) => {})));
        assert!(reads(quote!(($(#[$a:meta])*) => { 0 $(+ one!($a))* })));
    }

    #[test]
    fn the_edition_decides_what_an_expression_is() {
        let fits = |edition| {
            MacroRules::parse(quote!(($e:expr) => {}), edition).expand(&quote!(_)).is_some()
        };
        assert_eq!((fits(2021), fits(2024)), (false, true));
    }
}
