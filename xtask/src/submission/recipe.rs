//! All that decides one bundle, and the making of it.

use super::compiler::BundleCompiler;
use super::rust::RustBundle;
use super::style::Style;
use crate::bundler::{self, Binary, CrateChoices, JudgeCrate, Layout, Options, System};
use crate::function::leetcode::SOLUTION_FILE;
use crate::judge::Rustc;
use crate::programs::{function, std_print};
use crate::system::tool::Tool;
use crate::system::tracker::Key;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::Target;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::RwLock;
use std::sync::atomic::AtomicBool;

/// What a minified bundle aims for where its judge's limit is not known. It is that of Codeforces.
const COMMON_SOURCE_LIMIT: usize = 64_000;

#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    pub style: &'a Style,
    pub rustc: &'a Rustc,
    pub solver: &'a Solver<'a>,
    pub target: &'a Target,
    pub right_of_way: &'a RwLock<()>,
    pub minify: bool,
    /// Whether the judge's compile is wanted next, and may as well run beside the check.
    pub will_be_compiled: bool,
}

impl Recipe<'_> {
    /// A bundle that fits the judge's limit.
    pub fn make(&self) -> Result<RustBundle> {
        let bundle = self.solver.workspace.store().value(&self.key()?, || self.bundle())?;
        bundle.check_size(&self.solver.profile)?;
        Ok(bundle)
    }

    /// Asks Cargo now what the first bundle would have to wait for.
    pub fn prepare(&self) -> Result<()> {
        let binary = self.binary();
        bundler::inspect(&binary, &bundler::resolve(&binary)?).map(drop)
    }

    /// Compiles with the judge's command, and returns the program.
    pub fn compile(&self, bundle: &RustBundle) -> Result<PathBuf> {
        self.compiler(bundle.crates.clone().unwrap_or_default())?.build(&bundle.contents.source)
    }

    fn bundle(&self) -> Result<RustBundle> {
        let (Self { solver, target, .. }, binary) = (self, self.binary());
        let packages = bundler::resolve(&binary)?;
        let (mut graph, crates) = bundler::inspect(&binary, &packages)?;
        graph.fragment = target.is_lib().then(|| solver.folder().join(SOLUTION_FILE));
        let compiler = self.compiler(crates)?;
        let bundle = |options| bundler::bundle(&graph, &options, &compiler, &binary.store);
        let mut contents = bundle(self.options())?;
        let limit = solver.profile.source_limit.unwrap_or(COMMON_SOURCE_LIMIT);
        if self.minify && may_fit_only_without_hints(&contents.source, limit) {
            let tightest = bundle(Options { layout: Layout::Tightest, ..self.options() })?;
            if tightest.source.len() <= limit {
                contents = tightest;
            }
        }
        // Only a bundle that links may be kept.
        if self.will_be_compiled {
            compiler.build(&contents.source)?;
        }
        if compiler.may_print_both_ways.into_inner() && !target.is_lib() {
            let (features, cfgs) = (&self.style.features, solver.profile.cfg_flags());
            std_print::refuse(solver.workspace, solver, target, features, &cfgs)?;
        }
        Ok(RustBundle {
            name: if target.is_lib() { solver.name() } else { &target.name }.into(),
            contents,
            is_minified: self.minify,
            crates: self.wants_judge_crates().then_some(compiler.crates),
            skipped_version_check: compiler.skipped_version_check.into_inner(),
        })
    }

    fn compiler(&self, crates: CrateChoices) -> Result<BundleCompiler<'_>> {
        let Self { rustc, solver, right_of_way, will_be_compiled, .. } = *self;
        let function = self.target.is_lib().then(|| function::require(solver)).transpose()?;
        Ok(BundleCompiler {
            rustc,
            solver,
            right_of_way,
            crates,
            called: function.map(|function| function.signature),
            slot: self.slot(),
            will_be_compiled,
            may_print_both_ways: AtomicBool::new(false),
            skipped_version_check: AtomicBool::new(false),
        })
    }

    fn wants_judge_crates(&self) -> bool {
        self.style.judge_crates || self.solver.settings.judge_crates
    }

    /// Bundles of different styles do not push each other out of the store.
    fn slot(&self) -> String {
        let layout = (self.minify, self.style.keep_unused);
        format!("{} {layout:?}", self.target.src_path)
    }

    fn key(&self) -> Result<Key> {
        let judge = (&self.solver.profile, self.wants_judge_crates(), &self.rustc.tool);
        let settings = (self.binary(), self.options(), judge, &self.solver.settings.function);
        // `--rustc` does not change Cargo's compiler.
        Ok(Key::new(self.slot(), (settings, Tool::rustc(None)?.version)).of_this_xtask())
    }

    fn binary(&self) -> Binary<'_> {
        let profile = &self.solver.profile;
        let offers = profile.crates.iter().filter(|_| self.wants_judge_crates());
        let judge_crates = offers.map(|offer| JudgeCrate {
            package: offer.package,
            version: offer.version.clone(),
            features: offer.features,
        });
        Binary {
            package: self.solver.package,
            target: self.target,
            features: self.style.features.clone(),
            edition: profile.edition,
            judge_cfgs: profile.cfgs,
            system: if profile.is_on_windows { System::Windows } else { System::Linux },
            judge_crates: judge_crates.collect(),
            store: self.solver.workspace.store(),
        }
    }

    fn options(&self) -> Options {
        let (name, settings) = (&self.target.name, &self.solver.settings);
        let title = std::iter::once(name).chain(&settings.title).join(": ");
        // On LeetCode the submission is to be little more than what the user wrote.
        let heading =
            std::iter::once(title).chain(settings.url.clone()).filter(|_| !self.target.is_lib());
        Options {
            edition: self.solver.profile.edition,
            layout: if self.minify { Layout::Minified } else { Layout::Readable },
            keep_unused: self.style.keep_unused,
            heading: heading.collect(),
        }
    }
}

/// It may not, since only third parties lose theirs.
fn may_fit_only_without_hints(source: &str, limit: usize) -> bool {
    source.len() > limit && source.replace("#[inline]", "").len() <= limit
}
