//! Builds with Cargo, so that the result reflects the contents of the user's files.
//!
//! ```text
//! plan          a folder, a profile and flags; every build is described by one
//! run           what one run of Cargo said
//! inputs        what it read, and whether what it calls fresh is so
//! dependencies  a build of all but one target, which rustc then compiles with no Cargo
//! call          how Cargo would have called rustc for that target
//! ```
//!
//! All that is known of a build comes from Cargo's messages and from dep-info files, since the
//! layout of its folders is its own affair.

mod call;
pub mod dep_info;
mod dependencies;
mod features;
mod inputs;
mod packages;
mod plan;
mod run;

pub use call::serve_as_wrapper;
pub use dependencies::{Dependencies, GENERATED_ENDING, TargetRun, is_forced_lint};
pub use features::Features;
pub use inputs::depend_on_manifests;
pub use packages::{folder_of, is_library, is_local, is_program};
pub use plan::Plan;
pub use run::{CargoRun, extern_flags};
