//! What `stress` prints of a pass.

use crate::stress::{Generator, Search};
use crate::system::ui;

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
        let in_kit =
            if let Generator::Kit(_) = search.generator { ", or write one in the kit" } else { "" };
        let reason =
            "answers were not compared, as no reference gave any; name one with --reference";
        ui::result(ui::UNSURE, "Skipped", format!("{reason}{in_kit}"));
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
