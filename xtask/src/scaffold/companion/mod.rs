//! Problems from the Competitive Companion browser extension.

mod http;
mod listener;
mod payload;

pub use listener::Listener;
pub use payload::Payload;
