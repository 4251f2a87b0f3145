//! Finds a package's own output validator.

use super::problem_yaml::ProblemYaml;
use crate::judge::Protocol;
use crate::problem::description::{PackageBuild, Problem, ValidatorSource};
use crate::problem::package::read_text;
use crate::system::{files, ui};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const NO_PROGRAMS: [&str; 4] = ["md", "txt", "h", "hpp"];

pub fn find(
    root: &Path,
    yaml: &ProblemYaml,
    problem: &mut Problem,
) -> Result<Option<ValidatorSource>> {
    let program = program(root, yaml, &mut problem.warnings)?;
    refuse_constants(yaml, program.as_deref(), problem)?;
    // This is Kattis's gnu++23, by the name that older compilers know too.
    let build = PackageBuild { standard: "gnu++2b".into(), ..PackageBuild::default() };
    program.map(|path| ValidatorSource::in_package(&path, Protocol::Kattis, build)).transpose()
}

/// Its file or its folder.
fn program(root: &Path, yaml: &ProblemYaml, warnings: &mut Vec<String>) -> Result<Option<PathBuf>> {
    let is_needed = ["custom", "interactive", "multi-pass"].iter().any(|kind| yaml.is(kind));
    let has_entries = |folder: &PathBuf| !files::below(folder).is_empty();
    let Some(folder) = FOLDERS.iter().map(|name| root.join(name)).find(has_entries) else {
        ensure!(
            !is_needed,
            "problem.yaml asks for a validator, and there is none in output_validator/"
        );
        return Ok(None);
    };
    let is_legacy = folder.ends_with("output_validators");
    if !is_needed && (is_legacy || yaml.is("default")) {
        let folder = ui::path(&folder);
        warnings.push(format!("{folder} is not used, as problem.yaml has no `validation: custom`"));
        return Ok(None);
    }
    let mut programs = files::visible_entries(&folder)?;
    programs.retain(|path| !NO_PROGRAMS.iter().any(|ending| files::has_extension(path, ending)));
    let has_scripts = folder.join("run").exists() || folder.join("build").exists();
    match &programs[..] {
        [only] if only.is_dir() || is_legacy && !has_scripts => Ok(Some(only.clone())),
        [_, _, ..] if is_legacy && !has_scripts => {
            bail!("it has several programs in output_validators/, and xtask runs only one")
        }
        _ => Ok(Some(folder)),
    }
}

/// The judge would put each constant's value in the place of `{{name}}`.
fn refuse_constants(yaml: &ProblemYaml, program: Option<&Path>, problem: &Problem) -> Result<()> {
    let sources = program.into_iter().flat_map(files::below).map(|file| read_text(&file));
    let mut texts: Vec<String> = sources.try_collect()?;
    for rules in problem.cases.iter().map(|case| &case.rules) {
        texts.extend(rules.validator_flags.iter().flatten().chain(&rules.arguments).cloned());
    }
    for name in yaml.constants.iter().flat_map(|constants| constants.keys()) {
        let uses = ["}}", "."].map(|end| format!("{{{{{name}{end}"));
        ensure!(
            !texts.iter().cartesian_product(&uses).any(|(text, used)| text.contains(used)),
            "its judging uses `{name}` of the `constants`, which xtask does not fill in"
        );
    }
    Ok(())
}
