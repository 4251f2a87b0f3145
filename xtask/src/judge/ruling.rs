//! Reads the verdict of a checker or an interactor from how it ended and what it said.

use super::validator::{CaseFiles, Protocol, Validator};
use super::verdict::Fault;
use crate::system::excerpt;
use crate::system::process::{Exit, Program, Run};
use anyhow::{Context, Result, bail};
use std::path::Path;

const MESSAGE_FILES: [&str; 3] = ["teammessage.txt", "judgemessage.txt", "judgeerror.txt"];
/// How testlib starts its message for `_pc(n)`, which exits with n, and for `quitp`.
const PARTIAL_CREDIT: [&str; 2] = ["partially correct", "points "];
/// Python's exceptions that no output of a solver can cause.
const OWN_EXCEPTIONS: [&str; 3] = ["ImportError", "ModuleNotFoundError", "NameError"];

#[derive(Debug, PartialEq)]
pub enum Ruling {
    /// With the first line of what it said.
    Accepted {
        message: String,
    },
    Rejected {
        details: String,
    },
    /// A script that crashes exits with a status that means "wrong".
    Crashed {
        details: String,
        cause: Cause,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// An uncaught exception, as a badly formed output may raise.
    MaybeTheOutput,
    /// Such as a syntax error, or a module that is not installed.
    LikelyItself,
}

impl Validator {
    /// Runs it as a checker.
    pub fn check(&self, files: &CaseFiles, output: &[u8]) -> Result<Ruling> {
        let stdin = match self.protocol {
            Protocol::Testlib => &files.input,
            Protocol::Kattis => &files.output(),
        };
        let job = self.job(files, output)?.input(stdin);
        let run = job.run().context("cannot start the checker")?;
        of(self, "the checker", &run, files)
    }
}

/// A failure that is surely the validator's own is an error. `name` is such as "the checker".
pub fn of(validator: &Validator, name: &str, run: &Run, files: &CaseFiles) -> Result<Ruling> {
    let feedback = MESSAGE_FILES.iter().filter_map(|file| files.feedback(file));
    let said: Vec<Vec<u8>> = feedback.chain([run.stdout.clone(), run.stderr.clone()]).collect();
    let said = said.join(&b'\n');
    let message = excerpt::end(&said);
    let accepted = || Ok(Ruling::Accepted { message: excerpt::first_line(&said) });
    let with_message = |text: &str| format!("{name} {text}\n{message}").trim_end().to_owned();
    let rejected = |text: &str| Ok(Ruling::Rejected { details: with_message(text) });
    let partial = || rejected("gives it points, which is no full pass");

    let status = match run.exit {
        Exit::Code(status) if run.is_within_limits() => Some(status),
        _ => None,
    };
    let stderr = run.stderr_text();
    match (validator.protocol, status) {
        (Protocol::Testlib, Some(status)) if status == 7 || gives_partial_credit(&stderr) => {
            partial()
        }
        (Protocol::Testlib, Some(0)) => accepted(),
        // Wrong, badly formatted, with more after the answer, or cut short.
        (Protocol::Testlib, Some(1 | 2 | 4 | 8)) => match crash(&validator.program, &stderr) {
            Some(cause) => Ok(Ruling::Crashed { details: with_message("crashed"), cause }),
            None => rejected("rejects it"),
        },
        (Protocol::Kattis, Some(42)) => {
            let text = |file| Some(excerpt::start(&files.feedback(file)?));
            if let Some(score) = text("score.txt") {
                bail!(with_message(&format!(
                    "gives {score} in score.txt, and xtask cannot tell whether that is full marks"
                )));
            }
            match text("score_multiplier.txt") {
                Some(share) if share.trim().parse() != Ok(1.0) => partial(),
                _ => accepted(),
            }
        }
        (Protocol::Kattis, Some(43)) => rejected("rejects it"),
        _ => {
            let cause = Fault::of(run).map_or(run.exit.to_string(), |fault| fault.details);
            let advice = match (validator.protocol, status) {
                (Protocol::Testlib, Some(42 | 43)) => "; it may need `protocol = \"kattis\"`",
                (Protocol::Kattis, Some(_)) => "; a Kattis validator exits with 42 or 43",
                _ => "",
            };
            bail!(with_message(&format!("itself failed: {cause}{advice}")))
        }
    }
}

fn gives_partial_credit(stderr: &str) -> bool {
    let is_partial = |line: &str| PARTIAL_CREDIT.iter().any(|start| line.starts_with(start));
    // After "ok", any earlier line was only a remark.
    stderr.lines().any(is_partial) && !stderr.lines().any(|line| line.starts_with("ok "))
}

/// An interpreter's complaint names the script, which a checker's verdict has no reason to do.
fn crash(program: &Program, stderr: &str) -> Option<Cause> {
    if stderr.contains("Traceback (most recent") {
        let exception = stderr.trim_end().lines().last().unwrap_or_default();
        let is_own = OWN_EXCEPTIONS.iter().any(|name| exception.starts_with(name));
        return Some(if is_own { Cause::LikelyItself } else { Cause::MaybeTheOutput });
    }
    let words = program.arguments.iter().map(Path::new).chain([program.path.as_path()]);
    let mut scripts = words.filter(|word| word.extension().is_some()).filter_map(Path::file_name);
    let names_a_script = scripts.any(|script| stderr.contains(&*script.to_string_lossy()));
    let complains = ["rror", "No such file"].iter().any(|word| stderr.contains(word));
    (names_a_script && complains).then_some(Cause::LikelyItself)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interpreters_complaint_is_told_from_a_verdict() {
        let traceback = "Traceback (most recent call last):\n  File \"check.py\", line 1\n";
        let (own, output) = (Some(Cause::LikelyItself), Some(Cause::MaybeTheOutput));
        for (script, stderr, cause) in [
            ("/a/check.py", "  File \"/a/check.py\", line 1\nSyntaxError: invalid syntax", own),
            ("check.py", "python3: can't open file 'check.py': No such file or directory", own),
            ("Check.java", "Check.java:3: error: ';' expected", own),
            ("check.sh", "check.sh: 2: Syntax error: end of file unexpected", own),
            ("check.py", &format!("{traceback}ModuleNotFoundError: No module named 'x'\n"), own),
            ("check.py", &format!("{traceback}ValueError: invalid literal\n"), output),
            ("check.py", "wrong answer: syntax error in the formula", None),
        ] {
            assert_eq!(crash(&Program::new("run").argument(script), stderr), cause, "{stderr}");
        }
    }

    #[test]
    fn partial_credit_is_known_by_its_message() {
        assert!(gives_partial_credit("read 3 queries\npartially correct (0) none answered\n"));
        assert!(gives_partial_credit("points 0.5 half\n"));
        assert!(!gives_partial_credit("points read: 4\nok 4 points\n"));
    }
}
