//! A solver's function, and the programs that can be made from it.

use super::leetcode::{SOLUTION_FILE, stub, wrapping};
use super::library::{Build, Library};
use super::signature::{Form, Signature};
use super::{harness, javascript};
use crate::system::process::Program;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Store};
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package, TargetKind};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Function<'a> {
    pub signature: Signature,
    metadata: &'a Metadata,
    package: &'a Package,
    /// The file that has the function.
    root_file: PathBuf,
    store: Store,
}

#[derive(Debug)]
pub struct NativeProgram {
    pub program: Program,
    /// The compiler's, about the user's code.
    pub warnings: String,
}

impl<'a> Function<'a> {
    /// Finds the function called `name` in the package's library.
    pub fn find(
        metadata: &'a Metadata,
        package: &'a Package,
        name: &str,
        store: Store,
    ) -> Result<Self> {
        let is_library = |kind: &TargetKind| matches!(kind, TargetKind::Lib | TargetKind::RLib);
        let library = package.targets.iter().find(|target| target.kind.iter().any(is_library));
        let library = library.with_context(|| {
            format!(
                "{} is a function problem, so it needs `pub fn {name}` in src/lib.rs",
                package.name
            )
        })?;
        let (owner, name) =
            name.rsplit_once("::").map_or((None, name), |(owner, name)| (Some(owner), name));
        let root_file: PathBuf = match owner {
            Some(_) => package.manifest_path.with_file_name(SOLUTION_FILE).into(),
            None => library.src_path.clone().into(),
        };
        let source = read_source(&root_file)?;
        let shown_path = relative(&root_file, metadata.workspace_root.as_std_path());
        let signature = match owner {
            Some(owner) => {
                stub::check_ending(&source, &shown_path)?;
                stub::find(&source, &shown_path, owner, name)
            }
            None => Signature::find(&source, &shown_path, name),
        };
        if signature.is_err() && syn::parse_file(&source).is_err() {
            // The compiler explains a syntax error better.
            Library::compile(metadata, package, Build::Checked, &[], &Tool::rustc(None)?, &store)?;
        }
        Ok(Self { signature: signature?, metadata, package, root_file, store })
    }

    pub fn native_program(
        &self,
        build: Build,
        feature_flags: &[String],
        stack_bytes: u64,
    ) -> Result<NativeProgram> {
        let mut library = self.compile(build, feature_flags, &Tool::rustc(None)?)?;
        let source = if self.signature.form == Form::Free {
            harness::native_source(&self.signature)
        } else {
            library.link_dependencies_only();
            wrapping::program_including(&self.root_file.to_string_lossy(), &self.signature)
        };
        // A checked program takes several megabytes, so all solvers share one slot for those.
        let slot = ((build != Build::Checked).then_some(self.package.name.as_str()), build);
        let path = harness::native_program(&library, &source, stack_bytes, &self.store, slot)?;
        Ok(NativeProgram { program: Program::new(path), warnings: library.warnings })
    }

    /// The text of the `.js` submission.
    pub fn javascript(
        &self,
        wasm_rustc: &Tool,
        feature_flags: &[String],
        title: &str,
    ) -> Result<String> {
        let library = self.compile(Build::WebAssembly, feature_flags, wasm_rustc)?;
        let slot = (self.package.name.as_str(), Build::WebAssembly);
        let module = harness::wasm_module(&library, &self.signature, &self.store, slot)?;
        let mut source = self.own_source(&library)?;
        source.extend(library.third_party_manifests.iter().map(|file| third_party_notice(file)));
        Ok(javascript::submission(title, &source, &self.signature, &module))
    }

    /// Runs the text of a `.js` submission.
    pub fn node_program(&self, node: &Tool, submission: &str) -> Result<Program> {
        javascript::node_program(node, submission, &self.signature, &self.store, &self.package.name)
    }

    fn compile(&self, build: Build, feature_flags: &[String], rustc: &Tool) -> Result<Library> {
        Library::compile(self.metadata, self.package, build, feature_flags, rustc, &self.store)
    }

    /// The library's root file, then each of its other Rust files under its name.
    fn own_source(&self, library: &Library) -> Result<String> {
        let folder = self.package.manifest_path.parent().map_or(Path::new(""), AsRef::as_ref);
        let mut text = read_source(&self.root_file)?;
        for file in &library.sources {
            let is_rust = file.extension().is_some_and(|ending| ending == "rs");
            if is_rust && file.starts_with(folder) && *file != self.root_file {
                text += &format!("\n---- {} ----\n{}", relative(file, folder), read_source(file)?);
            }
        }
        Ok(text)
    }
}

/// Names a crate, by its folder, and its licence. Cargo writes a published manifest's keys one to a
/// line.
fn third_party_notice(manifest: &Path) -> String {
    let text = fs::read_to_string(manifest).unwrap_or_default();
    let licence = text.lines().find_map(|line| line.strip_prefix("license = "));
    let licence = licence.map_or("see its repository", |licence| licence.trim_matches('"'));
    let folder = manifest.parent().and_then(Path::file_name).unwrap_or_default();
    format!("\nBuilt with {}, licence: {licence}.", folder.display())
}

fn read_source(file: &Path) -> Result<String> {
    tracker::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

fn relative(file: &Path, folder: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).display().to_string()
}
