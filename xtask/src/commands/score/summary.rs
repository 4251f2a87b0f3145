//! The figures of a whole run, and the list of past runs.

use crate::judge::scoring::Score;
use crate::problem::scores::{Bests, CaseRecord, RunRecord};
use crate::system::excerpt;
use crate::system::ui;
use itertools::Itertools;
use std::path::Path;

#[derive(Debug)]
pub struct Summary {
    pub total: String,
    /// A failure counts as 0.
    pub mean_ratio: String,
    pub longest_time: String,
    pub failures: usize,
}

impl Summary {
    pub fn of(cases: &[CaseRecord], bests: &Bests) -> Self {
        let total = Score::total(cases.iter().filter_map(|case| case.score.as_ref()));
        let ratios: f64 = cases.iter().map(|case| bests.ratio(case)).sum();
        Self {
            total: total.map_or("0".into(), |total| total.to_string()),
            mean_ratio: percent(if cases.is_empty() { 0.0 } else { ratios / cases.len() as f64 }),
            longest_time: time(cases.iter().filter_map(|case| case.time_ms).max()),
            failures: cases.iter().filter(|case| case.score.is_none()).count(),
        }
    }
}

pub fn percent(ratio: f64) -> String {
    format!("{:.2}%", 100.0 * ratio)
}

pub fn time(milliseconds: Option<u64>) -> String {
    milliseconds.map_or("-".into(), |milliseconds| format!("{milliseconds} ms"))
}

/// `folder` holds the runs and their submissions.
pub fn list(runs: &[RunRecord], bests: &Bests, folder: &Path) {
    let headings = [
        "run",
        "started (UTC)",
        "cases",
        "failed",
        "total",
        "of best",
        "longest",
        "commit",
        "file",
        "comment",
    ];
    let rows = (1..).zip(runs).map(|(number, run)| row(number, run, bests, folder));
    ui::table(&std::iter::once(headings.map(String::from)).chain(rows).collect_vec());
}

fn row(number: usize, run: &RunRecord, bests: &Bests, folder: &Path) -> [String; 10] {
    let RunRecord { heading, cases } = run;
    let summary = Summary::of(cases, bests);
    let count = match cases.len() {
        ended if ended < heading.cases => format!("{ended} of {}", heading.cases),
        ended => ended.to_string(),
    };
    let variables = heading.env.iter().map(|(name, value)| format!("{name}={value}"));
    let remark = heading.comment.iter().cloned().chain(variables).join(" ");
    [
        number.to_string(),
        heading.started.split('.').next().unwrap_or_default().replace('T', " "),
        count,
        summary.failures.to_string(),
        summary.total,
        summary.mean_ratio,
        summary.longest_time,
        heading.commit.clone().unwrap_or("-".into()),
        heading.submission.as_ref().map_or("-".into(), |name| ui::path(&folder.join(name))),
        excerpt::escape(remark.replace('\n', " ").as_bytes()),
    ]
}
