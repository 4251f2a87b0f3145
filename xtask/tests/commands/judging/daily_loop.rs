//! `run`, what a failing case shows, `--case`, `--watch`, and choosing solvers.

use crate::common::scratch::{Said, Scratch};
use crate::common::{eventually, text};
use std::fs::File;

const FAULTY: &str = r#"fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, rest) = text.split_once(' ').unwrap();
    let numbers: Vec<i32> = rest.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let unused = 1;
    println!("{}", match order {
        "add" => numbers[0] + numbers[1],
        "sum" => numbers.iter().sum(),
        "show" => dbg!(numbers[0]),
        _ => depth(numbers[0] as u32) as i32,
    });
}"#;

fn faulty_solver(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.solver(name, "", FAULTY);
    scratch.case(name, "right", "add 1 2\n", "3\n");
    scratch.case(name, "too large", "add 2000000000 2000000000\n", "4000000000\n");
    scratch.case(name, "summed", "sum 2000000000 2000000000\n", "4000000000\n");
    scratch.case(name, "short", "add 1\n", "1\n");
    scratch.case(name, "shown", "show 5\n", "6\n");
    scratch.write(&format!("fixtures/{name}/unanswered.in"), "add 20 22\n");
    scratch
}

#[test]
fn a_failing_case_leads_to_the_users_line() {
    let scratch = faulty_solver("explained");
    let said = scratch.xtask(&["test", "explained"]).expect(
        1,
        &[
            "input add 2000000000 2000000000\n\
             with checks crates/explained/src/main.rs:8:18: attempt to add with overflow\n\
             rerun cargo xtask run explained 'too large'",
            "crates/explained/src/main.rs:9:33: attempt to add with overflow",
            "crates/explained/src/main.rs:8:38: index out of bounds",
            "stderr [crates/explained/src/main.rs:10:19] numbers[0] = 5",
            "Missing unanswered",
            "output 42",
        ],
    );
    assert!(!said.text.contains("Main.rs") && !said.text.contains("explained.rs"), "{}", said.text);
    scratch.xtask(&["test", "explained", "--case", "right"]).expect(0, &["1 passed, 0 failed"]);
    scratch.xtask(&["test", "explained", "--case", "rihgt"]).expect(1, &["nearest are:\nright"]);
}

#[test]
fn run_takes_a_case_a_file_or_stdin() {
    let scratch = faulty_solver("running");
    let run = |folder: &str, arguments: &[&str], stdin: &str| {
        let mut command = assert_cmd::Command::from_std(scratch.command(&["run"]));
        command.args(arguments).current_dir(scratch.path(folder)).env_remove("RUST_BACKTRACE");
        let output = command.write_stdin(stdin).output().unwrap();
        (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
    };
    let (status, stdout, stderr) = run("", &["running", "right"], "");
    assert_eq!((status, &*stdout), (0, "3\n"));
    assert!(stderr.contains("unused variable"), "{stderr}");

    assert_eq!(run("", &["running", "fixtures/running/unanswered.in"], "").1, "42\n");
    assert_eq!(run("crates/running/src", &[], "descend 1000000").1, "1000000\n");
    let (_, stdout, stderr) = run("crates/running", &["shown"], "");
    assert!(stdout == "5\n" && stderr.contains("main.rs:10:19] numbers[0] = 5"), "{stderr}");

    for (arguments, stdin, line) in [
        (&["running", "too large"][..], "", "main.rs:8:"),
        (&["running", "summed"], "", "main.rs:9:"),
        (&["running"], "sum 2000000000 2000000000", "main.rs:9:"),
    ] {
        let (status, _, stderr) = run("", arguments, stdin);
        assert!(status == 1 && stderr.contains(line) && stderr.contains("overflow"), "{stderr}");
    }
    assert!(run("", &["running", "nowhere"], "").2.contains("there is no file nowhere"));
    for (case, input) in [("sample-2", "descend 2"), ("sample-12", ""), ("stress-12", "")] {
        scratch.case("running", case, input, "");
    }
    assert_eq!(run("", &["running", "2"], "").1, "2\n");
    assert!(run("", &["running", "12"], "").2.contains("case:\n  sample-12\n  stress-12"));
}

#[test]
fn watch_runs_again_for_a_fixture_and_for_a_library() {
    let (scratch, name) = (Scratch::new(), "watched");
    let main = "fn main() { println!(\"{}\", watched_library::ANSWER) }";
    let settings = "checker = \"check.rs\"\n[dependencies]\nwatched-library.path = \"../library\"";
    scratch.solver(name, settings, main);
    let logging_checker = r#"fn main() {
        std::fs::write("debug.out", format!("{:?}", std::time::Instant::now())).unwrap();
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(i32::from(output != "1\n"));
    }"#;
    scratch.write("crates/watched/check.rs", logging_checker);
    scratch.write(
        "crates/library/Cargo.toml",
        "[package]\nname = \"watched-library\"\nedition = \"2021\"",
    );
    scratch.write("crates/library/src/lib.rs", "pub const ANSWER: u8 = 1;");
    scratch.case(name, "first", "", "1");
    let log = File::create(scratch.path("log")).unwrap();
    let mut command = scratch.command(&["test", name, "--watch"]);
    let mut xtask = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let wait_for = |words: &str| eventually(words, || scratch.read("log").contains(words));

    wait_for("Watching");
    scratch.case(name, "second", "", "1");
    wait_for("2 passed, 0 failed");
    scratch.write("crates/library/src/lib.rs", "pub const ANSWER: u8 = 22;");
    wait_for("WA first");
    scratch.write("crates/library/src/lib.rs", "mod absent;\npub use absent::ANSWER;");
    wait_for("CE watched");
    scratch.case(name, "third", "", "1");
    scratch.write("crates/library/src/absent.rs", "pub const ANSWER: u8 = 1;");
    wait_for("3 passed, 0 failed");
    xtask.kill().unwrap();
    xtask.wait().unwrap();
}

#[test]
fn a_contest_means_its_solvers_and_a_dot_the_one_here() {
    let scratch = Scratch::new();
    for name in ["round-77-a", "round-770-a"] {
        scratch.solver(name, "", "fn main() {}");
        scratch.case(name, "one", "", "");
    }
    scratch.xtask(&["new", "round-77-b"]).expect(0, &[]);
    let untouched = "Skipped round-77-b, which is still the template";
    scratch
        .xtask(&["test", "round-77"])
        .expect(0, &[untouched, "round-77-a", "1 passed, 0 failed"]);
    scratch
        .xtask(&["test", "--bundles-only"])
        .expect(0, &[untouched, "2 passed, 0 failed, 1 skipped"]);
    let mut command = scratch.command(&["test", "."]);
    command.current_dir(scratch.path("crates/round-770-a/src"));
    Said::by(command).expect(0, &["Testing round-770-a", "1 passed"]);
    scratch.xtask(&["test", "./fixtures"]).expect(1, &["not inside a solver's folder"]);
}

#[test]
fn a_println_of_std_beside_the_buffer_is_refused_at_its_line() {
    let scratch = Scratch::new();
    let main = r#"use judge_io::println;
    mod other {
        pub fn second() { print!("{}", String::from("second")) }
        #[allow(dead_code)]
        pub fn unused() { println!("unused") }
    }
    fn main() {
        println!("first");
        eprintln!("fine");
        #[cfg(test)]
        std::println!("not compiled");
        other::second();
    }"#;
    scratch.solver_with_io("mixed", "", main);
    scratch.case("mixed", "one", "", "first\nsecond\n");
    for command in [&["run", "mixed", "one"][..], &["test", "mixed"], &["bundle", "mixed"]] {
        let said = scratch.xtask(command).expect(1, &["main.rs:3: ", "add `use judge_io::print;`"]);
        assert_eq!(said.text.matches("add `use").count(), 1, "{}", said.text);
    }
    let cured = main.replace("mod other {", "mod other { use judge_io::print;");
    scratch.write("crates/mixed/src/main.rs", &cured);
    scratch.xtask(&["test", "mixed"]).expect(0, &["1 passed"]);

    let unused_writer = r#"fn main() -> std::process::ExitCode {
        judge_io::run(|_, _| Ok(println!("first\nsecond")))
    }"#;
    scratch.write("crates/mixed/src/main.rs", unused_writer);
    scratch.xtask(&["run", "mixed", "one"]).expect(0, &["second"]);
}
