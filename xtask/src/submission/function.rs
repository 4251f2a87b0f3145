//! The submissions for a judge that takes no Rust: the `.js` and the C++ port.

use super::builder::Builder;
use super::file::Submission;
use super::language::Language;
use crate::function::{Function, PortSource, Signature};
use crate::system::process::Program;
use crate::system::tool::{Missing, Tool};
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

/// A port, and the program that calls it.
#[derive(Debug)]
pub struct CompiledPort {
    pub submission: Submission,
    pub program: Result<Program, Missing>,
}

impl Builder<'_> {
    /// The error is a [`Missing`] if no compiler has the WebAssembly target.
    pub fn javascript(
        &self,
        solver: &Solver,
        function: &Function,
        path: Option<PathBuf>,
    ) -> Result<Submission> {
        let settings = &solver.settings;
        let name = std::iter::once(solver.name()).chain(settings.title.as_deref()).join(": ");
        let title = std::iter::once(&name).chain(&settings.url).join("\n");
        let work = || {
            let rustc = Tool::wasm_rustc(self.style.rustc.as_deref())?;
            ui::progress("Compiling", format!("{} to WebAssembly", solver.name()));
            Ok((function.javascript(&rustc, &self.style.features, &title)?, ()))
        };
        let (submission, ()) =
            Submission::make(self.workspace, solver, Language::JavaScript, path, work)?;
        Ok(submission)
    }

    /// `None` if the solver has no port.
    pub fn port(&self, solver: &Solver, signature: &Signature) -> Result<Option<CompiledPort>> {
        let (workspace, Some(settings)) = (self.workspace, &solver.settings.port) else {
            return Ok(None);
        };
        let work = || {
            let port = PortSource::read(&solver.folder().join(&settings.source), workspace.root())?;
            // The judge has clang.
            let compiler = match Tool::cpp_compiler(&["clang++", "g++", "c++"]) {
                Ok(compiler) => compiler,
                Err(missing) => return Ok((port.text, Err(missing))),
            };
            ui::progress("Compiling", &settings.source);
            let (stack, store) = (solver.stack_bytes(), workspace.store());
            let program = port.compile(&compiler, signature, stack, &store, solver.name())?;
            Ok((port.text, Ok(Program::new(program))))
        };
        let path = Some(Language::Cpp.path(workspace, solver.name()));
        let (submission, program) = Submission::make(workspace, solver, Language::Cpp, path, work)?;
        Ok(Some(CompiledPort { submission, program }))
    }
}
