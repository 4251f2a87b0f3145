//! Checkers in C++ and Python.

use crate::common::scratch::{Said, Scratch};
use crate::programs::OBEDIENT;

pub fn a_cpp_checker_is_compiled_again_when_a_header_changes() {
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

pub fn a_validator_in_the_metadata_stands_in_for_that_of_a_package() {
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
    let verdicts =
        ["AC data/sample/1", "WA data/secret/hard/2", "no such word", "Error data/secret/3"];
    scratch.xtask(&arguments).expect(1, &verdicts);
}
