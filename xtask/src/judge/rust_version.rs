//! Finds what a file uses that its judge's older compiler does not have.

use super::compile::{Rustc, Source};
use super::profile::{Profile, RustVersion};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

const CLIPPY_LINT: &str = "clippy::incompatible_msrv";

impl Rustc {
    /// The judge's version, unless it is this compiler's or a later one.
    pub fn older_version_of(&self, judge: &Profile) -> Option<RustVersion> {
        let ours = self.tool.version.split('.').nth(1).and_then(|minor| minor.parse().ok());
        judge.rust_version.filter(|judges| ours.is_none_or(|ours| *judges < RustVersion(ours)))
    }

    /// A message for each use of something too new. `None` if no tool for this is at hand.
    pub fn find_newer_items(
        &self,
        source: &Source,
        version: RustVersion,
    ) -> Result<Option<Vec<Diagnostic>>> {
        // The judge's crates were built by this compiler, and no other can read them.
        let found = match installed_by_rustup(version).filter(|_| source.crate_flags.is_empty()) {
            Some(program) => Some(self.errors_under(program, source)?),
            None => self.ask_clippy(source, version),
        };
        let explain = |mut diagnostic: Diagnostic| {
            let (judge, cause) = (source.profile.name, &diagnostic.message);
            let cause = cause.split_once(" but ").map_or(&**cause, |(_, since)| since);
            let cause = cause.replace("this item", &format!("`{}`", item_name(&diagnostic)));
            diagnostic.message = format!("{judge} has Rust {version}: {cause}");
            diagnostic
        };
        Ok(found.map(|diagnostics| diagnostics.into_iter().map(explain).collect()))
    }

    fn errors_under(&self, program: PathBuf, source: &Source) -> Result<Vec<Diagnostic>> {
        let judges_own = Self::find(Some(&program), self.store.clone())?;
        let flags = ["--emit=metadata".into(), "--cap-lints=allow".into()];
        let mut diagnostics = judges_own.analyse(source, &flags)?.diagnostics;
        diagnostics.retain(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
        Ok(diagnostics)
    }

    fn ask_clippy(&self, source: &Source, version: RustVersion) -> Option<Vec<Diagnostic>> {
        let mut clippy = self.clone();
        clippy.tool.program.path.set_file_name(format!("clippy-driver{EXE_SUFFIX}"));
        let flags =
            ["--emit=metadata", "--cap-lints=allow", "-Aclippy::all", "--force-warn", CLIPPY_LINT];
        let folder = self.store.staging_folder().ok()?;
        std::fs::write(folder.path().join("clippy.toml"), format!("msrv = \"{version}\"")).ok()?;
        let analysis = clippy.analyse_in(folder.path(), source, &flags.map(String::from)).ok()?;
        let mut diagnostics = analysis.diagnostics;
        if diagnostics.iter().any(|diagnostic| diagnostic.level == DiagnosticLevel::Error) {
            return None;
        }
        diagnostics
            .retain(|found| found.code.as_ref().is_some_and(|lint| lint.code == CLIPPY_LINT));
        Some(diagnostics)
    }
}

/// The code that a message points at, without the arguments of a call.
fn item_name(diagnostic: &Diagnostic) -> String {
    let mut code = String::new();
    for line in diagnostic.spans.iter().filter(|span| span.is_primary).flat_map(|span| &span.text) {
        let up_to_end = line.text.chars().take(line.highlight_end.saturating_sub(1));
        code.extend(up_to_end.skip(line.highlight_start.saturating_sub(1)));
    }
    code.split('(').next().unwrap_or_default().replace(' ', "")
}

/// Looks in rustup's folder, since asking rustup may start a download.
fn installed_by_rustup(version: RustVersion) -> Option<PathBuf> {
    let home = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or(std::env::home_dir().map(|home| home.join(".rustup")))?;
    let toolchains = std::fs::read_dir(home.join("toolchains")).ok()?.flatten();
    let mut compilers = toolchains.filter_map(|toolchain| {
        let name = toolchain.file_name().into_string().ok()?;
        let is_wanted = name.strip_prefix(&version.to_string())?.starts_with(['.', '-']);
        is_wanted.then(|| toolchain.path().join(format!("bin/rustc{EXE_SUFFIX}")))
    });
    compilers.find(|compiler| compiler.is_file())
}
