//! The cases under `data`, each with the settings of the groups that it lies in.

use super::flags::Words;
use crate::judge::cases::{Case, CaseRules, Expected, natural_order, shown_path};
use crate::problem::description::Problem;
use crate::problem::yaml;
use crate::system::files;
use anyhow::Result;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Each is inherited until a group or a case sets it again.
#[derive(Clone, Default, Deserialize)]
#[serde(expecting = "a table of keys")]
struct GroupSettings {
    output_validator_args: Option<Words>,
    /// The legacy version's name for those.
    output_validator_flags: Option<Words>,
    args: Option<Words>,
}

impl GroupSettings {
    fn changed_by(mut self, file: &Path) -> Result<Self> {
        let own: Self = yaml::read(file)?.unwrap_or_default();
        let flags = own.output_validator_args.or(own.output_validator_flags);
        self.output_validator_args = flags.or(self.output_validator_args);
        Ok(Self { args: own.args.or(self.args), ..self })
    }

    fn flags_after(&self, common_flags: &[String]) -> Vec<String> {
        [common_flags, &self.output_validator_args.clone().unwrap_or_default().0].concat()
    }
}

/// Adds every case under `data`, in whichever folder. Returns the validator's flags for an input
/// that is in no group, as one that `stress` makes.
pub fn add_cases(
    root: &Path,
    common_flags: &[String],
    may_be_case: impl Fn(&Path) -> bool,
    problem: &mut Problem,
) -> Result<Vec<String>> {
    let data = root.join("data");
    let mut groups: HashMap<PathBuf, GroupSettings> = HashMap::new();
    // A folder is listed before those in it.
    for folder in files::folders_below(&data) {
        if !may_be_case(&folder.join("testdata.yaml")) {
            continue;
        }
        let outer =
            folder.parent().and_then(|outer| groups.get(outer)).cloned().unwrap_or_default();
        let group = outer.changed_by(&folder.join("testdata.yaml"))?;
        let group = group.changed_by(&folder.join("test_group.yaml"))?;
        for path in files::visible_entries(&folder)? {
            if files::has_extension(&path, "in") && !path.is_dir() {
                problem.cases.push(case(root, path, group.clone(), common_flags)?);
            }
        }
        groups.insert(folder, group);
    }
    problem.add_parts(root, &["data"]);
    problem.cases.sort_by_cached_key(|case| natural_order(&case.name));
    let secret = groups.get(&data.join("secret")).or(groups.get(&data));
    Ok(secret.cloned().unwrap_or_default().flags_after(common_flags))
}

fn case(
    root: &Path,
    input: PathBuf,
    group: GroupSettings,
    common_flags: &[String],
) -> Result<Case> {
    let beside = |extension| Some(input.with_extension(extension)).filter(|path| path.exists());
    let settings = group.changed_by(&input.with_extension("yaml"))?;
    let rules = CaseRules {
        text: None,
        validator_flags: Some(settings.flags_after(common_flags)),
        arguments: settings.args.unwrap_or_default().0,
        files: beside("files"),
    };
    let name = shown_path(input.with_extension("").strip_prefix(root)?);
    Ok(Case { name, expected: Expected::from(beside("ans")), input, rules })
}
