//! A C++ port of a solver that reads stdin.

use crate::common::scratch::{Said, Scratch};

pub fn a_port_is_held_to_the_rust_or_reported_as_skipped() {
    let (scratch, name) = (Scratch::new(), "ported");
    let main =
        "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().trim()) }";
    scratch.solver(
        name,
        "judge = \"programmers\"\nport = { source = \"port.cpp\", from = 1, to = 9 }",
        main,
    );
    scratch.write("crates/ported/port.cpp", "int solution(int n) { return n == 7 ? 0 : n; }");
    scratch.case(name, "one", "1", "1");
    let with = |variables: &[(&str, &str)]| {
        let mut command = scratch.command(&["test", name, "--bundles-only"]);
        command.envs(variables.iter().copied());
        Said::by(command)
    };
    with(&[("CXX", "no-such-compiler")])
        .expect(0, &["Skipped the C++ port", "1 passed, 0 failed, 1 skipped"]);
    with(&[("CXX", "no-such-compiler"), ("CI", "true")])
        .expect(1, &["in CI the C++ port must be checked"]);
    with(&[]).expect(1, &["for n = 7 the C++ gives 0, and the Rust 7"]);
}
