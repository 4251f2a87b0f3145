//! A repository of the user's own, as `init` makes it: a workspace that holds no xtask.

mod library;
#[cfg(any(test, not(feature = "embedded")))]
mod sources;
pub mod starter;
pub mod update;

pub use library::{ShippedCrate, add_kit_library, warn_if_outdated, was_made_by_init};
