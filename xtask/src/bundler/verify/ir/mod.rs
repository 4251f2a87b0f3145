//! Reads unoptimised LLVM IR: what a program calls, and whether two programs do the same.

mod calls;
mod comparison;
mod lexer;
mod module;
#[cfg(test)]
mod tests;
mod vtable;

pub use calls::{CallGraph, own_functions};
pub use comparison::{Difference, compare};
