//! Runs a package's Cargo tests under a time limit, and counts them.

use super::options::Tester;
use super::report::Report;
use super::tally::Failure;
use crate::programs::own_tests;
use crate::system::cargo_build::folder_of;
use crate::system::process::{Job, Limits, Streams};
use crate::system::{parallel, tracker, ui};
use crate::workspace::cargo_compete;
use crate::workspace::listed::{Listed, is_solver};
use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// True in any case of doubt.
pub fn may_exist(package: &Package) -> bool {
    // Cargo would compile the whole contest, unfinished solutions too.
    if cargo_compete::is_contest(package) {
        return false;
    }
    tracker::depend_on_names_below(folder_of(package), ".rs");
    !is_solver(package) || own_tests::may_exist(package)
}

pub fn run(tester: &Tester, package: &Package, report: &Report) {
    if let Err(error) = build_and_run(tester, package, report) {
        report.error(&format!("the Cargo tests of {}", package.name), &error);
    }
}

fn build_and_run(tester: &Tester, package: &Package, report: &Report) -> Result<()> {
    let subject = format!("cargo test --package {}", package.name);
    ui::status("Compiling", format!("the Cargo tests of {}", package.name));
    let workspace = tester.workspace;
    let mut selection = vec![format!("--package={}", package.name)];
    if is_solver(package) {
        selection.extend(tester.arguments.style.features.flags());
    }
    let plan = workspace.plan("test").variable("RUST_BACKTRACE", "0");
    let plan = plan.variable("INSTA_UPDATE", if tester.arguments.bless { "always" } else { "no" });
    let build = plan.build("test", &[&selection[..], &["--no-run".into()]].concat())?;
    if !build.succeeded() {
        report.fail(Failure::CargoTests, subject, build.errors());
        return Ok(());
    }
    // Other commands need not wait for the tests to end.
    drop(build);

    tracker::depend_on_files_below(folder_of(package), ".snap");
    tracker::depend_on_files_below(&workspace.fixtures(&package.name).join("snapshots"), "");
    let (mut cargo, mut limits) = (plan.command("test"), Limits::TOOL);
    cargo.args(["--no-fail-fast", "--color=never"]).args(selection);
    // xtask's own tests then start this program, which is quicker than the one that they build.
    cargo.env("XTASK_UNDER_TEST", std::env::current_exe()?);
    if package.name == env!("CARGO_PKG_NAME") {
        // xtask's own tests spend much of their time waiting for other programs.
        cargo.args(["--", "--test-threads", &(2 * parallel::cores()).to_string()]);
    }
    if is_solver(package) {
        limits.time = workspace.solver(Listed::of(package))?.settings.cargo_test_limit();
    }
    let (output, writer) = std::io::pipe()?;
    let streams =
        Streams { stdin: Stdio::null(), stdout: writer.try_clone()?.into(), stderr: writer.into() };
    let running = Job::from_command(&cargo, limits).start(streams)?;
    let mut log = Log::default();
    for line in BufReader::new(output).split(b'\n') {
        log.add(String::from_utf8_lossy(&line?).trim_end(), package);
    }
    let run = running.finish()?;

    let (passed, ignored, name) = (log.passed, log.ignored, package.name.clone());
    report.send(move |standing| {
        if passed > 0 {
            ui::result(ui::GOOD, "Passed", format!("{passed} Cargo tests of {name}"));
            standing.passed_cargo_tests = passed;
        }
        if ignored > 0 {
            standing.skip(ignored, format!("{ignored} ignored Cargo tests of {name}"));
        }
    });
    if run.is_over_time() {
        let limit = limits.time.as_millis();
        log.failure_lines.push(format!(
            "stopped after {limit} ms; `cargo-test-limit-ms` sets that for a solver"
        ));
    } else if log.failure_lines.iter().any(|line| line.contains("snapshot")) {
        log.failure_lines.push("if a changed snapshot is right, run again with --bless".into());
    }
    if !run.succeeded() {
        report.fail(Failure::CargoTests, subject, log.failure_lines.join("\n"));
    }
    Ok(())
}

/// What Cargo and the test programs have printed so far.
#[derive(Debug, Default)]
struct Log {
    passed: usize,
    ignored: usize,
    finished_tests: usize,
    /// The lines that are worth showing after a failure.
    failure_lines: Vec<String>,
}

impl Log {
    fn add(&mut self, line: &str, package: &Package) {
        let trimmed = line.trim_start();
        if let Some(counts) = line.strip_prefix("test result: ") {
            self.passed += count(counts, "passed;");
            self.ignored += count(counts, "ignored;");
        } else if line.starts_with("test ") && line.ends_with(" ok") {
            self.finished_tests += 1;
            ui::progress(
                "Running",
                format!("{}: {} tests have passed", package.name, self.finished_tests),
            );
        } else if let Some(program) = trimmed.strip_prefix("Running ") {
            // The long suites of the libraries and xtask show progress in a log file too.
            if !is_solver(package) {
                let source = program.split(" (").next().unwrap_or(program);
                ui::status("Running", format!("{}: {source}", package.name));
            }
        } else if !["running ", "Finished ", "Doc-tests "]
            .iter()
            .any(|start| trimmed.starts_with(start))
            && !line.is_empty()
        {
            self.failure_lines.push(line.to_owned());
        }
    }
}

/// The number before `word` in a line such as `ok. 3 passed; 0 failed;`.
fn count(counts: &str, word: &str) -> usize {
    let mut pairs = counts.split_whitespace().tuple_windows();
    pairs.find(|(_, next)| *next == word).and_then(|(number, _)| number.parse().ok()).unwrap_or(0)
}
