//! Turns a problem into the rules by which answers are judged, by compiling its validators.

use super::helper::{self, Role};
use super::{function, scoring};
use crate::function::leetcode;
use crate::judge::{Comparison, JsonRules, Judge, JudgingRules, TextRules, Tolerance};
use crate::problem::{Judging, Problem};
use crate::system::process::{Limits, Program};
use crate::workspace::Workspace;
use crate::workspace::solver::{Solver, SolverKind};
use anyhow::Result;

/// Holds a build of the solver's Rust to the problem's limits and rules.
pub fn judge(
    workspace: &Workspace,
    solver: &Solver,
    problem: &Problem,
    program: Program,
) -> Result<Judge> {
    if !solver.kind.has_main() {
        return judge_of_function(workspace, solver, problem, program);
    }
    Ok(Judge::new(program, problem.limits(solver), of_binary(workspace, solver, problem)?))
}

/// For a program that calls a function: the `.js`, a port, or the Rust function itself.
pub fn judge_of_function(
    workspace: &Workspace,
    solver: &Solver,
    problem: &Problem,
    program: Program,
) -> Result<Judge> {
    let signature = function::signature(workspace, solver)?;
    let comparison = match of_binary(workspace, solver, problem)?.comparison {
        Comparison::Text(mut text) if solver.kind != SolverKind::Program => {
            if solver.kind == SolverKind::LeetCode {
                text.tolerance
                    .get_or_insert(Tolerance { absolute: leetcode::TOLERANCE, relative: 0.0 });
            }
            let any_order = solver.settings.any_order.unwrap_or_default();
            Comparison::Json(JsonRules { signature: signature.clone(), any_order, text })
        }
        other => other,
    };
    // Node reserves gigabytes that it never touches.
    let limits = Limits { reserved_memory: None, ..problem.limits(solver) };
    Ok(Judge::new(
        program,
        limits,
        JudgingRules { signature: Some(signature), ..JudgingRules::new(comparison) },
    ))
}

fn of_binary(workspace: &Workspace, solver: &Solver, problem: &Problem) -> Result<JudgingRules> {
    let prepare = |role, source| helper::validator(workspace, solver, role, source);
    let comparison = match &problem.judging {
        Some(Judging::Text(rules)) => Comparison::Text(*rules),
        Some(Judging::Checker(checker) | Judging::Interactor { checker: Some(checker), .. }) => {
            Comparison::Checker(prepare(Role::Checker, checker)?)
        }
        _ => Comparison::Text(TextRules::DEFAULT),
    };
    let interactor = match &problem.judging {
        Some(Judging::Interactor { interactor, .. }) => {
            Some(prepare(Role::Interactor, interactor)?)
        }
        _ => None,
    };
    let scorer = match &problem.judging {
        Some(Judging::Scorer(name)) => Some(scoring::scorer(workspace, solver, name)?),
        Some(Judging::Tester(name)) => Some(scoring::tester(workspace, solver, name)?),
        _ => None,
    };
    Ok(JudgingRules {
        interactor,
        scorer,
        files: problem.settings.files(),
        most_passes: problem.most_passes,
        ..JudgingRules::new(comparison)
    })
}
