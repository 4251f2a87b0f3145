//! Holds each kind of bundle of a case to what the case asks.

use crate::case::{Case, DEFAULT_EDITION};
use crate::common::{text, xtask_program};
use crate::toolchain::{self, Network, Outcome, Project};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use libtest_mimic::Trial;
use std::fs;
use std::path::Path;
use std::process::Output;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plain,
    Minified,
    Unshaken,
}

/// One test for each file in the folder of that name under `tests`.
pub fn trials(folder_name: &str, network: Network) -> Vec<Trial> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder_name);
    let mut trials = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted() {
        let name = format!("{folder_name}/{}", path.file_stem().unwrap().display());
        trials.push(Trial::test(name.clone(), move || {
            check_file(&path, &name, network).map_err(|failure| format!("{failure:#}").into())
        }));
    }
    assert!(!trials.is_empty(), "tests/{folder_name} holds no case");
    trials
}

fn check_file(path: &Path, name: &str, network: Network) -> Result<()> {
    let case = Case::parse(&fs::read_to_string(path)?)?;
    let project = Project::lay_out(name, &case.files, network)?;
    if !case.refuse.is_empty() {
        let output = bundle(&case, &project, Style::Plain)?;
        let stderr = text(&output.stderr);
        let names_the_cause = case.refuse.iter().all(|phrase| stderr.contains(phrase));
        ensure!(is_refusal(&output) && names_the_cause, "not refused as wanted:\n{stderr}");
        return Ok(());
    }

    let stdout = project.output_under_cargo(&case.shared_flags, &case.stdin)?;
    ensure!(!stdout.is_empty(), "the case prints nothing");
    let expected = Outcome { exit_code: 0, stdout };
    for style in [Style::Plain, Style::Minified, Style::Unshaken] {
        if style != Style::Plain && case.plain_only || style == Style::Unshaken && case.shaken_only
        {
            continue;
        }
        let output = bundle(&case, &project, style)?;
        check_bundle(&case, &project, style, &output, &expected)
            .with_context(|| format!("{style:?} bundle of {}", project.root.display()))?;
    }
    Ok(())
}

fn bundle(case: &Case, project: &Project, style: Style) -> Result<Output> {
    let mut xtask = project.command(xtask_program());
    xtask.args(["bundle", "--manifest-path", "app/Cargo.toml", "--stdout"]);
    xtask.args(&case.shared_flags).args(&case.bundle_flags).args(match style {
        Style::Plain => None,
        Style::Minified => Some("--minify"),
        Style::Unshaken => Some("--keep-unused"),
    });
    Ok(xtask.output()?)
}

fn is_refusal(output: &Output) -> bool {
    let stderr = text(&output.stderr);
    let has_crashed = stderr.contains("xtask has a bug") || stderr.contains("panicked");
    output.status.code() == Some(1) && output.stdout.is_empty() && !has_crashed
}

fn check_bundle(
    case: &Case,
    project: &Project,
    style: Style,
    output: &Output,
    expected: &Outcome,
) -> Result<()> {
    let (source, stderr) = (text(&output.stdout), text(&output.stderr));
    ensure!(output.status.success(), "{stderr}");
    let edition = case.edition.max(DEFAULT_EDITION);
    let actual = if case.judge_dependencies.is_empty() {
        toolchain::outcome_under_rustc(&source, edition, &case.stdin)?
    } else {
        project.outcome_with_crates(&source, edition, &case.judge_dependencies, &case.stdin)?
    };
    ensure!(
        actual == *expected,
        "exited with {} and printed\n{}and not\n{}",
        actual.exit_code,
        actual.stdout,
        expected.stdout
    );
    ensure!(!source.contains(&*project.root.to_string_lossy()), "holds a local path");
    check_source(case, style, &source)?;
    check_warnings(case, style, &stderr)
}

fn check_source(case: &Case, style: Style, source: &str) -> Result<()> {
    let unless_minified = case.plain_present.iter().filter(|_| style != Style::Minified);
    for wanted in case.present.iter().chain(unless_minified) {
        ensure!(source.contains(wanted), "lacks {wanted:?}");
    }
    let size_limit = match style {
        Style::Plain => case.max_bytes,
        Style::Minified => case.max_minified,
        Style::Unshaken => return Ok(()),
    };
    for unwanted in &case.absent {
        ensure!(!source.contains(unwanted), "holds {unwanted:?}\n{source}");
    }
    if let Some(limit) = size_limit {
        ensure!(source.len() <= limit, "{} bytes, over {limit}", source.len());
    }
    Ok(())
}

fn check_warnings(case: &Case, style: Style, stderr: &str) -> Result<()> {
    for wanted in case.says.iter().filter(|_| style != Style::Unshaken) {
        ensure!(stderr.contains(wanted), "did not say {wanted:?}:\n{stderr}");
    }
    let is_let_pass = |line: &str| case.may_warn.iter().any(|phrase| line.contains(phrase));
    let said = stderr.lines().filter(|line| !is_let_pass(line)).join("\n");
    let warns = if style == Style::Unshaken { &case.unshaken_warns } else { &case.warns };
    if warns.is_empty() {
        ensure!(!said.contains("warning"), "gave a warning:\n{said}");
        return Ok(());
    }
    for wanted in warns {
        ensure!(
            said.contains("warning") && said.contains(wanted),
            "did not warn {wanted:?}:\n{said}"
        );
    }
    Ok(())
}
