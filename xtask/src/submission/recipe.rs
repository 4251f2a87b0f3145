//! All that decides one bundle, and the making of it.

use super::rust::RustBundle;
use super::style::Style;
use crate::bundler::{
    self, Binary, Compilation, CompileJob, CrateChoices, JudgeCrate, Options, System, Tools,
};
use crate::function::Signature;
use crate::function::leetcode::{SOLUTION_FILE, wrapping};
use crate::judge::{Libraries, Rustc, Source};
use crate::programs::{function, std_print};
use crate::system::tracker::Key;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::Target;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    pub workspace: &'a Workspace,
    pub style: &'a Style,
    /// Compiles the bundle.
    pub rustc: &'a Rustc,
    /// Cargo's compiler, which `--rustc` does not change.
    pub cargo_rustc: &'a Rustc,
    pub solver: &'a Solver<'a>,
    pub target: &'a Target,
    /// No compile of the check starts while another thread holds it.
    pub right_of_way: &'a RwLock<()>,
    pub minify: bool,
    /// Whether the judge's compile is wanted next, and may as well run beside the check.
    pub will_be_compiled: bool,
}

impl Recipe<'_> {
    /// A bundle that fits the judge's limit.
    pub fn make(&self) -> Result<RustBundle> {
        let bundle = self.workspace.store().value(&self.key(), || {
            let (binary, called) = (self.binary(), self.called_by_judge()?);
            let packages = bundler::resolve(&binary)?;
            let (mut graph, crates) = bundler::inspect(&binary, &packages)?;
            graph.fragment = called.is_some().then(|| self.solver.folder().join(SOLUTION_FILE));
            self.bundle(&graph, crates, called.as_ref())
        })?;
        bundle.check_size(&self.solver.profile)?;
        Ok(bundle)
    }

    /// Asks Cargo now what the first bundle would have to wait for.
    pub fn prepare(&self) -> Result<()> {
        let binary = self.binary();
        bundler::inspect(&binary, &bundler::resolve(&binary)?).map(drop)
    }

    fn bundle(
        &self,
        graph: &bundler::Graph,
        crates: CrateChoices,
        called: Option<&Signature>,
    ) -> Result<RustBundle> {
        let (profile, rustc) = (&self.solver.profile, self.rustc);
        let libraries = self.libraries();
        let may_print_both_ways = AtomicBool::new(false);
        let compile = |job: &CompileJob| {
            drop(self.right_of_way.read());
            let source = Source {
                text: &as_compiled(&job.source, called),
                profile: &profile.with_edition(job.edition),
                crate_flags: &crate_flags(&libraries, &crates, &job.source)?,
            };
            let analysis = match &job.family {
                Some(family) => rustc.analyse_incrementally(family, &source, &job.flags)?,
                None => rustc.analyse(&source, &job.flags)?,
            };
            if analysis.llvm_ir.as_ref().is_some_and(|ir| std_print::shows_both(ir.as_bytes())) {
                may_print_both_ways.store(true, Ordering::Relaxed);
            }
            Ok(Compilation { diagnostics: analysis.diagnostics, llvm_ir: analysis.llvm_ir })
        };
        // The program goes into the store, and an error comes again below.
        let build = |text: &str| drop(self.build(text, &crates, called));
        let anticipate = self.will_be_compiled.then_some(&build as _);
        let skipped_version_check = AtomicBool::new(false);
        let find = rustc.older_version_of(profile).map(|version| {
            let (libraries, crates, skipped) = (&libraries, &crates, &skipped_version_check);
            move |text: &str| {
                let crate_flags = &crate_flags(libraries, crates, text)?;
                let text = &as_compiled(text, called);
                let found =
                    rustc.find_newer_items(&Source { text, profile, crate_flags }, version)?;
                skipped.store(found.is_none(), Ordering::Relaxed);
                Ok(found)
            }
        });
        let find_newer_items = find.as_ref().map(|find| find as _);
        let store = &self.workspace.store();
        let tools = Tools { compile: &compile, find_newer_items, anticipate, store };
        let contents = bundler::bundle(graph, &self.options(), tools)?;
        if may_print_both_ways.into_inner() && called.is_none() {
            let (features, cfgs) = (&self.style.features, Vec::from_iter(profile.cfg_flags()));
            std_print::refuse(self.workspace, self.solver, self.target, features, &cfgs)?;
        }
        // Only a bundle that links may be kept.
        if self.will_be_compiled {
            self.build(&contents.source, &crates, called)?;
        }
        Ok(RustBundle {
            name: if called.is_some() { self.solver.name() } else { &self.target.name }.into(),
            contents,
            is_minified: self.minify,
            crates: self.wants_judge_crates().then_some(crates),
            skipped_version_check: skipped_version_check.into_inner(),
        })
    }

    /// Compiles with the judge's command, and returns the program.
    pub fn compile(&self, bundle: &RustBundle) -> Result<PathBuf> {
        let no_crates = CrateChoices::default();
        let crates = bundle.crates.as_ref().unwrap_or(&no_crates);
        self.build(&bundle.text(), crates, self.called_by_judge()?.as_ref())
    }

    fn build(
        &self,
        text: &str,
        crates: &CrateChoices,
        called: Option<&Signature>,
    ) -> Result<PathBuf> {
        let source = Source {
            text: &as_compiled(text, called),
            profile: &self.solver.profile,
            crate_flags: &crate_flags(&self.libraries(), crates, text)?,
        };
        self.rustc.build(&self.slot(), &source, self.solver.stack_bytes())
    }

    /// What the judge's own driver calls. `None` for a bundle that has a `main`.
    fn called_by_judge(&self) -> Result<Option<Signature>> {
        if !self.target.is_lib() {
            return Ok(None);
        }
        Ok(Some(function::require(self.solver)?.signature))
    }

    fn wants_judge_crates(&self) -> bool {
        self.style.judge_crates || self.solver.settings.judge_crates
    }

    /// Bundles of different styles do not push each other out of the store.
    fn slot(&self) -> String {
        let layout = (self.minify, self.style.keep_unused);
        format!("{} {layout:?}", self.target.src_path)
    }

    fn key(&self) -> Key {
        let judge = (&self.solver.profile, self.wants_judge_crates(), &self.rustc.tool);
        let settings = (self.binary(), self.options(), judge, &self.solver.settings.function);
        Key::new(self.slot(), settings).of_this_xtask()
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
            compiler_version: &self.cargo_rustc.tool.version,
            store: self.workspace.store(),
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
            minify: self.minify,
            keep_unused: self.style.keep_unused,
            heading: heading.collect(),
        }
    }

    fn libraries(&self) -> Libraries<'_> {
        Libraries {
            rustc: self.rustc,
            profile: &self.solver.profile,
            workspace: self.workspace.root(),
            folder: self.workspace.scratch("judge-crates"),
        }
    }
}

/// A bundle's text, with what the judge puts around it.
fn as_compiled(text: &str, called: Option<&Signature>) -> String {
    called.map_or_else(|| text.into(), |signature| wrapping::program(text, signature))
}

/// A bundle that names none of the judge's crates needs none of them fetched or built.
fn crate_flags(libraries: &Libraries, crates: &CrateChoices, text: &str) -> Result<Vec<String>> {
    if crates.packages_named_in(text).is_empty() {
        return Ok(Vec::new());
    }
    ui::progress("Compiling", format!("{}'s crates", libraries.profile.name));
    // A macro of one crate may name another, so all are brought in.
    let offers = libraries.profile.crates.iter();
    let offers = offers.filter(|offer| crates.needed_packages.contains(offer.package));
    let names = crates.left_out.keys().map(String::as_str);
    libraries.flags(&offers.collect_vec(), &names.collect_vec())
}
