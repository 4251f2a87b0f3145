//! The cases under `data`, each with the settings of the groups that it lies in.

use super::flags;
use crate::judge::cases::{Case, CaseRules, Expected, natural_order};
use crate::judge::excerpt;
use crate::problem::yaml;
use crate::system::files;
use crate::system::ui;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Keeps a link to a parent folder from being followed for ever.
const DEEPEST_GROUP: usize = 12;

#[derive(Debug)]
pub struct Data {
    pub cases: Vec<Case>,
    /// For an input that is in no group, as one that `stress` makes.
    pub secret_flags: Vec<String>,
}

/// Each is inherited until a group or a case sets it again.
#[derive(Clone, Debug, Default)]
struct GroupSettings {
    validator_flags: Vec<String>,
    arguments: Vec<String>,
}

impl GroupSettings {
    fn in_group(&self, folder: &Path) -> Result<Self> {
        self.changed_by(&folder.join("testdata.yaml"))?.changed_by(&folder.join("test_group.yaml"))
    }

    fn changed_by(&self, file: &Path) -> Result<Self> {
        let mut settings = self.clone();
        if !file.exists() {
            return Ok(settings);
        }
        let table = yaml::read_table(file)?;
        for key in ["output_validator_flags", "output_validator_args", "args"] {
            let words =
                flags::words(&table, key).with_context(|| format!("in {}", ui::path(file)))?;
            match words {
                Some(words) if key == "args" => settings.arguments = words,
                Some(words) => settings.validator_flags = words,
                None => {}
            }
        }
        Ok(settings)
    }
}

/// `common_flags` come before those of each group.
pub fn read(root: &Path, common_flags: &[String]) -> Result<Data> {
    let data = root.join("data");
    let settings = GroupSettings::default().in_group(&data)?;
    let mut reader = Reader { common_flags, cases: Vec::new() };
    for group in ["sample", "secret"].iter().filter(|group| data.join(group).exists()) {
        reader.add_group(&data.join(group), &format!("data/{group}"), &settings)?;
    }
    reader.cases.sort_by_cached_key(|case| natural_order(&case.name));
    let secret_flags =
        [common_flags, &settings.in_group(&data.join("secret"))?.validator_flags].concat();
    Ok(Data { cases: reader.cases, secret_flags })
}

struct Reader<'a> {
    common_flags: &'a [String],
    cases: Vec<Case>,
}

impl Reader<'_> {
    fn add_group(&mut self, folder: &Path, name: &str, outer: &GroupSettings) -> Result<()> {
        ensure!(name.matches('/').count() < DEEPEST_GROUP, "{name} is nested too deeply");
        let settings = outer.in_group(folder)?;
        for path in files::visible_entries(folder)? {
            let file_name =
                excerpt::escape(path.file_name().unwrap_or_default().as_encoded_bytes());
            if path.is_dir() && !file_name.ends_with(".files") {
                self.add_group(&path, &format!("{name}/{file_name}"), &settings)?;
            } else if let Some(stem) = file_name.strip_suffix(".in") {
                self.add_case(&path, format!("{name}/{stem}"), &settings)?;
            }
        }
        Ok(())
    }

    fn add_case(&mut self, input: &Path, name: String, group: &GroupSettings) -> Result<()> {
        let beside = |extension| Some(input.with_extension(extension)).filter(|path| path.exists());
        let settings = group.changed_by(&input.with_extension("yaml"))?;
        let rules = CaseRules {
            text: None,
            validator_flags: Some([self.common_flags, &settings.validator_flags].concat()),
            arguments: settings.arguments,
            files: beside("files"),
        };
        let expected = beside("ans").map_or(Expected::Missing, |file| Expected::Answer(vec![file]));
        self.cases.push(Case { name, input: input.to_owned(), expected, rules });
        Ok(())
    }
}
