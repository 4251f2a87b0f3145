//! The commands, as a user runs them. They are one test program so that all can share the cores.

mod cargo_compete;
mod command_line;
#[path = "../common/mod.rs"]
mod common;
mod judging;
mod layers;
mod many_solvers;
mod new_problem;
mod projects;
mod released;
mod scored;
mod sites;
