//! `submit` and `fetch`, with a stand-in for the program that talks to a judge.

use crate::common::scratch::Scratch;
use std::process::Command;

/// Writes down its arguments, and fails after its work if there is a file named `offline`.
const STAND_IN: &str = r#"use std::fs;
fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    fs::write("arguments", words.join("\n")).unwrap();
    if words[0] == "submit" {
        fs::copy(&words[2], "received").unwrap();
    } else {
        fs::write(format!("{}/a.in", words[2]), "1\n").unwrap();
        fs::write(format!("{}/a.out", words[2]), "one\n").unwrap();
    }
    std::process::exit(fs::exists("offline").unwrap().into());
}"#;

/// Sets up the judge `mock`.
fn add_judge(scratch: &Scratch) {
    scratch.write("site.rs", STAND_IN);
    let mut rustc = Command::new("rustc");
    assert!(rustc.arg("site.rs").current_dir(scratch.path("")).status().unwrap().success());
    let table = r#"
        [workspace.metadata.judges.mock]
        hosts = ["judge.invalid"]
        submit = ["./site", "submit", "--url={url}", "{file}"]
        fetch = ["./site", "fetch", "{url}", "{dir}"]"#;
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + table);
}

#[test]
fn only_a_passing_bundle_is_submitted_unless_forced() {
    let scratch = Scratch::new();
    let url = "https://judge.invalid/a b?x={file}&y=$(z);";
    let main = r#"fn main() { println!("one"); }"#;
    add_judge(&scratch);
    scratch.solver("sent", &format!("judge = \"mock\"\nurl = \"{url}\""), main);
    scratch.case("sent", "1", "", "two\n");
    scratch.xtask(&["submit", "sent"]).expect(1, &["WA 1", "nothing was submitted"]);
    assert!(!scratch.path("arguments").exists());
    scratch.xtask(&["submit", "sent", "--force"]).expect(0, &["WA 1", "Submitted"]);

    scratch.case("sent", "1", "", "one\n");
    scratch.xtask(&["submit", "sent"]).expect(0, &["AC 1", "Submitted"]);
    assert_eq!(scratch.read("arguments").lines().nth(1), Some(&*format!("--url={url}")));
    let bundle = scratch.command(&["bundle", "sent", "--stdout"]).output().unwrap().stdout;
    assert_eq!(scratch.read("received").as_bytes(), bundle);

    scratch.write("offline", "");
    scratch.xtask(&["submit", "sent"]).expect(1, &["ended with exit status 1"]);
    scratch.write("crates/sent/src/main.rs", "fn main() {");
    scratch.xtask(&["submit", "sent", "--force"]).expect(1, &["CE", "nothing was submitted"]);
}

#[test]
fn fetching_only_ever_adds_whole_cases() {
    let scratch = Scratch::new();
    add_judge(&scratch);
    scratch.write("offline", "");
    scratch.xtask(&["new", "https://judge.invalid/p/sum"]).expect(0, &["has no cases yet"]);
    assert_eq!(scratch.read("arguments").lines().nth(1), Some("https://judge.invalid/p/sum"));
    let fixtures = std::fs::read_dir(scratch.path("fixtures")).unwrap().next().unwrap().unwrap();
    let name = fixtures.file_name().into_string().unwrap();
    assert!(!fixtures.path().join("sample-1.in").exists());

    scratch.case(&name, "sample-1", "mine", "mine");
    std::fs::remove_file(scratch.path("offline")).unwrap();
    scratch.xtask(&["fetch", &name]).expect(0, &["1 new of 1"]);
    scratch.xtask(&["fetch", &name]).expect(0, &["0 new of 1"]);
    let read = |file: &str| scratch.read(&format!("fixtures/{name}/{file}"));
    assert_eq!(["sample-1.in", "sample-2.in", "sample-2.out"].map(read), ["mine", "1\n", "one\n"]);

    scratch.xtask(&["new", "https://judge.invalid/p/next"]).expect(0, &["1 new of 1"]);
}

#[test]
fn the_table_that_fetch_advises_can_be_pasted() {
    let scratch = Scratch::new();
    scratch.solver(
        "advised",
        "judge = \"atcoder\"\nurl = \"https://judge.invalid/a\"",
        "fn main() {}",
    );
    let said = scratch.xtask(&["fetch", "advised"]).expect(1, &["no `fetch` command is set"]);
    let table = said.text.split_once("such as:").unwrap().1.replace("\"oj\"", "\"true\"");
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + &table);
    let said = scratch.xtask(&["fetch", "advised"]);
    assert!(said.text.contains("no case"), "{}", said.text);
}
