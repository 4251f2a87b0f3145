//! Frees a program from the crate's root, for a judge that puts it into a file of its own.
//!
//! ```text
//! crate::kit::a                  bundled::kit::a, with `use super::bundled;` in each module
//! pub(in crate::kit)             pub(in super::super)
//! #[macro_export] macro_rules!   moves into `bundled`
//! mod a { #![allow(..)] }        #[allow(..)] mod a {}
//! ```
//!
//! `bundled` is a module that imports all that the fragment's top level has, and so stands in for
//! the root. It is added only where something needs it.

use super::program::{JoinedProgram, Part};
use crate::bundler::syntax::tokens::{self, is_punct, is_word, regroup};
use crate::bundler::syntax::{MAIN, rules};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use std::cell::RefCell;

pub fn detach_from_root(program: &mut JoinedProgram) {
    let code = program.tokens();
    let exports_macros = tokens::words(code.clone()).contains("macro_export");
    let needs_root = exports_macros || tokens::contains(code.clone(), starts_path_from_root);
    let root = needs_root.then(|| free_name(code));
    let mut detacher =
        Detacher { root, exports_macros, is_library: false, exported: RefCell::default() };

    program.attributes = TokenStream::new();
    for part in &mut program.parts {
        let items = std::mem::take(&mut part.items);
        detacher.is_library = part.module_header.is_some();
        part.items = match &mut part.module_header {
            Some(header) => {
                let (attributes, items) = detacher.module(items, Some(1));
                *header = quote!(#attributes #header);
                items
            }
            None => detacher.detach(items, Some(0)),
        };
    }
    if let Some(root) = detacher.root {
        let macros = detacher.exported.into_inner();
        program.parts.push(Part {
            krate: MAIN,
            module_header: Some(quote!(#[allow(unused)] mod #root)),
            items: quote!(pub(crate) use super::*; #macros),
        });
    }
}

fn starts_path_from_root(rest: &[TokenTree]) -> bool {
    is_word(rest.first(), "crate")
        && (tokens::starts_with_colons(&rest[1..]) || is_word(rest.get(1), "as"))
}

fn free_name(code: TokenStream) -> Ident {
    let (taken, mut name) = (tokens::words(code), String::from("bundled"));
    while taken.contains(&name) {
        name.push('_');
    }
    tokens::ident_for(&name)
}

/// How many modules the code lies below the fragment's top level. Inside a macro that is not known.
type Depth = Option<usize>;

struct Detacher {
    /// The module that stands in for the crate's root.
    root: Option<Ident>,
    exports_macros: bool,
    is_library: bool,
    /// The macros that move into that module.
    exported: RefCell<TokenStream>,
}

impl Detacher {
    fn detach(&self, code: TokenStream, depth: Depth) -> TokenStream {
        let (code, mut output) = (tokens::list(code), Vec::new());
        for (index, token) in code.iter().enumerate() {
            let rest = &code[index..];
            match (token, &self.root) {
                (TokenTree::Group(group), _) => self.push_group(group, depth, &mut output),
                (_, Some(root)) if starts_path_from_root(rest) => output.push(root.clone().into()),
                // A macro that is not exported can be imported no further than this.
                _ if self.exports_macros
                    && is_word(Some(token), "pub")
                    && is_word(rest.get(1), "use") =>
                {
                    output.extend(quote!(pub(crate)));
                }
                _ => output.push(token.clone()),
            }
        }
        output.into_iter().collect()
    }

    fn push_group(&self, group: &Group, depth: Depth, output: &mut Vec<TokenTree>) {
        let contents = group.stream();
        if tokens::ends_with_macro_rules_name(output) {
            output.push(regroup(
                group,
                rules::map_transcribers(contents, |body| self.detach(body, None)),
            ));
            if depth.is_some() {
                self.move_if_exported(output, group.delimiter());
            }
            return;
        }
        let contents = if let Some(start) = start_of_module(output) {
            let (attributes, items) = self.module(contents, depth.map(|depth| depth + 1));
            output.splice(start..start, attributes);
            items
        } else if is_word(output.last(), "pub") {
            relative_visibility(contents, depth)
        } else {
            match tokens::callee(output) {
                Some(name) if name == "stringify" => contents,
                Some(_) => self.detach(contents, None),
                None => self.detach(contents, depth),
            }
        };
        output.push(regroup(group, contents));
    }

    /// A module's inner attributes as outer ones, and its items.
    fn module(&self, contents: TokenStream, depth: Depth) -> (TokenStream, TokenStream) {
        let (contents, mut attributes) = (tokens::list(contents), TokenStream::new());
        let mut rest = &contents[..];
        while let Some((brackets, length @ 3)) = tokens::attribute(rest) {
            attributes.extend([rest[0].clone(), brackets.clone().into()]);
            rest = &rest[length..];
        }
        let mut items = self.detach(rest.iter().cloned().collect(), depth);
        if let Some(root) = &self.root {
            let may_name_root = |rest: &[TokenTree]| {
                matches!(&rest[0], TokenTree::Ident(word) if word == root)
                    || is_punct(rest.first(), '!')
            };
            if tokens::contains(items.clone(), may_name_root) {
                items.extend(quote!(use super::#root;));
            }
        }
        (attributes, items)
    }

    /// `output` ends with a macro's definition, but for the `;` that follows any other than braces.
    fn move_if_exported(&self, output: &mut Vec<TokenTree>, delimiter: Delimiter) {
        let keyword = output.len() - 4;
        let start = tokens::attributes_start(&output[..keyword]);
        let is_export = |attribute: &[TokenTree]| {
            tokens::attribute(attribute).is_some_and(|(brackets, _)| {
                is_word(brackets.stream().into_iter().next().as_ref(), "macro_export")
            })
        };
        let Some(export) = output[start..keyword].chunks(2).position(is_export) else { return };
        output.drain(start + 2 * export..start + 2 * export + 2);

        let (definition, name) = (&output[start..], &output[output.len() - 2]);
        let end = (delimiter != Delimiter::Brace).then(|| quote!(;));
        let cfgs = definition.chunks(2).map_while(tokens::attribute).map(|(brackets, _)| brackets);
        let cfgs =
            cfgs.filter(|brackets| is_word(brackets.stream().into_iter().next().as_ref(), "cfg"));
        self.exported
            .borrow_mut()
            .extend(quote!(#(#definition)* #end #(# #cfgs)* pub(crate) use #name;));
        // A library calls its macro through an import. The user's own is called where it stands.
        if self.is_library && delimiter == Delimiter::Brace {
            output.truncate(start);
        }
    }
}

/// If `before` ends with `pub mod name` or the like, where that begins.
fn start_of_module(before: &[TokenTree]) -> Option<usize> {
    let head = match before {
        [head @ .., dollar, TokenTree::Ident(_)] if is_punct(Some(dollar), '$') => head,
        [head @ .., TokenTree::Ident(_)] => head,
        _ => return None,
    };
    let (keyword, head) = head.split_last()?;
    let visibility = match head {
        [.., word] if is_word(Some(word), "pub") => 1,
        [.., word, TokenTree::Group(_)] if is_word(Some(word), "pub") => 2,
        [.., dollar, TokenTree::Ident(_)] if is_punct(Some(dollar), '$') => 2,
        _ => 0,
    };
    is_word(Some(keyword), "mod").then_some(head.len() - visibility)
}

/// For what stands in `pub(..)`, where no import may be named.
fn relative_visibility(scope: TokenStream, depth: Depth) -> TokenStream {
    let path = tokens::list(scope.clone());
    if !is_word(path.first(), "in") || !starts_path_from_root(&path[1..]) {
        return scope;
    }
    let modules = path[2..].iter().filter(|token| matches!(token, TokenTree::Ident(_))).count();
    match depth.and_then(|depth| depth.checked_sub(modules)) {
        None => quote!(crate),
        Some(0) => quote!(self),
        Some(levels) => {
            let supers = std::iter::repeat_n(quote!(super), levels);
            quote!(in #(#supers)::*)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::rewrite::program::Layout;
    use crate::bundler::syntax::CrateId;

    fn check(library: TokenStream, expected: TokenStream) {
        let part = Part {
            krate: CrateId::new(1),
            module_header: Some(quote!(pub mod kit)),
            items: library,
        };
        let mut program = JoinedProgram {
            layout: Layout::Readable,
            attributes: TokenStream::new(),
            parts: vec![part],
            verbatim_macros: Default::default(),
            is_fragment: true,
        };
        detach_from_root(&mut program);
        assert_eq!(
            program.tokens().to_string().replace(' ', ""),
            expected.to_string().replace(' ', "")
        );
    }

    #[test]
    fn inner_attributes_become_outer_ones() {
        check(
            quote!(#![allow(a)] pub(super) mod b { #![allow(c)] fn d() {} }),
            quote!(
                #[allow(a)]
                pub mod kit {
                    #[allow(c)]
                    pub(super) mod b {
                        fn d() {}
                    }
                }
            ),
        );
    }

    #[test]
    fn nothing_starts_from_the_root() {
        check(
            quote! {
                mod a { mod b { pub(in crate::kit) use crate::kit::c; } }
                #[macro_export] macro_rules! __m { () => { crate::kit::c() } }
                pub use crate::__m as m;
            },
            quote! {
                pub mod kit {
                    mod a {
                        mod b { pub(in super::super) use bundled::kit::c; use super::bundled; }
                        use super::bundled;
                    }
                    pub(crate) use bundled::__m as m;
                    use super::bundled;
                }
                #[allow(unused)] mod bundled {
                    pub(crate) use super::*;
                    macro_rules! __m { () => { bundled::kit::c() } }
                    pub(crate) use __m;
                }
            },
        );
    }
}
