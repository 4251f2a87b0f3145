//! What is shown under a failing case, so that the fault can be found from the output alone.

use super::options::Tester;
use super::report::Report;
use crate::judge::cases::{Case, Expected};
use crate::judge::{Comparison, Judge, Outcome, Verdict, excerpt};
use crate::programs::diagnosis::Diagnoser;
use crate::submission::{Entry, Language};
use crate::system::ui;
use crate::workspace::solver::Solver;

const WEBASSEMBLY_DIFFERS: &str =
    "it is right; in WebAssembly `usize` has only 32 bits, and the stack is small";

pub struct Explainer<'a> {
    tester: &'a Tester<'a>,
    solver: &'a Solver<'a>,
    judge: &'a Judge,
    entry: &'a Entry,
    diagnoser: Diagnoser<'a>,
}

impl<'a> Explainer<'a> {
    pub fn new(
        tester: &'a Tester<'a>,
        solver: &'a Solver<'a>,
        judge: &'a Judge,
        entry: &'a Entry,
    ) -> Self {
        Self {
            tester,
            solver,
            judge,
            entry,
            diagnoser: Diagnoser::new(
                tester.workspace,
                solver,
                judge,
                &tester.arguments.style.features,
            ),
        }
    }

    pub fn explain(&self, case: &Case, outcome: &Outcome, report: &Report) {
        let input = case.read_input().unwrap_or_default();
        report.section("input", start_or_nothing(&input));
        match &outcome.dialogue {
            Some(dialogue) => report.section("dialogue", dialogue.to_string()),
            None if self.shows_output(case, outcome) => {
                report.section("output", start_or_nothing(&outcome.run.stdout));
            }
            None => {}
        }
        if self.entry.language == Language::Cpp {
            // A run of the Rust would say nothing about a port.
            if !outcome.run.stderr.is_empty() {
                report.section("stderr", excerpt::end(&outcome.run.stderr));
            }
            return;
        }
        let answer = case.read_answer().unwrap_or_default();
        let diagnose = || self.diagnoser.diagnose(&input, answer.as_deref(), &case.rules, outcome);
        let diagnosis = self.tester.machine.beside_others(diagnose);
        if !diagnosis.stderr.is_empty() {
            report.section("stderr", diagnosis.stderr);
        }
        if let Some(panic) = diagnosis.panic {
            report.section("with checks", panic.to_string());
        }
        // For a solver with a binary, that is what was run, and not the function.
        if diagnosis.passes_with_checks
            && self.entry.language == Language::JavaScript
            && !self.entry.is_stand_in()
            && !self.solver.kind.has_main()
        {
            report.section("natively", WEBASSEMBLY_DIFFERS);
        }
        if diagnosis.passes_with_checks && self.entry.language == Language::Rust {
            let cause = self.diagnoser.explain_disagreement(
                &input,
                answer.as_deref(),
                &case.rules,
                outcome,
            );
            report.section("with Cargo", cause);
        }
        report.section("rerun", self.rerun_command(case));
    }

    fn has_checker(&self) -> bool {
        matches!(self.judge.rules.comparison, Comparison::Checker(_))
    }

    /// A comparison of text has shown the line that matters already.
    fn shows_output(&self, case: &Case, outcome: &Outcome) -> bool {
        case.expected == Expected::Missing || is_wrong(outcome) && self.has_checker()
    }

    fn rerun_command(&self, case: &Case) -> String {
        // `run` knows neither the files of a zip nor the interactor of a package from elsewhere.
        if let Some(package) = &self.tester.arguments.fixtures
            && (package.is_file()
                || self.judge.rules.interactor.is_some()
                    && self.solver.settings.interactor.is_none())
        {
            let [package, case] = [&ui::path(package), &case.name].map(|word| ui::shell_word(word));
            return format!(
                "{} test {} --fixtures {package} --case={case}",
                ui::xtask(),
                self.solver.name()
            );
        }
        let input = match self.tester.arguments.fixtures {
            Some(_) => ui::path(&case.input),
            None => case.name.clone(),
        };
        let end_of_flags = if input.starts_with('-') { " --" } else { "" };
        format!(
            "{} run {}{end_of_flags} {}",
            ui::xtask(),
            self.solver.name(),
            ui::shell_word(&input)
        )
    }
}

fn is_wrong(outcome: &Outcome) -> bool {
    outcome.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::WrongAnswer)
}

fn start_or_nothing(text: &[u8]) -> String {
    if text.trim_ascii().is_empty() { "(nothing)".into() } else { excerpt::start(text) }
}
