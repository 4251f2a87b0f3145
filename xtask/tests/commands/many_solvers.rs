//! A repository with libraries, finished solvers and attempts.

use crate::common::scratch::{Said, Scratch};
use serde_json::{Value, json};

const PRINTS_ONE: &str = r#"fn main() { println!("1"); }"#;

#[test]
fn a_library_brings_in_its_solvers_and_an_attempt_fails_no_run() {
    let scratch = Scratch::new();
    scratch.write("crates/shelf/src/lib.rs", "#[test]\nfn holds() {}");
    let uses = |library: &str| format!("[dependencies]\n{library}.path = \"../{library}\"");
    let package = "[package]\nname = \"rack\"\nedition = \"2021\"";
    scratch.write("crates/rack/Cargo.toml", format!("{package}\n{}", uses("shelf")));
    scratch.write("crates/rack/src/lib.rs", "");
    scratch.solver(
        "user",
        &format!("url = \"https://judge.invalid/1\"\n{}", uses("rack")),
        PRINTS_ONE,
    );
    scratch.solver("attempt", &format!("unsolved = true\n{}", uses("shelf")), PRINTS_ONE);
    scratch.solver("bystander", "judge = \"cses\"", PRINTS_ONE);
    scratch.case("user", "right", "", "1");
    scratch.case("attempt", "wrong", "", "2");

    let phrases = ["attempt (unsolved)", "WA wrong", "AC right", "1 Cargo tests of shelf"];
    let said = scratch.xtask(&["test", "shelf"]).expect(0, &phrases);
    assert!(said.text.contains("2 passed, 0 failed, 1 still unsolved"), "{}", said.text);
    scratch.xtask(&["test", "attempt"]).expect(1, &["1 WA"]);

    let listed: Value = serde_json::from_str(&scratch.xtask(&["list", "--json"]).text).unwrap();
    let entry = |solver, judge: Value, url: Value, verdict: Value, unsolved| json!({ "solver": solver, "judge": judge, "url": url, "verdict": verdict, "unsolved": unsolved });
    let wanted = [
        entry("attempt", Value::Null, Value::Null, json!("WA"), true),
        entry("bystander", json!("cses"), Value::Null, Value::Null, false),
        entry("user", Value::Null, json!("https://judge.invalid/1"), json!("AC"), false),
    ];
    assert_eq!(listed, json!(wanted));
    scratch.xtask(&["list"]).expect(0, &["attempt - WA (unsolved) -"]);
}

#[test]
fn run_takes_a_profile_features_and_a_pipe() {
    let scratch = Scratch::new();
    let main = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("[{input}] checks={} loud={}", cfg!(debug_assertions), cfg!(feature = "loud"));
    }"#;
    scratch.solver("flagged", "[features]\nloud = []", main);
    let release = ["run", "flagged", "--release", "-F", "loud"];
    scratch.xtask(&release).expect(0, &["checks=false loud=true"]);
    if cfg!(unix) {
        let script = r#"printf 5 | "$0" run flagged /dev/stdin"#;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).arg(crate::common::xtask_program());
        shell.current_dir(scratch.path("")).env("CARGO_TARGET_DIR", scratch.target());
        Said::by(shell).expect(0, &["[5] checks=true loud=false"]);
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    Scratch::new().xtask(&["completions", "bash"]).expect(0, &["submit", "--no-save", "complete "]);
}
