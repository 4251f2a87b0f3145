//! Function problems: the solver is one function, and the judge calls it.
//!
//! ```text
//! signature, declaration   the function's types, from Rust or from a line of C++
//! types, value, literal    arguments and answers: their types, as JSON, and as a page writes them
//! calls, order             the calls in a case, and which answers to them are the same
//! examples, table          the examples on a page; Programmers has them in a table
//! leetcode                 that site's stubs, pages and wrapping
//! starter                  the files of a new solver
//! build                    the steps from a solver to each program that calls it:
//!   harness                  generated Rust calls it, natively or as WebAssembly
//!   javascript               the .js submission, and its driver for Node
//! port                     the .cpp submission, and its driver
//! ```
//!
//! Every program made here reads JSON arguments from stdin and prints a JSON answer, so the judge
//! runs it like any other. The code that goes into them is in `templates/function`.

/// The text of a file in `templates/function`.
macro_rules! template {
    ($file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/function/", $file))
    };
}

mod build;
mod calls;
mod declaration;
mod examples;
mod harness;
mod javascript;
pub mod leetcode;
mod literal;
mod order;
mod port;
mod signature;
pub mod starter;
mod table;
mod types;
mod value;

pub use build::Function;
pub use calls::{Calls, parse_arguments};
pub use declaration::parse_signature;
pub use examples::Examples;
pub use harness::MANY_CALLS_FLAG;
pub use javascript::{MARK, node_program};
pub use order::AnyOrder;
pub use port::PortSource;
pub use signature::{FunctionForm, Signature};
pub use types::Type;
pub use value::Value;

/// Reads the text of a problem's page.
pub fn read_examples(page: &str, signature: &Signature) -> anyhow::Result<Examples> {
    let page = literal::plain_spacing(page);
    match signature.form {
        FunctionForm::Free => table::read(&page, signature),
        _ => leetcode::page::read(&page, signature),
    }
}
