//! Respells whatever depends on where a crate's root is. In a library named `kit`:
//!
//! ```text
//! crate::a  $crate::a     crate::kit::a
//! ::other::a              crate::other::a
//! extern crate other      use crate::other as other
//! pub(crate)              pub(in crate::kit)
//! ```

use super::modules::Modules;
use crate::bundler::resolve::{Extern, Names};
use crate::bundler::syntax::tokens::{self, is_punct, is_word, name_of, regroup};
use crate::bundler::syntax::{CrateId, MAIN, rules};
use proc_macro2::{Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use quote::quote;

#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub names: &'a Names<'a>,
    pub modules: &'a Modules,
    /// The crate that `crate` means.
    pub krate: CrateId,
    /// How many modules the code lies below its crate's root. Inside a macro that is not known.
    pub depth: Option<usize>,
}

/// New tokens, and how many of the old ones they replace.
type NewTokens = (TokenStream, usize);

impl Speller<'_> {
    pub fn respell(self, code: TokenStream) -> TokenStream {
        tokens::edit(code, &mut |rest, output| {
            let (new, length) = match &rest[0] {
                TokenTree::Ident(word) => self.respell_word(word, rest)?,
                TokenTree::Punct(_) => self.respell_leading_colons(output, rest)?,
                TokenTree::Group(group) => (self.respell_group(output, group)?.into(), 1),
                TokenTree::Literal(_) => return None,
            };
            output.extend(new);
            Some(length)
        })
    }

    /// `None` for one that is code like that around it.
    fn respell_group(self, before: &[TokenTree], group: &Group) -> Option<TokenTree> {
        let (contents, at_unknown_depth) = (group.stream(), Self { depth: None, ..self });
        let respelled = match tokens::callee(before) {
            Some(name) if name == "stringify" => with_dollar_crate(contents),
            Some(name) if !self.is_standard_macro(&name) => at_unknown_depth.respell(contents),
            _ if tokens::ends_with_macro_rules_name(before) => {
                rules::map_transcribers(contents, |body| at_unknown_depth.respell(body))
            }
            _ if is_word(before.iter().nth_back(1), "mod") => at_unknown_depth.respell(contents),
            _ => return None,
        };
        Some(regroup(group, respelled))
    }

    fn is_standard_macro(self, name: &str) -> bool {
        tokens::is_std_macro(name) && !self.names.tree.macros.contains_key(name)
    }

    /// `rest` starts with `word`.
    fn respell_word(self, word: &Ident, rest: &[TokenTree]) -> Option<NewTokens> {
        match &rest[1..] {
            [TokenTree::Group(scope), ..] if word == "pub" && is_whole_crate(scope) => {
                Some((self.crate_visibility()?, 2))
            }
            [keyword, TokenTree::Ident(name), after @ ..]
                if word == "extern" && is_word(Some(keyword), "crate") =>
            {
                Some((self.extern_crate_as_import(name, after), 3))
            }
            after if word == "crate" => Some((self.own_root(after)?, 1)),
            _ => Some((self.modules.path(tokens::placeholder_crate(&word.to_string())?), 1)),
        }
    }

    /// What a library says for the `crate` that `after` follows.
    fn own_root(self, after: &[TokenTree]) -> Option<TokenStream> {
        let starts_path = tokens::starts_with_colons(after);
        if self.krate == MAIN || !starts_path && !is_word(after.first(), "as") {
            return None;
        }
        // Near the library's root, `self` and `super` are shorter than `crate::name`.
        Some(match self.depth {
            Some(0) if starts_path => quote!(self),
            Some(1) if starts_path => quote!(super),
            _ => self.modules.path(self.krate),
        })
    }

    /// The shortest visibility that reaches a library's module and no further.
    fn crate_visibility(self) -> Option<TokenStream> {
        let root = self.modules.path(self.krate);
        match self.depth {
            _ if self.krate == MAIN => None,
            Some(0) => Some(TokenStream::new()),
            Some(1) => Some(quote!(pub(super))),
            _ => Some(quote!(pub(in #root))),
        }
    }

    fn extern_crate_as_import(self, name: &Ident, after: &[TokenTree]) -> TokenStream {
        let path = if name == "self" {
            self.modules.path(self.krate)
        } else {
            self.root_of_extern(name).unwrap_or(quote!(::#name))
        };
        if is_word(after.first(), "as") { quote!(use #path) } else { quote!(use #path as #name) }
    }

    /// For `::name`, where it starts a path and names a crate.
    fn respell_leading_colons(self, before: &[TokenTree], rest: &[TokenTree]) -> Option<NewTokens> {
        let [_, _, TokenTree::Ident(name), after @ ..] = rest else { return None };
        // `<T>::name` names a member, while `-> ::name::T` goes on.
        let is_member = is_punct(before.last(), '>') && !tokens::starts_with_colons(after);
        if !tokens::starts_with_colons(rest) || is_member || tokens::continues_path(before) {
            return None;
        }
        Some((self.root_of_extern(name)?, 3))
    }

    /// `None` if `::name` needs no change.
    fn root_of_extern(self, name: &Ident) -> Option<TokenStream> {
        match self.names.extern_crate(self.krate, &name_of(name))? {
            Extern::Crate(krate) => Some(self.modules.path(krate)),
            Extern::Std => (name != "std" && name != "core").then(|| quote!(::std)),
        }
    }
}

fn is_whole_crate(scope: &Group) -> bool {
    match &tokens::list(scope.stream())[..] {
        [only] => is_word(Some(only), "crate"),
        [first, second] => is_word(Some(first), "in") && is_word(Some(second), "crate"),
        _ => false,
    }
}

/// As text, `$crate` reads the same in every crate.
fn with_dollar_crate(code: TokenStream) -> TokenStream {
    tokens::edit(code, &mut |rest, output| {
        tokens::placeholder_crate(&rest[0].to_string())?;
        output.push(Punct::new('$', Spacing::Alone).into());
        output.push(Ident::new("crate", rest[0].span()).into());
        Some(1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::testing::with_names;

    /// Respells code of the library `kit`.
    fn check(depth: Option<usize>, code: TokenStream, expected: TokenStream) {
        let respelled = with_names("use kit;", "", |names| {
            let (modules, krate) = (&Modules::new(names), CrateId::new(1));
            Speller { names, modules, krate, depth }.respell(code)
        });
        assert_eq!(respelled.to_string().replace(' ', ""), expected.to_string().replace(' ', ""));
    }

    #[test]
    fn the_root_is_named_as_briefly_as_the_depth_allows() {
        let code = quote!(pub(crate) crate::a);
        check(Some(0), code.clone(), quote!(self::a));
        check(Some(1), code.clone(), quote!(pub(super) super::a));
        check(Some(2), code, quote!(pub(in crate::kit) crate::kit::a));
    }

    #[test]
    fn a_macro_may_put_its_arguments_in_any_module() {
        check(
            Some(0),
            quote!(vec![crate::a]; m!(crate::a)),
            quote!(vec![self::a]; m!(crate::kit::a)),
        );
    }

    #[test]
    fn texts_matchers_and_members_are_left_alone() {
        let code = quote!(stringify!(crate::a); macro_rules! m { (pub(crate)) => {} } <T>::alloc());
        check(Some(0), code.clone(), code);
    }

    #[test]
    fn alloc_is_part_of_std() {
        check(None, quote!(extern crate alloc;, ::alloc::a), quote!(use ::std as alloc;, ::std::a));
    }
}
