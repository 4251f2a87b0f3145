//! What `$name:kind` has captured.
//!
//! As in the compiler, a captured expression or type is wrapped in an invisible group, which later
//! macros cannot look into. Text has no invisible groups, so they are spelled out before printing.

use crate::bundler::syntax::tokens::{self, is_punct, regroup};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;
use syn::Expr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FragmentKind {
    Block,
    Expr,
    /// An expression other than `_` or a `const` block.
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    /// A pattern with no `|` at its top.
    PatParam,
    Path,
    Stmt,
    TokenTree,
    Type,
    Visibility,
}

const KINDS: [(&str, FragmentKind); 15] = [
    ("block", FragmentKind::Block),
    ("expr", FragmentKind::Expr),
    ("expr_2021", FragmentKind::Expr2021),
    ("ident", FragmentKind::Ident),
    ("item", FragmentKind::Item),
    ("lifetime", FragmentKind::Lifetime),
    ("literal", FragmentKind::Literal),
    ("meta", FragmentKind::Meta),
    ("pat", FragmentKind::Pat),
    ("pat_param", FragmentKind::PatParam),
    ("path", FragmentKind::Path),
    ("stmt", FragmentKind::Stmt),
    ("tt", FragmentKind::TokenTree),
    ("ty", FragmentKind::Type),
    ("vis", FragmentKind::Visibility),
];

thread_local! {
    /// Only a group's span survives parsing by syn, so each kind has a span that stands for it.
    static KIND_SPANS: Vec<(FragmentKind, Span)> = {
        let tokens: TokenStream = "_ ".repeat(KINDS.len()).parse().unwrap_or_default();
        KINDS.iter().zip(tokens).map(|((_, kind), token)| (*kind, token.span())).collect()
    };
}

impl FragmentKind {
    pub fn named(name: &str) -> Option<Self> {
        KINDS.iter().find(|(known, _)| *known == name).map(|(_, kind)| *kind)
    }

    /// The kind of the fragment in an invisible group.
    pub fn of(token: &TokenTree) -> Option<Self> {
        let TokenTree::Group(group) = token else { return None };
        if !is_fragment(group) {
            return None;
        }
        let column = group.span().start().column;
        KIND_SPANS.with(|spans| {
            let (kind, span) = spans.iter().find(|(_, span)| span.start().column == column)?;
            (span.file() == group.span().file()).then_some(*kind)
        })
    }

    pub fn wrap_in_invisible_group(self, contents: TokenStream) -> TokenStream {
        let mut group = Group::new(Delimiter::None, contents);
        KIND_SPANS.with(|spans| {
            if let Some((_, span)) = spans.iter().find(|(kind, _)| *kind == self) {
                group.set_span(*span);
            }
        });
        TokenTree::Group(group).into()
    }
}

pub fn is_fragment(group: &Group) -> bool {
    group.delimiter() == Delimiter::None
}

/// Replaces each invisible group with visible tokens that are parsed as it was.
pub fn spell_out_fragments(code: TokenStream) -> TokenStream {
    tokens::edit(code, &mut |rest, output| {
        let TokenTree::Group(group) = &rest[0] else { return None };
        if tokens::callee(output).is_some_and(|name| name == "stringify") {
            output.push(regroup(group, without_invisible_groups(group.stream())));
        } else {
            let contents = is_fragment(group).then(|| spell_out_fragments(group.stream()))?;
            output.extend(spell(FragmentKind::of(&rest[0]), contents, &rest[1..]));
        }
        Some(1)
    })
}

/// Adds no parentheses, since they would show in the text.
fn without_invisible_groups(code: TokenStream) -> TokenStream {
    let opened = tokens::list_opened(code).into_iter().collect();
    tokens::map_groups(opened, |_, group| without_invisible_groups(group.stream()))
}

/// `after` is what follows the fragment.
fn spell(kind: Option<FragmentKind>, contents: TokenStream, after: &[TokenTree]) -> TokenStream {
    let tokens = tokens::list(contents.clone());
    match kind {
        Some(FragmentKind::Expr | FragmentKind::Literal)
            if tokens.len() != 1 && !binds_tightly(contents.clone()) =>
        {
            quote!((#contents))
        }
        // In `x as $t << 1` the `<<` would open the type's arguments.
        Some(FragmentKind::Type) if is_punct(after.first(), '<') => quote!((#contents)),
        Some(FragmentKind::Type)
            if tokens::starts_with_colons(after)
                && !matches!(tokens[..], [TokenTree::Ident(_)]) =>
        {
            quote!(<#contents>)
        }
        _ => contents,
    }
}

/// Whether no operator beside an expression could take a part of it.
fn binds_tightly(expression: TokenStream) -> bool {
    matches!(
        syn::parse2(expression),
        Ok(Expr::Path(_) | Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) | Expr::Index(_))
    )
}
