//! `line!`, `column!` and `dbg!` give their own place in the file, which shaking moves. So two
//! programs are compared with stand-ins for them that give no place.

use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::tokens;
use crate::bundler::tree::Tree;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

const POSITION_MACROS: [&str; 3] = ["line", "column", "dbg"];

#[derive(Debug)]
pub struct PositionMask {
    /// Those of the three that the program calls, and does not define for itself.
    names: Vec<&'static str>,
}

impl PositionMask {
    pub fn new(tree: &Tree, kept: &Kept) -> Self {
        let (mut names, mut defined) = (Vec::new(), Vec::new());
        for id in kept.printed(tree) {
            tokens::walk(tree[id].tokens(), &mut |rest| {
                let TokenTree::Ident(word) = &rest[0] else { return };
                if tokens::macro_definition(rest).is_some() {
                    defined.push(rest[2].to_string());
                } else if tokens::is_punct(rest.get(1), '!') {
                    names.extend(POSITION_MACROS.into_iter().find(|name| word == name));
                }
            });
        }
        names.retain(|name| !defined.iter().any(|own| own == name));
        Self { names }
    }

    pub fn is_needed(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn apply(&self, mut program: JoinedProgram) -> JoinedProgram {
        if !self.is_needed() {
            return program;
        }
        for part in &mut program.parts {
            part.items = self.replace_calls(std::mem::take(&mut part.items));
        }
        program.attributes.extend(quote! {
            macro_rules! __bundled_dbg {
                ($($value:expr),* $(,)?) => {
                    ($(match $value { value => { ::std::eprintln!("{:#?}", &value); value } }),*)
                };
            }
        });
        program
    }

    fn replace_calls(&self, code: TokenStream) -> TokenStream {
        tokens::edit(code, &mut |rest, output| {
            let (name, arguments) = tokens::macro_call(rest)?;
            let (stand_in, length) = match *self.names.iter().find(|known| **known == name)? {
                "dbg" => (quote!(__bundled_dbg), 1),
                _ => arguments.stream().is_empty().then(|| (quote!(0u32), 3))?,
            };
            tokens::pop_std_prefix(output);
            output.extend(stand_in);
            Some(length)
        })
    }
}
