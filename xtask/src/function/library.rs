//! Has Cargo compile a solver's library, then links it to a harness that calls its function.
//!
//! Nothing is bundled: no judge compiles this Rust. So any crate that builds for the target can be
//! used, and a panic names the user's own file and line.

use crate::system::cargo_build::dep_info::DepInfo;
use crate::system::cargo_build::{self, CargoRun, Plan};
use crate::system::process;
use crate::system::tool::{Tool, WASM_TARGET};
use crate::system::tracker::{self, Inputs, Store};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, DependencyKind, Metadata, Package};
use itertools::Itertools;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

/// What the library is compiled for.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum Build {
    WebAssembly,
    Native,
    /// For this machine, with overflow checks, debug assertions and backtraces.
    Checked,
}

impl Build {
    fn folder_name(self) -> &'static str {
        match self {
            Self::WebAssembly => "wasm",
            Self::Native => "native",
            Self::Checked => "native-checked",
        }
    }

    /// For every crate. They come after those of the user's release profile, and so prevail.
    fn flags(self) -> Vec<&'static str> {
        let unchecked = ["-Copt-level=3", "-Cdebug-assertions=off", "-Coverflow-checks=off"];
        match self {
            Self::WebAssembly => {
                [&unchecked[..], &["-Cpanic=abort", "-Cembed-bitcode=yes"]].concat()
            }
            Self::Native => [&unchecked[..], &["-Cpanic=unwind", "-Cstrip=symbols"]].concat(),
            Self::Checked => vec![
                "-Copt-level=1",
                "-Cdebug-assertions=on",
                "-Coverflow-checks=on",
                "-Cpanic=unwind",
                "-Cdebuginfo=line-tables-only",
            ],
        }
    }

    fn target_arguments(self) -> &'static [&'static str] {
        if self == Self::WebAssembly { &["--target", WASM_TARGET] } else { &[] }
    }
}

/// A compiled library, which no other command can change while this value lives.
#[derive(Debug)]
pub struct Library {
    build: Build,
    rustc: Tool,
    workspace_root: PathBuf,
    /// Those with which rustc finds the library, as `solver`, and all that it depends on.
    library_flags: Vec<String>,
    /// Those with which the library's own source compiles.
    source_flags: Vec<String>,
    /// What it was built from, and how.
    inputs: Inputs,
    feature_flags: Vec<String>,
    /// The files that the compiler read, in the solver and in its path dependencies.
    pub sources: Vec<PathBuf>,
    /// Of the packages from registries and Git whose code may be linked in.
    pub third_party_manifests: Vec<PathBuf>,
    /// As the compiler shows them.
    pub warnings: String,
    _built: CargoRun,
}

/// Hashes all that goes into linking it.
impl Hash for Library {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.build.flags(), &self.rustc, &self.inputs, &self.feature_flags).hash(hasher);
    }
}

impl Library {
    pub fn compile(
        metadata: &Metadata,
        package: &Package,
        build: Build,
        feature_flags: &[String],
        rustc: &Tool,
        store: &Store,
    ) -> Result<Self> {
        let workspace_root = PathBuf::from(&metadata.workspace_root);
        let mut arguments = vec!["--lib".into(), format!("--package={}", package.id)];
        arguments.extend_from_slice(feature_flags);
        let plan = plan(&workspace_root, store, build, rustc);
        let (built, inputs) = tracker::track(|| plan.build("build", &arguments));
        let built = built?.require_success(&package.name)?;
        inputs.pass_on();

        let libraries = built.artifacts.iter().filter(|artifact| has_rlib(artifact));
        let libraries = libraries.sorted_by_key(|artifact| &artifact.package_id).collect_vec();
        let own = libraries.iter().find(|artifact| artifact.package_id == package.id);
        let own = own.with_context(|| format!("Cargo made no .rlib of {}", package.name))?;
        let third_party =
            libraries.iter().filter(|artifact| !cargo_build::is_local(&artifact.package_id));
        let manifests = third_party.map(|artifact| PathBuf::from(&artifact.manifest_path));
        let third_party_manifests = manifests.unique().collect();
        Ok(Self {
            build,
            rustc: rustc.clone(),
            library_flags: [
                vec!["--edition=2021".into()],
                cargo_build::extern_flags("solver", own),
                built.search_flags(),
            ]
            .concat(),
            source_flags: source_flags(package, own, &built, &workspace_root),
            inputs,
            feature_flags: feature_flags.to_vec(),
            sources: DepInfo::read(own, &workspace_root).files,
            third_party_manifests,
            warnings: built.warnings(),
            workspace_root,
            _built: built,
        })
    }

    /// For a harness that includes the library's source, in order to reach what is private.
    pub fn link_dependencies_only(&mut self) {
        self.library_flags.clone_from(&self.source_flags);
    }

    /// Compiles `harness`, which knows the library as `solver`. `output` lies in a folder of its own.
    pub fn link(&self, harness: &str, flags: &[String], output: &Path) -> Result<()> {
        let folder = output.parent().unwrap_or(output);
        let source = folder.join("harness.rs");
        fs::write(&source, harness)?;
        let mut rustc = self.rustc.command();
        rustc.current_dir(&self.workspace_root).arg(&source).arg("-o").arg(output);
        rustc.arg("--cap-lints=allow").args(self.build.target_arguments());
        rustc.args(self.build.flags()).args(flags);
        rustc.args(&self.library_flags);
        rustc.arg(format!("--remap-path-prefix={}=xtask", folder.display()));
        self.inputs.pass_on();
        let run = process::output(&rustc)?;
        ensure!(run.succeeded(), "cannot call the function:\n{}", run.stderr_text().trim_end());
        Ok(())
    }
}

fn plan(workspace: &Path, store: &Store, build: Build, rustc: &Tool) -> Plan {
    let mut flags = build.flags().into_iter().map(String::from).collect_vec();
    if let (Build::WebAssembly, Some(home)) = (build, std::env::home_dir()) {
        // A panic's location is part of the submission, and need not give the user's name away.
        flags.push(format!("--remap-path-prefix={}=~", home.display()));
    }
    let plan = Plan::new(workspace, store.clone(), "release").in_folder(build.folder_name());
    let plan = plan.settings(&["lto=false", "incremental=false"]).rustc(rustc).rust_flags(&flags);
    if build == Build::WebAssembly { plan.option("--target", WASM_TARGET) } else { plan }
}

fn source_flags(
    package: &Package,
    own: &Artifact,
    built: &cargo_build::CargoRun,
    workspace_root: &Path,
) -> Vec<String> {
    let mut flags = built.search_flags();
    flags.push(format!("--edition={}", own.target.edition));
    flags.push(format!("--remap-path-prefix={}=", workspace_root.display()));
    flags.extend(own.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
    for dependency in package.dependencies.iter().filter(|each| each.kind == DependencyKind::Normal)
    {
        if let Some(library) = built.library(&dependency.name, Some(&dependency.req)) {
            let name = dependency.rename.as_ref().unwrap_or(&library.target.name);
            flags.extend(cargo_build::extern_flags(&name.replace('-', "_"), library));
        }
    }
    flags
}

fn has_rlib(artifact: &Artifact) -> bool {
    artifact.filenames.iter().any(|file| file.extension() == Some("rlib"))
}
