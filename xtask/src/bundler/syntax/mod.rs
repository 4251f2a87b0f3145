//! Tokens, paths, ids and source files: what every stage works with. Nothing here imports a stage.

pub mod atoms;
mod ids;
mod path;
pub mod quotation;
pub mod rules;
mod sources;
pub mod tokens;
mod words;

pub use ids::{CrateId, MAIN, NodeId};
pub use path::Path;
pub use sources::{Location, MADE_UP_SPACE, SourceFile, Sources, real_path};
