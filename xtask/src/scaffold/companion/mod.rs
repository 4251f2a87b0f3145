//! Problems from the Competitive Companion browser extension.

mod http;
mod listener;
mod problem;

pub use listener::{Event, Listener};
pub use problem::Problem;
