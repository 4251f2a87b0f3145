//! Writes what a user starts from: solvers, their helpers and kits, and a repository of their own.

mod addition;
mod blueprint;
pub mod companion;
mod create;
pub mod known;
mod manifest;
pub mod names;
pub mod repository;
mod templates;
mod used_crates;

pub use addition::Addition;
pub use blueprint::Blueprint;
pub use create::create;
pub use templates::is_untouched;
