//! References inside macros, where there are only tokens to go by.

use super::references::{PathUse, Scanner};
use crate::bundler::load::cfg;
use crate::bundler::syntax::tokens::{self, is_punct, is_word, name_of};
use crate::bundler::syntax::{Path, rules};
use crate::bundler::tree::Import;
use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Context {
    /// A standard macro's arguments, where `.name` with no call after it is surely a field.
    PlainCode,
    /// Tokens that a macro may take apart and put together in any way.
    Fragments,
}

impl Scanner {
    pub fn scan_call(&mut self, path: Path, arguments: TokenStream) {
        let name = path.segments.last().cloned().unwrap_or_default();
        self.add_path(path, PathUse::Macro);
        if name == "write" || name == "writeln" {
            self.add_member("write_fmt".into());
        }
        if tokens::is_std_macro(&name) {
            self.scan_tokens(arguments, Context::PlainCode);
        } else {
            self.found.macro_arguments.extend(tokens::words(arguments.clone()));
            self.scan_tokens(arguments, Context::Fragments);
        }
    }

    /// The right-hand sides of the rules of a `macro_rules!`.
    pub fn scan_rules(&mut self, body: TokenStream) {
        for rule in rules::split(body) {
            self.scan_tokens(rule.transcriber.stream(), Context::Fragments);
        }
    }

    /// An attribute or a derive may be a macro that an import names.
    pub fn scan_attribute(&mut self, meta: TokenStream) {
        let meta = tokens::list_opened(meta);
        let (path, length) = read_path(&meta);
        match (path.segments.first().map(String::as_str), meta.get(length)) {
            (Some(name @ ("derive" | "cfg_attr")), Some(TokenTree::Group(list))) => {
                let predicates = usize::from(name == "cfg_attr");
                for part in tokens::split_commas(list.stream()).into_iter().skip(predicates) {
                    self.scan_attribute(part.into_iter().collect());
                }
            }
            (Some(_), _) => self.add_path(path, PathUse::Macro),
            (None, _) => {}
        }
    }

    pub fn scan_format_strings(&mut self, arguments: TokenStream) {
        for token in tokens::list_opened(arguments) {
            if let TokenTree::Literal(literal) = token {
                self.scan_format_string(literal);
            }
        }
    }

    /// `{name}` and `{:name$}` read variables, constants and statics.
    fn scan_format_string(&mut self, literal: Literal) {
        let syn::Lit::Str(string) = syn::Lit::new(literal) else { return };
        for name in tokens::names_in_format_string(&string.value()) {
            self.add_path(Path::single(name), PathUse::Value);
        }
    }

    fn scan_tokens(&mut self, stream: TokenStream, context: Context) {
        let tokens = tokens::list_opened(stream);
        let mut index = 0;
        while index < tokens.len() {
            index += self.scan_next(&tokens[..index], &tokens[index..], context);
        }
    }

    /// Returns how many tokens of `rest` it dealt with.
    fn scan_next(&mut self, before: &[TokenTree], rest: &[TokenTree], context: Context) -> usize {
        if let Some((brackets, length)) = tokens::attribute(rest) {
            self.scan_attribute(brackets.stream());
            let is_off = cfg::is_false(&tokens::list(brackets.stream()));
            return length + if is_off { switched_off_length(&rest[length..]) } else { 0 };
        }
        let is_after_dot =
            is_punct(before.last(), '.') && !is_punct(before.iter().nth_back(1), '.');
        let may_be_member = tokens::ends_with_colons(before)
            || is_word(before.last(), "fn")
            || is_word(before.last(), "const");
        match rest {
            [TokenTree::Group(group), ..] => self.scan_tokens(group.stream(), context),
            [TokenTree::Literal(literal), ..] => self.scan_format_string(literal.clone()),
            // A macro's variable, a lifetime or a label.
            [sigil, next, ..] if is_punct(Some(sigil), '$') || is_punct(Some(sigil), '\'') => {
                self.found.builds_member_names |= is_after_dot || may_be_member;
                return 1 + usize::from(matches!(next, TokenTree::Ident(_)));
            }
            [TokenTree::Ident(word), after @ ..] if is_after_dot => {
                let is_call = matches!(after.first(), Some(TokenTree::Group(_)))
                    || tokens::starts_with_colons(after);
                if is_call || context == Context::Fragments {
                    self.add_member(name_of(word));
                }
            }
            [TokenTree::Ident(word), ..] if word == "use" || word == "extern" => {
                self.scan_import(rest);
            }
            [TokenTree::Ident(word), ..] if !tokens::is_keyword(&word.to_string()) => {
                if is_word(before.last(), "type") {
                    self.found.local_types.insert(name_of(word));
                }
                if may_be_member {
                    self.add_member(name_of(word));
                }
                return self.scan_path(before, rest);
            }
            _ => {}
        }
        1
    }

    /// Returns the length of the path, and of the arguments if it calls a macro.
    fn scan_path(&mut self, before: &[TokenTree], rest: &[TokenTree]) -> usize {
        let (path, length) = read_path(rest);
        // After `::`, the path may go on from a `$variable` or a type, or start at a crate.
        let is_after_colons = tokens::ends_with_colons(before);
        let from_crate = is_after_colons.then(|| Path { absolute: true, ..path.clone() });
        if let Some(from_crate) = from_crate.clone() {
            self.add_path(from_crate, PathUse::Any);
        }
        if let Some((_, arguments)) = tokens::macro_call(&rest[length - 1..]) {
            if let Some(from_crate) = from_crate {
                self.add_path(from_crate, PathUse::Macro);
            }
            self.scan_call(path, arguments.stream());
            return length + 2;
        }
        let names_nothing_bundled = match path.segments[0].as_str() {
            "std" | "core" => is_after_colons && length > 1,
            // As in `pub(crate)` and `&self`.
            "crate" | "self" | "super" => !tokens::starts_with_colons(&rest[1..]),
            _ => false,
        };
        if !names_nothing_bundled {
            self.add_path(path, PathUse::Any);
        }
        length
    }

    /// An import with `$variables` in it does not parse. Its words are still read like any others.
    fn scan_import(&mut self, rest: &[TokenTree]) {
        let ends_import = |token: &TokenTree| match token {
            TokenTree::Group(group) => group.delimiter() != Delimiter::Brace,
            _ => is_punct(Some(token), ';'),
        };
        let Some(end) = rest.iter().position(ends_import) else { return };
        let imports = match syn::parse2(rest[..=end].iter().cloned().collect()) {
            Ok(syn::Item::Use(item)) => Import::from_use(&item),
            Ok(syn::Item::ExternCrate(item)) => vec![Import::from_extern_crate(&item)],
            _ => Vec::new(),
        };
        for import in imports {
            self.add_import(&import);
        }
    }
}

/// The longest `a::b::c` that `tokens` start with, and its length in tokens.
fn read_path(tokens: &[TokenTree]) -> (Path, usize) {
    let absolute = tokens::starts_with_colons(tokens);
    let (mut segments, mut length) = (Vec::new(), 0);
    let mut next = if absolute { 2 } else { 0 };
    while let Some(TokenTree::Ident(segment)) = tokens.get(next) {
        segments.push(name_of(segment));
        length = next + 1;
        if !tokens::starts_with_colons(&tokens[length..]) {
            break;
        }
        next = length + 2;
    }
    (Path { absolute, segments }, length)
}

/// How many of the tokens after a false cfg surely belong to what it switches off.
fn switched_off_length(tokens: &[TokenTree]) -> usize {
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => return index + 1,
            TokenTree::Punct(punct) if [';', ',', '$'].contains(&punct.as_char()) => return index,
            _ => {}
        }
    }
    tokens.len()
}
