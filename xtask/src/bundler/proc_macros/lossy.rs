//! Refuses an output that means more than its text: by hygiene, or by an invisible group.

use super::calls::{LoggedToken, ProcMacroCall, TokenKind};
use anyhow::{Result, bail};
use proc_macro2::TokenStream;
use syn::Expr;

/// The call's output, if its text alone has the same meaning.
pub fn plain_tokens(call: &ProcMacroCall) -> Result<Vec<LoggedToken>> {
    if let Some(private) = call.output.iter().find(|token| token.kind == TokenKind::PrivateIdent) {
        bail!(
            "the procedural macro `{}` keeps its `{}` apart from your names with \
             `Span::mixed_site`, which one file cannot do; write the code without the macro",
            call.name(),
            private.text
        );
    }
    check_invisible_groups(call)?;
    Ok(call.output.iter().filter(|token| !token.text.is_empty()).cloned().collect())
}

/// `macro_rules!` passes `1 + 2` on as an invisible group. In `GROUP * 3`, the compiler then
/// honours the group or ignores it, by whether the macro looked inside. The log cannot tell which.
fn check_invisible_groups(call: &ProcMacroCall) -> Result<()> {
    let tokens = &call.output;
    let mut starts = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text.is_empty()) {
        if token.kind == TokenKind::Open {
            starts.push(index);
        } else if let Some(start) = starts.pop()
            && grouping_matters(&tokens[..start], &tokens[start..index], &tokens[index + 1..])
        {
            bail!(
                "the procedural macro `{}` puts `{}` beside an operator, and its precedence there \
                 is unsure; put that expression in parentheses",
                call.name(),
                text_of(&tokens[start..index]).trim()
            );
        }
    }
    Ok(())
}

fn grouping_matters(before: &[LoggedToken], inside: &[LoggedToken], after: &[LoggedToken]) -> bool {
    let next = after.iter().map(|token| token.text.as_str()).find(|text| !text.is_empty());
    let is_before_suffix = next.is_some_and(|next| [".", "?", "(", "["].contains(&next));
    match syn::parse2::<Expr>(lex(inside)) {
        Ok(Expr::Unary(_) | Expr::Reference(_)) => is_before_suffix,
        Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) | Expr::Closure(_)) => {
            let previous = text_of(&before[before.len().saturating_sub(2)..]);
            let following = text_of(&after[..after.len().min(2)]);
            is_before_suffix || ends_with_operator(&previous) || starts_with_operator(&following)
        }
        _ => false,
    }
}

const OPERATOR_CHARACTERS: [char; 12] =
    ['+', '-', '*', '/', '%', '&', '|', '^', '!', '<', '>', '.'];

/// An assignment binds less tightly than any expression, so it does not count.
fn ends_with_operator(text: &str) -> bool {
    let text = text.trim_end();
    let is_comparison = ["==", "!=", "<=", ">="].iter().any(|operator| text.ends_with(operator));
    is_comparison || text.ends_with(OPERATOR_CHARACTERS) && !text.ends_with("=>")
}

fn starts_with_operator(text: &str) -> bool {
    text.starts_with(OPERATOR_CHARACTERS) || text.starts_with("==") || text.starts_with("as ")
}

fn lex(tokens: &[LoggedToken]) -> TokenStream {
    text_of(tokens).replace("$crate", "crate").parse().unwrap_or_default()
}

fn text_of(tokens: &[LoggedToken]) -> String {
    let mut text = String::new();
    for token in tokens.iter().filter(|token| !token.text.is_empty()) {
        text += &token.text;
        if token.kind != TokenKind::JointPunct {
            text.push(' ');
        }
    }
    text
}
