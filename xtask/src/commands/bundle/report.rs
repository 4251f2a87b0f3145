//! What `bundle` says of one solver's submissions.

use super::arguments::Arguments;
use super::make::Made;
use crate::judge::Profile;
use crate::submission::{Entry, Language, Submission};
use crate::system::tool::Tool;
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail};
use std::io::Write;

pub fn show(Made { solver, entries }: Made, arguments: &Arguments) -> Result<()> {
    let mut written = Vec::new();
    for entry in entries {
        let entry = entry?;
        show_entry(&entry, &solver, arguments)?;
        written.extend(entry.submission);
    }
    if let [only] = &written[..]
        && arguments.stdout
    {
        let printed = std::io::stdout().write_all(only.text.as_bytes());
        return printed.context("cannot print the bundle");
    }
    let languages = written.iter().map(|file| file.language).collect();
    let written_in = |language| written.iter().find(|file| file.language == language);
    let taken = Language::taken_among(languages, &solver.profile);
    let to_submit: Vec<_> = taken.into_iter().filter_map(written_in).collect();
    announce(&to_submit, &solver);
    if arguments.copy {
        to_submit.first().context("there is nothing to copy")?.copy()?;
    }
    Ok(())
}

fn show_entry(entry: &Entry, solver: &Solver, arguments: &Arguments) -> Result<()> {
    let (name, obstacle) = (solver.name(), entry.obstacle().unwrap_or_default());
    let Some(file) = &entry.submission else {
        if arguments.names_destination() {
            bail!("cannot make {name}.js: {obstacle}");
        }
        ui::result(ui::UNSURE, "Skipped", format!("{name}.js: {obstacle}"));
        return Ok(());
    };
    let mut size = format!("{} bytes", ui::number(file.text.len()));
    if let Some(bundle) = &entry.bundle {
        bundle.warnings().for_each(ui::warn);
        if let Some(skipped) = bundle.skipped_check(&solver.profile) {
            ui::status("Skipped", skipped);
        }
        bundle.print_crates(&solver.profile);
        size = describe_size(file.text.len(), &solver.profile);
    }
    let verb = if entry.language == Language::Cpp { "Ported" } else { "Bundled" };
    match file.path {
        Some(_) => ui::result(ui::GOOD, verb, format!("{} ({size})", file.shown_path())),
        None => ui::status(verb, format!("{name} ({size})")),
    }
    if !obstacle.is_empty() {
        ui::warn(format!("skipped compiling the port: {obstacle}"));
    } else if entry.language == Language::JavaScript
        && let Err(missing) = Tool::node()
    {
        ui::warn(format!("`{} test` cannot run {name}.js: {missing}", ui::xtask()));
    }
    Ok(())
}

/// Names the files that the judge takes.
fn announce(to_submit: &[&Submission], solver: &Solver) {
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
