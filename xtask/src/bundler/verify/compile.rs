//! Prints a program, has the compiler check it, and traces its messages back to the sources.

use crate::bundler::editions;
use crate::bundler::print::{self, Printer, Text};
use crate::bundler::resolve::Names;
use crate::bundler::rewrite::Program;
use crate::bundler::syntax::{CrateId, Location};
use crate::bundler::tree::Tree;
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use proc_macro2::Span;

/// Compiles a source text under an edition, with extra flags, as a file with a relative name.
pub type Compiler<'a> = &'a (dyn Fn(&str, u16, &[String]) -> Result<Compilation> + Sync);

/// Looks for what the user should know about a bundle that compiles.
pub type Reviewer<'a> = &'a (dyn Fn(&str) -> Result<Vec<Diagnostic>> + Sync);

#[derive(Clone, Debug)]
pub struct Compilation {
    pub diagnostics: Vec<Diagnostic>,
    /// Unoptimised, in one unit, with v0 symbol names. `None` if there were errors.
    pub llvm_ir: Option<String>,
}

/// A diagnostic, with its location in the sources if that is known.
pub type Located = (Option<Location>, Diagnostic);

/// Lints that `cargo check` never reaches. They fail `cargo run` as well, so they stay errors.
const BUILD_LINTS: [&str; 2] = ["arithmetic_overflow", "unconditional_panic"];

/// A token that the bundler made has no location, so one of this many before it stands in.
const NEARBY_TOKENS: usize = 30;

/// The compiler works in stages, and an error in one may hide those of the next.
const MOST_MENDINGS: usize = 6;

const MOST_ERRORS: usize = 5;

pub struct Checker<'a> {
    pub tree: &'a Tree<'a>,
    pub names: &'a Names<'a>,
    pub printer: Printer<'a>,
    pub compiler: Compiler<'a>,
    pub reviewer: Reviewer<'a>,
    pub edition: u16,
}

#[derive(Debug)]
pub struct Compiled {
    pub program: Program,
    pub text: Text,
    pub compilation: Compilation,
}

#[derive(Debug)]
pub struct Errors {
    pub lines: Vec<String>,
    /// The crate in which the first one lies.
    pub krate: Option<CrateId>,
}

/// One text to compile. It holds no tokens, so another thread can run it.
pub struct Job<'a> {
    compiler: Compiler<'a>,
    source: String,
    edition: u16,
    flags: Vec<String>,
}

impl Job<'_> {
    /// Returns the source too, mended where code of another edition needs it.
    pub fn run(self) -> Result<(String, Compilation)> {
        let compile = |source: &str| (self.compiler)(source, self.edition, &self.flags);
        let (mut compilation, mut source) = (compile(&self.source)?, self.source.clone());
        for _ in 0..MOST_MENDINGS {
            let Some(mended) = editions::mend(&source, &compilation.diagnostics) else { break };
            (compilation, source) = (compile(&mended)?, mended);
        }
        Ok((source, compilation))
    }
}

impl<'a> Checker<'a> {
    /// Cargo caps a dependency's lints, and a newer edition denies more of them. Those that turn
    /// out to be errors are allowed in the program.
    pub fn print_and_compile(&self, program: Program) -> Result<Compiled> {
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

    fn print_and_compile_once(&self, program: Program) -> Result<Compiled> {
        let Text { source, sizes } = self.printer.print(&program);
        let mut job = self.job(&program, source);
        // Only these can compile to IR and still fail to assemble or to link.
        if job.source.contains("extern") || job.source.contains("asm!") {
            job.flags.push("--emit=link".into());
        }
        let (source, compilation) = job.run()?;
        Ok(Compiled { program, text: Text { source, sizes }, compilation })
    }

    /// A job for a program that only its IR is wanted of.
    pub fn ir_job(&self, program: &Program) -> Job<'a> {
        let job = self.job(program, self.printer.print(program).source);
        Job { flags: vec!["--cap-lints=allow".into()], ..job }
    }

    /// Like [`Self::ir_job`], but the IR lacks the branches that constants rule out.
    pub fn optimised_job(&self, program: &Program) -> Job<'a> {
        let mut job = self.ir_job(program);
        job.flags.push("-Copt-level=2".into());
        job
    }

    /// A job whose text has a token on each line, and whose IR has line tables and dead code.
    pub fn line_table_job(&self, program: &Program) -> Job<'a> {
        let flags = ["--cap-lints=allow", "-Cdebuginfo=line-tables-only", "-Clink-dead-code"];
        let source = print::traced(program.tokens()).source;
        Job { flags: flags.map(String::from).into(), ..self.job(program, source) }
    }

    fn job(&self, program: &Program, source: String) -> Job<'a> {
        let (compiler, edition) = (self.compiler, self.edition);
        let editions = program.crates().map(|krate| self.tree.graph[krate].edition());
        let newest = editions.max().unwrap_or(edition);
        let flags = editions::hazard_flags(edition, newest);
        Job { compiler, source, edition, flags }
    }

    /// The first few errors of a program that does not compile.
    pub fn located_errors(&self, compiled: &Compiled) -> Result<Errors> {
        let mut errors = self.trace(&compiled.program)?;
        errors.retain(|(_, diagnostic)| is_error(diagnostic));
        if errors.is_empty() {
            let unlocated = compiled.compilation.diagnostics.iter().filter(|error| is_error(error));
            errors.extend(unlocated.map(|error| (None, error.clone())));
        }
        let krate = errors.iter().find_map(|(location, _)| Some(location.as_ref()?.krate));
        Ok(Errors {
            lines: errors.iter().map(describe).unique().take(MOST_ERRORS).collect(),
            krate,
        })
    }

    pub fn reviewers_warnings(&self, program: &Program, text: &Text) -> Result<Vec<String>> {
        let unlocated = (self.reviewer)(&text.source)?;
        if unlocated.is_empty() {
            return Ok(Vec::new());
        }
        let traced = print::traced(program.tokens());
        let mut findings = self.locate_all((self.reviewer)(&traced.source)?, &traced.spans);
        if findings.is_empty() {
            findings.extend(unlocated.into_iter().map(|finding| (None, finding)));
        }
        Ok(findings.iter().map(describe).unique().collect())
    }

    /// Compiles the program with a token on each line, so that each message can be located.
    pub fn trace(&self, program: &Program) -> Result<Vec<Located>> {
        let traced = print::traced(program.tokens());
        let (_, compilation) = self.job(program, traced.source).run()?;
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

fn describe((location, diagnostic): &Located) -> String {
    match location {
        Some(location) => format!("{location}: {}", diagnostic.message),
        None => diagnostic.message.clone(),
    }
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
