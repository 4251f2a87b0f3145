//! `stress` with a generator and a reference that are programs of their own.

use super::listing;
use crate::common::scratch::Scratch;

/// Prints one number of up to four digits. Its seed must fit a C `int`.
const GENERATOR: &str = r#"fn main() {
    let seed: i32 = std::env::args().last().unwrap().parse().unwrap();
    println!("{}", i64::from(seed) * 7919 % 10_i64.pow(4 - seed as u32 % 4));
}"#;

/// A program that reads the number `n` and prints `expression`.
fn printing(expression: &str) -> String {
    let read = "std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()";
    format!("fn main() {{ let n: i64 = {read}; println!(\"{{}}\", {expression}); }}")
}

#[test]
fn the_shortest_failure_of_many_is_kept() {
    let scratch = Scratch::new();
    scratch.solver("halves", "generator = \"generate.rs\"", &printing("(n + 1) / 2"));
    scratch.write("crates/halves/generate.rs", GENERATOR);
    scratch.write("my brute.rs", printing("n / 2"));
    scratch.xtask(&["stress", "halves", "--cases=20"]).expect(0, &["not compared", "--reference"]);
    let with_reference =
        |file| scratch.xtask(&["stress", "halves", "--seed", "0", "--reference", file]);
    with_reference("lost.rs").expect(1, &["there is no file lost.rs"]);
    with_reference("my brute.rs")
        .expect(1, &["WA on case 1", "WA on this input\n7\n", "brute.rs", "--seed 0 --cases 1"]);
    assert_eq!(listing(&scratch, "fixtures/halves"), ["stress-1.in", "stress-1.out"]);
    assert_eq!(scratch.read("fixtures/halves/stress-1.out"), "3\n");
}

#[test]
fn a_checker_decides_between_answers_that_differ() {
    let scratch = Scratch::new();
    let settings = "reference = \"plus.rs\"\nchecker = \"larger.rs\"";
    scratch.solver("any-larger", settings, &printing("n + 2"));
    scratch.write("crates/any-larger/plus.rs", printing("n + 1"));
    let checker = r#"fn main() {
        let number = |index| -> i64 {
            std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap().trim().parse().unwrap()
        };
        assert_eq!(number(3), number(1) + 1);
        std::process::exit((number(2) <= number(1)).into());
    }"#;
    scratch.write("crates/any-larger/larger.rs", checker);
    scratch.write("generate.rs", GENERATOR);
    scratch
        .xtask(&["stress", "any-larger", "--generator", "generate.rs", "--cases", "20"])
        .expect(0, &["Agreed on 20 cases"]);
}

#[test]
fn an_interactor_needs_no_reference() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "parrot", "--interactive"]).expect(0, &["interact.rs"]);
    // The template repeats the number that it is told. This wants that only of even ones.
    let dialogue = r#"let secret: i64 = _case.read()?;
        println!("{secret}");
        Ok((_solver.read::<i64>()? != secret / 2 * 2).then(|| "that is odd".into()))"#;
    let interactor = "crates/parrot/interact.rs";
    super::replace(&scratch, interactor, "todo!(\"write the interactor\")", dialogue);
    let kit = "fn main() -> std::process::ExitCode {
        judge_kit::Kit::new().generator(|choices, input| input.line(choices.int(10..=999))).run()
    }";
    scratch.write_source("crates/parrot/kit/main.rs", kit);
    scratch
        .xtask(&["stress", "parrot", "--seed", "1"])
        .expect(1, &["WA on this input\n11\n", "dialogue", "that is odd"]);
    assert_eq!(listing(&scratch, "fixtures/parrot"), ["stress-1.in"]);
    scratch.xtask(&["test", "parrot"]).expect(1, &["WA stress-1", "that is odd"]);
}
