//! A target's dependencies, built by Cargo, against which rustc compiles the target directly.
//!
//! The store keeps Cargo's call for as long as the dependencies and the manifests are the same. So
//! an edit to the target's own source costs one run of rustc, and none of Cargo.

use super::call::{CompilerCall, MARK, RECORD_VARIABLE};
use super::dep_info::DepInfo;
use super::features::Features;
use super::inputs::{depend_on_manifests, depend_on_what_may_mend};
use super::packages::folder_of;
use super::plan::Plan;
use super::run::CargoRun;
use crate::system::files::{self, modified};
use crate::system::process::{self, temporary};
use crate::system::tool::Tool;
use crate::system::tracker::{self, Key, fingerprint};
use crate::system::ui;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Package, Target};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const RECORD_FILE: &str = "record.json";
const MESSAGES_FILE: &str = "messages.json";
const FORCED_LINT: &str = "--force-warn=";
/// Of a source that xtask wrote. It is no input, as its text is in the key of what is made from it.
pub const GENERATED_ENDING: &str = "-generated.rs";

/// Whether an argument of rustc's turns on a lint that is only for the bundler.
pub fn is_forced_lint(word: &str) -> bool {
    word.starts_with(FORCED_LINT)
}

/// No other command can change them while this value lives. So a thread that holds one must start no
/// other build in the same folder, which would wait for it for ever.
#[derive(Debug)]
pub struct Dependencies<'a> {
    package: &'a Package,
    target: &'a Target,
    record: Record,
    /// In the store.
    folder: PathBuf,
    _lock: File,
}

#[derive(Debug, Hash, Serialize, Deserialize)]
struct Record {
    call: CompilerCall,
    /// When each library was written. Another build may have replaced it since, or removed it.
    libraries: Vec<(PathBuf, Option<SystemTime>)>,
    warnings: String,
    standard_library: String,
}

/// One run of rustc on the target.
#[derive(Debug)]
pub struct TargetRun {
    /// It has no artifacts.
    pub run: CargoRun,
    pub read: DepInfo,
}

impl Plan {
    /// The caller's work then depends on all that went into them.
    pub fn dependencies<'a>(
        &self,
        package: &'a Package,
        target: &'a Target,
        features: &Features,
    ) -> Result<Dependencies<'a>> {
        let arguments = features.choosing(package, target);
        let key = Key::new((self, &arguments), (Tool::rustc(None)?, target)).of_this_xtask();
        let mut lock = self.store.lock_shared(self.lock_name())?;
        let mut known = self.recall(&key)?;
        if known.is_none() {
            // The shared lock goes first, or this thread would wait for itself. Another may build
            // them in between.
            drop(lock);
            lock = self.store.lock(self.lock_name())?;
            known = self.recall(&key)?;
        }
        if known.is_none() {
            self.store.forget(&key)?;
            let folder = self.store.file(&key, |folder| self.record(package, arguments, folder))?;
            known = Record::read_if_current(folder);
        }
        let (record, folder) = known.context("a library was changed as it was built")?;
        Ok(Dependencies { package, target, record, folder, _lock: lock })
    }

    /// The caller's work depends on a record's inputs only if that record is used.
    fn recall(&self, key: &Key) -> Result<Option<(Record, PathBuf)>> {
        let (folder, inputs) = tracker::track(|| self.store.find(key));
        Ok(folder?.and_then(Record::read_if_current).inspect(|_| inputs.pass_on()))
    }

    fn record(&self, package: &Package, mut arguments: Vec<String>, folder: &Path) -> Result<()> {
        ui::progress("Compiling", format!("the dependencies of {}", package.name));
        let call_file = temporary::file(b"")?;
        let xtask = std::env::current_exe().context("cannot find xtask's own program")?;
        // The configuration in the package's own folder applies too.
        let wrapped = Self { start: folder_of(package).into(), ..self.clone() }
            .variable("RUSTC_WRAPPER", xtask)
            .variable(RECORD_VARIABLE, call_file.path());
        arguments.extend(["--", MARK].map(String::from));
        let mut build = wrapped.build_under_lock("rustc", &arguments, |_, _| true)?;
        depend_on_manifests(&self.workspace, &[(&package.name, package.manifest_path.as_ref())]);

        // The marked call has failed, and so has the build. It may have no other fault.
        let call = CompilerCall::read(call_file.path()).filter(|_| !build.has_errors());
        let call = call.with_context(|| build.complaint(&package.name))?;
        build.diagnostics.retain(|diagnostic| !is_forced(&call, &diagnostic.message));
        let libraries = build.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let standard_library = process::output(call.command().arg("--print=target-libdir"))?;
        let record = Record {
            libraries: libraries.map(|file| (file.into(), modified(file.as_ref()))).collect(),
            warnings: build.warnings(),
            standard_library: standard_library.stdout_text().trim().into(),
            call,
        };
        fs::create_dir(folder)?;
        fs::write(folder.join(MESSAGES_FILE), &build.messages)?;
        Ok(fs::write(folder.join(RECORD_FILE), serde_json::to_vec(&record)?)?)
    }
}

impl Dependencies<'_> {
    /// Differs after any change to them, or to how the target is compiled.
    pub fn fingerprint(&self) -> String {
        fingerprint(&self.record)
    }

    /// What Cargo said as it built them.
    pub fn cargo_run(&self) -> Result<CargoRun> {
        Ok(CargoRun::parse(fs::read(self.folder.join(MESSAGES_FILE))?))
    }

    /// The compiler's, about those that are the user's own.
    pub fn warnings(&self) -> &str {
        &self.record.warnings
    }

    /// The folder with the standard library's files.
    pub fn standard_library(&self) -> &str {
        &self.record.standard_library
    }

    /// The values that Cargo gives rustc for a flag such as `--cfg=`.
    pub fn values_of<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.record.call.values_of(flag)
    }

    /// Cargo's call for the target, without the arguments that `is_left_out`.
    pub fn rustc(&self, is_left_out: impl Fn(&str) -> bool) -> Command {
        let call = &self.record.call;
        let mut rustc = call.command();
        rustc.args(call.arguments.iter().filter(|word| !is_left_out(word)));
        rustc
    }

    /// Runs a command from [`rustc`](Self::rustc), which writes the `kind` of output that `--emit`
    /// knows to `output`. The caller's work then depends on all that it read.
    pub fn compile(&self, rustc: &mut Command, kind: &str, output: &Path) -> Result<TargetRun> {
        let (started, list) = (SystemTime::now(), output.with_extension("d"));
        rustc.arg(format!("--emit={kind}={}", output.display()));
        rustc.arg(format!("--emit=dep-info={}", list.display()));
        rustc.arg("--out-dir").arg(output.with_file_name(""));
        rustc.args(ui::has_colour().then_some("--json=diagnostic-rendered-ansi"));
        let ran = process::output(rustc)?;

        let stderr = ran.stderr_text();
        let diagnostics = stderr.lines().flat_map(serde_json::from_str::<Diagnostic>);
        let with_origin = |message: Diagnostic| {
            let message =
                json!({ "package_id": self.package.id, "target": self.target, "message": message });
            serde_json::from_value(message)
        };
        let diagnostics = diagnostics.filter(|message| !is_summary(message)).map(with_origin);
        let run = CargoRun {
            diagnostics: diagnostics.collect::<Result<_, _>>()?,
            failure: (!ran.succeeded()).then(|| stderr.to_string()),
            ..CargoRun::default()
        };
        let folder = &self.record.call.folder;
        let mut read = DepInfo::parse(&fs::read_to_string(list).unwrap_or_default(), folder);
        read.files.retain(|file| !file.to_string_lossy().ends_with(GENERATED_ENDING));
        read.depend_on_files();
        read.depend_on_variables();
        if !run.succeeded() {
            tracker::watch_only(started, || depend_on_what_may_mend(&run, folder));
        }
        Ok(TargetRun { run: run.require_success(&self.package.name)?, read })
    }
}

impl Record {
    fn read_if_current(folder: PathBuf) -> Option<(Self, PathBuf)> {
        let record: Self = files::read_json(&folder.join(RECORD_FILE))?;
        let is_current = record.libraries.iter().all(|(file, time)| modified(file) == *time);
        (is_current && folder.join(MESSAGES_FILE).exists()).then_some((record, folder))
    }
}

/// Whether a lint that the plan turned on gave it, which the user did not ask for.
fn is_forced(call: &CompilerCall, diagnostic: &Diagnostic) -> bool {
    let code = diagnostic.code.as_ref().map(|code| code.code.as_str());
    call.values_of(FORCED_LINT).any(|lint| code == Some(lint))
}

/// Such as "2 warnings emitted".
fn is_summary(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with("aborting due to") || diagnostic.message.ends_with(" emitted")
}
