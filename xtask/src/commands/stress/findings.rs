//! What `stress` prints of a pass and of a failure.

use crate::judge::{Comparison, Judge, Verdict};
use crate::programs::diagnosis::Diagnoser;
use crate::stress::{Counterexample, Search};
use crate::system::{excerpt, ui};

/// `needs_answers` is false if an interactor or a scorer judges by itself.
pub fn print_small_inputs_passed(search: &Search, needs_answers: bool) {
    let coverage = &search.coverage;
    let (different, answered) = (coverage.different_inputs, coverage.answered_inputs);
    let cases =
        format!("{} cases ({different} different inputs), seed {}", coverage.cases, search.seed);
    if !needs_answers || answered == different {
        ui::result(ui::GOOD, "Agreed", format!("on {cases}"));
    } else if answered > 0 {
        ui::result(
            ui::GOOD,
            "Agreed",
            format!("on the {answered} inputs that the reference answered, of {cases}"),
        );
    } else {
        ui::result(ui::GOOD, "Ran", format!("{cases}, with no crash"));
        let reason = "answers were not compared, as no reference gave any; write one in the kit, or name one with --reference";
        ui::result(ui::UNSURE, "Skipped", reason);
    }
}

pub fn print_limits_kept(Search { coverage, examiner, .. }: &Search) {
    let (count, answered) = (coverage.largest_inputs, coverage.answered_largest_inputs);
    if count > 0 {
        let compared = match answered {
            0 => "their answers were not compared".into(),
            _ => format!("the reference agrees on {answered}"),
        };
        ui::result(
            ui::GOOD,
            "Ran",
            format!("{count} of the largest inputs, with no crash or overflow; {compared}"),
        );
    }
    if let Some(obstacle) = &coverage.obstacle {
        let which = if count > 0 { "the other largest" } else { "the largest" };
        ui::section("Skipped", &format!("{which} inputs were not tried: {obstacle:#}"));
    }
    let limits = examiner.judge.limits;
    let time = format!("{} ms of {} ms", coverage.worst_time.as_millis(), limits.time.as_millis());
    let memory = format!("{} of {}", ui::memory(coverage.worst_memory), ui::memory(limits.memory));
    ui::result(ui::GOOD, "Worst", format!("{time}, and {memory}"));
}

/// A C++ port has no `diagnoser`, since a run of the Rust would say nothing about it.
pub fn print_failure(
    Counterexample { case, fault, outcome }: &Counterexample,
    subject: &str,
    judge: &Judge,
    diagnoser: Option<&Diagnoser>,
) {
    let has_checker = matches!(judge.rules.comparison, Comparison::Checker(_));
    ui::result(ui::BAD, &fault.verdict.to_string(), subject);
    ui::details(&excerpt::start(&case.input));
    if let Some(dialogue) = &outcome.dialogue {
        ui::section("dialogue", &dialogue.to_string());
    } else if fault.verdict == Verdict::WrongAnswer && has_checker {
        // Any other comparison shows both outputs by itself.
        ui::section("reference", &excerpt::start(case.answer.as_deref().unwrap_or_default()));
        ui::section("output", &excerpt::start(&outcome.run.stdout));
    }
    ui::section("fault", &fault.details);
    let (stderr, panic) = match diagnoser {
        Some(diagnoser) => {
            let found = diagnoser.diagnose(case, outcome);
            (found.stderr, found.panic)
        }
        None => (excerpt::end(&outcome.run.stderr), None),
    };
    if !stderr.is_empty() {
        ui::section("stderr", &stderr);
    }
    if let Some(panic) = panic {
        ui::section("with checks", &excerpt::escape(panic.to_string().as_bytes()));
    }
}
