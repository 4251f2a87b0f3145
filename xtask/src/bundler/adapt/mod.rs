//! Makes sure that each macro call does in the bundle what it did under Cargo.
//!
//! The compiler expands a macro before it looks at what is inside. The bundler must evaluate cfgs and
//! respell paths first, so a macro is handed other tokens, and may do something else with them:
//!
//! ```text
//! macro_rules! show { ($text:literal) => { .. }; ($value:expr) => { .. } }
//! show!(cfg!(test))        // fits the second rule
//! show!(false)             // fits the first
//! ```
//!
//! So `compare` expands each call both ways, if `sensitive` finds anything in it that will change.
//! Where the two differ, a call among items is replaced by its original expansion, if `forms` allows
//! that. Any other gets a refusal. After this stage nothing in the tree depends on Cargo.

mod compare;
mod forms;
mod plan;
mod sensitive;
mod site;
mod stage;

pub use stage::adapt;
