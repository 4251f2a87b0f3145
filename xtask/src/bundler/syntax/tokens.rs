//! Small questions about token trees that every stage asks.

use super::ids::CrateId;
use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

pub use super::words::{is_diagnostic_macro, is_keyword, is_operator, is_std_macro};

/// What `$crate` becomes until the crate's module has a name.
const PLACEHOLDER: &str = "__bundled_crate_";

pub fn placeholder(krate: CrateId, span: Span) -> Ident {
    Ident::new(&format!("{PLACEHOLDER}{}", krate.index()), span)
}

pub fn placeholder_crate(name: &str) -> Option<CrateId> {
    name.strip_prefix(PLACEHOLDER)?.parse().ok().map(CrateId::new)
}

/// A file, a line and a column: a key for the token that starts there.
pub type TokenPlace = (String, usize, usize);

pub fn place(span: Span) -> TokenPlace {
    (span.file(), span.start().line, span.start().column)
}

/// The name without `r#`.
pub fn name_of(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(String::from).unwrap_or(name)
}

/// An identifier for `name`, raw if it must be.
pub fn ident_for(name: &str) -> Ident {
    if is_keyword(name) && name != "_" || name == "gen" {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

/// Whether `tokens` start with `::`.
pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(Some(second), ':'))
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// Whether a `::` after `before` goes on with a path, where otherwise it would start one.
/// After `>` that cannot be told, and the answer is no.
pub fn continues_path(before: &[TokenTree]) -> bool {
    match before {
        [.., TokenTree::Punct(sigil), TokenTree::Ident(_)] if sigil.as_char() == '\'' => false,
        [.., TokenTree::Punct(sigil), TokenTree::Ident(_)] if sigil.as_char() == '$' => true,
        [.., TokenTree::Ident(word)] => !is_keyword(&word.to_string()),
        [.., TokenTree::Group(group)] => group.delimiter() == Delimiter::None,
        _ => false,
    }
}

/// Whether a statement or an item may start after `before`, or after its attributes.
pub fn starts_statement(before: &[TokenTree]) -> bool {
    match before {
        [rest @ .., _, _] if attribute(&before[rest.len()..]).is_some() => starts_statement(rest),
        [.., TokenTree::Group(group)] => match group.delimiter() {
            Delimiter::None => starts_statement(&list(group.stream())),
            delimiter => delimiter == Delimiter::Brace,
        },
        _ => before.is_empty() || is_punct(before.last(), ';'),
    }
}

/// The tokens up to the first `;` or block, which ends most statements and items.
pub fn statement(tokens: &[TokenTree]) -> &[TokenTree] {
    let ends_it = |token: &TokenTree| {
        is_punct(Some(token), ';')
            || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
    };
    tokens.split_inclusive(ends_it).next().unwrap_or_default()
}

/// The name and arguments of the macro call that `tokens` start with.
pub fn macro_call(tokens: &[TokenTree]) -> Option<(String, &Group)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..]
            if is_punct(Some(bang), '!') && !is_keyword(&name.to_string()) =>
        {
            Some((name_of(name), arguments))
        }
        _ => None,
    }
}

/// The macro whose arguments come next, if `before` ends with `name!`.
pub fn callee(before: &[TokenTree]) -> Option<String> {
    let [.., TokenTree::Ident(name), bang] = before else { return None };
    (is_punct(Some(bang), '!') && !is_keyword(&name.to_string())).then(|| name_of(name))
}

/// The rules of the `macro_rules!` definition that `tokens` start with, and its length.
pub fn macro_definition(tokens: &[TokenTree]) -> Option<(&Group, usize)> {
    if !is_word(tokens.first(), "macro_rules") || !is_punct(tokens.get(1), '!') {
        return None;
    }
    let length = 4 + usize::from(is_punct(tokens.get(2), '$'));
    match tokens.get(length - 1)? {
        TokenTree::Group(rules) => Some((rules, length)),
        _ => None,
    }
}

/// Whether `tokens` end with `macro_rules! name`, so that its rules come next.
pub fn ends_with_macro_rules_name(tokens: &[TokenTree]) -> bool {
    let before_name = &tokens[..tokens.len().saturating_sub(1)];
    let before_name = match before_name {
        [rest @ .., dollar] if is_punct(Some(dollar), '$') => rest,
        _ => before_name,
    };
    matches!(before_name, [.., keyword, bang]
        if is_word(Some(keyword), "macro_rules") && is_punct(Some(bang), '!'))
}

/// Whether `tokens` end with `$name:`, so that in a matcher a fragment's kind comes next.
pub fn ends_with_variable_colon(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., dollar, _, colon] if is_punct(Some(dollar), '$') && is_punct(Some(colon), ':'))
}

/// Whether a macro's variable, such as `$name`, occurs at any depth.
pub fn has_variables(stream: TokenStream) -> bool {
    contains(stream, |rest| is_punct(rest.first(), '$'))
}

/// Where the outer attributes at the end of `before` start.
pub fn attributes_start(before: &[TokenTree]) -> usize {
    before.len() - 2 * before.rchunks(2).map_while(attribute).count()
}

/// The brackets of the attribute that `tokens` start with, and its length.
pub fn attribute(tokens: &[TokenTree]) -> Option<(&Group, usize)> {
    let length = 2 + usize::from(is_punct(tokens.get(1), '!'));
    match tokens.get(length - 1)? {
        TokenTree::Group(group)
            if is_punct(tokens.first(), '#') && group.delimiter() == Delimiter::Bracket =>
        {
            Some((group, length))
        }
        _ => None,
    }
}

/// Removes the `std::` or `::core::` that led up to a macro's name.
pub fn pop_std_prefix(output: &mut Vec<TokenTree>) {
    if ends_with_colons(output) {
        output.truncate(output.len().saturating_sub(3));
        if ends_with_colons(output) {
            output.truncate(output.len() - 2);
        }
    }
}

/// `group` with other contents.
pub fn regroup(group: &Group, contents: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), contents);
    new.set_span(group.span());
    new.into()
}

/// Copies `code`, and lets `step` write some parts itself. That is given the tokens still to be read
/// and those written so far, and returns how many it has dealt with. With `None` the next one is
/// copied, and a group is edited in the same way.
pub fn edit(
    code: TokenStream,
    step: &mut impl FnMut(&[TokenTree], &mut Vec<TokenTree>) -> Option<usize>,
) -> TokenStream {
    let mut rest = list(code).into_iter();
    let mut output = Vec::with_capacity(rest.len());
    while rest.len() > 0 {
        match step(rest.as_slice(), &mut output) {
            Some(length) => drop(rest.nth(length - 1)),
            None => output.extend(rest.next().map(|token| match token {
                TokenTree::Group(group) => regroup(&group, edit(group.stream(), step)),
                other => other,
            })),
        }
    }
    output.into_iter().collect()
}

/// Replaces the contents of each group. `change` is also given the tokens before the group.
pub fn map_groups(
    code: TokenStream,
    mut change: impl FnMut(&[TokenTree], &Group) -> TokenStream,
) -> TokenStream {
    let mut output = Vec::new();
    for token in code {
        output.push(match &token {
            TokenTree::Group(group) => regroup(group, change(&output, group)),
            _ => token,
        });
    }
    output.into_iter().collect()
}

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// The tokens, with the invisible groups that macro expansion leaves opened up.
pub fn list_opened(stream: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            list_opened(group.stream())
        }
        other => vec![other],
    };
    stream.into_iter().flat_map(open).collect()
}

pub fn split_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list_opened(stream);
    let parts = tokens.split(|token| is_punct(Some(token), ','));
    parts.filter(|part| !part.is_empty()).map(<[TokenTree]>::to_vec).collect()
}

/// Calls `visit` with the tokens from each position on, at every depth.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let tokens = list(stream);
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[index..]);
        if let TokenTree::Group(group) = token {
            walk(group.stream(), visit);
        }
    }
}

/// Whether `test` holds from some position on, at any depth.
pub fn contains(stream: TokenStream, test: impl Fn(&[TokenTree]) -> bool) -> bool {
    let mut found = false;
    walk(stream, &mut |rest| found = found || test(rest));
    found
}

/// The names in `{name}` and `{:name$}`, which read variables, constants and statics.
pub fn names_in_format_string(literal: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (hole, _) in literal.split('{').skip(1).filter_map(|piece| piece.split_once('}')) {
        for word in hole.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            let name = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
            names.extend((!name.is_empty()).then(|| name.to_owned()));
        }
    }
    names
}

/// Every identifier, at any depth.
pub fn words(stream: TokenStream) -> std::collections::HashSet<String> {
    let mut words = std::collections::HashSet::new();
    walk(stream, &mut |rest| {
        if let TokenTree::Ident(ident) = &rest[0] {
            words.insert(name_of(ident));
        }
    });
    words
}
