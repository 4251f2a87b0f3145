//! The programs that are built and run around a solver: its debug build, its helpers and its kit.

pub mod contest_tools;
pub mod debug_build;
pub mod diagnosis;
pub mod disagreement;
pub mod function;
pub mod helper;
pub mod kit;
pub mod named_case;
pub mod own_tests;
pub mod panic;
pub mod rules;
pub mod scoring;
pub mod std_print;
