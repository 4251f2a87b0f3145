//! Function problems, through the command line. A test that needs a missing tool is reported as
//! ignored, except where `CI` is set.

#[path = "../common/mod.rs"]
mod common;

mod javascript;
mod leetcode;
mod new_user;
mod ports;
mod setup;
mod verdicts;

use common::needs::Tool::{Cpp, Node, WasmTarget};
use common::needs::{self, Test, test};
use std::process::ExitCode;

const TESTS: [Test; 17] = [
    test!(leetcode::a_design_problem_passes_every_type_at_any_depth),
    test!(leetcode::a_wrong_answer_shows_the_call_and_the_overflow),
    test!(leetcode::a_static_keeps_its_value_from_call_to_call),
    test!(leetcode::a_library_is_bundled_for_any_place_in_the_sites_file),
    test!(new_user::nested_vectors_from_a_browser_table, WasmTarget, Node),
    test!(new_user::korean_strings_from_a_markdown_table, WasmTarget, Node),
    test!(new_user::run_and_stress_need_no_input_code),
    test!(new_user::a_refused_table_or_signature_writes_nothing),
    test!(javascript::every_type_crosses_and_misfits_throw, WasmTarget, Node),
    test!(javascript::a_function_of_numbers_is_small_and_still_reports_panics, WasmTarget, Node),
    test!(verdicts::come_from_the_file_under_node, WasmTarget, Node),
    test!(verdicts::a_missing_tool_is_skipped_except_in_ci),
    test!(verdicts::features_and_a_checker_apply),
    test!(verdicts::follow_contents_and_not_times),
    test!(ports::every_type_crosses, Cpp),
    test!(ports::a_changed_header_changes_the_verdict_and_the_submission, Cpp),
    test!(ports::a_range_holds_the_binary_the_js_and_the_port_equal, WasmTarget, Node, Cpp),
];

fn main() -> ExitCode {
    needs::run(&TESTS)
}
