//! Shakes the program one way, and has the compiler judge the result.

use super::compile::{Checker, Compiled};
use super::fault::BundleFault;
use super::reference::WholeProgram;
use super::refusals;
use crate::bundler::rewrite::{Layout, rewrite};
use crate::bundler::shake::{Kept, Overrides, Shaker};
use anyhow::Result;

pub struct Trials<'a, 'r> {
    pub checker: &'a Checker<'a>,
    pub shaker: &'a Shaker<'a>,
    pub reference: &'a WholeProgram<'r>,
    pub layout: Layout,
}

#[derive(Debug)]
pub struct Trial {
    pub overrides: Overrides,
    pub kept: Kept,
    pub compiled: Compiled,
    pub fault: Option<BundleFault>,
}

impl Trials<'_, '_> {
    /// The inner error is the refusal of code that it would keep.
    pub fn run(&self, overrides: Overrides) -> Result<Result<Trial>> {
        let (kept, compiled) = match self.compile(&overrides)? {
            Ok(made) => made,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let fault = self.reference.fault_in(self.checker, &compiled)?;
        Ok(Ok(Trial { overrides, kept, compiled, fault }))
    }

    /// The part of [`Self::run`] that need not wait for the reference.
    pub fn compile(&self, overrides: &Overrides) -> Result<Result<(Kept, Compiled)>> {
        let kept = self.shaker.shake(overrides);
        if let Err(refusal) = refusals::check_kept(self.checker.tree, &kept) {
            return Ok(Err(refusal));
        }
        let program = rewrite(self.checker.names, &kept, self.layout);
        Ok(Ok((kept, self.checker.print_and_compile(program)?)))
    }
}
