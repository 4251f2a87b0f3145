//! What `test`, `stress` and `score` show of a failure, so that the fault can be found from that alone.

use crate::judge::{Comparison, Judge, Outcome, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::programs::panic::Panic;
use crate::programs::{diagnosis, disagreement};
use crate::submission::{Entry, Language};
use crate::system::cargo_build::Features;
use crate::system::excerpt;
use crate::workspace::solver::Solver;

const WEBASSEMBLY_DIFFERS: &str =
    "it is right; in WebAssembly `usize` has only 32 bits, and the stack is small";

#[derive(Clone, Copy, Debug)]
pub struct Explainer<'a> {
    pub solver: &'a Solver<'a>,
    pub features: &'a Features,
    pub entry: &'a Entry,
    pub judge: &'a Judge,
}

impl Explainer<'_> {
    /// Labelled texts, to follow the verdict and its details.
    pub fn sections(self, case: &CaseText, outcome: &Outcome) -> Vec<(&'static str, String)> {
        let Self { solver, features, entry, judge } = self;
        let mut sections = Vec::new();
        // Any comparison but a checker's has shown both outputs already.
        let has_checker = matches!(judge.rules.comparison, Comparison::Checker(_));
        let has_ended_well = matches!(outcome.verdict(), None | Some(Verdict::WrongAnswer));
        if let Some(dialogue) = &outcome.dialogue {
            sections.push(("dialogue", dialogue.to_string()));
        } else if has_ended_well && (has_checker || case.answer.is_none()) {
            sections.extend(case.answer.as_ref().map(|answer| ("expected", shown(answer))));
            sections.push(("output", shown(&outcome.run.stdout)));
        }

        // A run of the Rust would say nothing about a port.
        let checked = match entry.language {
            Language::Cpp => None,
            _ => diagnosis::run_again(solver, features, judge, case, outcome),
        };
        let stderr = diagnosis::stderr(outcome, checked.as_ref());
        sections.extend((!stderr.is_empty()).then_some(("stderr", stderr)));
        let Some(checked) = checked else { return sections };
        let panic = Panic::in_run(&checked.run, solver);
        sections.extend(panic.map(|panic| ("with checks", panic.to_string())));
        let is_judged = case.answer.is_some() || judge.rules.interactor.is_some();
        if is_judged && outcome.fault.is_some() && checked.fault.is_none() {
            sections.extend(self.why_cargos_build_passes(case, outcome));
        }
        sections
    }

    fn why_cargos_build_passes(
        self,
        case: &CaseText,
        failed: &Outcome,
    ) -> Option<(&'static str, String)> {
        if self.entry.language != Language::Rust {
            // For a solver with a binary, that is what has passed, and not the function.
            let is_same_code = !self.entry.is_stand_in() && !self.solver.kind.has_main();
            return is_same_code.then(|| ("natively", WEBASSEMBLY_DIFFERS.into()));
        }
        let again = self.judge.run(&case.input, case.answer.as_deref()).ok();
        let cause = disagreement::likely_cause(self.solver, failed, again.as_ref());
        Some(("with Cargo", format!("it passes; the likely cause: {cause}")))
    }
}

/// The start of an input or an output.
pub fn shown(text: &[u8]) -> String {
    if text.trim_ascii().is_empty() { "(nothing)".into() } else { excerpt::start(text) }
}
