//! Follows a macro's arguments by name alone, to tell whether their text may reach the output.

use super::tokens;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;

/// Gives the body of each `macro_rules!` that has a name.
type Definitions<'a> = &'a dyn Fn(&str) -> Vec<TokenStream>;

pub fn may_quote(name: &str, definitions_of: Definitions) -> bool {
    let mut callees = vec![name.to_owned()];
    for body in reachable_definitions(name, definitions_of) {
        add_callees(body, &mut callees);
    }
    callees.iter().any(|callee| callee == "stringify")
}

/// The bodies of `name!`, and of the macros to which it may hand on its arguments.
fn reachable_definitions(name: &str, definitions_of: Definitions) -> Vec<TokenStream> {
    let (mut seen, mut pending, mut bodies) = (HashSet::new(), vec![name.to_owned()], Vec::new());
    while let Some(name) = pending.pop() {
        if !tokens::is_std_macro(&name) && seen.insert(name.clone()) {
            for body in definitions_of(&name) {
                add_callees(body.clone(), &mut pending);
                bodies.push(body);
            }
        }
    }
    bodies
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

/// Adds the macros that are handed a variable, outside a panic's message and standard error.
fn add_callees(code: TokenStream, callees: &mut Vec<String>) {
    let code = tokens::list(code);
    for (index, token) in code.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match tokens::callee(&code[..index]) {
            Some(name) if tokens::is_diagnostic_macro(&name) => continue,
            Some(name) if tokens::has_variables(group.stream()) => callees.push(name),
            _ => {}
        }
        add_callees(group.stream(), callees);
    }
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
