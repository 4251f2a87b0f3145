//! Follows a macro's arguments by name alone, to tell whether their text may reach the output.

use super::tokens;
use crate::system::reach::reachable;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// Gives the body of each `macro_rules!` that has a name.
type Definitions<'a> = &'a dyn Fn(&str) -> Vec<TokenStream>;

pub fn may_quote(name: &str, definitions_of: Definitions) -> bool {
    let callees = |name: String| {
        let bodies = if tokens::is_std_macro(&name) { Vec::new() } else { definitions_of(&name) };
        bodies.into_iter().flat_map(callees_in)
    };
    reachable([name.to_owned()], callees).contains("stringify")
}

/// The body of each `macro_rules! name` in `code`, at any depth. An import under that name counts
/// as a macro that calls the imported one.
pub fn definitions_in(code: TokenStream, name: &str) -> Vec<TokenStream> {
    let mut bodies = Vec::new();
    tokens::walk(code, &mut |rest| {
        if let Some((body, _)) = tokens::macro_definition(rest)
            && tokens::is_word(rest.get(2), name)
        {
            bodies.push(body.stream());
        } else if tokens::is_word(rest.get(1), "as") && tokens::is_word(rest.get(2), name) {
            let imported = &rest[0];
            bodies.push(quote!(#imported!($arguments)));
        }
    });
    bodies
}

/// The macros that are handed a variable, outside a panic's message and standard error.
fn callees_in(code: TokenStream) -> Vec<String> {
    let (code, mut callees) = (tokens::list(code), Vec::new());
    for (index, token) in code.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match tokens::callee(&code[..index]) {
            Some(name) if tokens::is_diagnostic_macro(&name) => continue,
            Some(name) if tokens::has_variables(group.stream()) => callees.push(name),
            _ => {}
        }
        callees.extend(callees_in(group.stream()));
    }
    callees
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_may_reach_the_output_counts() {
        let code = quote! {
            macro_rules! show { ($e:expr) => { println!("{}", stringify!($e)) } }
            macro_rules! outer { ($e:expr) => { show!($e) } }
            macro_rules! fixed { ($e:expr) => { show!(1); fixed!($e) } }
            macro_rules! debug { ($e:expr) => { eprintln!("{}", stringify!($e)) } }
        };
        let quotes = |name| may_quote(name, &|name| definitions_in(code.clone(), name));
        assert_eq!(["show", "outer", "fixed", "debug"].map(quotes), [true, true, false, false]);
    }
}
