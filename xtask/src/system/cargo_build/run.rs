//! What one run of Cargo said.

use super::packages::{is_library, is_local, name_and_version};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message};
use itertools::Itertools;
use std::fs::File;
use std::path::Path;

/// It may have failed.
#[derive(Debug, Default)]
pub struct CargoRun {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub diagnostics: Vec<CompilerMessage>,
    /// What the build scripts printed, if they were run this time.
    pub(super) script_lines: Vec<String>,
    /// What all of the above was read from.
    pub(super) messages: Vec<u8>,
    /// Cargo's stderr, if it failed.
    pub(super) failure: Option<String>,
    /// Keeps every other build in its folder waiting, one by this thread too.
    pub(super) _lock: Option<File>,
}

impl CargoRun {
    pub(super) fn parse(messages: Vec<u8>) -> Self {
        let mut build = Self::default();
        for message in Message::parse_stream(&messages[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(diagnostic) => build.diagnostics.push(diagnostic),
                Message::TextLine(line) => build.script_lines.push(line),
                _ => {}
            }
        }
        Self { messages, ..build }
    }

    pub fn succeeded(&self) -> bool {
        self.failure.is_none()
    }

    /// Fails with the build's errors, if it has any.
    pub fn require_success(self, subject: &str) -> Result<Self> {
        ensure!(self.succeeded(), self.complaint(subject));
        Ok(self)
    }

    pub(super) fn complaint(&self, subject: &str) -> String {
        format!("{subject} does not compile:\n{}", self.errors())
    }

    pub(super) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.message.level == DiagnosticLevel::Error)
    }

    /// The compiler's errors, or else Cargo's own.
    pub fn errors(&self) -> String {
        let errors = rendered(self.diagnostics.iter(), DiagnosticLevel::Error);
        if !errors.is_empty() {
            return errors;
        }
        let log = self.failure.as_deref().unwrap_or_default();
        log[log.find("\nerror").map_or(0, |newline| newline + 1)..].trim_end().to_owned()
    }

    /// The compiler's, about the user's own code.
    pub fn warnings(&self) -> String {
        let own = self.diagnostics.iter().filter(|diagnostic| is_local(&diagnostic.package_id));
        rendered(own, DiagnosticLevel::Warning)
    }

    /// The program that was built of the target called `name`.
    pub fn executable(&self, name: &str) -> Option<&Path> {
        let mut named = self.artifacts.iter().filter(|artifact| artifact.target.name == name);
        named.find_map(|artifact| Some(artifact.executable.as_ref()?.as_std_path()))
    }

    /// The library of the package called `name`. One that a build script uses too is built twice,
    /// and for that with no optimisation and no checks.
    pub fn library(&self, name: &str, versions: Option<&VersionReq>) -> Option<&Artifact> {
        let is_wanted = |artifact: &&Artifact| {
            let (package, version) = name_and_version(&artifact.package_id);
            let has_version = |versions: &VersionReq| {
                version.parse().is_ok_and(|version| versions.matches(&version))
            };
            is_library(artifact) && package == name && versions.is_none_or(has_version)
        };
        self.artifacts.iter().filter(is_wanted).max_by_key(|artifact| &artifact.profile.opt_level)
    }

    /// The flags with which rustc finds the dependencies of any library of this build.
    pub fn search_flags(&self) -> Vec<String> {
        let libraries = self.artifacts.iter().filter(|artifact| is_library(artifact));
        let folders =
            libraries.flat_map(|library| &library.filenames).flat_map(|file| file.parent());
        folders.sorted().dedup().map(|folder| format!("-Ldependency={folder}")).collect()
    }
}

/// The flags with which rustc knows a library as `name`. Its metadata may be a file of its own.
pub fn extern_flags(name: &str, library: &Artifact) -> Vec<String> {
    let endings = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
    let mut files = library.filenames.iter().collect_vec();
    files.retain(|file| file.extension().is_some_and(|ending| endings.contains(&ending)));
    files.iter().map(|file| format!("--extern={name}={file}")).collect()
}

fn rendered<'a>(
    diagnostics: impl Iterator<Item = &'a CompilerMessage>,
    level: DiagnosticLevel,
) -> String {
    let messages = diagnostics.map(|diagnostic| &diagnostic.message);
    let wanted = messages.filter(|message| message.level == level);
    // A file that is built for its tests too gives each message twice.
    wanted.filter_map(|message| message.rendered.as_deref()).unique().join("").trim_end().into()
}
