//! A problem as the extension sends it.

use crate::judge::{Judges, MOST_MEMORY_MB, MOST_TIME_MS, NamedFiles};
use crate::problem::numbered_cases::CaseText;
use crate::scaffold::blueprint::Blueprint;
use crate::scaffold::names;
use crate::workspace::Workspace;
use crate::workspace::link::Link;
use serde::Deserialize;

const LONGEST_TITLE: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    name: String,
    /// The judge's name, and after ` - ` the contest's.
    group: Option<String>,
    url: String,
    interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<SentCase>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Debug, Deserialize)]
struct SentCase {
    input: String,
    output: String,
}

#[derive(Debug, Deserialize)]
struct Stream {
    /// `stdin`, `stdout`, `file` or `regex`.
    r#type: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

/// A contest arrives as `size` requests with one `id`.
#[derive(Debug, Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Payload {
    pub fn blueprint(&self, workspace: &Workspace) -> Blueprint {
        let [short_name, longer_name] = self.name_stems(&workspace.judges);
        let is_free = names::check(workspace, &short_name).is_ok();
        let stem = if is_free { short_name } else { longer_name };
        let contest = self.group.as_deref().filter(|_| self.is_part_of_contest());
        let mut blueprint =
            Blueprint::for_link(workspace, self.link(&workspace.judges), &stem, contest);

        let settings = &mut blueprint.settings;
        settings.title = Some(self.title());
        settings.time_limit_ms = self.time_limit.and_then(|ms| usable_limit(ms, MOST_TIME_MS));
        settings.memory_limit_mb =
            self.memory_limit.and_then(|mb| usable_limit(mb, MOST_MEMORY_MB));
        match self.files() {
            Some(files) => {
                (settings.input_file, settings.output_file) = (files.input, files.output)
            }
            None => blueprint.warnings.push(
                "this problem's files have no plain names, so its samples use stdin and stdout"
                    .into(),
            ),
        }
        if self.interactive == Some(true) {
            blueprint.make_interactive();
        }
        for SentCase { input, output } in &self.tests {
            let (input, answer) = (input.clone().into(), Some(output.clone().into()));
            blueprint.samples.push(CaseText { input, answer });
        }
        blueprint
    }

    /// One line, with nothing that a terminal would act on.
    pub fn title(&self) -> String {
        self.name.replace(char::is_control, " ").trim().chars().take(LONGEST_TITLE).collect()
    }

    /// The problem's own link, even if it was sent from a page of all of a contest's problems.
    fn link(&self, judges: &Judges) -> Link {
        let link = Link::parse(&self.url, judges);
        let letter = self.name.split('.').next().unwrap_or_default().trim();
        link.problem_of_contest(letter, judges).unwrap_or(link)
    }

    /// Names for a new solver, best first. Several problems may have come with one link, so the
    /// second has the title too.
    fn name_stems(&self, judges: &Judges) -> [String; 2] {
        let link = self.link(judges);
        let group = self.group.as_deref().unwrap_or_default();
        let with_title = link.package_name_with_title(group, &self.name);
        let name = link.package_name().unwrap_or(with_title.clone());
        if link.names_one_problem() { [name.clone(), name] } else { [name, with_title] }
    }

    pub fn is_part_of_contest(&self) -> bool {
        self.batch.size > 1
    }

    /// `None` if the problem has files that cannot be used, such as one known only by a pattern.
    fn files(&self) -> Option<NamedFiles> {
        let name = |stream: &Option<Stream>| match stream {
            Some(stream) if stream.r#type == "file" => stream.file_name.clone().map(Some),
            Some(stream) if !stream.r#type.starts_with("std") => None,
            _ => Some(None),
        };
        let files = NamedFiles { input: name(&self.input)?, output: name(&self.output)? };
        files.check().is_ok().then_some(files)
    }
}

/// The extension sends 0 for some that it misreads.
fn usable_limit(limit: f64, most: u64) -> Option<u64> {
    Some(limit as u64).filter(|limit| (1..=most).contains(limit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn problem(url: &str, name: &str) -> Payload {
        let fields = json!({ "name": name, "url": url, "group": "DOMjudge - Finals", "tests": [] });
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn only_files_with_plain_names_are_taken() {
        let files = |input| {
            let fields = json!({ "name": "", "url": "", "tests": [], "input": input });
            serde_json::from_value::<Payload>(fields).unwrap().files().map(|files| files.input)
        };
        assert_eq!(files(json!({ "type": "stdin" })), Some(None));
        assert_eq!(files(json!({ "type": "file", "fileName": "a.in" })), Some(Some("a.in".into())));
        assert_eq!(files(json!({ "type": "file", "fileName": "../a.in" })), None);
        assert_eq!(files(json!({ "type": "regex", "pattern": "a.*" })), None);
    }

    #[test]
    fn a_page_of_all_problems_gives_each_its_own_link() {
        for (page, title, link) in [
            ("codeforces.com/contest/9/problems", "A. Sum", "codeforces.com/contest/9/problem/A"),
            ("codeforc.es/gym/7/problems?locale=ru", "C2. Я", "codeforc.es/gym/7/problem/C2"),
            ("codeforces.com/contest/9/problem/B", "A. Sum", "codeforces.com/contest/9/problem/B"),
            ("codeforces.com/contest/9/problems", "No letter", "codeforces.com/contest/9/problems"),
        ] {
            let found = problem(&format!("https://{page}"), title).link(&Judges::built_in());
            assert_eq!(found.url, format!("https://{link}"));
        }
    }

    #[test]
    fn the_title_helps_where_the_link_says_too_little() {
        for (url, title, stems) in [
            ("https://cses.fi/problemset/task/1068", "Weird", ["cses-1068", "cses-1068"]),
            ("https://kep.uz/duel/5", "B. Ёж", ["kep-duel-5", "kep-duel-5-b"]),
            ("https://toph.co/problems", "Sum", ["toph-sum", "toph-sum"]),
            ("", "A", ["domjudge-finals-a", "domjudge-finals-a"]),
        ] {
            assert_eq!(problem(url, title).name_stems(&Judges::built_in()), stems);
        }
    }

    #[test]
    fn a_limit_that_no_solver_can_have_is_none() {
        let limits = [0.0, 0.5, -1.0, 1e30, 1.0, 500.9].map(|limit| usable_limit(limit, 1000));
        assert_eq!(limits, [None, None, None, None, Some(1), Some(500)]);
    }
}
