//! Checkers in Rust. Those in other languages are in `tests/languages`.

use super::programs::OBEDIENT;
use crate::common::scratch::Scratch;

#[test]
fn a_checker_decides() {
    let (scratch, name) = (Scratch::new(), "checked");
    scratch.solver(name, "checker = \"check.rs\"", OBEDIENT);
    let checker = r#"fn main() {
        let files: Vec<_> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
        assert!(files[0].starts_with("say") && files[2] != "crash");
        if let Ok(status) = files[2].parse() { std::process::exit(status) }
        if files[1].trim().to_uppercase() != files[2] { eprintln!("not the same word"); std::process::exit(1) }
    }"#;
    scratch.write("crates/checked/check.rs", checker);
    scratch.case(name, "a", "say yes", "YES");
    scratch.case(name, "b", "say no", "YES");
    scratch.case(name, "c", "say no", "crash");
    for status in ["2", "3", "7", "8", "42"] {
        scratch.case(name, &format!("status-{status}"), "say no", status);
    }
    scratch.xtask(&["test", name]).expect(
        1,
        &[
            "AC a",
            "WA b",
            "not the same word",
            "Error c\nthe checker itself failed",
            "WA status-2",
            "Error status-3",
            "WA status-7",
            "no full pass",
            "WA status-8",
            "it may need `protocol = \"kattis\"`",
        ],
    );
}

#[test]
fn the_template_works_and_overwrites_nothing() {
    let (scratch, name) = (Scratch::new(), "templated");
    scratch.solver_with_io(name, "", OBEDIENT);
    scratch.case(name, "spaced", "say 1  2", "1 2");
    scratch.case(name, "longer", "say 1 2 3", "1 2");
    scratch.xtask(&["add", "checker", name]).expect(0, &["check.rs"]);
    scratch
        .xtask(&["test", name])
        .expect(1, &["AC spaced", "WA longer", "goes on after the answer"]);
    let target = "[[example]]\nname = \"templated-checker\"\npath = \"check.rs\"";
    assert!(scratch.read("crates/templated/Cargo.toml").contains(target));
    scratch.xtask(&["run", name, "spaced"]).expect(0, &["1 2"]);
    scratch.write("crates/templated/check.rs", "mine");
    scratch.xtask(&["add", "checker", name]).expect(1, &["already"]);
    assert_eq!(scratch.read("crates/templated/check.rs"), "mine");
}

#[test]
fn a_rust_helper_follows_the_solvers_libraries() {
    let (scratch, name) = (Scratch::new(), "linked");
    let dependency = "[dependencies]\nrules = { package = \"linked-rules\", path = \"../rules\" }";
    scratch.solver(name, &format!("checker = \"check.rs\"\n{dependency}"), "fn main() {}");
    scratch
        .write("crates/rules/Cargo.toml", "[package]\nname = \"linked-rules\"\nedition = \"2021\"");
    scratch.write("crates/linked/check.rs", "fn main() { std::process::exit(rules::STATUS) }");
    scratch.case(name, "one", "", "");
    for (status, verdict) in [(0, "AC one"), (1, "WA one")] {
        scratch.write("crates/rules/src/lib.rs", format!("pub const STATUS: i32 = {status};"));
        scratch.xtask(&["test", name]).expect(status, &[verdict]);
    }
}
