//! Judges one program on one input.

use super::cases::{Case, CaseRules, Expected};
use super::compare::Comparison;
use super::interaction::{self, Audience};
use super::named_files::{CaseFolder, NamedFiles};
use super::outcome::Outcome;
use super::scoring::Scorer;
use super::validator::{CaseFiles, Validator};
use super::verdict::{Fault, Verdict};
use crate::function::{Signature, parse_arguments};
use crate::system::excerpt;
use crate::system::platform;
use crate::system::process::{Exit, Job, Limits, Program, Run, temporary};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Where the problem states no number, this only stops a validator that always asks for more.
const MOST_PASSES: u32 = 100;

/// How a problem decides whether an answer is right.
#[derive(Clone, Debug, Default)]
pub struct JudgingRules {
    pub comparison: Comparison,
    pub interactor: Option<Validator>,
    /// If there is one, it decides alone.
    pub scorer: Option<Scorer>,
    /// For a function, whose arguments each input must be.
    pub signature: Option<Signature>,
    pub files: NamedFiles,
    /// A folder whose contents the solver finds in its own.
    pub given_files: Option<PathBuf>,
    /// Of the solver on one case. `None` if the problem does not say.
    pub most_passes: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Judge {
    pub program: Program,
    pub limits: Limits,
    pub rules: JudgingRules,
    /// The only variables that the program gets, beside those that it needs to start.
    pub variables: Vec<(String, String)>,
}

impl Judge {
    /// With what a package sets for one case.
    pub fn for_case(&self, case: &CaseRules) -> Self {
        let mut judge = self.clone();
        let JudgingRules { comparison, interactor, given_files, .. } = &mut judge.rules;
        let validator = match comparison {
            Comparison::Checker(checker) => Some(checker),
            Comparison::Text(rules) => {
                *rules = case.text.unwrap_or(*rules);
                interactor.as_mut()
            }
            _ => None,
        };
        if let Some((validator, flags)) = validator.zip(case.validator_flags.clone()) {
            validator.flags = flags;
        }
        given_files.clone_from(&case.files);
        judge.program.arguments.extend(case.arguments.iter().map(Into::into));
        judge
    }

    pub fn run_case(&self, case: &Case) -> Result<Outcome> {
        let input = case.read_input()?;
        match case.expected {
            Expected::Refusal => self.run_refused(&case.input),
            _ => self.for_case(&case.rules).run(&input, case.read_answer()?.as_deref()),
        }
    }

    /// With no `answer`, only an interactor can find the output wrong. An error is a failure of
    /// the checker, the interactor or the machine, and not of the program.
    pub fn run(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Outcome> {
        if let Some(signature) = &self.rules.signature {
            parse_arguments(input, signature)
                .with_context(|| format!("the input does not fit `{signature}`"))?;
        }
        let input = temporary::file(input)?;
        let mut outcome = self.run_file(input.path(), answer, Audience::None)?;
        if platform::SCANS_NEW_PROGRAMS
            && outcome.run.is_over_time()
            && outcome.run.was_mostly_idle()
        {
            outcome = self.run_file(input.path(), answer, Audience::None)?;
        }
        let Some(reserved) = self.limits.reserved_memory else { return Ok(outcome) };
        if outcome.fault.is_none() || !was_denied_memory(&outcome.run) {
            return Ok(outcome);
        }
        // It may have failed only because it could not reserve memory that it would never touch.
        let uncapped =
            Self { limits: Limits { reserved_memory: None, ..self.limits }, ..self.clone() };
        let mut outcome = uncapped.run_file(input.path(), answer, Audience::None)?;
        if outcome.run.succeeded() {
            outcome.doubts.push(format!(
                "it reserves more than {} MiB, though it touches less; this judge may count that, and give MLE",
                reserved >> 20
            ));
        }
        Ok(outcome)
    }

    /// Runs as many passes as the validator asks for. Of passes that are all right, the outcome is
    /// that of the last, with the figures of the slowest.
    pub fn run_file(
        &self,
        input: &Path,
        answer: Option<&[u8]>,
        audience: Audience,
    ) -> Result<Outcome> {
        if let Some(scorer) = &self.rules.scorer {
            return scorer.score(self.job(), input);
        }
        let mut files = CaseFiles::new(input, answer)?;
        let most_passes = self.rules.most_passes.unwrap_or(MOST_PASSES);
        let mut outcome = self.run_pass(&mut files, audience)?;
        let mut pass = 1;
        while outcome.fault.is_none()
            && let Some(next_input) = files.next_pass()?
        {
            pass += 1;
            ensure!(
                pass <= most_passes,
                "the validator asks for pass {pass} in nextpass.in, and the problem allows {most_passes}"
            );
            let earlier = outcome.run;
            outcome = self.run_pass(&mut files, audience)?;
            match &mut outcome.fault {
                Some(fault) => {
                    let input = excerpt::start(&next_input);
                    fault.details +=
                        &format!("\nthat was in pass {pass}, whose input is:\n{input}");
                }
                None if earlier.time > outcome.run.time => outcome.run = earlier,
                None => {}
            }
        }
        Ok(outcome)
    }

    fn run_pass(&self, files: &mut CaseFiles, audience: Audience) -> Result<Outcome> {
        let folder = self.case_folder(&files.input)?;
        let job = folder.job(self.job(), &files.input);
        let Some(interactor) = &self.rules.interactor else {
            let mut run = job.run()?;
            let missing_file = folder.take_output(&mut run)?;
            let missing =
                missing_file.map(|name| Fault::wrong_answer(format!("it did not write {name}")));
            let outcome = Outcome { fault: Fault::of(&run).or(missing), ..Outcome::of(run) };
            return self.rules.comparison.judge(outcome, files);
        };
        let mut outcome = interaction::interact(job, interactor, files, audience)?;
        if !matches!(self.rules.comparison, Comparison::Checker(_)) {
            return Ok(outcome);
        }
        // A testlib interactor may leave the decision to a checker, in the file that it writes.
        outcome.run.stdout = fs::read(files.output())?;
        files.answer.get_or_insert(b"");
        self.rules.comparison.judge(outcome, files)
    }

    fn case_folder(&self, input: &Path) -> Result<CaseFolder<'_>> {
        self.rules.files.folder_for(input, self.rules.given_files.as_deref())
    }

    /// The program as a judge would start it, with no input yet.
    pub fn job(&self) -> Job {
        let job = Job::new(&self.program, self.limits).isolated();
        self.variables.iter().fold(job, |job, (name, value)| job.variable(name, value))
    }

    /// Judges a run that has been made already.
    pub fn assess(&self, run: Run, input: &Path, answer: Option<&[u8]>) -> Result<Outcome> {
        self.rules.comparison.judge(Outcome::of(run), &CaseFiles::new(input, answer)?)
    }

    /// For an input that must be refused: exit status 1, a message, and no answer.
    fn run_refused(&self, input: &Path) -> Result<Outcome> {
        let folder = self.case_folder(input)?;
        let mut run = folder.job(self.job(), input).run()?;
        folder.take_output(&mut run)?;
        let has_status_1 = run.exit == Exit::Code(1);
        let fault = match Fault::of(&run) {
            Some(fault) if fault.verdict != Verdict::RuntimeError || !has_status_1 => Some(fault),
            _ if has_status_1 && run.stdout.is_empty() && !run.stderr.is_empty() => None,
            _ => Some(Fault::wrong_answer(
                "wanted a refusal: exit status 1, a message on stderr, nothing on stdout",
            )),
        };
        Ok(Outcome { fault, ..Outcome::of(run) })
    }

    /// Whether two cases can be judged at once. A checker or an interactor runs in the user's
    /// folder, where it may keep a file under a fixed name.
    pub fn can_run_in_parallel(&self) -> bool {
        self.rules.interactor.is_none() && !matches!(self.rules.comparison, Comparison::Checker(_))
    }
}

/// Any other crash must stand, even if a second run would happen to pass.
fn was_denied_memory(run: &Run) -> bool {
    // Of a failed allocation, a failed `try_reserve`, and a thread that gets no stack.
    const MESSAGES: [&str; 5] = [
        "memory allocation of",
        "AllocError",
        "kind: WouldBlock",
        "kind: OutOfMemory",
        "failed to allocate",
    ];
    // A program whose static arrays do not fit is killed before it starts.
    let never_started =
        !matches!(run.exit, Exit::Code(_)) && run.stderr.is_empty() && run.output_bytes == 0;
    let stderr = run.stderr_text();
    never_started && !run.is_over_time() || MESSAGES.iter().any(|message| stderr.contains(message))
}
