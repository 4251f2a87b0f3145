//! A solver's function, and the programs that can be made from it.
//!
//! Nothing is bundled here. Cargo builds the dependencies, and rustc compiles the user's own files
//! with a harness that calls the function. So any crate that builds for the target can be used, and
//! a panic names the user's own file and line.

use super::leetcode::{SOLUTION_FILE, stub, wrapping};
use super::signature::{FunctionForm, Signature, located};
use super::{harness, javascript};
use crate::system::cargo_build::{
    self, Dependencies, Features, GENERATED_ENDING, Plan, TargetRun, is_forced_lint,
};
use crate::system::files::has_extension;
use crate::system::tool::{Tool, WASM_TARGET};
use crate::system::tracker::{self, Key, Store};
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// For every crate. They come after those of the user's release profile, and so prevail.
#[rustfmt::skip]
const WASM_FLAGS: [&str; 5] =
    ["-Copt-level=3", "-Cdebug-assertions=off", "-Coverflow-checks=off", "-Cpanic=abort", "-Cembed-bitcode=yes"];

/// The stack of 64 MiB is for Rust's own variables, and costs nothing until it is used. The depth
/// of a recursion is limited by Node's stack, which a submission cannot set.
#[rustfmt::skip]
const MODULE_FLAGS: [&str; 6] = [
    "--crate-type=cdylib", "-Clto", "-Ccodegen-units=1", "-Cstrip=symbols",
    "-Clink-arg=--compress-relocations", "-Clink-arg=-zstack-size=67108864",
];

const LIBRARY_FILE: &str = "libsolver.rlib";

#[derive(Debug)]
pub struct Function<'a> {
    pub signature: Signature,
    pub library: &'a Target,
    package: &'a Package,
    workspace: &'a Path,
    /// The file that has the function.
    root_file: PathBuf,
    store: Store,
}

impl<'a> Function<'a> {
    /// Finds the function called `name` in the package's library. For a syntax error, which the
    /// compiler explains better, `check` is asked first.
    pub fn find(
        workspace: &'a Path,
        package: &'a Package,
        name: &str,
        store: Store,
        check: impl FnOnce(&Target) -> Result<()>,
    ) -> Result<Self> {
        let library = package.targets.iter().find(|target| target.is_lib() || target.is_rlib());
        let library = library.with_context(|| {
            format!(
                "{} is a function problem, so it needs `pub fn {name}` in src/lib.rs",
                package.name
            )
        })?;
        let root_file = match name.contains("::") {
            true => cargo_build::folder_of(package).join(SOLUTION_FILE),
            false => library.src_path.clone().into(),
        };
        let (source, shown_path) = (read_source(&root_file)?, relative(&root_file, workspace));
        stub::check_ending(&source, &shown_path)?;
        let file = syn::parse_file(&source)
            .or_else(|error| check(library).and(Err(located(&shown_path, error))))?;
        let signature = match name.rsplit_once("::") {
            Some((owner, name)) => stub::read(&file, owner, name, &shown_path)?,
            None => Signature::find(&file, &shown_path, name)?,
        };
        Ok(Self { signature, library, package, workspace, root_file, store })
    }

    /// The source of a program that reads the arguments as JSON and prints the answer. LeetCode's
    /// includes the user's file, since the methods that it calls are private.
    pub fn native_harness(&self) -> String {
        match self.signature.form {
            FunctionForm::Free => harness::native(&self.signature),
            _ => wrapping::program_including(&self.root_file.to_string_lossy(), &self.signature),
        }
    }

    /// Compiles that program. The run is the one that read the user's files.
    pub fn link_native(
        &self,
        dependencies: &Dependencies,
        flags: &[String],
        program: &Path,
    ) -> Result<TargetRun> {
        let is_apart = self.signature.form == FunctionForm::Free;
        let library =
            is_apart.then(|| compile_library(dependencies, flags, program)).transpose()?;
        // With a unit for each of its generics' modules, the first compile takes twice as long.
        let flags = [flags, &["--crate-type=bin".into(), "-Ccodegen-units=16".into()]].concat();
        let linked = self.link(dependencies, &self.native_harness(), &flags, program)?;
        Ok(library.unwrap_or(linked))
    }

    /// The text of the `.js` submission.
    pub fn javascript(&self, rustc: &Tool, features: &Features, title: &str) -> Result<String> {
        // A panic's location is part of the submission, and need not give the user's name away.
        let home =
            std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
        let plan = Plan::new(self.workspace, self.store.clone(), "release").in_folder("wasm");
        let plan = plan.option("--target", WASM_TARGET).rustc(rustc).settings(&["lto=false"]);
        let plan = plan.rust_flags(&WASM_FLAGS.into_iter().chain(home.as_deref()).collect_vec());
        let dependencies = plan.dependencies(self.package, self.library, features)?;
        let settings = (dependencies.fingerprint(), &self.signature, title);
        let key = Key::new((&self.package.id, "js"), settings).of_this_xtask();
        self.store.value(&key, || {
            let folder = self.store.staging_folder()?;
            let module = folder.path().join("module.wasm");
            let library = compile_library(&dependencies, &[], &module)?;
            self.link_module(&dependencies, &module)?;
            let source =
                self.own_source(&library.read.files)? + &third_party_notices(&dependencies)?;
            Ok(javascript::submission(title, &source, &self.signature, &fs::read(module)?))
        })
    }

    /// It exports `call` and `memory`, for `wrapper.js`.
    fn link_module(&self, dependencies: &Dependencies, module: &Path) -> Result<()> {
        let map = module.with_extension("map");
        let mut flags = MODULE_FLAGS.map(String::from).to_vec();
        flags.push(format!("-Clink-arg=--Map={}", map.display()));
        let link =
            |setup| self.link(dependencies, &harness::wasm(&self.signature, setup), &flags, module);
        // The runtime brings in 15 KB of the standard library. A function of plain numbers often
        // neither panics nor allocates, and the linker's map then shows no code for either.
        if !self.signature.types().any(|kind| kind.allocates()) {
            link("")?;
            let contents = fs::read_to_string(&map)?;
            if !contents.contains("panic") && !contents.contains("malloc") {
                return Ok(());
            }
        }
        link("start_runtime();").map(drop)
    }

    /// Compiles `harness` as Cargo would the library. It may name the library beside `output`.
    fn link(
        &self,
        dependencies: &Dependencies,
        harness: &str,
        flags: &[String],
        output: &Path,
    ) -> Result<TargetRun> {
        // An incremental compile needs its source to stay in one place.
        let key = Key::new((&self.package.id, output.file_name()), harness);
        let source = self
            .store
            .file(&key.with_suffix(GENERATED_ENDING), |file| Ok(fs::write(file, harness)?))?;
        let is_apart = self.signature.form == FunctionForm::Free;
        let mut rustc = dependencies.rustc(|word| {
            let is_source = self.library.src_path.ends_with(word);
            is_source
                || word.starts_with("--extern=")
                || is_forced_lint(word)
                || word.starts_with("--crate-")
                || is_apart && word.starts_with("--edition=")
        });
        // A library is compiled against its dependencies' metadata alone.
        let linkable = |file: &str| {
            file.strip_suffix(".rmeta").map_or(file.into(), |stem| format!("{stem}.rlib"))
        };
        rustc.args(
            dependencies.values_of("--extern=").map(|file| format!("--extern={}", linkable(file))),
        );
        rustc.arg(&source).args(["--crate-name=harness", "--cap-lints=warn"]).args(flags);
        rustc.arg(format!("--remap-path-prefix={}=", self.workspace.display()));
        rustc.arg(format!("--remap-path-prefix={}=xtask", source.with_file_name("").display()));
        if is_apart {
            let library = output.with_file_name(LIBRARY_FILE);
            rustc.arg("--edition=2021").arg(format!("--extern=solver={}", library.display()));
        }
        dependencies.compile(&mut rustc, "link", output)
    }

    /// The library's root file, then each of its other Rust files under its name.
    fn own_source(&self, files: &[PathBuf]) -> Result<String> {
        let folder = cargo_build::folder_of(self.package);
        let mut text = read_source(&self.root_file)?;
        for file in files {
            if has_extension(file, "rs") && file.starts_with(folder) && *file != self.root_file {
                text += &format!("\n---- {} ----\n{}", relative(file, folder), read_source(file)?);
            }
        }
        Ok(text)
    }
}

/// Puts it beside `output`.
fn compile_library(
    dependencies: &Dependencies,
    flags: &[String],
    output: &Path,
) -> Result<TargetRun> {
    let mut rustc =
        dependencies.rustc(|word| is_forced_lint(word) || word.starts_with("--crate-type="));
    rustc.arg("--crate-type=rlib").args(flags);
    dependencies.compile(&mut rustc, "link", &output.with_file_name(LIBRARY_FILE))
}

/// Names each crate from a registry or Git, by its folder, and its licence. Cargo writes a
/// published manifest's keys one to a line.
fn third_party_notices(dependencies: &Dependencies) -> Result<String> {
    let notice = |artifact: &cargo_metadata::Artifact| {
        let text = fs::read_to_string(&artifact.manifest_path).unwrap_or_default();
        let licence = text.lines().find_map(|line| line.strip_prefix("license = "));
        let licence = licence.map_or("see its repository", |licence| licence.trim_matches('"'));
        let folder = artifact.manifest_path.parent().and_then(|folder| folder.file_name());
        format!("\nBuilt with {}, licence: {licence}.", folder.unwrap_or_default())
    };
    let mut libraries = dependencies.cargo_run()?.artifacts;
    libraries
        .retain(|each| cargo_build::is_library(each) && !cargo_build::is_local(&each.package_id));
    Ok(libraries.iter().map(notice).sorted().dedup().collect())
}

fn read_source(file: &Path) -> Result<String> {
    tracker::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

fn relative(file: &Path, folder: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).display().to_string()
}
