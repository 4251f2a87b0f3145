//! Facts about Cargo's packages and targets.

use cargo_metadata::{Artifact, Package, PackageId, Target};
use std::path::Path;

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

/// Whether `target` is a root of a build, and not a library.
pub fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

pub fn is_library(artifact: &Artifact) -> bool {
    artifact.executable.is_none() && !artifact.target.is_custom_build()
}

/// Whether the user can edit the package's files.
pub fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// A package's id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
pub fn name_and_version(package: &PackageId) -> (&str, &str) {
    let (source, fragment) = package.repr.rsplit_once('#').unwrap_or_default();
    let last_folder = source.split('?').next().and_then(|path| path.rsplit('/').next());
    fragment.split_once('@').unwrap_or((last_folder.unwrap_or(source), fragment))
}
