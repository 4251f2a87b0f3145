//! What `test` says of a function.

use crate::common::scratch::Scratch;
use crate::setup::{function_solver, submission, xtask_with};
use std::time::SystemTime;

/// Does what its first argument says.
const OBEDIENT: &str = r#"use std::hint::black_box;
fn descend(depth: i64) -> i64 {
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + 1 }
}
pub fn solution(order: String, numbers: Vec<i64>) -> Vec<i64> {
    match order.as_str() {
        "descend" => vec![descend(numbers[0])],
        "square" => vec![i64::from(numbers[0] as i32 * numbers[0] as i32)],
        "count" => vec![numbers[0] as usize as i64],
        "index" => vec![numbers[1]],
        "hoard" => vec![black_box(vec![1_u8; 200 << 20]).len() as i64],
        _ => { println!("no part of the answer"); numbers }
    }
}"#;

pub fn come_from_the_file_under_node() {
    let (scratch, name) = (Scratch::new(), "js-obedient");
    function_solver(&scratch, name, "memory-limit-mb = 128", OBEDIENT);
    for (case, input, answer) in [
        ("spelling", "\u{feff}\"] \\\" [\"\r\n[ 1e3,\n-2 ]", "[1000.0,-2]"),
        ("big", r#""" [9007199254740993, 1.0000000000000000]"#, "[9007199254740993, 1]"),
        ("rounded", r#""" [9007199254740993]"#, "[9007199254740992]"),
        ("shallow", r#""descend" [5000]"#, "[5000]"),
        ("deep", r#""descend" [100000]"#, "[100000]"),
        ("overflow", r#""square" [65536]"#, "[4294967296]"),
        ("narrow-usize", r#""count" [4294967297]"#, "[4294967297]"),
        ("panic", r#""index" []"#, "[]"),
        ("hoard", r#""hoard" []"#, "[209715200]"),
        ("bad-input", r#""" [1.5]"#, "[]"),
        ("bad-answer", r#""" []"#, "none"),
    ] {
        scratch.case(name, case, input, answer);
    }
    scratch.write("fixtures/js-obedient/refused/empty.in", "");
    scratch.xtask(&["test", name]).expect(
        1,
        &[
            "AC spelling",
            "AC big",
            "WA rounded",
            "big, rounded: an integer past 2^53",
            "AC shallow",
            "RE deep",
            "Maximum call stack size exceeded",
            "WA overflow",
            "lib.rs:8:36: attempt to multiply with overflow",
            "WA narrow-usize",
            "RE panic",
            "index out of bounds",
            "MLE hoard",
            "Error bad-input",
            "argument `numbers`: wanted i64, found `1.5`",
            "Error bad-answer",
            "3 passed, 8 failed, 1 skipped",
        ],
    );
}

pub fn a_missing_tool_is_skipped_except_in_ci() {
    let (scratch, name) = (Scratch::new(), "js-toolless");
    function_solver(&scratch, name, "", "pub fn solution(n: i32) -> i32 { n + 1 }");
    scratch.case(name, "one", "1", "2");
    let no_node = ("NODE", "no-such-node");
    xtask_with(&scratch, &["test", name], &[no_node]).expect(
        0,
        &[
            "Skipped the .js",
            "Node 20 or later",
            "in place of the .js",
            "1 passed, 0 failed, 1 skipped",
        ],
    );
    xtask_with(&scratch, &["test", name], &[no_node, ("CI", "true")])
        .expect(1, &["in CI the .js must be checked"]);

    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // It answers every question alike: as a version that will do, and as a folder it is absent.
        scratch.write("bare-rustc", "#!/bin/sh\necho rustc-with-no-targets\n");
        let rustc = scratch.path("bare-rustc");
        std::fs::set_permissions(&rustc, PermissionsExt::from_mode(0o755)).unwrap();
        let no_target = [("WASM_RUSTC", rustc.to_str().unwrap())];
        let advice = "`rustup target add wasm32-unknown-unknown`";
        for command in ["bundle", "test"] {
            crate::common::write(&submission(&scratch, "js-toolless.js"), "out of date");
            xtask_with(&scratch, &[command, name], &no_target).expect(0, &["Skipped", advice]);
            assert!(!submission(&scratch, "js-toolless.js").exists());
        }
        xtask_with(&scratch, &["bundle", name, "--stdout"], &no_target).expect(1, &[advice]);
    }
}

pub fn features_and_a_checker_apply() {
    let (scratch, name) = (Scratch::new(), "js-checked");
    let library =
        r#"pub fn solution(n: i32) -> Vec<i32> { vec![n, i32::from(cfg!(feature = "odd"))] }"#;
    function_solver(&scratch, name, "checker = \"check.rs\"\n[features]\nodd = []", library);
    let checker = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(i32::from(output != "[4,1]\n"))
    }"#;
    scratch.write("crates/js-checked/check.rs", checker);
    scratch.case(name, "one", "4", "[1, 4]");
    scratch.xtask(&["test", name]).expect(1, &["WA one", "output [4,0]"]);
    scratch.xtask(&["test", name, "--features", "odd"]).expect(0, &["AC one"]);
}

pub fn follow_contents_and_not_times() {
    let (scratch, name) = (Scratch::new(), "js-restored");
    function_solver(
        &scratch,
        name,
        "",
        "mod step;\npub fn solution(n: i32) -> i32 { n + step::STEP }",
    );
    scratch.write("crates/js-restored/src/step.rs", "pub const STEP: i32 = 1;");
    scratch.case(name, "one", "1", "2");
    scratch.xtask(&["test", name]).expect(0, &["AC one"]);

    scratch.write("crates/js-restored/src/step.rs", "pub const STEP: i32 = 5;");
    let module =
        std::fs::File::options().write(true).open(scratch.path("crates/js-restored/src/step.rs"));
    module.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    scratch.xtask(&["test", name]).expect(1, &["answer is 6, expected 2"]);

    function_solver(&scratch, name, "", "pub fn solution(n: i32) -> i32 { missing }");
    scratch.xtask(&["test", name]).expect(1, &["CE js-restored", "cannot find value `missing`"]);
    assert!(!submission(&scratch, "js-restored.js").exists());
}
