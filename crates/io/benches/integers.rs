//! Ten million integers of mixed length, against the standard library's usual idioms.
//! `cargo xtask bench judge-io` runs this.

use judge_io::{Reader, Writer};
use judge_kit::Choices;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::time::Instant;

const COUNT: usize = 10_000_000;
const ROUNDS: usize = 7;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (theirs, ours) = (folder.join("std.txt"), folder.join("judge-io.txt"));
    let numbers = mixed_lengths();
    let sum = numbers.iter().fold(0, |sum: i64, &number| sum.wrapping_add(number));

    race("write, against writeln!", || write_std(&theirs, &numbers), || write(&ours, &numbers));
    assert!(std::fs::read(&ours).unwrap() == std::fs::read(&theirs).unwrap());
    race(
        "read, against split and parse",
        || assert_eq!(read_std(&theirs), sum),
        || assert_eq!(read(&theirs), sum),
    );
    for path in [theirs, ours] {
        std::fs::remove_file(path).unwrap();
    }
}

/// Every length from 1 to 18 digits is as likely as any other, and so is either sign.
fn mixed_lengths() -> Vec<i64> {
    let mut choices = Choices::from_seed(1);
    let mut number = || {
        let bound = 10_i64.pow(choices.int(1..=18));
        choices.int(bound / 10..=bound - 1) * choices.pick(&[1, -1])
    };
    (0..COUNT).map(|_| number()).collect()
}

fn race(name: &str, theirs: impl Fn(), ours: impl Fn()) {
    let time = |work: &dyn Fn()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    let (std_ms, our_ms): (Vec<f64>, Vec<f64>) =
        (0..ROUNDS).map(|_| (time(&theirs), time(&ours))).unzip();
    let [std_ms, our_ms] = [std_ms, our_ms].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("{name:<30} {our_ms:>6.1} ms, std {std_ms:>6.1} ms: {:.2} × faster", std_ms / our_ms);
}

/// Writes over the last round in place, because freeing its pages would be timed too.
fn create(path: &Path) -> File {
    File::options().write(true).create(true).truncate(false).open(path).unwrap()
}

fn write_std(path: &Path, numbers: &[i64]) {
    let mut output = BufWriter::new(create(path));
    for number in numbers {
        writeln!(output, "{number}").unwrap();
    }
    output.flush().unwrap();
}

fn write(path: &Path, numbers: &[i64]) {
    let mut output = Writer::new(create(path));
    for number in numbers {
        output.line(number);
    }
    output.flush().unwrap();
}

fn read_std(path: &Path) -> i64 {
    let mut text = String::new();
    File::open(path).unwrap().read_to_string(&mut text).unwrap();
    text.split_ascii_whitespace().fold(0, |sum, token| sum.wrapping_add(token.parse().unwrap()))
}

fn read(path: &Path) -> i64 {
    let mut input = Reader::new(File::open(path).unwrap());
    (0..COUNT).fold(0, |sum, _| sum.wrapping_add(input.read().unwrap()))
}
