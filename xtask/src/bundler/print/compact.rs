//! Tokens as text, with a space only where two would otherwise fuse.

use crate::bundler::rewrite::Layout;
use crate::bundler::syntax::atoms::{Atom, Class, Enclosure, atoms, with_doc_comments};
use crate::bundler::syntax::tokens;
use proc_macro2::{Span, TokenStream};

/// Past this a needed space becomes a line end, which costs the same and is kinder to editors.
const LINE_BYTES: usize = 160;

pub fn print(code: TokenStream, layout: Layout) -> String {
    let atoms = without_last_commas(atoms(code, Enclosure::List));
    let (mut text, mut line_start) = (String::new(), 0);
    for (index, atom) in atoms.iter().enumerate() {
        text += &atom.text;
        if !needs_space(atom, &atoms[index + 1..]) {
            continue;
        }
        let ends_line = match layout {
            Layout::Steady => atom.text == "fn",
            _ => text.len() - line_start > LINE_BYTES,
        };
        if ends_line {
            line_start = text.len();
            text.push('\n');
        } else {
            text.push(' ');
        }
    }
    text + "\n"
}

/// With the spaces that `stringify!` shows: those of the source, and one after each token for which
/// `is_always_spaced`. Neighbours from different places, in an expanded call, get one too.
pub fn as_spaced(code: TokenStream, is_always_spaced: impl Fn(Span) -> bool) -> String {
    let (mut text, atoms) = (String::new(), with_doc_comments(atoms(code, Enclosure::Macro)));
    for (index, atom) in atoms.iter().enumerate() {
        if atom.text.starts_with("//") {
            text.extend(["\n", &atom.text, "\n"]);
        } else {
            text += &atom.text;
        }
        let rest @ [next, ..] = &atoms[index + 1..] else { break };
        let is_delimiter = matches!(atom.class, Class::Open | Class::Close);
        let is_spaced =
            were_apart(atom.span, next.span) || !is_delimiter && is_always_spaced(atom.span);
        // `..=` and `<<=` are operators from their first two marks on.
        let is_joined = atom.class == Class::Joined
            && (atom.text == "'" || tokens::is_operator(&format!("{}{}", atom.text, next.text)));
        if needs_space(atom, rest) || is_spaced && !is_joined {
            text.push(' ');
        }
    }
    text
}

fn were_apart(left: Span, right: Span) -> bool {
    let is_made_by_bundler = left.start() == left.end();
    // The tokens of a doc comment all have its span.
    let touched = left.end() == right.start() || left.start() == right.start();
    !(is_made_by_bundler || touched && left.file() == right.file())
}

/// A program with a token on each line, so that a compiler's line number names a token.
#[derive(Debug)]
pub struct Traced {
    pub source: String,
    /// The span of each line's token.
    pub spans: Vec<Span>,
}

pub fn traced(code: TokenStream) -> Traced {
    let (mut source, mut spans) = (String::new(), Vec::new());
    for Atom { mut text, class, span, .. } in atoms(code, Enclosure::List) {
        if class != Class::Joined {
            text.push('\n');
        }
        // A string literal may take several lines.
        spans.extend(text.matches('\n').map(|_| span));
        source += &text;
    }
    Traced { source, spans }
}

fn without_last_commas(atoms: Vec<Atom>) -> Vec<Atom> {
    let mut kept: Vec<Atom> = Vec::with_capacity(atoms.len());
    for atom in atoms {
        kept.pop_if(|last| match last.enclosure {
            _ if last.text != "," => false,
            Enclosure::List => atom.class == Class::Close || atom.text == ">",
            Enclosure::Parentheses => atom.text == ">",
            Enclosure::Macro => false,
        });
        kept.push(atom);
    }
    kept
}

pub fn needs_space(left: &Atom, rest: &[Atom]) -> bool {
    let Some(right) = rest.first() else { return false };
    match (left.class, right.class) {
        (Class::Word | Class::Literal, Class::Word | Class::Literal) => true,
        // `r#` and `b'` would each begin a literal.
        (Class::Word, Class::Punct | Class::Joined) => right.text == "#" || right.text == "'",
        (Class::Literal, Class::Punct | Class::Joined) => {
            right.text == "#" || would_take_dot(left, rest)
        }
        (Class::Punct, Class::Literal) => left.text == "#",
        (Class::Punct, Class::Punct | Class::Joined) => would_fuse(left, right),
        _ => false,
    }
}

/// Whether a number would take the dot after it for a decimal point. In `1..2` and `1.max(2)` it does not.
fn would_take_dot(literal: &Atom, rest: &[Atom]) -> bool {
    let is_number = literal.text.starts_with(|first: char| first.is_ascii_digit());
    let [dot, after @ ..] = rest else { return false };
    let starts_range =
        dot.class == Class::Joined && after.first().is_some_and(|next| next.text == ".");
    let starts_member = after.first().is_some_and(|next| next.class == Class::Word);
    is_number && dot.text == "." && (literal.text.ends_with('.') || !starts_range && !starts_member)
}

/// Whether two punctuation marks would be read as one token, or begin a comment.
fn would_fuse(left: &Atom, right: &Atom) -> bool {
    let pair = format!("{}{}", left.text, right.text);
    // The parser splits these where it must, but a macro sees one token.
    let is_split_again = [">>", ">=", "||"].contains(&pair.as_str())
        && left.enclosure != Enclosure::Macro
        && right.class == Class::Punct;
    tokens::is_operator(&pair) && !is_split_again
        || ["//", "/*", "##", ".="].contains(&pair.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minified(code: &str) -> String {
        print(code.parse().unwrap(), Layout::Minified).trim_end().to_owned()
    }

    #[test]
    fn tokens_that_would_fuse_stay_apart() {
        assert_eq!(minified("a / * b < - c & & d"), "a/ *b< -c& &d");
        assert_eq!(minified("1. .. 2 . max ( 3 ) ; t . 0 . 1"), "1. ..2.max(3);t.0 .1");
        assert_eq!(minified("Vec < Vec < u8 > > ; m ! ( > > )"), "Vec<Vec<u8>>;m!(> >)");
    }

    #[test]
    fn a_last_comma_stays_where_it_means_something() {
        assert_eq!(
            minified("f(a,); [a,]; = (a,); m!([a,]); A<B,>"),
            "f(a);[a];=(a,);m!([a,]);A<B>"
        );
    }

    #[test]
    fn spaces_can_be_kept_as_they_were() {
        let code = || "a+b ,  c /* d */ ::e".parse().unwrap();
        assert_eq!(as_spaced(code(), |_| false), "a+b , c ::e");
        assert_eq!(as_spaced(code(), |_| true), "a + b , c :: e");
    }

    #[test]
    fn a_doc_comment_stays_a_comment() {
        let code = "a /** b */ #[c] //! d\n e".parse().unwrap();
        assert_eq!(as_spaced(code, |_| false), "a /** b */ #[c] \n//! d\n e");
    }
}
