//! How long a contestant waits after a one-line edit, against Cargo's builds of the same solver.

#[path = "../../tests/common/mod.rs"]
mod common;
mod programs;

use common::scratch::Scratch;
use common::{DIRECT_PATH, text};
use programs::{LEETCODE_MAIN, LIBRARY, Layout, ROWS, Row};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 9;

fn main() {
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!(
        "{:<24}{:>9}{:>9}{:>7}{:>11}{:>9}{:>7}",
        "contest loop", "first", "debug", "×", "verdict", "release", "×"
    );
    for row in ROWS.iter().filter(|row| format!("loop-{}", row.name).contains(&only)) {
        let contest = Contest::set_up(row);
        let mut seconds: [Vec<f64>; 4] = Default::default();
        for round in 0..=ROUNDS {
            contest.edit(1000 + round);
            let (first, verdict) = contest.time_test();
            let times = [first, contest.time_cargo("dev"), verdict, contest.time_cargo("release")];
            // The first round builds the dependencies.
            for (all, time) in seconds.iter_mut().zip(times).filter(|_| round > 0) {
                all.push(time);
            }
        }
        let [first, debug, verdict, release] = seconds.map(median);
        println!(
            "{:<24}{first:>7.3} s{debug:>7.3} s{:>7.2}{verdict:>9.3} s{release:>7.3} s{:>7.2}",
            row.name,
            first / debug,
            verdict / release
        );
    }
}

struct Contest<'a> {
    scratch: Scratch,
    row: &'a Row,
    /// The file that is edited.
    source: String,
    /// The binary that Cargo builds.
    binary: String,
}

impl<'a> Contest<'a> {
    fn set_up(row: &'a Row) -> Self {
        let (scratch, name) = (Scratch::with_installed_xtask(), row.name);
        let package = |name: &str| format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
        let dependencies = format!("[dependencies]\n{}\n", row.dependencies);
        scratch.write("sample.in", row.input);
        if row.layout != Layout::CargoCompete {
            scratch.xtask(&["init", "."]).expect(0, &[]);
        }
        let (source, binary) = match row.layout {
            Layout::Codeforces => {
                scratch.write("crates/library/Cargo.toml", package("library"));
                scratch.write("crates/library/src/lib.rs", LIBRARY);
                let table = "[package.metadata.solver]\njudge = \"codeforces\"\n";
                let manifest = package(name) + table + &dependencies;
                scratch.write(&format!("crates/{name}/Cargo.toml"), manifest);
                (format!("crates/{name}/src/main.rs"), name)
            }
            Layout::LeetCode => {
                let stub = row.source.replace("EDIT", "9");
                scratch.xtask(&["new", name, "--signature", &stub]).expect(0, &[]);
                scratch.write("crates/with-main/Cargo.toml", package("with-main"));
                (format!("crates/{name}/src/solution.rs"), "with-main")
            }
            Layout::CargoCompete => {
                let link = "https://atcoder.jp/contests/abc100/tasks/abc100_a";
                let table = format!(
                    "[workspace]\n[package.metadata.cargo-compete.bin]\n\
                     {name} = {{ alias = \"a\", problem = \"{link}\" }}\n"
                );
                scratch.write("Cargo.toml", package("abc100") + &table + &dependencies);
                let case =
                    format!("{{ name: sample, in: {:?}, out: {:?} }}", row.input, row.answer);
                let suite = format!("type: Batch\ntimelimit: 2s\nmatch: Lines\ncases: [{case}]");
                scratch.write("testcases/a.yml", suite);
                (format!("src/bin/{name}.rs"), name)
            }
        };
        if row.layout != Layout::CargoCompete {
            scratch.case(name, "sample", row.input, row.answer);
        }
        Self { scratch, row, source, binary: binary.into() }
    }

    fn edit(&self, number: usize) {
        let mut source = self.row.source.replace("EDIT", &number.to_string());
        if number % 2 == 1 {
            source = source.replace("/*", "").replace("*/", "");
        }
        self.scratch.write(&self.source, &source);
        if self.row.layout == Layout::LeetCode {
            self.scratch.write("crates/with-main/src/main.rs", LEETCODE_MAIN.to_owned() + &source);
        }
    }

    /// Seconds until the case is first named, and until the command ends with the file saved.
    fn time_test(&self) -> (f64, f64) {
        let mut command = self.scratch.command(&["test", self.row.name]);
        command.env_remove("CARGO_NET_OFFLINE").stdout(Stdio::piped());
        let started = Instant::now();
        let mut xtask = command.spawn().unwrap();
        let mut first = None;
        for line in BufReader::new(xtask.stdout.take().unwrap()).lines() {
            if line.unwrap().contains(" sample") {
                first.get_or_insert(started.elapsed().as_secs_f64());
            }
        }
        assert!(xtask.wait().unwrap().success(), "{} fails", self.row.name);
        (first.unwrap(), started.elapsed().as_secs_f64())
    }

    fn time_cargo(&self, profile: &str) -> f64 {
        let target = self.scratch.target();
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--quiet", "--profile", profile, "--bin", &self.binary]);
        cargo.current_dir(self.scratch.path("")).env("PATH", &*DIRECT_PATH);
        let folder = if profile == "dev" { "debug" } else { profile };
        let mut program = Command::new(target.join(folder).join(&self.binary));
        program.stdin(File::open(self.scratch.path("sample.in")).unwrap());

        let started = Instant::now();
        assert!(cargo.env("CARGO_TARGET_DIR", &target).status().unwrap().success());
        assert_eq!(text(&program.output().unwrap().stdout), self.row.answer);
        started.elapsed().as_secs_f64()
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
