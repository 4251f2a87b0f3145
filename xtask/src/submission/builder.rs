//! Makes a solver's submissions, in any language, and the programs that run them.

use super::entry::Entry;
use super::file::{Submission, latest_text};
use super::language::Language;
use super::recipe::Recipe;
use super::rust::RustBundle;
use super::style::Style;
use crate::bundler;
use crate::function::{PortSource, node_program};
use crate::judge::Rustc;
use crate::programs::debug_build::{self, Flavour};
use crate::programs::function;
use crate::system::process::Program;
use crate::system::tool::Tool;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Target;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::RwLock;

#[derive(Debug)]
pub struct Builder<'a> {
    workspace: &'a Workspace,
    style: &'a Style,
    pub rustc: Rustc,
    /// For work that the user waits for sooner than for a bundle, and that wants the cores.
    pub right_of_way: RwLock<()>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, style: &'a Style) -> Result<Self> {
        let rustc = Rustc::find(style.rustc.as_deref(), workspace.store())?;
        Ok(Self { workspace, style, rustc, right_of_way: RwLock::default() })
    }

    /// Makes and saves the solver's submission in one of [its languages](Language::all_of), with
    /// its program.
    pub fn entry(&self, solver: &Solver, language: Language) -> Result<Entry> {
        match language {
            Language::Rust => self.compiled_bundle(solver),
            Language::JavaScript => self.javascript_for_node(solver),
            Language::Cpp => self.port(solver),
        }
    }

    /// The entries that the solver's judge takes, each with a program. If none of those can be run
    /// here, its bundle stands in. Warnings are printed.
    pub fn submitted(&self, solver: &Solver) -> Result<Vec<Entry>> {
        Submission::remove_outdated(self.workspace, solver.listed())?;
        let mut entries = Vec::new();
        for language in Language::taken_from(solver) {
            let entry = self.entry(solver, language)?;
            if let Some(obstacle) = entry.obstacle() {
                ui::warn(format!("{} is not run: {obstacle}", entry.subject()));
            }
            entries.extend(entry.program.is_some().then_some(entry));
        }
        if entries.is_empty() {
            ensure!(solver.kind.has_bundle(), "{} cannot be run", solver.name());
            entries.push(self.entry(solver, Language::Rust)?);
        }
        let bundles = entries.iter().flat_map(|entry| &entry.bundle);
        bundles.flat_map(RustBundle::warnings).for_each(ui::warn);
        Ok(entries)
    }

    /// The program of the solver's own Rust: its bundle, or else its function on this machine.
    pub fn program(&self, solver: &Solver) -> Result<Program> {
        if solver.kind.has_bundle() {
            return self.compiled_bundle(solver)?.program.context("the bundle has no program");
        }
        let features = &self.style.features;
        Ok(debug_build::build(self.workspace, solver, Flavour::Release, features)?.program)
    }

    /// The checked bundle, saved at `path`.
    pub fn bundle(&self, solver: &Solver, target: &Target, path: Option<PathBuf>) -> Result<Entry> {
        ui::progress("Bundling", solver.name());
        let work = || {
            self.recipe(solver, target)
                .make()
                .map(|bundle| (bundle.contents.source.clone(), bundle))
        };
        let (file, bundle) = Submission::make(self.workspace, solver, Language::Rust, path, work)?;
        Ok(Entry { bundle: Some(bundle), ..Entry::new(Language::Rust, Some(file)) })
    }

    /// The function as WebAssembly in a `.js`, saved at `path`.
    pub fn javascript(&self, solver: &Solver, path: Option<PathBuf>) -> Result<Entry> {
        let (settings, function) = (&solver.settings, function::require(solver)?);
        let name = std::iter::once(solver.name()).chain(settings.title.as_deref()).join(": ");
        let title = std::iter::once(&name).chain(&settings.url).join("\n");
        let work = || {
            let rustc = Tool::wasm_rustc(self.style.rustc.as_deref())?;
            ui::progress("Compiling", format!("{} to WebAssembly", solver.name()));
            Ok((function.javascript(&rustc, &self.style.features, &title)?, ()))
        };
        let mut entry = Entry::new(Language::JavaScript, None);
        match Submission::make(self.workspace, solver, Language::JavaScript, path, work) {
            Ok((file, ())) => entry.submission = Some(file),
            Err(error) => entry.missing.push(error.downcast()?),
        }
        Ok(entry)
    }

    /// What is judged is what gets pasted, so the saved submission is brought up to date too. One
    /// that was minified stays so.
    fn compiled_bundle(&self, solver: &Solver) -> Result<Entry> {
        let path = Language::Rust.path(self.workspace, solver.name());
        let mut recipe = self.recipe(solver, solver.bundled_target(None)?);
        recipe.will_be_compiled = true;
        recipe.minify |=
            latest_text(self.workspace, &path).is_some_and(|text| bundler::is_minified(&text));
        let work = || {
            ui::progress("Bundling", solver.name());
            let bundle = recipe.make()?;
            ui::progress("Compiling", solver.name());
            Ok((bundle.contents.source.clone(), (recipe.compile(&bundle)?, bundle)))
        };
        let path = (!self.style.keep_unused).then_some(path);
        let (file, (program, bundle)) =
            Submission::make(self.workspace, solver, Language::Rust, path, work)?;
        let (program, bundle) = (Some(Program::new(program)), Some(bundle));
        Ok(Entry { program, bundle, ..Entry::new(Language::Rust, Some(file)) })
    }

    fn javascript_for_node(&self, solver: &Solver) -> Result<Entry> {
        let path = Language::JavaScript.path(self.workspace, solver.name());
        let mut entry = self.javascript(solver, Some(path))?;
        match (&entry.submission, Tool::node()) {
            (Some(file), Ok(node)) => {
                let signature = &function::signature(solver)?;
                let store = &self.workspace.store();
                entry.program =
                    Some(node_program(&node, &file.text, signature, store, solver.name())?);
            }
            (_, node) => entry.missing.extend(node.err()),
        }
        if entry.program.is_none() && !solver.kind.has_bundle() {
            entry.program = Some(self.program(solver)?);
        }
        Ok(entry)
    }

    fn port(&self, solver: &Solver) -> Result<Entry> {
        let (workspace, signature) = (self.workspace, function::signature(solver)?);
        let source = &solver.settings.port.as_ref().context("the solver has no port")?.source;
        let work = || {
            let port = PortSource::read(&solver.folder().join(source), workspace.root())?;
            // The judge has clang.
            let compiler = match Tool::cpp_compiler(&["clang++", "g++", "c++"]) {
                Ok(compiler) => compiler,
                Err(missing) => return Ok((port.text, Err(missing))),
            };
            ui::progress("Compiling", source);
            let (stack, store) = (solver.stack_bytes(), workspace.store());
            let program = port.compile(&compiler, &signature, stack, &store, solver.name())?;
            Ok((port.text, Ok(Program::new(program))))
        };
        let path = Some(Language::Cpp.path(workspace, solver.name()));
        let (file, program) = Submission::make(workspace, solver, Language::Cpp, path, work)?;
        let mut entry = Entry::new(Language::Cpp, Some(file));
        entry.program = program.map_err(|missing| entry.missing.push(missing)).ok();
        Ok(entry)
    }

    /// Does the part of the solver's first bundle that no edit to its code undoes.
    pub fn prepare(&self, solver: &Solver) -> Result<()> {
        self.recipe(solver, solver.bundled_target(None)?).prepare()
    }

    fn recipe<'b>(&'b self, solver: &'b Solver, target: &'b Target) -> Recipe<'b> {
        let (Self { style, rustc, right_of_way, .. }, minify) = (self, self.style.minify);
        Recipe { style, rustc, solver, target, right_of_way, minify, will_be_compiled: false }
    }
}
