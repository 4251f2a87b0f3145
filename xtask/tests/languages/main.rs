//! Helpers, validators and ports in C, C++ and Python.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../commands/judging/programs.rs"]
mod programs;

mod helpers;
mod packages;
mod ports;

use common::needs::Tool::{Cpp, Python};
use common::needs::{self, test};
use std::process::ExitCode;

fn main() -> ExitCode {
    needs::run(&[
        test!(helpers::a_cpp_checker_is_compiled_again_when_a_header_changes, Cpp),
        test!(helpers::a_validator_in_the_metadata_stands_in_for_that_of_a_package, Python),
        test!(packages::a_kattis_package_with_two_passes_and_a_flag_for_one_group, Cpp),
        test!(packages::a_kattis_validator_is_built_and_run_as_on_kattis, Cpp),
        test!(ports::a_port_is_held_to_the_rust_or_reported_as_skipped, Cpp),
    ])
}
