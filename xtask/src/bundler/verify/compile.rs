//! Prints a program, has the compiler check it, and traces its messages back to the sources.

use crate::bundler::editions;
use crate::bundler::print::{self, Printer, Text};
use crate::bundler::resolve::Names;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::Location;
use crate::bundler::tree::Tree;
use crate::system::tracker::Store;
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use proc_macro2::Span;

/// What the check asks of its caller.
pub trait Tools: Sync {
    /// Runs the compiler on a file `Main.rs`, in the folder of that file.
    fn compile(&self, job: &CompileJob) -> Result<Compilation>;

    /// What the judge's older compiler lacks. `None` if the text was not compiled to find out.
    fn newer_items(&self, _source: &str) -> Result<Option<Vec<Diagnostic>>> {
        Ok(None)
    }

    /// Gets a text that is most likely the result, while the check is still at work on it.
    fn anticipate(&self, _source: &str) {}
}

#[derive(Clone, Debug)]
pub struct Compilation {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if there were errors.
    pub llvm_ir: Option<String>,
}

/// A diagnostic, with its location in the sources if that is known.
pub type Located = (Option<Location>, Diagnostic);

/// For IR that is unoptimised, in one unit, and has names that can be read.
const IR_FLAGS: [&str; 6] = [
    "--emit=llvm-ir",
    "-Copt-level=0",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Csymbol-mangling-version=v0",
    "-Cstrip=debuginfo",
];

/// Lints that `cargo check` never reaches. They fail `cargo run` as well, so they stay errors.
const BUILD_LINTS: [&str; 2] = ["arithmetic_overflow", "unconditional_panic"];

/// A token that the bundler made has no location, so one of this many before it stands in.
const NEARBY_TOKENS: usize = 30;

/// The compiler works in stages, and an error in one may hide those of the next.
const MOST_MENDINGS: usize = 6;

/// A longer text is nearly all libraries, and takes seconds to compile anew.
const LONG_TEXT_BYTES: usize = 200_000;

const MOST_ERRORS: usize = 5;

pub struct Checker<'a> {
    pub tree: &'a Tree<'a>,
    pub names: &'a Names<'a>,
    pub printer: Printer<'a>,
    pub tools: &'a dyn Tools,
    pub store: &'a Store,
    pub edition: u16,
}

#[derive(Debug)]
pub struct Compiled {
    pub program: JoinedProgram,
    pub text: Text,
    pub compilation: Compilation,
}

/// One text to compile. It holds no tokens, so another thread can run it.
#[derive(Debug)]
pub struct CompileJob {
    pub source: String,
    pub edition: u16,
    pub flags: Vec<String>,
    /// Set if the next text of this family will be much the same, so that the compiler should keep
    /// its work.
    pub family: Option<String>,
    /// Whether it matters that the text links, and the IR does not show that.
    pub must_link: bool,
}

impl CompileJob {
    pub(super) fn new(source: String, edition: u16, flags: Vec<String>) -> Self {
        let family = (source.len() > LONG_TEXT_BYTES).then(|| "long".to_owned());
        Self { source, edition, flags, family, must_link: false }
    }

    /// Returns the source too, mended where code of another edition needs it.
    pub(super) fn run(mut self, tools: &dyn Tools) -> Result<(String, Compilation)> {
        let mut compilation = tools.compile(&self)?;
        for _ in 0..MOST_MENDINGS {
            let Some(mended) = editions::mend(&self.source, &compilation.diagnostics) else {
                break;
            };
            self.source = mended;
            compilation = tools.compile(&self)?;
        }
        Ok((self.source, compilation))
    }

    pub(super) fn with_flags(mut self, flags: &[&str]) -> Self {
        self.flags.extend(flags.iter().map(ToString::to_string));
        self
    }
}

impl Checker<'_> {
    /// Cargo caps a dependency's lints, and a newer edition denies more of them. Those that turn
    /// out to be errors are allowed in the program.
    pub fn print_and_compile(&self, program: JoinedProgram) -> Result<Compiled> {
        let Compiled { mut program, text, compilation } = self.print_and_compile_once(program)?;
        let denied =
            compilation.diagnostics.iter().filter(|error| is_error(error)).filter_map(lint);
        let denied =
            denied.filter(|lint| !BUILD_LINTS.contains(lint)).sorted().dedup().collect_vec();
        if denied.is_empty() {
            return Ok(Compiled { program, text, compilation });
        }
        for lint in denied {
            program.allow(lint);
        }
        self.print_and_compile_once(program)
    }

    fn print_and_compile_once(&self, program: JoinedProgram) -> Result<Compiled> {
        let Text { source, sizes } = self.printer.print(&program);
        let mut job = self.job(&program, source).with_flags(&IR_FLAGS);
        // Only these can compile to IR and still fail to assemble or to link.
        job.must_link = job.source.contains("extern") || job.source.contains("asm!");
        let (source, compilation) = job.run(self.tools)?;
        Ok(Compiled { program, text: Text { source, sizes }, compilation })
    }

    /// A job for a program that only its IR is wanted of.
    pub fn ir_job(&self, source: String) -> CompileJob {
        let job = CompileJob::new(source, self.edition, Vec::new());
        job.with_flags(&IR_FLAGS).with_flags(&["--cap-lints=allow"])
    }

    /// A job that reports lints, and what a newer crate's edition would do otherwise.
    fn job(&self, program: &JoinedProgram, source: String) -> CompileJob {
        let editions = program.crates().map(|krate| self.tree.graph[krate].edition());
        let flags = editions::hazard_flags(self.edition, editions.max().unwrap_or(self.edition));
        CompileJob::new(source, self.edition, flags)
    }

    /// The first few errors of a program that does not compile.
    pub fn located_errors(&self, compiled: &Compiled) -> Result<Vec<String>> {
        let mut errors = self.trace_with(&compiled.program, &IR_FLAGS)?;
        errors.retain(|(_, diagnostic)| is_error(diagnostic));
        let unlocated = compiled.compilation.diagnostics.iter().filter(|error| is_error(error));
        Ok(describe(errors, unlocated).into_iter().take(MOST_ERRORS).collect())
    }

    /// Gives the items that were found to be too new their places in the sources.
    pub fn warnings_of_newer_items(
        &self,
        program: &JoinedProgram,
        unlocated: Vec<Diagnostic>,
    ) -> Result<Vec<String>> {
        if unlocated.is_empty() {
            return Ok(Vec::new());
        }
        let traced = print::traced(program.tokens());
        let found = self.tools.newer_items(&traced.source)?.unwrap_or_default();
        Ok(describe(self.locate_all(found, &traced.spans), unlocated.iter()))
    }

    /// Compiles the program with a token on each line, so that each message can be located.
    pub fn trace(&self, program: &JoinedProgram) -> Result<Vec<Located>> {
        self.trace_with(program, &["--emit=metadata"])
    }

    fn trace_with(&self, program: &JoinedProgram, flags: &[&str]) -> Result<Vec<Located>> {
        let traced = print::traced(program.tokens());
        let job = self.job(program, traced.source).with_flags(flags);
        let (_, compilation) = job.run(self.tools)?;
        Ok(self.locate_all(compilation.diagnostics, &traced.spans))
    }

    fn locate_all(&self, diagnostics: Vec<Diagnostic>, spans: &[Span]) -> Vec<Located> {
        let mut located = Vec::new();
        for diagnostic in diagnostics {
            let locations = self.locations(&diagnostic, spans).into_iter();
            let nearest_to_user = locations.min_by_key(|at| self.tree.graph[at.krate].origin);
            located.push((nearest_to_user, diagnostic));
        }
        located
    }

    /// A diagnostic's own location, then those of the macro calls that led there.
    /// `spans` has one for each line of the text that was compiled.
    pub fn locations(&self, diagnostic: &Diagnostic, spans: &[Span]) -> Vec<Location> {
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let mut locations = Vec::new();
        for call in calls.filter(|span| !span.file_name.contains(['/', '\\'])) {
            let mut nearby = spans.iter().take(call.line_start).rev().take(NEARBY_TOKENS);
            locations.extend(nearby.find_map(|&span| self.tree.sources.locate(span)));
        }
        locations
    }
}

/// The `unlocated` ones stand in if the compile that would locate them has found none.
fn describe<'a>(
    located: Vec<Located>,
    unlocated: impl Iterator<Item = &'a Diagnostic>,
) -> Vec<String> {
    if located.is_empty() {
        return unlocated.map(|diagnostic| diagnostic.message.clone()).unique().collect();
    }
    let describe = |(location, Diagnostic { message, .. })| match location {
        Some(location) => format!("{location}: {message}"),
        None => message,
    };
    located.into_iter().map(describe).unique().collect()
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
}

/// A few lints have an error's number for a code, and give their name only in a note.
fn lint(diagnostic: &Diagnostic) -> Option<&str> {
    let mut notes = diagnostic.children.iter().map(|note| note.message.as_str());
    let noted = notes.find_map(|note| Some(note.strip_prefix("`#[deny(")?.split_once(')')?.0));
    let code = diagnostic.code.as_ref().map(|code| code.code.as_str());
    code.filter(|code| code.starts_with(char::is_lowercase)).or(noted)
}
