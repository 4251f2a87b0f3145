//! `cargo xtask bundle`: writes each solver's submission, and says which file to submit.

mod arguments;

pub use arguments::Arguments;

use crate::function::leetcode::SOLUTION_FILE;
use crate::function::{self, Signature};
use crate::judge::Profile;
use crate::project::solver::{Solver, folder_of};
use crate::project::submission::{Builder, Language, Submission};
use crate::project::workspace::Workspace;
use crate::tool::{Missing, Tool};
use crate::{bundler, files, platform, project, ui};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(arguments.manifest().as_deref())?;
    let judge = super::chosen_judge(&workspace, arguments.judge.as_deref())?;
    let packages = arguments.packages(&workspace)?;
    let builder = Builder::new(&workspace, &arguments.style)?;
    let command = Command { arguments, workspace: &workspace, builder, judge };
    if let [only] = packages[..] {
        return command.bundle(only);
    }
    let mut failed = Vec::new();
    for package in packages {
        if let Err(error) = command.bundle(package) {
            ui::error(&error);
            failed.push(package.name.as_str());
        }
    }
    ensure!(failed.is_empty(), "could not bundle {}", failed.join(", "));
    Ok(())
}

#[derive(Debug)]
struct Command<'a> {
    arguments: &'a Arguments,
    workspace: &'a Workspace,
    builder: Builder<'a>,
    /// That of `--judge`.
    judge: Option<Profile>,
}

impl Command<'_> {
    fn bundle(&self, package: &Package) -> Result<()> {
        self.clear_output(package)?;
        Submission::remove_outdated(self.workspace, package)?;
        let mut solver = Solver::new(self.workspace, package)?;
        solver.profile = self.judge.unwrap_or(solver.profile);
        let has_rust = solver.has_bundle() || self.arguments.is_example();
        ensure!(
            has_rust || self.arguments.bin.is_none(),
            "{} has no binary to bundle",
            solver.name()
        );

        let mut written = Vec::new();
        if has_rust {
            written.push(self.rust(&solver)?);
        }
        if self.writes_other_languages() && !solver.settings.is_for_leetcode() {
            written.extend(self.other_languages(&solver)?);
        } else if !has_rust {
            written.push(self.javascript_alone(&solver)?);
        }
        if let [only] = &written[..]
            && self.arguments.stdout
        {
            let printed = std::io::stdout().write_all(only.text.as_bytes());
            return printed.context("cannot print the bundle");
        }
        let takes_rust = solver.profile.takes_rust && has_rust;
        written.retain(|submission| (submission.language == Language::Rust) == takes_rust);
        ensure!(
            has_rust || !self.arguments.copy || !written.is_empty(),
            "there is nothing to copy"
        );
        self.announce(&written, &solver);
        Ok(())
    }

    fn rust(&self, solver: &Solver) -> Result<Submission> {
        let path = self.destination(Language::Rust, self.arguments.file_stem(solver.package));
        let submission = self.builder.bundle(solver, self.arguments.target(solver)?, path)?;
        let size = describe_size(submission.text.len(), &solver.profile);
        match submission.path {
            Some(_) => {
                ui::result(ui::GOOD, "Bundled", format!("{} ({size})", submission.shown_path()))
            }
            None => ui::status("Bundled", format!("{} ({size})", solver.name())),
        }
        Ok(submission)
    }

    /// Each file that the solver has for a judge that takes no Rust, the port first.
    fn other_languages(&self, solver: &Solver) -> Result<Vec<Submission>> {
        let function = project::function::find(self.workspace, solver)?;
        let signature = match &function {
            Some(function) => function.signature.clone(),
            None => Signature::of_one_integer(),
        };
        let mut written = Vec::new();
        if let Some(port) = self.builder.port(solver, &signature)? {
            if let Err(missing) = port.program {
                ui::warn(format!("skipped compiling the port: {missing}"));
            }
            written.push(reported("Ported", port.submission));
        }
        let Some(function) = function else { return Ok(written) };
        let path = self.destination(Language::JavaScript, solver.name());
        match self.builder.javascript(solver, &function, path) {
            Ok(submission) => written.push(reported("Bundled", submission)),
            Err(error) => {
                let missing: Missing = error.downcast()?;
                ui::result(ui::UNSURE, "Skipped", format!("{}.js: {missing}", solver.name()));
            }
        }
        if let Err(missing) = Tool::node() {
            ui::warn(format!("`{} test` cannot run {}.js: {missing}", ui::xtask(), solver.name()));
        }
        Ok(written)
    }

    /// A solver with no binary has no Rust to submit, so `--stdout` and `--output` give its `.js`.
    fn javascript_alone(&self, solver: &Solver) -> Result<Submission> {
        let function = project::function::require(self.workspace, solver)?;
        let path = self.destination(Language::JavaScript, solver.name());
        let submission = self.builder.javascript(solver, &function, path);
        let submission = submission.with_context(|| format!("cannot make {}.js", solver.name()))?;
        Ok(reported("Bundled", submission))
    }

    /// `None` for stdout.
    fn destination(&self, language: Language, name: &str) -> Option<PathBuf> {
        let usual = || language.path(self.workspace, name);
        (!self.arguments.stdout).then(|| self.arguments.output.clone().unwrap_or_else(usual))
    }

    fn writes_other_languages(&self) -> bool {
        !self.arguments.stdout && self.arguments.output.is_none() && !self.arguments.is_example()
    }

    /// `--output` may replace only an earlier submission, which goes first in case this fails.
    fn clear_output(&self, package: &Package) -> Result<()> {
        let Some(chosen) = &self.arguments.output else { return Ok(()) };
        // A solver may have begun as a copy of a bundle, and still have its mark.
        let is_chosen = |source: &Path| source.canonicalize().ok() == chosen.canonicalize().ok();
        let is_source = chosen.exists()
            && (package.targets.iter().any(|target| is_chosen(target.src_path.as_ref()))
                || is_chosen(&folder_of(package).join(SOLUTION_FILE)));
        ensure!(
            !is_source,
            "{} is a source of {}; choose another name",
            chosen.display(),
            package.name
        );
        files::check_replaceable(chosen, bundler::MARK)
            .or_else(|_| files::check_replaceable(chosen, function::MARK))?;
        if chosen.exists() {
            fs::remove_file(chosen)
                .with_context(|| format!("cannot replace {}", chosen.display()))?;
        }
        Ok(())
    }

    /// Names the files that the judge takes, and copies the first if that was asked for.
    fn announce(&self, to_submit: &[Submission], solver: &Solver) {
        let judge = &solver.profile;
        let Some(first) = to_submit.first() else {
            if solver.settings.function.is_none() {
                let advice =
                    "submit a C++ `port`, or make this a `function`: see docs/function-problems.md";
                ui::warn(format!("{} takes no Rust; {advice}", judge.name));
            }
            return;
        };
        let remark = if judge.takes_rust {
            String::new()
        } else {
            format!(" ({} takes no Rust)", judge.name)
        };
        for submission in to_submit {
            let (path, language) = (submission.shown_path(), submission.language.name(solver));
            ui::result(ui::GOOD, "Submit", format!("{path} as {language}{remark}"));
        }
        if !self.arguments.copy {
            return;
        }
        if platform::copy(&first.text) {
            ui::result(ui::GOOD, "Copied", "to the clipboard");
        } else {
            let path = first.shown_path();
            ui::warn(format!(
                "no clipboard was found (on Linux: wl-copy, xclip or xsel); copy {path}"
            ));
        }
    }
}

fn reported(verb: &str, submission: Submission) -> Submission {
    if submission.path.is_some() {
        let size = ui::number(submission.text.len());
        ui::result(ui::GOOD, verb, format!("{} ({size} bytes)", submission.shown_path()));
    }
    submission
}

fn describe_size(bytes: usize, judge: &Profile) -> String {
    match judge.source_limit {
        Some(limit) => format!("{} of {} bytes", ui::number(bytes), ui::number(limit)),
        None => format!("{} bytes, no known limit", ui::number(bytes)),
    }
}
