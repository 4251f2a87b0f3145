//! A solver that is about to be made. Every way to import a problem fills in one of these.

use super::addition::Addition;
use super::names;
use crate::judge::Profile;
use crate::problem::numbered_cases::CaseText;
use crate::workspace::Workspace;
use crate::workspace::link::Link;
use crate::workspace::settings::{HelperName, Settings};
use std::path::PathBuf;

#[derive(Debug, Default)]
pub struct Blueprint {
    pub name: String,
    /// Its folder in `crates`, such as `abc183/a` for `abc183-a`.
    pub place: String,
    pub settings: Settings,
    pub samples: Vec<CaseText>,
    /// Files and folders to copy, each with its path in the solver's fixtures.
    pub fixtures: Vec<(PathBuf, PathBuf)>,
    /// Files by their path in the crate. One may stand in place of a template, as `src/main.rs`.
    pub files: Vec<(&'static str, String)>,
    /// What the user should know of the import.
    pub warnings: Vec<String>,
}

impl Blueprint {
    pub fn for_name(workspace: &Workspace, place: &str) -> Self {
        let place = place.strip_prefix("crates/").unwrap_or(place).to_owned();
        let name = place.replace('/', "-");
        // A BOJ name such as `boj-1000-sum` gives the link, by which a later import finds the solver.
        let boj_number = name.strip_prefix("boj-").and_then(|rest| rest.split('-').next());
        let url = boj_number
            .and_then(|number| number.parse::<u32>().ok())
            .map(|number| format!("https://www.acmicpc.net/problem/{number}"));
        let judge = workspace.judges.for_package(&name).map(|judge| judge.name.to_owned());
        let settings = Settings { judge, url, ..Settings::default() };
        Self { name, place, settings, ..Self::default() }
    }

    /// `contest` is the title of the contest that it came with.
    pub fn for_link(workspace: &Workspace, link: Link, stem: &str, contest: Option<&str>) -> Self {
        let name = names::first_free(workspace, stem);
        let place = names::place_of_import(workspace, &name, &link.url, contest);
        let judge = link.judge.map(|judge| judge.name.to_owned());
        let settings = Settings { judge, url: Some(link.url), ..Settings::default() };
        Self { name, place, settings, ..Self::default() }
    }

    pub fn folder(&self, workspace: &Workspace) -> PathBuf {
        workspace.root().join("crates").join(&self.place)
    }

    pub fn judge(&self, workspace: &Workspace) -> Profile {
        let named = self.settings.judge.as_ref().and_then(|name| workspace.judges.named(name).ok());
        named.unwrap_or(Profile::for_edition(2021))
    }

    /// The file in which the user writes. Of several in `src`, it is the one that was added last.
    pub fn solution_file(&self) -> &'static str {
        let mut paths = self.files.iter().map(|(path, _)| *path);
        paths.rfind(|path| path.starts_with("src/")).unwrap_or("src/main.rs")
    }

    /// Gives it an interactor to fill in.
    pub fn make_interactive(&mut self) {
        self.settings.interactive = true;
        self.settings.interactor = Some(HelperName::File(Addition::Interactor.file().into()));
        (self.settings.input_file, self.settings.output_file) = (None, None);
    }
}
