//! Scored problems, with stand-ins that behave as the official tools of a heuristic contest do.

use crate::common::scratch::Scratch;
use serde_json::{Value, json};

/// Prints its input times `$FACTOR`, but for the inputs that stand for a failure.
const SOLVER: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    eprintln!("Score = 999");
    let factor: u64 = std::env::var("FACTOR").map_or(1, |text| text.parse().unwrap());
    match line.trim() {
        "illegal" => println!("Score = 999"),
        "crash" => panic!("boom"),
        "slow" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "late crash" => {
            println!("5");
            std::thread::sleep(std::time::Duration::from_millis(100));
            std::process::exit(3);
        }
        number => println!("{}", number.parse::<u64>().unwrap() * factor),
    }
}"#;

/// Each seed is its own input.
const GEN: &str = r#"fn main() {
    let seeds = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    std::fs::create_dir("in").unwrap();
    for (number, seed) in seeds.lines().enumerate() {
        std::fs::write(format!("in/{number:04}.txt"), seed).unwrap();
    }
}"#;

/// The score is the output. It fails if another call has been in its folder.
const VIS: &str = r#"fn main() {
    std::fs::File::create_new("vis.html").unwrap();
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    std::fs::write("vis.html", format!("<p>{output}")).unwrap();
    match output.trim().parse::<u64>() {
        Ok(score) => println!("Score = {score}"),
        Err(_) => println!("Score = 0\nillegal line:\n{output}"),
    }
}"#;

/// The same in a dialogue. It does not wait for the solver to end.
const TESTER: &str = r#"use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut solver = command.spawn().unwrap();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    writeln!(solver.stdin.as_ref().unwrap(), "{input}").unwrap();
    let mut line = String::new();
    BufReader::new(solver.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    print!("{line}");
    let score = line.trim().parse::<u64>().unwrap_or(0);
    if score == 0 {
        let _ = solver.kill();
    }
    eprintln!("Score = {score}");
}"#;

fn add_inputs(scratch: &Scratch, folder: &str, inputs: &[&str]) {
    for (number, input) in inputs.iter().enumerate() {
        scratch.write(&format!("{folder}/in/{number:04}.txt"), input);
    }
}

/// `[case, verdict, score]` for each case, in order.
fn json_rows(scratch: &Scratch, solver: &str) -> Value {
    let output = scratch.command(&["score", solver, "--json", "--no-save"]).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    let rows = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut rows: Vec<Value> =
        rows.map(|row| json!([row["case"], row["verdict"], row["score"]])).collect();
    rows.sort_by_key(Value::to_string);
    rows.into()
}

#[test]
fn runs_are_held_against_the_bests_and_no_failure_is_a_best() {
    let scratch = Scratch::new();
    scratch.write("windows/vis.exe", "");
    scratch.xtask(&["new", "lowest", "--package", "windows"]).expect(1, &["download the source"]);
    scratch.write("tools/Cargo.toml", "[package]\nname = \"tools\"\nedition = \"2021\"");
    scratch.write("tools/src/bin/vis.rs", VIS);
    scratch.write("tools/src/bin/gen.rs", GEN);
    scratch.write("tools/seeds.txt", "10\r\n30\r\nillegal\r\ncrash");
    let new = ["new", "lowest", "--package", "tools", "--objective", "min"];
    scratch.xtask(&new).expect(0, &["the tools and 4 cases"]);
    std::fs::remove_dir_all(scratch.path("tools")).unwrap();
    scratch.write("crates/lowest/src/main.rs", SOLVER);
    let score = |more: &[&str]| scratch.xtask(&[&["score", "lowest"], more].concat());

    score(&["--env", "FACTOR=2", "-m", "doubled"]).expect(
        1,
        &["AC 0001 60 100.00%", "WA 0002 - 0.00%", "RE 0003", "boom", "Total 80", "2 of 4"],
    );
    score(&["--cases", "3", "--no-save"]).expect(1, &["RE 0003", "src/main.rs:8:20: boom"]);
    score(&["--by", "0"]).expect(2, &["counting starts from 1"]);
    score(&["--env", "FACTOR=0"]).expect(1, &["Total 0", "4 of 4"]);
    score(&["--cases", "0-1", "--against", "1", "--by", "1"]).expect(
        0,
        &["AC 0000 10 200.00%", "Total 40", "2 better, 0 worse, 0 the same", "30 200.00% of best"],
    );
    score(&["--against", "4"]).expect(1, &["there is no run 4"]);
    score(&["--by", "2"]).expect(1, &["0000 has fewer than 2 numbers"]);
    scratch.xtask(&["explain", "lowest", "1"]).expect(0, &["score 30"]);
    let page = std::fs::read(scratch.target().join("pictures/lowest-1-vis.html"));
    assert_eq!(page.unwrap(), b"<p>30\n");
    assert_eq!(
        std::fs::read(scratch.target().join("scores/lowest/out/0001.txt")).unwrap(),
        b"30\n"
    );

    // A new input under an old name has no best yet.
    scratch.write("fixtures/lowest/in/0000.txt", "70");
    score(&["--cases", "0", "--no-save"]).expect(0, &["AC 0000 70 100.00%"]);
    let list = score(&["--list"]).expect(0, &["4 2 80 25.00%", "doubled", "2 0 40 100.00%"]);
    assert_eq!(list.text.lines().count(), 1 + 3, "{}", list.text);
    let kept: Vec<&str> = list.text.split(' ').filter(|word| word.contains(".rs")).collect();
    assert!(kept.len() == 3 && kept[0] == kept[1] && scratch.read(kept[0]).contains("FACTOR"));

    scratch.write("more inputs/0000.txt", "\u{feff}30\r\n");
    score(&["--fixtures", "more inputs", "--env", "FACTOR=3"]).expect(0, &["AC 0000 90 33.33%"]);

    scratch.xtask(&["test", "lowest"]).expect(1, &["score 70", "WA 0002", "illegal line"]);
}

#[test]
fn a_solver_under_a_tester_keeps_its_limits() {
    let scratch = Scratch::new();
    let settings = "tester = [\"tester.rs\"]\nobjective = \"max\"\ntime-limit-ms = 500";
    scratch.solver("dialogue", settings, SOLVER);
    scratch.write("crates/dialogue/tester.rs", TESTER);
    add_inputs(&scratch, "fixtures/dialogue", &["7", "illegal", "crash", "slow", "late crash"]);
    assert_eq!(
        json_rows(&scratch, "dialogue"),
        json!([
            ["0000", "AC", 7],
            ["0001", "WA", null],
            ["0002", "RE", null],
            ["0003", "TLE", null],
            ["0004", "RE", null]
        ])
    );
    scratch.xtask(&["explain", "dialogue", "0000"]).expect(1, &["no visualiser vis.rs"]);
    scratch.write("crates/dialogue/vis.rs", VIS);
    scratch.xtask(&["explain", "dialogue", "0000", "-o", "page.html"]).expect(0, &["score 7"]);
    assert_eq!(scratch.read("page.html"), "<p>7\n");
}
