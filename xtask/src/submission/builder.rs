//! Makes a solver's Rust bundle.

use super::file::{Submission, latest_text};
use super::language::Language;
use super::recipe::Recipe;
use super::rust::RustBundle;
use super::style::Style;
use crate::bundler;
use crate::judge::Rustc;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::Target;
use std::path::PathBuf;

/// A bundle, and the program that the judge's command makes of it.
#[derive(Debug)]
pub struct CompiledBundle {
    pub submission: Submission,
    pub bundle: RustBundle,
    pub program: PathBuf,
}

#[derive(Debug)]
pub struct Builder<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) style: &'a Style,
    pub rustc: Rustc,
    cargo_rustc: Rustc,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, style: &'a Style) -> Result<Self> {
        let cargo_rustc = Rustc::find(None, workspace.store())?;
        let rustc = Rustc::find(style.rustc.as_deref(), workspace.store())?;
        Ok(Self { workspace, style, rustc, cargo_rustc })
    }

    /// The checked bundle, saved at `path`.
    pub fn bundle(
        &self,
        solver: &Solver,
        target: &Target,
        path: Option<PathBuf>,
    ) -> Result<(Submission, RustBundle)> {
        ui::progress("Bundling", solver.name());
        let work = || {
            let bundle = self.recipe(solver, target).make()?;
            Ok((bundle.text(), bundle))
        };
        Submission::make(self.workspace, solver, Language::Rust, path, work)
    }

    /// What is judged is what gets pasted, so the saved submission is brought up to date too.
    pub(super) fn compiled_bundle(&self, solver: &Solver) -> Result<CompiledBundle> {
        let recipe = self.recipe_for_judging(solver)?;
        let work = || {
            ui::progress("Bundling", solver.name());
            let bundle = recipe.make()?;
            ui::progress("Compiling", solver.name());
            Ok((bundle.text(), (recipe.compile(&bundle)?, bundle)))
        };
        let path = (!self.style.keep_unused).then(|| self.usual_path(solver));
        let (submission, (program, bundle)) =
            Submission::make(self.workspace, solver, Language::Rust, path, work)?;
        Ok(CompiledBundle { submission, bundle, program })
    }

    fn usual_path(&self, solver: &Solver) -> PathBuf {
        Language::Rust.path(self.workspace, solver.name())
    }

    fn recipe<'b>(&'b self, solver: &'b Solver, target: &'b Target) -> Recipe<'b> {
        let Self { workspace, style, rustc, cargo_rustc } = self;
        Recipe { workspace, style, rustc, cargo_rustc, solver, target, minify: style.minify }
    }

    /// A submission that was minified stays so.
    fn recipe_for_judging<'b>(&'b self, solver: &'b Solver) -> Result<Recipe<'b>> {
        let mut recipe = self.recipe(solver, solver.bundled_target(None)?);
        let latest = latest_text(self.workspace, &self.usual_path(solver));
        recipe.minify |= latest.is_some_and(|text| bundler::is_minified(&text));
        Ok(recipe)
    }
}
