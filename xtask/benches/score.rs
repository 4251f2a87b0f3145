//! What a case of `score` costs in CPU time, over running the solver and the scorer by hand.

#[path = "../tests/common/mod.rs"]
mod common;
mod cpu_time;

use common::scratch::Scratch;
use cpu_time::cpu_of_ended_children;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const TARGET_MS: f64 = 10.0;
const SOLVER: &str = r#"fn main() {
    let sleep_ms = std::env::var("SLEEP_MS").unwrap().parse().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(sleep_ms));
    println!("1");
}"#;
const SCORER: &str = r#"fn main() { println!("Score = 1"); }"#;
const TESTER: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    std::process::Command::new(&words[0]).args(&words[1..]).status().unwrap();
    eprintln!("Score = 1");
}"#;

struct Workload {
    name: &'static str,
    sleep_ms: u32,
    cases: u32,
    jobs: u32,
}

/// A program that runs for long is looked at more often than one that ends at once.
const WORKLOADS: [Workload; 2] = [
    Workload { name: "ends at once", sleep_ms: 0, cases: 500, jobs: 2 },
    Workload { name: "runs for 1.8 s", sleep_ms: 1800, cases: 100, jobs: 25 },
];

fn main() {
    if cpu_of_ended_children().is_none() {
        return println!("skipped: this system does not tell the CPU time of a tree of processes");
    }
    let scratch = Scratch::new();
    println!("{:<24}{:>12}{:>12}   (the target is {TARGET_MS} ms)", "score", "by hand", "our own");
    for (key, source) in [("scorer", SCORER), ("tester", TESTER)] {
        let solver = format!("cost-with-{key}");
        scratch.solver(&solver, &format!("{key} = \"{key}.rs\"\nobjective = \"max\""), SOLVER);
        scratch.write(&format!("crates/{solver}/{key}.rs"), source);
        for case in 0..=WORKLOADS[0].cases {
            scratch.write(&format!("fixtures/{solver}/in/{case:04}.txt"), format!("{case}\n"));
        }
        let by_hand = cost_by_hand(&scratch, &solver, key).as_secs_f64() * 1e3;
        for workload in &WORKLOADS {
            let own = cost_of_a_case(&scratch, &solver, workload).as_secs_f64() * 1e3 - by_hand;
            println!("{:<24}{by_hand:>9.2} ms{own:>9.2} ms", format!("{key}, {}", workload.name));
        }
    }
}

fn cost_by_hand(scratch: &Scratch, solver: &str, key: &str) -> Duration {
    const ROUNDS: u32 = 200;
    let folder = scratch.path(&format!("crates/{solver}"));
    let run = |program: &Path, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder).env("SLEEP_MS", "0");
        assert!(command.output().unwrap().status.success());
    };
    for source in ["src/main.rs", &format!("{key}.rs")] {
        run("rustc".as_ref(), &["-O", source]);
    }
    let before = cpu_of_ended_children().unwrap();
    for _ in 0..ROUNDS {
        if key == "scorer" {
            run(&folder.join("main"), &[]);
        }
        run(&folder.join(key), &["./main"]);
    }
    (cpu_of_ended_children().unwrap() - before) / ROUNDS
}

/// A run of one case is taken off, for what the command costs however many cases it has.
fn cost_of_a_case(scratch: &Scratch, solver: &str, workload: &Workload) -> Duration {
    let cpu_of_run = |last_case: u32| {
        let Workload { sleep_ms, jobs, .. } = workload;
        let line =
            format!("score {solver} --cases 0-{last_case} -j{jobs} --env SLEEP_MS={sleep_ms}");
        let before = cpu_of_ended_children().unwrap();
        scratch.xtask(&line.split(' ').collect::<Vec<_>>()).expect(0, &[]);
        cpu_of_ended_children().unwrap() - before
    };
    let _compiling = cpu_of_run(0);
    let of_one_case = cpu_of_run(0);
    cpu_of_run(workload.cases).saturating_sub(of_one_case) / workload.cases
}
