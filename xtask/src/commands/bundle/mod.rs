//! `cargo xtask bundle`: writes each solver's submission, and says which file to submit.

mod arguments;
mod other_languages;

pub use arguments::Arguments;

use crate::judge::Profile;
use crate::project::function::SubmissionFile;
use crate::project::solver::Solver;
use crate::project::submission::Builder;
use crate::project::workspace::Workspace;
use crate::{bundler, files, function, platform, ui};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(arguments.manifest().as_deref())?;
    let judge = workspace.judges.chosen(arguments.judge.as_deref())?;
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
        let path = self.rust_file(package);
        self.remove_old_files(package, path.as_deref())?;
        let mut solver = Solver::new(self.workspace, package)?;
        solver.profile = self.judge.unwrap_or(solver.profile);
        if solver.is_only_a_function() && !self.arguments.is_example() {
            return self.bundle_function(&solver);
        }
        let submission = self.builder.bundle(&solver, self.arguments.target(&solver)?)?;
        submission.print_crates(&solver.profile);

        let text = submission.bundle.source;
        let size = describe_size(text.len(), &solver.profile);
        let Some(path) = path else {
            ui::status("Bundled", format!("{} ({size})", package.name));
            return std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle");
        };
        files::save(&path, text.as_bytes())?;
        ui::result(ui::GOOD, "Bundled", format!("{} ({size})", ui::path(&path)));

        let mut to_submit = Vec::new();
        if self.writes_other_languages() {
            let options = self.arguments.style.for_function();
            to_submit = other_languages::write(self.workspace, &solver, &options)?;
        }
        if solver.profile.takes_rust {
            let language = format!("Rust {}", solver.profile.edition);
            to_submit = vec![SubmissionFile { path, text, language }];
        }
        self.announce(&to_submit, &solver);
        Ok(())
    }

    /// A solver with no binary has no Rust to submit, so `--stdout` and `--output` give its `.js`.
    fn bundle_function(&self, solver: &Solver) -> Result<()> {
        ensure!(self.arguments.bin.is_none(), "{} has no binary to bundle", solver.name());
        let options = self.arguments.style.for_function();
        if self.writes_other_languages() {
            let written = other_languages::write(self.workspace, solver, &options)?;
            ensure!(!self.arguments.copy || !written.is_empty(), "there is nothing to copy");
            self.announce(&written, solver);
            return Ok(());
        }
        let file = other_languages::javascript(self.workspace, solver, &options)?;
        let Some(path) = self.arguments.output.clone() else {
            return std::io::stdout()
                .write_all(file.text.as_bytes())
                .context("cannot print the .js");
        };
        let file = SubmissionFile { path, ..file };
        other_languages::save("Bundled", &file)?;
        self.announce(&[file], solver);
        Ok(())
    }

    /// `None` for stdout.
    fn rust_file(&self, package: &Package) -> Option<PathBuf> {
        let usual = || self.workspace.submission(self.arguments.file_stem(package), "rs");
        (!self.arguments.stdout).then(|| self.arguments.output.clone().unwrap_or_else(usual))
    }

    fn writes_other_languages(&self) -> bool {
        !self.arguments.stdout && self.arguments.output.is_none() && !self.arguments.is_example()
    }

    /// Whatever goes wrong afterwards, no old file is left to be taken for a new one.
    fn remove_old_files(&self, package: &Package, rust_file: Option<&Path>) -> Result<()> {
        if let Some(chosen) = &self.arguments.output {
            // A solver may have begun as a copy of a bundle, and still have its mark.
            let is_chosen =
                |source: &Path| source.canonicalize().ok() == chosen.canonicalize().ok();
            let is_source = chosen.exists()
                && package.targets.iter().any(|target| is_chosen(target.src_path.as_ref()));
            ensure!(
                !is_source,
                "{} is a source of {}; choose another name",
                chosen.display(),
                package.name
            );
            files::check_replaceable(chosen, bundler::MARK)
                .or_else(|_| files::check_replaceable(chosen, function::MARK))?;
        }
        let endings = other_languages::ENDINGS.iter().filter(|_| self.writes_other_languages());
        let others = endings.map(|ending| self.workspace.submission(&package.name, ending));
        for old in others.chain(rust_file.map(Path::to_owned)).filter(|old| old.exists()) {
            fs::remove_file(&old).with_context(|| format!("cannot replace {}", old.display()))?;
        }
        Ok(())
    }

    /// Names the files that the judge takes, and copies the first if that was asked for.
    fn announce(&self, to_submit: &[SubmissionFile], solver: &Solver) {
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
        for SubmissionFile { path, language, .. } in to_submit {
            ui::result(ui::GOOD, "Submit", format!("{} as {language}{remark}", ui::path(path)));
        }
        if !self.arguments.copy {
            return;
        }
        if platform::copy(&first.text) {
            ui::result(ui::GOOD, "Copied", "to the clipboard");
        } else {
            let path = first.path.display();
            ui::warn(format!(
                "no clipboard was found (on Linux: wl-copy, xclip or xsel); copy {path}"
            ));
        }
    }
}

fn describe_size(bytes: usize, judge: &Profile) -> String {
    match judge.source_limit {
        Some(limit) => format!("{} of {} bytes", ui::number(bytes), ui::number(limit)),
        None => format!("{} bytes, no known limit", ui::number(bytes)),
    }
}
