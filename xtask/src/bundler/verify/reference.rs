//! The whole program, which a shaken one must match.

use super::compile::{Checker, Compilation, Compiled, is_error};
use super::fault::BundleFault;
use super::ir;
use super::positions::PositionMask;
use crate::bundler::cargo::Origin;
use crate::bundler::rewrite::{Layout, rewrite};
use crate::bundler::shake::Kept;
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::cell::LazyCell;
use std::thread::Scope;

/// Gives the compiler's answer, once there is one.
type PendingCompilation<'a> = Box<dyn FnOnce() -> Result<Compilation> + 'a>;

pub struct WholeProgram<'a> {
    compilation: LazyCell<Result<Compilation>, PendingCompilation<'a>>,
    mask: PositionMask,
}

impl<'a> WholeProgram<'a> {
    /// Compiles it on another thread, which is waited for only when there is a program to compare.
    pub fn start<'env>(
        scope: &'a Scope<'a, 'env>,
        checker: &Checker<'env>,
        whole: &Kept,
        shaken: &Kept,
    ) -> Self {
        let whole = rewrite(checker.names, whole, Layout::Steady);
        let mask = PositionMask::new(checker.tree, shaken);
        let crates = whole.crates().map(|krate| &checker.tree.graph[krate]);
        let libraries = crates.filter(|krate| krate.origin != Origin::Own);
        let family = libraries.map(|krate| krate.name()).join(" ");
        let mut job = checker.ir_job(checker.printer.print(&mask.apply(whole)).source);
        job.family = Some(family);
        let tools = checker.tools;
        let compiling = scope.spawn(move || job.run(tools));
        let wait = || {
            let result = compiling.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result.map(|(_, compilation)| compilation)
        };
        Self { compilation: LazyCell::new(Box::new(wait)), mask }
    }

    /// The first error of the whole program, if it does not compile.
    pub fn error(&self) -> Result<Option<String>> {
        let Compilation { diagnostics, llvm_ir } = self.compilation()?;
        let first = diagnostics.iter().find(|diagnostic| is_error(diagnostic));
        Ok(llvm_ir.is_none().then(|| first.map(|error| error.message.clone()).unwrap_or_default()))
    }

    /// What is wrong with `shaken`, as far as can be told.
    pub fn fault_in(&self, checker: &Checker, shaken: &Compiled) -> Result<Option<BundleFault>> {
        let Some(shaken_ir) = &shaken.compilation.llvm_ir else {
            return Ok(Some(BundleFault::of_errors(&shaken.compilation.diagnostics)));
        };
        let Some(whole_ir) = &self.compilation()?.llvm_ir else { return Ok(None) };
        if !self.mask.is_needed() {
            return Ok(ir::compare(shaken_ir, whole_ir).err().map(BundleFault::Differs));
        }
        let masked = checker.printer.print(&self.mask.apply(shaken.program.clone()));
        let (_, masked) = checker.ir_job(masked.source).run(checker.tools)?;
        Ok(match masked.llvm_ir {
            Some(masked_ir) => ir::compare(&masked_ir, whole_ir).err().map(BundleFault::Differs),
            None => Some(BundleFault::of_errors(&masked.diagnostics)),
        })
    }

    fn compilation(&self) -> Result<&Compilation> {
        self.compilation.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}
