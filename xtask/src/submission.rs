//! Joins the bundler to the judge: a solver becomes a file that compiles and fits.

use crate::bundler::{self, Binary, Bundle, Diagnostic, Options};
use crate::judge::{self, Comparison, Judge, Rustc};
use crate::solver::{Checker, Solver};
use crate::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use cargo_metadata::Target;
use cargo_metadata::diagnostic::{self, DiagnosticLevel};
use itertools::Itertools;
use std::fs;
use std::path::PathBuf;

/// The flags that change what a bundle holds, for every command that makes one.
#[derive(clap::Args, Default)]
pub struct Style {
    /// Leave out all spaces and comments that can go
    #[arg(long)]
    pub minify: bool,
    /// Keep the code that nothing uses
    #[arg(long)]
    pub keep_unused: bool,
    /// Compile the bundle with this compiler, such as the judge's older one
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
}

pub struct Builder<'a> {
    workspace: &'a Workspace,
    style: &'a Style,
    pub rustc: Rustc,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, style: &'a Style) -> Result<Self> {
        Ok(Self {
            workspace,
            style,
            rustc: Rustc::find(style.rustc.as_deref(), workspace.scratch("programs"))?,
        })
    }

    pub fn bundle(&self, solver: &Solver, target: &Target) -> Result<Bundle> {
        ui::progress("Bundling", solver.name());
        let (profile, settings) = (&solver.profile, &solver.settings);
        let title = settings
            .title
            .iter()
            .fold(target.name.clone(), |name, title| format!("{name}: {title}"));
        let heading = std::iter::once(title).chain(settings.url.clone()).collect();
        let Style { minify, keep_unused, .. } = *self.style;
        let options = Options { edition: profile.edition, minify, keep_unused, heading };
        let (metadata, scratch) = (&self.workspace.metadata, self.workspace.scratch("check"));
        let compiler = |source: &str, flags: &[String]| {
            Ok(self.rustc.check(source, profile, flags)?.iter().map(plain).collect())
        };
        let bundle = bundler::bundle(
            &Binary { metadata, package: solver.package, target, scratch },
            &options,
            &compiler,
        )?;
        bundle.warnings.iter().for_each(|warning| ui::warn(format!("{}: {warning}", target.name)));

        if let Some(limit) = profile.source_limit.filter(|&limit| bundle.source.len() > limit) {
            let sizes = bundle
                .sizes
                .iter()
                .map(|(name, bytes)| format!("\n{:>11} {name}", ui::number(*bytes)))
                .join("");
            let advice = if minify {
                "it is minified already, so use less of the largest crates"
            } else {
                "try --minify"
            };
            let (size, limit) = (ui::number(bundle.source.len()), ui::number(limit));
            bail!(
                "{} is {size} bytes, and {} takes {limit}; bytes per crate:{sizes}\n{advice}",
                target.name,
                profile.name
            );
        }
        Ok(bundle)
    }

    /// The solver's bundle, compiled with the judge's command.
    pub fn program(&self, solver: &Solver) -> Result<PathBuf> {
        let bundle = self.bundle(solver, solver.binary(None)?)?;
        ui::progress("Compiling", solver.name());
        self.rustc.build(&bundle.source, &solver.profile, solver.limits().stack)
    }

    pub fn judge(&self, solver: &Solver) -> Result<Judge> {
        Ok(Judge {
            comparison: self.comparison(solver)?,
            program: self.program(solver)?,
            limits: solver.limits(),
        })
    }

    pub fn comparison(&self, solver: &Solver) -> Result<Comparison> {
        let folder = solver.folder().to_owned();
        let command = match &solver.settings.checker {
            None => {
                return Ok(solver.settings.tolerance.map_or(Comparison::Exact, Comparison::Within));
            }
            Some(Checker::Command(words)) => words.clone(),
            Some(Checker::File(name)) if name.ends_with(".rs") => {
                let source = fs::read_to_string(folder.join(name))
                    .with_context(|| format!("cannot read the checker {name}"))?;
                let program =
                    self.rustc.build(&source, &solver.profile, judge::Limits::HELPER.stack);
                vec![
                    program
                        .with_context(|| format!("in the checker {name}"))?
                        .display()
                        .to_string(),
                ]
            }
            Some(Checker::File(name)) => vec![folder.join(name).display().to_string()],
        };
        Ok(Comparison::Checker { command, folder })
    }
}

fn plain(diagnostic: &diagnostic::Diagnostic) -> Diagnostic {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let calls = std::iter::successors(primary, |span| span.expansion.as_ref().map(|it| &it.span));
    Diagnostic {
        is_error: matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice),
        code: diagnostic.code.as_ref().map(|it| it.code.clone()),
        message: diagnostic.message.clone(),
        lines: calls
            .filter(|span| span.file_name == judge::SOURCE_FILE)
            .map(|span| span.line_start)
            .collect(),
    }
}
