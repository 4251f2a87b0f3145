//! Expands every macro call in a piece of code, and the calls that those make.

use super::rules::MacroRules;
use crate::bundler::syntax::Path;
use crate::bundler::syntax::tokens::{self, regroup};
use proc_macro2::{Group, TokenStream, TokenTree};
use std::rc::Rc;

/// Twice the compiler's default. A call under another platform's cfg may recurse without end.
const DEEPEST: usize = 256;
const MOST_CALLS: usize = 5000;

/// A macro call among tokens.
#[derive(Debug)]
pub struct CallTokens<'a> {
    pub path: Path,
    pub arguments: &'a Group,
    /// How many tokens it takes, with the whole of its path.
    pub length: usize,
}

impl<'a> CallTokens<'a> {
    /// The call that `rest` starts with, if `before` does not end with the start of its path.
    pub fn at(before: &[TokenTree], rest: &'a [TokenTree]) -> Option<Self> {
        let absolute = tokens::starts_with_colons(rest);
        if tokens::ends_with_colons(before) || absolute && tokens::continues_path(before) {
            return None;
        }
        let (mut segments, mut index) = (Vec::new(), if absolute { 2 } else { 0 });
        loop {
            let TokenTree::Ident(segment) = rest.get(index)? else { return None };
            segments.push(tokens::name_of(segment));
            if let Some((_, arguments)) = tokens::macro_call(&rest[index..]) {
                return Some(Self {
                    path: Path { absolute, segments },
                    arguments,
                    length: index + 3,
                });
            }
            if !tokens::starts_with_colons(&rest[index + 1..])
                || tokens::is_keyword(&segment.to_string())
            {
                return None;
            }
            index += 3;
        }
    }

    pub fn name(&self) -> &str {
        self.path.segments.last().map_or("", String::as_str)
    }

    /// For a call that no `macro_rules!` answers: whether its arguments are code like any other.
    pub fn takes_code(&self) -> bool {
        tokens::is_std_macro(self.name()) && self.name() != "stringify"
    }
}

pub struct MacroExpander<'a> {
    /// The rules of a macro that is defined outside the code.
    find: &'a dyn Fn(&Path) -> Option<Rc<MacroRules>>,
    /// The macros that the code itself has defined so far.
    defined: Vec<(String, Rc<MacroRules>)>,
    edition: u16,
    calls: usize,
    /// False once a call was left as it is, though its macro was found.
    pub is_complete: bool,
}

impl<'a> MacroExpander<'a> {
    pub fn new(find: &'a dyn Fn(&Path) -> Option<Rc<MacroRules>>, edition: u16) -> Self {
        Self { find, defined: Vec::new(), edition, calls: 0, is_complete: true }
    }

    pub fn expand(&mut self, code: TokenStream) -> TokenStream {
        self.expand_within(code, 0)
    }

    /// `depth` counts the calls whose expansion holds `code`.
    fn expand_within(&mut self, code: TokenStream, depth: usize) -> TokenStream {
        let (tokens, mut output, mut index) = (tokens::list(code), TokenStream::new(), 0);
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            if let Some((body, length)) = tokens::macro_definition(rest) {
                let name = rest[2].to_string();
                self.defined.push((name, Rc::new(MacroRules::parse(body.stream(), self.edition))));
                output.extend(rest[..length].iter().cloned());
                index += length;
            } else if let Some(call) = CallTokens::at(before, rest) {
                let expansion = self.expand_call(&call, &rest[..call.length], depth);
                index += call.length;
                // Among items, a semicolon that ended the call would be left over.
                let is_item =
                    tokens::starts_statement(before) && tokens::starts_statement(&expansion);
                index += usize::from(is_item && tokens::is_punct(tokens.get(index), ';'));
                output.extend(expansion);
            } else {
                output.extend([self.expand_in_group(&rest[0], depth)]);
                index += 1;
            }
        }
        output
    }

    fn expand_in_group(&mut self, token: &TokenTree, depth: usize) -> TokenTree {
        let TokenTree::Group(group) = token else { return token.clone() };
        let defined_outside = self.defined.len();
        let contents = self.expand_within(group.stream(), depth);
        self.defined.truncate(defined_outside);
        regroup(group, contents)
    }

    fn expand_call(
        &mut self,
        call: &CallTokens,
        written: &[TokenTree],
        depth: usize,
    ) -> Vec<TokenTree> {
        let mut written = written.to_vec();
        let Some(rules) = self.rules_for(call) else {
            if call.takes_code() {
                written[call.length - 1] = self.expand_in_group(&written[call.length - 1], depth);
            }
            return written;
        };
        self.calls += 1;
        if depth < DEEPEST
            && self.calls < MOST_CALLS
            && let Some(expansion) = rules.expand(&call.arguments.stream())
        {
            return tokens::list(self.expand_within(expansion, depth + 1));
        }
        self.is_complete = false;
        written
    }

    fn rules_for(&self, call: &CallTokens) -> Option<Rc<MacroRules>> {
        let defined =
            self.defined.iter().rev().find(|(name, _)| call.path.segments == [name.as_str()]);
        defined.map(|(_, rules)| rules.clone()).or_else(|| (self.find)(&call.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quote::quote;

    #[test]
    fn calls_are_expanded_except_in_text() {
        let rules = Rc::new(MacroRules::parse(
            quote!(() => { 0 }; (x $($r:tt)*) => { 1 + a::count!($($r)*) }),
            2021,
        ));
        let find = |path: &Path| (path.segments == ["a", "count"]).then(|| rules.clone());
        let mut expander = MacroExpander::new(&find, 2021);
        let code = expander.expand(quote!(vec![a::count!(x x)]; stringify!(a::count!())));
        assert_eq!(code.to_string(), quote!(vec![1 + 1 + 0]; stringify!(a::count!())).to_string());
        assert!(expander.is_complete);
    }

    #[test]
    fn endless_recursion_is_given_up() {
        let mut expander = MacroExpander::new(&|_| None, 2021);
        expander.expand(quote!(macro_rules! m { () => { m!() m!() } }, m!()));
        assert!(!expander.is_complete);
    }
}
