//! Problem packages, from `new --package` to the verdicts.

use crate::common::scratch::Scratch;

#[test]
fn a_refused_package_leaves_no_solver() {
    let scratch = Scratch::new();
    scratch.write("package/problem.yaml", "type: submit-answer");
    scratch
        .xtask(&["new", "refused-package", "--package", "package"])
        .expect(1, &["submit-answer"]);
    assert!(!scratch.path("crates/refused-package").exists());
}

#[test]
fn a_tolerance_in_the_metadata_holds_only_where_the_package_sets_no_comparison() {
    let (scratch, name) = (Scratch::new(), "tolerant");
    scratch.solver(name, "tolerance = 1e-3", "fn main() { println!(\"0.2501\") }");
    for (ending, text) in [("in", ""), ("ans", "0.25"), ("out", "for the statement")] {
        scratch.write(&format!("package/data/sample/1.{ending}"), text);
    }
    for (flags, status, phrase) in
        [("", 0, "as the metadata says"), ("float_tolerance 1e-6", 1, "WA")]
    {
        scratch.write("package/problem.yaml", format!("validator_flags: {flags}"));
        scratch.xtask(&["test", name, "--fixtures", "package"]).expect(status, &[phrase]);
    }
}

#[test]
fn named_files_and_fixtures_from_elsewhere() {
    let (scratch, name) = (Scratch::new(), "with-files");
    let solver = r#"fn main() {
        let input = std::fs::read_to_string("a.in").unwrap();
        assert!(std::fs::metadata("a.out").is_err());
        if input == "prints" { print!("{input}") } else { std::fs::write("a.out", input).unwrap() }
    }"#;
    let settings = "input-file = \"a.in\"\noutput-file = \"a.out\"\nfixtures = \"../../data\"";
    scratch.solver(name, settings, solver);
    for (case, answer) in [("right", "right"), ("wrong", "other"), ("prints", "prints")] {
        scratch.write(&format!("data/{case}.in"), case);
        scratch.write(&format!("data/{case}.out"), answer);
    }
    let verdicts = ["AC right", "WA wrong", "WA prints", "it did not write a.out"];
    scratch.xtask(&["test", name]).expect(1, &verdicts);
    assert!(scratch.xtask(&["run", name, "wrong"]).expect(0, &[]).text.starts_with("wrong"));
    assert!(!scratch.path("a.out").exists());
}
