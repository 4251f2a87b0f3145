//! What is shown under a failing case, so that the fault can be found from the output alone.

use super::options::SolverTest;
use crate::judge::cases::{Case, Expected};
use crate::judge::{Comparison, Judge, Outcome, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::programs::diagnosis::Diagnoser;
use crate::programs::disagreement;
use crate::submission::{Entry, Language};
use crate::system::{excerpt, ui};

const WEBASSEMBLY_DIFFERS: &str =
    "it is right; in WebAssembly `usize` has only 32 bits, and the stack is small";

impl SolverTest<'_> {
    /// `judge` has the rules of this case.
    pub fn explain(self, entry: &Entry, judge: &Judge, case: &Case, outcome: &Outcome) {
        let Self { tester, solver, report } = self;
        let input = case.read_input().unwrap_or_default();
        report.section("input", start_or_nothing(&input));
        // Any other comparison has shown both outputs already.
        let is_rejected_by_checker = outcome.verdict() == Some(Verdict::WrongAnswer)
            && matches!(judge.rules.comparison, Comparison::Checker(_));
        if let Some(dialogue) = &outcome.dialogue {
            report.section("dialogue", dialogue.to_string());
        } else if case.expected == Expected::Missing || is_rejected_by_checker {
            report.section("output", start_or_nothing(&outcome.run.stdout));
        }
        if entry.language == Language::Cpp {
            // A run of the Rust would say nothing about a port.
            if !outcome.run.stderr.is_empty() {
                report.section("stderr", excerpt::end(&outcome.run.stderr));
            }
            return;
        }
        let text = CaseText { input, answer: case.read_answer().unwrap_or_default() };
        let features = &tester.arguments.style.features;
        let diagnoser = Diagnoser { solver, judge, features };
        let diagnosis = tester.machine.beside_others(|| diagnoser.diagnose(&text, outcome));
        if !diagnosis.stderr.is_empty() {
            report.section("stderr", diagnosis.stderr);
        }
        if let Some(panic) = diagnosis.panic {
            report.section("with checks", panic.to_string());
        }
        match entry.language {
            _ if !diagnosis.passes_with_checks => {}
            Language::Rust => {
                let again = judge.run(&text.input, text.answer.as_deref()).ok();
                let cause = disagreement::likely_cause(solver, outcome, again.as_ref());
                report.section("with Cargo", format!("it passes; the likely cause: {cause}"));
            }
            // For a solver with a binary, that is what has passed, and not the function.
            _ if entry.is_stand_in() || solver.kind.has_main() => {}
            _ => report.section("natively", WEBASSEMBLY_DIFFERS.into()),
        }
        report.section("rerun", self.rerun_command(judge, case));
    }

    fn rerun_command(self, judge: &Judge, case: &Case) -> String {
        let (xtask, name) = (ui::xtask(), self.solver.name());
        let has_other_interactor =
            judge.rules.interactor.is_some() && self.solver.settings.interactor.is_none();
        let input = match &self.tester.arguments.fixtures {
            // `run` knows neither the files of a zip nor the interactor of a package from elsewhere.
            Some(package) if package.is_file() || has_other_interactor => {
                let [package, case] =
                    [&ui::path(package), &case.name].map(|word| ui::shell_word(word));
                return format!("{xtask} test {name} --fixtures {package} --case={case}");
            }
            Some(_) => ui::path(&case.input),
            None => case.name.clone(),
        };
        let end_of_flags = if input.starts_with('-') { " --" } else { "" };
        format!("{xtask} run {name}{end_of_flags} {}", ui::shell_word(&input))
    }
}

fn start_or_nothing(text: &[u8]) -> String {
    if text.trim_ascii().is_empty() { "(nothing)".into() } else { excerpt::start(text) }
}
