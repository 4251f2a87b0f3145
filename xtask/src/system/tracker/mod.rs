//! Knows what each piece of work read, and so whether its result still holds.
//!
//! Code that reads a file or a variable, or has a compiler read it, says so with [`depend_on`].
//! [`track`] collects those inputs for a piece of work, each with a hash of what it held. The
//! [`Store`] keeps a result with its inputs, and gives it back for as long as every hash is the
//! same, whatever the files' times say. `--watch` follows the same inputs through a [`journal`].
//!
//! A compiler tells what it read only afterwards, so a hash may be of a later text than the one
//! that it saw. An input that was changed or moved while the work ran is therefore recorded with no
//! hash. It matches nothing, and the result is not kept.

mod input;
pub mod journal;
mod store;
mod work;

pub use input::Input;
pub use store::{Key, Store};
pub use work::*;
