//! Turns a problem into the rules by which answers are judged, by compiling its validators.

use super::helper::{HelperBuilder, Role};
use super::{function, scoring};
use crate::function::leetcode;
use crate::judge::{Comparison, JsonRules, Judge, JudgingRules, Tolerance};
use crate::problem::{Judging, Problem};
use crate::system::process::{Limits, Program};
use crate::workspace::solver::Solver;
use anyhow::Result;

/// Holds a build of the solver's Rust to the problem's limits and rules.
pub fn judge(solver: &Solver, problem: &Problem, program: Program) -> Result<Judge> {
    let (limits, rules) = (problem.limits(solver), of_problem(solver, problem)?);
    let judge = Judge { program, limits, rules, variables: Vec::new() };
    if solver.kind.has_main() { Ok(judge) } else { for_function(solver, judge) }
}

/// For a program that calls a function: the `.js`, a port, or the Rust function itself.
pub fn for_function(solver: &Solver, judge: Judge) -> Result<Judge> {
    let signature = function::signature(solver)?;
    let comparison = match judge.rules.comparison {
        Comparison::Text(mut text) if solver.kind.has_function() => {
            if solver.kind.has_site_driver() {
                text.tolerance
                    .get_or_insert(Tolerance { absolute: leetcode::TOLERANCE, relative: 0.0 });
            }
            let any_order = solver.settings.any_order.unwrap_or_default();
            Comparison::Json(JsonRules { signature: signature.clone(), any_order, text })
        }
        other => other,
    };
    let rules = JudgingRules { comparison, signature: Some(signature), ..JudgingRules::default() };
    // Node reserves gigabytes that it never touches.
    Ok(Judge { rules, limits: Limits { reserved_memory: None, ..judge.limits }, ..judge })
}

fn of_problem(solver: &Solver, problem: &Problem) -> Result<JudgingRules> {
    let (files, most_passes) = (problem.settings.files(), problem.most_passes);
    let mut rules = JudgingRules { files, most_passes, ..JudgingRules::default() };
    let prepare = |role, source| HelperBuilder { solver, role }.validator(source);
    if let Some(Judging::Interactor { interactor, .. }) = &problem.judging {
        rules.interactor = Some(prepare(Role::Interactor, interactor)?);
    }
    match &problem.judging {
        Some(Judging::Text(text)) => rules.comparison = Comparison::Text(*text),
        Some(Judging::Checker(checker) | Judging::Interactor { checker: Some(checker), .. }) => {
            rules.comparison = Comparison::Checker(prepare(Role::Checker, checker)?);
        }
        Some(Judging::Scorer(name)) => rules.scorer = Some(scoring::scorer(solver, name)?),
        Some(Judging::Tester(name)) => rules.scorer = Some(scoring::tester(solver, name)?),
        _ => {}
    }
    Ok(rules)
}
