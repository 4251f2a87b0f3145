//! The speed of `stress`: small cases beside a shell loop, and the time of the largest inputs.

#[path = "../tests/common/mod.rs"]
mod common;
mod cpu_time;

use common::scratch::Scratch;
use cpu_time::cpu_of_ended_children;
use std::process::Command;
use std::time::{Duration, Instant};

const CASES: u32 = 2000;
const ROUNDS: usize = 3;
const SOLVER: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = input.split_whitespace().skip(1).map(|word| word.parse::<u64>().unwrap());
    println!("{}", numbers.sum::<u64>());
}"#;
const GENERATOR: &str = r#"fn main() {
    let seed: u64 = std::env::args().last().unwrap().parse().unwrap();
    let numbers: Vec<String> = (0..=seed % 50).map(|place| (seed + place).to_string()).collect();
    println!("{}\n{}", numbers.len(), numbers.join(" "));
}"#;
const KIT: &str = "fn main() -> std::process::ExitCode {
    judge_kit::Kit::new()
        .reference(|input, output| {
            let n = input.read()?;
            Ok(output.line(input.vec::<u64>(n)?.iter().sum::<u64>()))
        })
        .generator(|choices, input| {
            let n = choices.size(1..=200_000);
            input.line(n);
            input.words((0..n).map(|_| choices.int(1..=1_000_000_000)));
        })
        .run()
}";

fn main() {
    if cpu_of_ended_children().is_none() {
        return println!("skipped: the loop needs a Unix shell");
    }
    let scratch = Scratch::new();
    scratch.xtask(&["new", "timed-sum"]).expect(0, &[]);
    scratch.write_source("crates/timed-sum/src/main.rs", SOLVER);
    scratch.write_source("crates/timed-sum/kit/main.rs", KIT);
    let run = |program: &str, arguments: &[&str]| {
        let status = Command::new(program).args(arguments).current_dir(scratch.path("")).status();
        assert!(status.unwrap().success());
    };
    for (name, source) in [("solver", SOLVER), ("brute", SOLVER), ("generate", GENERATOR)] {
        scratch.write(&format!("{name}.rs"), source);
        run("rustc", &["-O", &format!("{name}.rs")]);
    }
    let shell_loop = format!(
        "for seed in $(seq {CASES}); do
            ./generate $seed > in; ./solver < in > out; ./brute < in > answer; cmp out answer || exit
        done"
    );
    let stress = |helpers: &[&str], cases: u32| {
        let cases = cases.to_string();
        let arguments = [&["stress", "timed-sum", "--seed=1", "--cases", &cases], helpers].concat();
        scratch.xtask(&arguments).expect(0, &["Agreed"]);
    };
    let programs = ["--generator=./generate", "--reference=./brute"];
    stress(&[], 1);

    let [shell, with_programs, with_kit, largest] = lowest_costs([
        &|| run("bash", &["-c", &shell_loop]),
        &|| stress(&programs, CASES),
        &|| stress(&[], CASES),
        &|| stress(&[], 1),
    ]);
    println!(
        "{:<36}{:>9}{:>12}{:>14}",
        "stress, the whole command", "cases/s", "× the loop", "CPU a case"
    );
    for (name, cost) in [
        ("shell loop", shell),
        ("the same three programs", with_programs),
        ("a kit, with its largest inputs", with_kit),
    ] {
        let rate = f64::from(CASES) / cost.elapsed.as_secs_f64();
        let speed = shell.elapsed.div_duration_f64(cost.elapsed);
        let cpu = (cost.cpu / CASES).as_secs_f64() * 1e3;
        println!("{name:<36}{rate:>9.0}{speed:>12.1}{cpu:>11.2} ms");
    }
    let Cost { elapsed, cpu } = largest;
    println!("one case and the largest inputs, N = 200,000: {elapsed:.2?}, and {cpu:.2?} of CPU");
}

#[derive(Clone, Copy)]
struct Cost {
    elapsed: Duration,
    cpu: Duration,
}

/// They take turns, so that a busy spell of the machine meets them all.
fn lowest_costs<const COUNT: usize>(tasks: [&dyn Fn(); COUNT]) -> [Cost; COUNT] {
    let mut costs = [Cost { elapsed: Duration::MAX, cpu: Duration::MAX }; COUNT];
    for _ in 0..ROUNDS {
        for (task, cost) in tasks.iter().zip(&mut costs) {
            let (started, cpu_before) = (Instant::now(), cpu_of_ended_children().unwrap());
            task();
            cost.elapsed = cost.elapsed.min(started.elapsed());
            cost.cpu = cost.cpu.min(cpu_of_ended_children().unwrap() - cpu_before);
        }
    }
    costs
}
