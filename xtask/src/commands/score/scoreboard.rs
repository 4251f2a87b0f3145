//! What `score` prints while it runs, and at the end.

use super::runner::ScoredCase;
use super::summary::{self, Summary};
use crate::commands::failure::Explainer;
use crate::judge::Outcome;
use crate::problem::numbered_cases::CaseText;
use crate::problem::scores::{Bests, CaseRecord};
use crate::system::process::Run;
use crate::system::ui;
use anyhow::{Result, ensure};
use itertools::Itertools;

/// A solver that is broken fails every case in the same way.
const MOST_EXPLAINED: usize = 3;
const MOST_NAMED: usize = 20;

#[derive(Debug)]
pub struct Scoreboard<'a> {
    /// From before this run, so a ratio above 100% is a new best.
    bests: &'a Bests<'a>,
    is_json: bool,
    planned: usize,
    pub cases: Vec<CaseRecord>,
    failures: usize,
    first_failures: Vec<(String, (CaseText, Outcome))>,
    lost_shares: Vec<f64>,
}

impl<'a> Scoreboard<'a> {
    pub fn start(bests: &'a Bests, planned: usize, is_json: bool) -> Self {
        let (cases, failures, first_failures, lost_shares) = Default::default();
        let board = Self { bests, is_json, planned, cases, failures, first_failures, lost_shares };
        if !is_json {
            ui::result(ui::GOOD, "", row(["case", "score", "of best", "time", "memory"]));
        }
        board.show_progress();
        board
    }

    pub fn add(&mut self, ScoredCase { record, trial }: ScoredCase) -> Result<()> {
        self.failures += usize::from(record.score.is_none());
        if self.is_json {
            ui::print(serde_json::to_string(&record)?);
        } else {
            self.print_row(&record);
        }
        self.lost_shares.extend(trial.iter().filter_map(|(_, outcome)| lost_share(&outcome.run)));
        if record.score.is_none() && self.failures <= MOST_EXPLAINED {
            self.print_cause(&record, &trial);
            self.first_failures.extend(trial.map(|trial| (record.case.clone(), trial)));
        }
        self.cases.push(record);
        self.show_progress();
        Ok(())
    }

    fn print_cause(&self, record: &CaseRecord, trial: &Result<(CaseText, Outcome)>) {
        let details = match trial {
            Ok((_, outcome)) => outcome.fault.iter().map(|fault| &fault.details).join(""),
            Err(error) => format!("{error:#}"),
        };
        if self.is_json {
            return ui::warn(format!("{} on {}: {details}", record.verdict, record.case));
        }
        ui::details(&details);
    }

    /// It builds and runs, so it must wait until no solver is running against the clock.
    pub fn explain_failures(&self, explainer: Explainer) {
        for (name, (case, outcome)) in self.first_failures.iter().filter(|_| !self.is_json) {
            let sections = explainer.sections(case, outcome);
            if !sections.is_empty() {
                ui::result(ui::BAD, "Failed", name);
            }
            sections.iter().for_each(|(label, text)| ui::section(label, text));
        }
    }

    pub fn print_summary(&self, jobs: usize) {
        let Summary { total, mean_ratio, longest_time, failures } =
            Summary::of(&self.cases, self.bests);
        let new_bests = self.cases.iter().filter(|case| self.bests.is_beaten_by(case)).count();
        let cases = self.cases.len();
        self.print_fact("Total", &total);
        self.print_fact("Mean ratio", &format!("{mean_ratio} of the best; {new_bests} improved"));
        self.print_fact("Longest", &longest_time);
        self.print_fact("Failures", &format!("{failures} of {cases}"));
        self.warn_of_lost_time(jobs);
    }

    pub fn require_no_failure(&self) -> Result<()> {
        let failed = self.cases.iter().filter(|case| case.score.is_none());
        let names = failed.map(|case| format!("{} ({})", case.case, case.verdict)).sorted();
        let more = if self.failures > MOST_NAMED { ", …" } else { "" };
        ensure!(self.failures == 0, "no score for {}{more}", names.take(MOST_NAMED).join(", "));
        Ok(())
    }

    /// With `--json`, stdout holds nothing else.
    pub fn print_fact(&self, verb: &str, fact: &str) {
        let verbs = std::iter::once(verb).chain(std::iter::repeat(""));
        for (verb, line) in verbs.zip(fact.lines()) {
            if self.is_json { ui::status(verb, line) } else { ui::result(ui::GOOD, verb, line) }
        }
    }

    fn print_row(&self, case: &CaseRecord) {
        let score = case.score.as_ref().map_or("-".into(), ToString::to_string);
        let ratio = summary::percent(self.bests.ratio(case));
        let (time, memory) = (summary::time(case.time_ms), ui::memory(case.memory_bytes));
        let remark = if self.bests.is_beaten_by(case) { "  new best" } else { "" };
        let style = if case.score.is_some() { ui::GOOD } else { ui::BAD };
        ui::result(
            style,
            &case.verdict,
            row([&case.case, &score, &ratio, &time, &memory]) + remark,
        );
    }

    fn show_progress(&self) {
        let (ended, planned) = (self.cases.len(), self.planned);
        ui::progress("Scoring", format!("{ended} of {planned} cases, {} failed", self.failures));
    }

    fn warn_of_lost_time(&self, jobs: usize) {
        let Some(most) = self.lost_shares.iter().copied().reduce(f64::max) else { return };
        let advice = if jobs > 1 { "try fewer --jobs" } else { "the machine is busy" };
        ui::warn(format!(
            "in {} of {} cases the solver waited for a processor, for up to {:.0}% of its time. \
             If it runs against the clock, it scored worse than it could, and a TLE may have \
             gone unseen; {advice}",
            self.lost_shares.len(),
            self.cases.len(),
            100.0 * most
        ));
    }
}

/// The share of its time on the clock in which it waited for a processor, if that may matter. Only
/// a solver that takes much of its limit can be running against the clock.
fn lost_share(run: &Run) -> Option<f64> {
    const NOTICEABLE: f64 = 0.05;
    let share = 1.0 - run.time.div_duration_f64(run.elapsed);
    (run.elapsed > run.limits.time / 4 && share > NOTICEABLE).then_some(share)
}

fn row([case, score, ratio, time, memory]: [&str; 5]) -> String {
    format!("{case:<12} {score:>15} {ratio:>9} {time:>9} {memory:>11}")
}
