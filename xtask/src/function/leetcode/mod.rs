//! What is particular to LeetCode, which takes Rust and adds its own code to the user's.
//!
//! ```text
//! stub       the editor's text, and the signature in it
//! page       the examples on a problem's page
//! labels     where on the page each example is
//! prose      what the page's sentences say about answers
//! wrapping   the site's types, and a driver like the site's
//! ```

mod labels;
pub mod page;
mod prose;
pub mod stub;
pub mod wrapping;

/// The user's text, in a solver's folder.
pub const SOLUTION_FILE: &str = "src/solution.rs";

/// What the site allows for a float.
pub const TOLERANCE: f64 = 1e-5;

/// The signature in `code`, which is a design problem's text or a lone function.
#[cfg(test)]
pub fn signature_of(code: &str) -> super::signature::Signature {
    stub::Stub::parse(code).unwrap().signature
}
