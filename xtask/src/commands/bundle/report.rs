//! What `bundle` says of one solver's submissions.

use super::arguments::Arguments;
use super::make::{Made, OtherLanguages};
use crate::judge::Profile;
use crate::submission::{Language, RustBundle, Submission};
use crate::system::tool::Tool;
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use std::io::Write;

pub fn show(Made { solver, rust, others }: Made, arguments: &Arguments) -> Result<()> {
    let has_rust = rust.is_some();
    let mut written = Vec::new();
    if let Some((submission, bundle)) = rust {
        show_rust(&submission, &bundle, &solver);
        written.push(submission);
    }
    written.extend(show_others(others?, &solver));
    if let [only] = &written[..]
        && arguments.stdout
    {
        let printed = std::io::stdout().write_all(only.text.as_bytes());
        return printed.context("cannot print the bundle");
    }
    let takes_rust = solver.profile.takes_rust && has_rust;
    written.retain(|submission| (submission.language == Language::Rust) == takes_rust);
    announce(&written, &solver);
    if arguments.copy {
        written.first().context("there is nothing to copy")?.copy()?;
    }
    Ok(())
}

fn show_rust(submission: &Submission, bundle: &RustBundle, solver: &Solver) {
    bundle.warnings().for_each(ui::warn);
    if let Some(skipped) = bundle.skipped_check(&solver.profile) {
        ui::status("Skipped", skipped);
    }
    bundle.print_crates(&solver.profile);
    let size = describe_size(submission.text.len(), &solver.profile);
    match submission.path {
        Some(_) => ui::result(ui::GOOD, "Bundled", format!("{} ({size})", submission.shown_path())),
        None => ui::status("Bundled", format!("{} ({size})", solver.name())),
    }
}

/// Gives those that were made, the port first.
fn show_others(
    OtherLanguages { port, javascript }: OtherLanguages,
    solver: &Solver,
) -> Vec<Submission> {
    let mut written = Vec::new();
    if let Some(port) = port {
        if let Err(missing) = port.program {
            ui::warn(format!("skipped compiling the port: {missing}"));
        }
        show_saved("Ported", &port.submission);
        written.push(port.submission);
    }
    let name = solver.name();
    match javascript {
        None => return written,
        Some(Ok(submission)) => {
            show_saved("Bundled", &submission);
            written.push(submission);
        }
        Some(Err(missing)) => ui::result(ui::UNSURE, "Skipped", format!("{name}.js: {missing}")),
    }
    if let Err(missing) = Tool::node() {
        ui::warn(format!("`{} test` cannot run {name}.js: {missing}", ui::xtask()));
    }
    written
}

fn show_saved(verb: &str, submission: &Submission) {
    if submission.path.is_some() {
        let size = ui::number(submission.text.len());
        ui::result(ui::GOOD, verb, format!("{} ({size} bytes)", submission.shown_path()));
    }
}

/// Names the files that the judge takes.
fn announce(to_submit: &[Submission], solver: &Solver) {
    let judge = &solver.profile;
    if to_submit.is_empty() && solver.settings.function.is_none() {
        let advice = "give it a `function` or a C++ `port` in its [package.metadata.solver]";
        ui::warn(format!("{} takes no Rust; {advice}", judge.name));
    }
    let remark =
        if judge.takes_rust { String::new() } else { format!(" ({} takes no Rust)", judge.name) };
    for submission in to_submit {
        let (path, language) = (submission.shown_path(), submission.language.name(solver));
        ui::result(ui::GOOD, "Submit", format!("{path} as {language}{remark}"));
    }
}

fn describe_size(bytes: usize, judge: &Profile) -> String {
    match judge.source_limit {
        Some(limit) => format!("{} of {} bytes", ui::number(bytes), ui::number(limit)),
        None => format!("{} bytes, no known limit", ui::number(bytes)),
    }
}
