//! What all other folders stand on: files, processes, Cargo, freshness and the terminal.

pub mod cargo_build;
pub mod excerpt;
pub mod files;
pub mod parallel;
pub mod platform;
pub mod process;
pub mod reach;
pub mod stable_hash;
pub mod tool;
pub mod tracker;
pub mod transaction;
pub mod ui;
mod undo_log;
