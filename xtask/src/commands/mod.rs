//! One file for each command: its flags, its steps, and what it prints.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod completions;
pub mod explain;
mod failure;
pub mod fetch;
mod flags;
pub mod init;
pub mod list;
pub mod new;
pub mod run;
pub mod score;
pub mod stress;
pub mod submit;
pub mod test;
pub mod update;
