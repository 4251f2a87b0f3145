//! Interactive problems: the order of verdicts, and the dialogue.

use crate::common::scratch::Scratch;

/// The interactor tells it how to behave, and it should then answer 42.
const SOLVER: &str = r#"use std::io::Write;
fn hear() -> String { std::io::stdin().lines().next().unwrap().unwrap() }
fn main() {
    match &*hear() {
        "right" => println!("42"),
        "wrong" => println!("41"),
        "babbles" => loop { println!("41") },
        "hears-the-end" => { println!("41"); hear(); }
        "crashes-first" => panic!("too early"),
        "crashes-last" => { println!("42"); hear(); }
        "spins-last" => { println!("42"); loop { std::hint::black_box(0); } }
        "never-flushes" => { let mut out = std::io::BufWriter::new(std::io::stdout()); writeln!(out, "42").unwrap(); hear(); }
        "naps" => { for _ in 0..100_000 { std::thread::sleep(std::time::Duration::from_millis(1)) } }
        "chats" => { for _ in 0..2000 { println!("?"); hear(); } println!("42") }
        _ => println!("breaks the interactor"),
    }
}"#;

/// Exits with the statuses of the Kattis protocol if it is given a feedback folder.
const INTERACTOR: &str = r#"fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let is_kattis = arguments.get(3).is_some_and(|third| third.ends_with(['/', '\\']));
    println!("{}", std::fs::read_to_string(&arguments[1]).unwrap());
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let answer = lines.find(|line| line != "?" || { println!("!"); false }).unwrap_or_default();
    assert!(!answer.starts_with("breaks"));
    eprintln!("it said {answer:?}");
    if !is_kattis { std::fs::write(&arguments[2], &answer).unwrap() }
    std::process::exit(i32::from(answer != "42") + if is_kattis { 42 } else { 0 })
}"#;

fn interactive_solver(name: &str, settings: &str, cases: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.solver(name, &format!("interactor = \"interact.rs\"\n{settings}"), SOLVER);
    scratch.write(&format!("crates/{name}/interact.rs"), INTERACTOR);
    for case in cases {
        scratch.write(&format!("fixtures/{name}/{case}.in"), case);
    }
    scratch
}

#[test]
fn verdicts_come_in_the_kattis_order() {
    let verdicts = [
        "AC right",
        "AC chats",
        "WA wrong",
        "WA babbles",
        "WA hears-the-end",
        "RE crashes-first",
        "RE crashes-last",
        "TLE spins-last",
        "TLE never-flushes",
        "TLE naps",
        "Error breaks",
    ];
    let cases = verdicts.map(|verdict| verdict.split_once(' ').unwrap().1);
    let scratch =
        interactive_solver("talking", "protocol = \"kattis\"\ntime-limit-ms = 300", &cases);
    scratch.xtask(&["test", "talking"]).expect(1, &verdicts).expect(
        1,
        &["dialogue interactor < wrong\nsolver > 41\n", "it said \"41\"", "a missing flush"],
    );
}

#[test]
fn a_testlib_interactor_may_leave_the_decision_to_a_checker() {
    let scratch =
        interactive_solver("handed-on", "checker = \"check.rs\"", &["right", "chats", "wrong"]);
    let checker = r#"fn main() {
        let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
        std::process::exit(i32::from(read(1) == "chats" || read(2) != "42"))
    }"#;
    scratch.write("crates/handed-on/check.rs", checker);
    scratch
        .xtask(&["test", "handed-on"])
        .expect(1, &["AC right", "WA chats", "the checker rejects", "WA wrong"]);
    scratch
        .xtask(&["run", "handed-on", "right"])
        .expect(0, &["interactor < right\nsolver > 42\n", "Accepted"]);
    scratch.xtask(&["run", "handed-on", "wrong"]).expect(1, &["WA: the interactor rejects it"]);
}
