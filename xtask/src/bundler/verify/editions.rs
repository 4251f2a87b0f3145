//! Asks the compiler which code of the bundle behaves differently from how it did in its own edition.

use super::compile::{Checker, CompileJob, is_error};
use crate::bundler::cargo::Origin;
use crate::bundler::editions::{self, Hazard};
use crate::bundler::print;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{Location, rules, tokens};
use crate::bundler::tree::{Kind, Tree};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, HashSet};

/// Gives one warning for each crate with a hazard, or refuses code that the user can mend.
/// `diagnostics` are what the compiler said of `program`.
pub fn review(
    checker: &Checker,
    kept: &Kept,
    program: &JoinedProgram,
    diagnostics: &[Diagnostic],
) -> Result<Vec<String>> {
    let tree = checker.tree;
    let mut hazards = unmended_in_older_crates(tree, program);
    if diagnostics.iter().any(editions::is_hazard) {
        for (location, diagnostic) in checker.trace(program)? {
            let in_newer = location.filter(|at| tree.graph[at.krate].edition() > checker.edition);
            hazards.extend(in_newer.zip(Hazard::reported_by(&diagnostic)));
        }
    }
    for (edition, macros) in older_macros(checker, kept, program) {
        hazards.extend(hazards_in_macros(checker, program, edition, macros)?);
    }
    report(checker, hazards)
}

fn report(checker: &Checker, hazards: Vec<(Location, Hazard)>) -> Result<Vec<String>> {
    let (tree, mut warnings) = (checker.tree, Vec::new());
    for (location, hazard) in hazards {
        let krate = &tree.graph[location.krate];
        let text = format!(
            "{location}: this edition {} code may behave differently under edition {}: {}",
            krate.edition(),
            checker.edition,
            hazard.message
        );
        match (hazard.is_observable, krate.origin == Origin::ThirdParty) {
            (true, false) => {
                bail!("{text}\n{}, or give the package the judge's edition", hazard.advice)
            }
            // Nothing can tell, and the user could mend nothing.
            (false, true) => {}
            _ => warnings.push((location.krate, text)),
        }
    }
    Ok(warnings.into_iter().unique_by(|(krate, _)| *krate).map(|(_, text)| text).collect())
}

/// What Cargo's check found and could not mend, on the lines that are in the bundle.
fn unmended_in_older_crates(tree: &Tree, program: &JoinedProgram) -> Vec<(Location, Hazard)> {
    let mut unseen: Vec<_> = tree.graph.migration.unmended.iter().collect();
    let mut hazards = Vec::new();
    if unseen.is_empty() {
        return hazards;
    }
    let lines: HashSet<usize> = unseen.iter().map(|unmended| unmended.line).collect();
    tokens::walk(program.tokens(), &mut |rest| {
        let span = rest[0].span();
        if lines.contains(&span.start().line)
            && let Some(at) = tree.sources.locate(span)
        {
            let here =
                unseen.extract_if(.., |found| found.line == at.line && found.file == at.file);
            hazards.extend(here.map(|unmended| (at.clone(), unmended.hazard.clone())));
        }
    });
    hazards
}

/// By edition, the code that Cargo's check could not look into: macros that another crate calls,
/// whether they are printed or their calls are written out.
fn older_macros(
    checker: &Checker,
    kept: &Kept,
    program: &JoinedProgram,
) -> BTreeMap<u16, TokenStream> {
    let tree = checker.tree;
    let mut by_edition: BTreeMap<u16, TokenStream> = BTreeMap::new();
    for (&id, callers) in kept.callers.iter().sorted() {
        let krate = tree[id].krate;
        if let Kind::Macro(definition) = &tree[id].kind
            && callers.iter().any(|&caller| caller != krate)
        {
            let rules = rules::split(definition.item.mac.tokens.clone());
            let written = rules.iter().map(|rule| rule.transcriber.stream());
            by_edition.entry(tree.graph[krate].edition()).or_default().extend(written);
        }
    }
    for part in &program.parts {
        tokens::walk(part.items.clone(), &mut |rest| {
            if let Some(file) = tree.sources.file_of(rest[0].span())
                && file.krate != part.krate
            {
                let edition = tree.graph[file.krate].edition();
                by_edition.entry(edition).or_default().extend([rest[0].clone()]);
            }
        });
    }
    by_edition.retain(|&edition, code| {
        editions::may_depend_on_edition(code.clone(), edition, checker.edition)
    });
    by_edition
}

/// In the bundle no macro is another crate's, so the lints see them all. They only work on code
/// that is compiled under the older edition.
fn hazards_in_macros(
    checker: &Checker,
    program: &JoinedProgram,
    edition: u16,
    macros: TokenStream,
) -> Result<Vec<(Location, Hazard)>> {
    let tree = checker.tree;
    let flags = editions::hazard_flags(edition, checker.edition);
    let print::Traced { source, spans } = print::traced(program.tokens());
    // The bundle's paths need edition 2018, and 2015 behaves no differently.
    let job = CompileJob::new(source, edition.max(2018), flags);
    let job = job.with_flags(&["--emit=metadata", "--cap-lints=allow"]);
    let diagnostics = checker.tools.compile(&job)?.diagnostics;

    let located = |diagnostic: &Diagnostic| {
        let hazard = Hazard::reported_by(diagnostic)?;
        Some((checker.locations(diagnostic, &spans).into_iter().next()?, hazard))
    };
    let mut hazards = diagnostics.iter().filter_map(located).collect_vec();
    // Newer code may not compile under that edition, and then some lints never run.
    if diagnostics.iter().any(is_error) {
        for (span, hazard) in editions::guess_hazards(macros, edition, checker.edition) {
            hazards.extend(tree.sources.locate(span).map(|location| (location, hazard)));
        }
    }
    hazards.retain(|(location, _)| tree.graph[location.krate].edition() == edition);
    Ok(hazards)
}
