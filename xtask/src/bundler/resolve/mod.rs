//! Name resolution: which node a path names, and which imports lead there.
//!
//! In a bundle a crate is a module, so other crates and their macros are no longer in scope by
//! themselves. Each time a name is found that way, the result holds the import that must be added.
//!
//! ```text
//! scopes   what each module defines and imports by name
//! names    the resolver's state, and what each glob opens
//! lookup   one name in one module, through its globs
//! imports  what an import means
//! paths    a whole path, from some place in the code
//! ```

mod found;
mod imports;
mod lookup;
mod names;
mod paths;
mod scopes;
#[cfg(test)]
mod tests;

pub use found::{Added, Found, Space, Step, Target};
pub use names::Names;
pub use paths::{MOST_NESTED_ALIASES, is_prelude_type};
pub use scopes::Extern;
