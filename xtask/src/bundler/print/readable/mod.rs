//! Tokens as text that reads like their source.
//!
//! Two tokens that follow each other in a source file get the white space that they had there, and
//! in the user's own package the comments too. Lines move sideways as a whole, to the depth that
//! their code has in the bundle. So code that nothing has touched keeps its text, macros included.
//!
//! Any other two tokens meet at a *seam*: code was dropped there, or a macro was expanded, or the
//! bundler made one of them. Only white space and comments are ever added, and never between the
//! marks of one operator, so none of this can change what the code means.
//!
//! ```text
//! gap        what lies between two tokens of a file
//! token      a token, with its place in a file if it has one
//! seam       chooses between nothing, a space and a new line
//! comments   finds the comments that belong at a seam
//! writer     goes through the tokens, and keeps track of indentation
//! ```

mod comments;
mod gap;
mod seam;
#[cfg(test)]
mod tests;
mod token;
mod writer;

pub use comments::Comments;
pub use token::is_unbroken;
pub use writer::print;
