//! Problems from the Competitive Companion browser extension.

mod http;
mod listener;
mod payload;

pub use listener::listen;
pub use payload::Payload;
