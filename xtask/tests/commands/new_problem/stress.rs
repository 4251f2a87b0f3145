//! `stress` with a kit.

use super::extension::{Listener, problem};
use super::{listing, replace, xtask_with};
use crate::common::eventually;
use crate::common::scratch::{Said, Scratch, repository};
use std::process::Stdio;

/// Makes the template print the largest of N numbers, but 0 if they are all negative.
fn solve_largest_wrongly(scratch: &Scratch, name: &str) {
    let wrong = r#"input! { a: [i64; n] } println!("{}", a.into_iter().fold(0, i64::max));"#;
    replace(scratch, &format!("crates/{name}/src/main.rs"), r#"println!("{n}");"#, wrong);
    let kit = format!("crates/{name}/kit/main.rs");
    scratch.write_source(&kit, include_str!("programs/largest_kit.rs"));
}

#[test]
fn import_solve_wrongly_stress_fix_and_bundle() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch, &["--once"]);
    let link = "https://www.acmicpc.net/problem/99001";
    assert_eq!(listener.import(&problem("최댓값", link, "3\n-5 -2 -9\n", "-2\n")), "boj-99001");
    listener.finish();

    solve_largest_wrongly(&scratch, "boj-99001");
    scratch.xtask(&["test", "99001"]).expect(1, &["WA sample-1", "> -2 | > 0"]);
    scratch
        .xtask(&["stress", "99001", "--seed", "5"])
        .expect(1, &["seed 5", "Replay cargo xtask stress boj-99001 --seed 5 --cases"]);
    assert_eq!(scratch.read("fixtures/boj-99001/stress-1.in"), "1\n-1\n");
    assert_eq!(scratch.read("fixtures/boj-99001/stress-1.out"), "-1\n");

    replace(&scratch, "crates/boj-99001/src/main.rs", "fold(0,", "fold(i64::MIN,");
    let mut in_its_folder = scratch.command(&["stress", "--cases", "60"]);
    in_its_folder.current_dir(scratch.path("crates/boj-99001/src"));
    Said::by(in_its_folder).expect(0, &["Agreed on 60 cases"]);
    scratch.xtask(&["test", "99001"]).expect(0, &["AC sample-1", "AC stress-1"]);
    scratch.xtask(&["bundle", "99001"]).expect(0, &["of 524,288 bytes", "as Rust 2021"]);
    let bundle = std::fs::read_to_string(scratch.target().join("submissions/boj-99001.rs"));
    assert!(bundle.unwrap().starts_with(&format!("// boj-99001: 최댓값\n// {link}\n")));
}

#[test]
fn planted_faults_are_found_and_shrunk() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "planted-dice"]).expect(0, &[]);
    let dice = repository().join("crates/boj-23288-dice").display().to_string().replace('\\', "/");
    let manifest = "crates/planted-dice/Cargo.toml";
    let dependency = format!("boj-23288-dice.path = \"{dice}\"");
    replace(&scratch, manifest, "itertools.workspace = true", &dependency);
    replace(&scratch, manifest, "time-limit-ms = 2000", "time-limit-ms = 100");
    scratch
        .write_source("crates/planted-dice/src/main.rs", include_str!("programs/planted_dice.rs"));
    let kit = include_str!("programs/planted_dice_kit.rs").replace("DICE", &dice);
    scratch.write_source("crates/planted-dice/kit/main.rs", &kit);

    for (fault, (verdict, board, remark)) in [
        ("WA", "2 2 1\n1 1\n1 1\n", "> 4 | > 14"),
        ("WA", "3 2 1\n1 1\n1 1\n1 8\n", "> 5 |"),
        ("RE", "2 2 77\n1 1\n1 1\n", "main.rs:11"),
        ("TLE", "2 3 1\n1 1 1\n1 1 1\n", "ran past the limit of 100 ms"),
    ]
    .into_iter()
    .enumerate()
    {
        let smallest = format!("{fault}\n{board}");
        xtask_with(&scratch, &[("FAULT", &fault.to_string())], &["stress", "dice", "--seed", "1"])
            .expect(1, &[&format!("{verdict} on this input\n{smallest}"), remark]);
        let saved = format!("fixtures/planted-dice/stress-{}.in", fault + 1);
        assert_eq!(scratch.read(&saved), smallest);
    }
}

#[test]
fn the_largest_inputs_show_an_overflow_and_a_time_out() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "hidden"]).expect(0, &[]);
    scratch.write_source("crates/hidden/src/main.rs", include_str!("programs/hidden_faults.rs"));
    scratch
        .write_source("crates/hidden/kit/main.rs", include_str!("programs/hidden_faults_kit.rs"));
    let arguments = ["stress", "hidden", "--seed=1", "--cases=100", "--time-limit=400"];
    let stress = |variables: &[(&str, &str)]| xtask_with(&scratch, variables, &arguments);

    stress(&[("FAULT", "none")])
        .expect(0, &["answers were not compared", "3 of the largest", "of 400 ms"]);
    stress(&[("FAULT", "none"), ("SUBSETS", "")]).expect(0, &["that the reference answered"]);
    stress(&[("FAULT", "slow"), ("OLD_KIT", "")])
        .expect(0, &["largest inputs were not tried", "update"]);
    // Only 200,000 numbers of nearly 10^9 each pass 2^64 / 100,000.
    let place = "main.rs:9:38: attempt to multiply with overflow";
    stress(&[("FAULT", "overflow")])
        .expect(1, &["RE on the largest input, with values at the top", place]);
    stress(&[("FAULT", "slow")])
        .expect(1, &["TLE on the largest input, with values at the bottom"]);

    assert_eq!(listing(&scratch, "fixtures/hidden/limits"), ["stress-1.in", "stress-2.in"]);
    scratch.write("fixtures/hidden/limits/fine.in", "none 1\n5\n");
    scratch.xtask(&["test", "hidden", "--case=fine"]).expect(0, &["AC limits/fine"]);
    scratch.write("fixtures/hidden/unanswered.in", "none 1\n5\n");
    scratch
        .xtask(&["test", "hidden", "--time-limit=400"])
        .expect(1, &["AC limits/fine", "TLE limits/stress-2", "Missing unanswered"]);
}

#[test]
fn a_generator_may_be_written_in_many_ways() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "handwritten"]).expect(0, &[]);
    solve_largest_wrongly(&scratch, "handwritten");
    let arguments = ["stress", "handwritten", "--seed", "1"];
    let stress = |variant| xtask_with(&scratch, &[("KIT", variant)], &arguments);

    stress("constant").expect(1, &["the same input 1000 times"]);
    stress("prints").expect(1, &["must write to its `Writer`"]);
    stress("fragile reference").expect(1, &["the reference itself failed", "too hard", "repeats"]);
    assert!(listing(&scratch, "fixtures/handwritten").is_empty());

    scratch.case("handwritten", "stress-1", "mine", "mine");
    stress("large and distinct").expect(1, &["WA on this input\n3\n-1 -2 -3\n", "stress-2.in"]);
    stress("hangs on small lengths").expect(1, &["WA on this input\n2\n-1 -1\n", "stress-3.in"]);
    assert_eq!(listing(&scratch, "fixtures/handwritten").len(), 6);
    assert_eq!(scratch.read("fixtures/handwritten/stress-1.in"), "mine");
}

#[test]
fn a_kill_leaves_the_best_failure_so_far() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "interrupted"]).expect(0, &[]);
    solve_largest_wrongly(&scratch, "interrupted");
    let mut command = scratch.command(&["stress", "interrupted", "--seed", "1"]);
    command.env("KIT", "slow reference").stdout(Stdio::null()).stderr(Stdio::null());
    let mut stress = command.spawn().unwrap();
    let saved = scratch.path("fixtures/interrupted/stress-1.in");
    eventually("a smaller input is saved", || {
        std::fs::read_to_string(&saved).is_ok_and(|input| input == "1\n-1\n")
    });
    stress.kill().unwrap();
    stress.wait().unwrap();

    let files = || listing(&scratch, "fixtures/interrupted");
    eventually("only cases are left", || files().iter().all(|file| file.starts_with("stress-")));
    for case in files().iter().filter_map(|file| file.strip_suffix(".in")) {
        assert_eq!(scratch.read(&format!("fixtures/interrupted/{case}.out")), "-1\n");
    }
}
