//! A local judge: compiles as a judge does, runs under its limits, and compares.

pub mod cases;
mod compare;
mod compile;
mod dialogue;
mod interaction;
mod judges;
mod libraries;
mod named_files;
mod offers;
mod one_process;
mod outcome;
mod problem_path;
mod profile;
pub mod range;
mod ruling;
mod rust_version;
pub mod scoring;
mod trial;
mod validator;
mod verdict;

pub use compare::{Comparison, JsonRules, Spacing, TextRules, Tolerance};
pub use compile::{Rustc, SOURCE_FILE, Source};
pub use interaction::Audience;
pub use judges::Judges;
pub use libraries::Libraries;
pub use named_files::NamedFiles;
pub use offers::Offer;
pub use outcome::Outcome;
pub use profile::{MOST_MEMORY_MB, MOST_TIME_MS, Profile};
pub use trial::{Judge, JudgingRules};
pub use validator::{Protocol, Validator};
pub use verdict::{Fault, Verdict, require_success};
