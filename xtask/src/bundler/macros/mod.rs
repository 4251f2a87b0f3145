//! A `macro_rules!` expander.
//!
//! `pieces` parses a macro's rules, `matcher` fits a call's arguments to one of them, and
//! `transcriber` writes that rule's body. `rules` puts the three together for one call, and `expander`
//! goes on through the calls that this makes.
//!
//! It has no hygiene. A call whose variables could meet its caller's is printed as a call.

mod capture;
mod expander;
mod fragment;
mod matcher;
mod pieces;
mod rules;
mod transcriber;

pub use expander::{CallTokens, MacroExpander};
pub use fragment::{is_fragment, spell_out_fragments};
pub use rules::{MacroRules, Mention};
