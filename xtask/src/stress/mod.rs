//! The search for an input on which a solver fails, and for the smallest such input.

mod examiner;
mod generator;
mod minimise;
mod reference;
mod search;
mod shrink;

pub use examiner::{Counterexample, Examiner};
pub use generator::Generator;
pub use minimise::Best;
pub use reference::Reference;
pub use search::{Coverage, FailingInput, Search};
