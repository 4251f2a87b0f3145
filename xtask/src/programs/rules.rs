//! Turns a problem into the rules by which answers are judged, by compiling its validators.

use super::helper::{self, Role};
use super::{function, scoring};
use crate::function::{Signature, leetcode};
use crate::judge::{Comparison, JsonRules, Judge, Rules, TextRules, Tolerance, Validator};
use crate::problem::{self, Judging, Problem, ValidatorSource};
use crate::system::process::Program;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::Result;

/// For the solver's own problem.
pub fn of(workspace: &Workspace, solver: &Solver) -> Result<Rules> {
    of_problem(workspace, solver, &problem::of(workspace, solver)?)
}

/// Holds `program` to the problem's limits and rules.
pub fn judge(
    workspace: &Workspace,
    solver: &Solver,
    problem: &Problem,
    program: Program,
) -> Result<Judge> {
    Ok(Judge::new(program, problem.limits(solver), of_problem(workspace, solver, problem)?))
}

/// For a program that calls a function: the `.js`, a port, or the Rust function itself.
pub fn of_function(workspace: &Workspace, solver: &Solver, signature: &Signature) -> Result<Rules> {
    let problem = problem::of(workspace, solver)?;
    let comparison = match of_binary(workspace, solver, &problem)?.comparison {
        Comparison::Text(mut text) if solver.settings.function.is_some() => {
            if solver.settings.is_for_leetcode() {
                text.tolerance
                    .get_or_insert(Tolerance { absolute: leetcode::TOLERANCE, relative: 0.0 });
            }
            let (signature, any_order) =
                (signature.clone(), solver.settings.any_order.unwrap_or_default());
            Comparison::Json(JsonRules { signature, any_order, text })
        }
        other => other,
    };
    Ok(Rules { signature: Some(signature.clone()), ..Rules::new(comparison) })
}

fn of_problem(workspace: &Workspace, solver: &Solver, problem: &Problem) -> Result<Rules> {
    if solver.is_only_a_function() {
        return of_function(workspace, solver, &function::require(workspace, solver)?.signature);
    }
    of_binary(workspace, solver, problem)
}

fn of_binary(workspace: &Workspace, solver: &Solver, problem: &Problem) -> Result<Rules> {
    let prepare = |role: Role, source: &ValidatorSource| -> Result<Validator> {
        let ValidatorSource { name, folder, include, .. } = source;
        let helper = helper::prepare_with_headers(workspace, solver, role, name, folder, include)?;
        let validator = Validator {
            program: helper.program,
            folder: helper.folder,
            protocol: source.protocol,
            flags: source.flags.clone(),
        };
        validator.check_flags()?;
        Ok(validator)
    };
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
    Ok(Rules {
        interactor,
        scorer,
        files: problem.files.clone(),
        most_passes: problem.most_passes,
        ..Rules::new(comparison)
    })
}
