//! Compiles the texts of one bundle with what its judge adds to them: crates, and a driver.

use crate::bundler::{Compilation, CompileJob, CrateChoices, Tools};
use crate::function::Signature;
use crate::function::leetcode::wrapping;
use crate::judge::{Libraries, Rustc, Source};
use crate::programs::std_print;
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug)]
pub struct BundleCompiler<'a> {
    pub rustc: &'a Rustc,
    pub solver: &'a Solver<'a>,
    /// No compile starts while another thread holds it.
    pub right_of_way: &'a RwLock<()>,
    pub crates: CrateChoices,
    /// What the judge's own driver calls. `None` for a bundle that has a `main`.
    pub called: Option<Signature>,
    /// Where the store keeps the program.
    pub slot: String,
    pub will_be_compiled: bool,
    pub may_print_both_ways: AtomicBool,
    pub skipped_version_check: AtomicBool,
}

impl BundleCompiler<'_> {
    /// Compiles with the judge's command, and returns the program.
    pub fn build(&self, text: &str) -> Result<PathBuf> {
        self.rustc.build(&self.slot, &self.source(text)?, self.solver.stack_bytes())
    }

    fn source(&self, text: &str) -> Result<Source> {
        drop(self.right_of_way.read());
        let wrapped = self.called.as_ref().map(|signature| wrapping::program(text, signature));
        let (profile, crate_flags) = (self.solver.profile, self.crate_flags(text)?);
        Ok(Source { text: wrapped.unwrap_or(text.into()), profile, crate_flags })
    }

    /// A bundle that names none of the judge's crates needs none of them fetched or built.
    fn crate_flags(&self, text: &str) -> Result<Vec<String>> {
        let Self { rustc, crates, solver: Solver { workspace, profile, .. }, .. } = self;
        if crates.packages_named_in(text).is_empty() {
            return Ok(Vec::new());
        }
        ui::progress("Compiling", format!("{}'s crates", profile.name));
        // A macro of one crate may name another, so all are brought in.
        let offers = profile.crates.iter();
        let offers = offers.filter(|offer| crates.needed_packages.contains(offer.package));
        let names = crates.left_out.keys().map(String::as_str);
        let folder = workspace.scratch("judge-crates");
        let libraries = Libraries { rustc, profile, workspace: workspace.root(), folder };
        libraries.flags(&offers.collect_vec(), &names.collect_vec())
    }
}

impl Tools for BundleCompiler<'_> {
    fn compile(&self, job: &CompileJob) -> Result<Compilation> {
        let (mut source, mut flags) = (self.source(&job.source)?, job.flags.clone());
        source.profile = source.profile.with_edition(job.edition);
        // The judge's compile links it too.
        flags.extend((job.must_link && !self.will_be_compiled).then(|| "--emit=link".into()));
        let analysis = match &job.family {
            Some(family) => self.rustc.analyse_incrementally(family, &source, &flags)?,
            None => self.rustc.analyse(&source, &flags)?,
        };
        if analysis.llvm_ir.as_ref().is_some_and(|ir| std_print::shows_both(ir.as_bytes())) {
            self.may_print_both_ways.store(true, Ordering::Relaxed);
        }
        Ok(Compilation { diagnostics: analysis.diagnostics, llvm_ir: analysis.llvm_ir })
    }

    fn newer_items(&self, text: &str) -> Result<Option<Vec<Diagnostic>>> {
        let Some(version) = self.rustc.older_version_of(&self.solver.profile) else {
            return Ok(None);
        };
        let found = self.rustc.find_newer_items(&self.source(text)?, version)?;
        self.skipped_version_check.store(found.is_none(), Ordering::Relaxed);
        Ok(found)
    }

    /// The program goes into the store. An error comes again when it is wanted.
    fn anticipate(&self, text: &str) {
        if self.will_be_compiled {
            let _ = self.build(text);
        }
    }
}
