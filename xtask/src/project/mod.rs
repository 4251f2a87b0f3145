//! The user's Cargo workspace: its solvers, what they submit, and making new ones.

pub mod cargo_compete;
pub mod contest_tools;
pub mod debug_build;
pub mod diagnosis;
mod disagreement;
pub mod function;
pub mod helper;
pub mod kit;
pub mod last_verdict;
pub mod mixed_output;
pub mod named_case;
pub mod numbered_cases;
pub mod own_tests;
pub mod panic;
pub mod problem;
pub mod repository;
pub mod rules;
pub mod scaffold;
pub mod scores;
pub mod scoring;
pub mod selection;
pub mod settings;
pub mod site_command;
pub mod solver;
pub mod submission;
pub mod workspace;
