//! Shakes the program one way, and has the compiler judge the result.

use super::compile::{Checker, Compiled};
use super::fault::BundleFault;
use super::reference::WholeProgram;
use super::refusals;
use crate::bundler::rewrite::{JoinedProgram, Layout, rewrite};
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
        let (kept, program) = match self.shake(&overrides) {
            Ok(shaken) => shaken,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let compiled = self.checker.print_and_compile(program)?;
        let fault = self.reference.fault_in(self.checker, &compiled)?;
        Ok(Ok(Trial { overrides, kept, compiled, fault }))
    }

    /// Fails if it would keep code that cannot be bundled.
    pub fn shake(&self, overrides: &Overrides) -> Result<(Kept, JoinedProgram)> {
        let kept = self.shaker.shake(overrides);
        refusals::check_kept(self.checker.tree, &kept)?;
        let program = rewrite(self.checker.names, &kept, self.layout);
        Ok((kept, program))
    }
}
