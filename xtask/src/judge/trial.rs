//! Judges one program on one input.

use super::compare::{Compared, Comparison};
use super::dialogue::Dialogue;
use super::interaction::{self, Audience, Interaction};
use super::named_files::NamedFiles;
use super::validator::{Files, Validator};
use super::verdict::{Fault, Verdict};
use crate::function::{Signature, parse_arguments};
use crate::process::{Exit, Job, Limits, Program, Run, temporary};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// How a problem decides whether an answer is right.
#[derive(Clone, Debug)]
pub struct Rules {
    pub comparison: Comparison,
    pub interactor: Option<Validator>,
    /// For a function, whose arguments each input must be.
    pub signature: Option<Signature>,
    pub files: NamedFiles,
    /// Of the solver on one case. `None` if the problem does not say.
    pub most_passes: Option<u32>,
}

impl Rules {
    pub fn new(comparison: Comparison) -> Self {
        let files = NamedFiles::default();
        Self { comparison, interactor: None, signature: None, files, most_passes: None }
    }
}

#[derive(Clone, Debug)]
pub struct Judge {
    pub program: Program,
    pub limits: Limits,
    pub rules: Rules,
    /// The only variables that the program gets, beside those that it needs to start.
    pub variables: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Outcome {
    pub run: Run,
    /// `None` if nothing was found wrong.
    pub fault: Option<Fault>,
    /// Why the real judge might not agree.
    pub doubts: Vec<String>,
    pub dialogue: Option<Dialogue>,
}

impl Judge {
    pub fn new(program: Program, limits: Limits, rules: Rules) -> Self {
        Self { program, limits, rules, variables: Vec::new() }
    }

    /// With no `answer`, only an interactor can find the output wrong. An error is a failure of
    /// the checker, the interactor or the machine, and not of the program.
    pub fn run(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Outcome> {
        if let Some(signature) = &self.rules.signature {
            parse_arguments(input, signature)
                .with_context(|| format!("the input does not fit `{signature}`"))?;
        }
        let input = temporary::file(input)?;
        let outcome = self.run_file(input.path(), answer, Audience::None)?;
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

    pub fn run_file(
        &self,
        input: &Path,
        answer: Option<&[u8]>,
        audience: Audience,
    ) -> Result<Outcome> {
        let Some(interactor) = &self.rules.interactor else {
            return self.assess(self.job().input(input).run()?, input, answer);
        };
        let files = Files::new(answer, b"")?;
        let Interaction { run, mut fault, dialogue } =
            interaction::interact(self.job(), interactor, input, &files, audience)?;
        // A testlib interactor may leave the decision to a checker, in the file that it writes.
        if let (None, Comparison::Checker(checker)) = (&fault, &self.rules.comparison) {
            let written = fs::read(files.output())?;
            let rejection = checker.check(input, answer.unwrap_or_default(), &written)?;
            fault = rejection.map(Fault::wrong_answer);
        }
        Ok(Outcome { run, fault, doubts: Vec::new(), dialogue: Some(dialogue) })
    }

    /// The program as a judge would start it, with no input yet.
    pub fn job(&self) -> Job {
        let job = Job::new(&self.program, self.limits).isolated();
        self.variables.iter().fold(job, |job, (name, value)| job.variable(name, value))
    }

    /// Judges a run that has been made already.
    pub fn assess(&self, run: Run, input: &Path, answer: Option<&[u8]>) -> Result<Outcome> {
        let mut outcome =
            Outcome { fault: Fault::of(&run), run, doubts: Vec::new(), dialogue: None };
        if let Some(answer) = answer.filter(|_| outcome.fault.is_none()) {
            match self.rules.comparison.compare(input, answer, &outcome.run.stdout)? {
                Compared::Right { doubt } => outcome.doubts.extend(doubt),
                Compared::Wrong { details } => outcome.fault = Some(Fault::wrong_answer(details)),
            }
        }
        Ok(outcome)
    }

    /// For an input that must be refused: exit status 1, a message, and no answer.
    pub fn run_refused(&self, input: &Path) -> Result<Outcome> {
        let run = self.job().input(input).run()?;
        let has_status_1 = run.exit == Exit::Code(1);
        let fault = match Fault::of(&run) {
            Some(fault) if fault.verdict != Verdict::RuntimeError || !has_status_1 => Some(fault),
            _ if has_status_1 && run.stdout.is_empty() && !run.stderr.is_empty() => None,
            _ => Some(Fault::wrong_answer(
                "wanted a refusal: exit status 1, a message on stderr, nothing on stdout",
            )),
        };
        Ok(Outcome { run, fault, doubts: Vec::new(), dialogue: None })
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
        matches!(run.exit, Exit::Signal(_)) && run.stderr.is_empty() && run.output_bytes == 0;
    let stderr = run.stderr_text();
    never_started && !run.is_over_time() || MESSAGES.iter().any(|message| stderr.contains(message))
}
