//! Scores one case, and keeps what the solver wrote.

use crate::judge::Judge;
use crate::judge::cases::Case;
use crate::problem::scores::{CaseRecord, InputDigest};
use crate::programs::diagnosis;
use crate::system::process::Run;
use crate::system::{excerpt, files};
use anyhow::Result;
use std::path::Path;

#[derive(Debug)]
pub struct ScoredCase {
    pub record: CaseRecord,
    /// Why it failed, or nothing.
    pub details: String,
    /// The end of the solver's, if it failed.
    pub stderr: String,
    /// The share of its time on the clock in which it waited for a processor, if that may matter.
    pub lost_share: Option<f64>,
}

impl ScoredCase {
    /// It fails like any other case, so that the rest of the run is not lost.
    fn unreadable(case: &Case, error: &anyhow::Error) -> Self {
        let record = CaseRecord {
            case: case.name.clone(),
            verdict: "Error".into(),
            score: None,
            time_ms: None,
            memory_bytes: None,
            input: InputDigest::of(b""),
        };
        Self { record, details: format!("{error:#}"), stderr: String::new(), lost_share: None }
    }
}

/// `folder` gets `out/` and `err/`.
pub fn score_case(judge: &Judge, case: &Case, folder: &Path) -> Result<ScoredCase> {
    let input = match case.read_input() {
        Ok(input) => input,
        Err(error) => return Ok(ScoredCase::unreadable(case, &error)),
    };
    let outcome = judge.run(&input, None)?;
    let run = &outcome.run;
    let file_name = format!("{}.txt", case.name);
    files::save(&folder.join("out").join(&file_name), &run.stdout)?;
    let stderr_file = folder.join("err").join(&file_name);
    if !run.stderr.is_empty() || stderr_file.exists() {
        files::save(&stderr_file, &run.stderr)?;
    }

    let (verdict, details, stderr) = match &outcome.fault {
        Some(fault) => {
            let stderr = diagnosis::without_bundle_places(&run.stderr_text());
            (fault.verdict.to_string(), fault.details.clone(), excerpt::end(stderr.as_bytes()))
        }
        None => ("AC".to_owned(), String::new(), String::new()),
    };
    let record = CaseRecord {
        case: case.name.clone(),
        verdict,
        score: outcome.score,
        time_ms: run.usage.cpu.map(|_| run.time.as_millis() as u64),
        memory_bytes: run.usage.peak_bytes,
        input: InputDigest::of(&input),
    };
    Ok(ScoredCase { record, details, stderr, lost_share: lost_share(run) })
}

/// Only a solver that takes much of its limit can be running against the clock.
fn lost_share(run: &Run) -> Option<f64> {
    const NOTICEABLE: f64 = 0.05;
    let share = 1.0 - run.time.div_duration_f64(run.elapsed);
    (run.elapsed > run.limits.time / 4 && share > NOTICEABLE).then_some(share)
}
