//! Scores one case, and keeps what the solver wrote.

use crate::judge::cases::Case;
use crate::judge::{Judge, Outcome};
use crate::problem::numbered_cases::CaseText;
use crate::problem::scores::{CaseRecord, InputDigest};
use crate::system::files;
use anyhow::Result;
use std::path::Path;

#[derive(Debug)]
pub struct ScoredCase {
    pub record: CaseRecord,
    /// An input that cannot be read fails like any other case, so that the run is not lost.
    pub trial: Result<(CaseText, Outcome)>,
}

/// `folder` gets `out/` and `err/`.
pub fn score_case(judge: &Judge, case: &Case, folder: &Path) -> Result<ScoredCase> {
    let input = case.read_input();
    let mut record = CaseRecord {
        case: case.name.clone(),
        verdict: "Error".into(),
        score: None,
        time_ms: None,
        memory_bytes: None,
        input: InputDigest::of(input.as_deref().unwrap_or_default()),
    };
    let input = match input {
        Ok(input) => input,
        Err(error) => return Ok(ScoredCase { record, trial: Err(error) }),
    };
    let outcome = judge.run(&input, None)?;
    let run = &outcome.run;
    let file_name = format!("{}.txt", case.name);
    files::save(&folder.join("out").join(&file_name), &run.stdout)?;
    let stderr_file = folder.join("err").join(&file_name);
    if !run.stderr.is_empty() || stderr_file.exists() {
        files::save(&stderr_file, &run.stderr)?;
    }

    record.verdict = outcome.verdict().map_or("AC".into(), |verdict| verdict.to_string());
    record.score = outcome.score.clone();
    record.time_ms = run.usage.cpu.map(|_| run.time.as_millis() as u64);
    record.memory_bytes = run.usage.peak_bytes;
    Ok(ScoredCase { record, trial: Ok((CaseText { input, answer: None }, outcome)) })
}
