//! Checkers in each language, and under each protocol.

use super::programs::OBEDIENT;
use crate::common::has_program;
use crate::common::scratch::{Said, Scratch};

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

#[test]
fn a_cpp_checker_is_compiled_again_when_a_header_changes() {
    let (scratch, name) = (Scratch::new(), "with-header");
    scratch.solver(
        name,
        "checker = \"check.cpp\"\ninclude = [\"../../my headers\"]",
        "fn main() {}",
    );
    scratch.write(
        "crates/with-header/check.cpp",
        "#include \"status.h\"\nint main() { return STATUS; }",
    );
    scratch.case(name, "one", "", "");
    let mut command = scratch.command(&["test", name]);
    command.env("CXX", "no-such-compiler");
    Said::by(command).expect(1, &["no C++ compiler was found"]);
    if !has_program("c++") {
        return;
    }
    scratch.xtask(&["test", name]).expect(1, &["name its folder"]);
    for (folder, status, verdict) in [
        ("my headers", 0, "AC one"),
        ("my headers", 1, "WA one"),
        ("crates/with-header", 0, "AC one"),
    ] {
        scratch.write(&format!("{folder}/status.h"), format!("#define STATUS {status}\n"));
        scratch.xtask(&["test", name]).expect(status, &[verdict]);
    }
}

#[test]
fn a_validator_in_the_metadata_stands_in_for_that_of_a_package() {
    let (scratch, name) = (Scratch::new(), "from-kattis");
    let validator = "import sys
_, given, answer, feedback, flag = sys.argv
if sys.stdin.read().strip() == open(answer).read() + flag: sys.exit(42)
open(feedback + 'judgemessage.txt', 'w').write('no such word')
sys.exit(0 if 'zero' in open(given).read() else 43)";
    scratch.write("package/problem.yaml", "validation: custom");
    scratch.write("package/output_validators/words/validate.py", validator);
    for (case, input) in
        [("sample/1", "say ok!"), ("secret/hard/2", "say no"), ("secret/3", "say zero")]
    {
        scratch.write(&format!("package/data/{case}.in"), input);
        scratch.write(&format!("package/data/{case}.ans"), "ok");
    }
    scratch.write("package/data/invalid_input/4.in", "");
    let arguments = ["test", name, "--fixtures", "package"];
    let settings = "checker = \"../../package/output_validators/words/validate.py\"
        protocol = \"kattis\"
        validator-flags = [\"!\"]";
    scratch.solver(name, settings, OBEDIENT);
    let mut command = scratch.command(&arguments);
    command.env("PYTHON", "no-such-python");
    Said::by(command).expect(1, &["no-such-python was not found; install Python 3"]);
    if has_program("python3") {
        let verdicts =
            ["AC data/sample/1", "WA data/secret/hard/2", "no such word", "Error data/secret/3"];
        scratch.xtask(&arguments).expect(1, &verdicts);
    }
}
