//! The `.js` file, called directly as a judge would call it.

use crate::common::scratch::Scratch;
use crate::setup::{check_under_node, function_solver, read_submission};

/// Its comment and its parameters' names would break a careless `.js`.
const ECHO: &str = "mod shown;
// */ throw 1; \u{2028} throw 2; \u{2029} throw 3; \r throw 4;
pub fn solution(new: Vec<i64>, var: Vec<f64>, flags: Vec<Vec<bool>>, text: String, n: i32) -> Vec<i64> {
    match text.as_str() {
        \"panic\" => panic!(\"{}\", shown::all(&var, &flags, n)),
        \"sort\" => { let mut numbers = new; numbers.sort(); numbers }
        \"\" => new,
        _ => text.chars().map(|character| character as i64).collect(),
    }
}";

pub fn every_type_crosses_and_misfits_throw() {
    let (scratch, name) = (Scratch::new(), "js-echo");
    function_solver(&scratch, name, r#"title = "two\nlines""#, ECHO);
    let module = r#"pub fn all(floats: &[f64], flags: &[Vec<bool>], n: i32) -> String {
        format!("저런 {floats:?} {flags:?} {n}")
    }"#;
    scratch.write("crates/js-echo/src/shown.rs", module);
    scratch.xtask(&["bundle", name]).expect(0, &[]);
    assert!(read_submission(&scratch, "js-echo.js").contains("\n// pub fn all(floats"));
    check_under_node(
        &scratch,
        name,
        r#"const echo = (numbers, text = "") => solution(numbers, [], [], text, 0);
        const edges = [0, -1, 2 ** 31, -(2 ** 32) - 1, 2 ** 53 - 1, 1 - 2 ** 53, 2n ** 53n + 1n, -(2n ** 63n)];
        for (let round = 0; round < 3; round++) {
            assert.deepEqual(echo(edges), edges);
            assert.throws(
                () => solution([], [0.1, -1e300], [[true], [], [false]], "panic", -(2 ** 31)),
                /lib\.rs:5:\d+:\n저런 \[0\.1, -1e300\] \[\[true\], \[\], \[false\]\] -2147483648$/,
            );
        }
        assert.deepEqual(echo([], "\ufeff가\0😀"), [0xfeff, 0xac00, 0, 0x1f600]);
        const shuffled = Array.from({ length: 1e6 }, (_, i) => (i * 7919) % 1e6);
        assert.ok(echo(shuffled, "sort").every((number, i) => number === i));
        for (let i = 0; i < 20_000; i++) assert.equal(echo([i])[0], i);

        assert.throws(() => echo([2 ** 53]), /must be a BigInt/);
        assert.throws(() => echo([2n ** 63n]), /out of range/);
        assert.throws(() => echo(["1"]), /wanted an i64/);
        assert.throws(() => echo(5), /wanted an array/);
        assert.throws(() => echo([], "\ud83d"), /well-formed/);
        assert.throws(() => solution([], [], [[1]], "", 0), /wanted a bool/);
        assert.throws(() => solution([], [], [], "", 2 ** 31), /wanted an i32/);
        assert.deepEqual(echo([7n]), [7]);"#,
    );
}

pub fn a_function_of_numbers_is_small_and_still_reports_panics() {
    let (scratch, name) = (Scratch::new(), "js-numbers");
    function_solver(
        &scratch,
        name,
        "",
        "pub fn solution(a: i32, b: f64) -> bool { f64::from(a) < b }",
    );
    scratch.xtask(&["bundle", name]).expect(0, &[]);
    assert!(read_submission(&scratch, "js-numbers.js").len() < 5000);
    check_under_node(
        &scratch,
        name,
        "assert.deepEqual([solution(1, 1.5), solution(2, 1.5)], [true, false]);",
    );

    // What it prints is dropped, through judge-io too.
    let divide = r#"pub fn solution(a: i32, b: i32) -> i32 { judge_io::println!("{a}"); a / b }"#;
    function_solver(&scratch, name, "[dependencies]\njudge-io.workspace = true", divide);
    scratch.xtask(&["bundle", name]).expect(0, &[]);
    let calls =
        "assert.throws(() => solution(1, 0), /divide by zero/); assert.equal(solution(6, 3), 2);";
    check_under_node(&scratch, name, calls);
}
