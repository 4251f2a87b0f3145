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
