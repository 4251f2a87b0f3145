//! The code that a procedural macro makes up has the edition of the macro's crate, and in the bundle
//! it has the bundle's.

use super::compile::{Checker, is_error};
use crate::bundler::cargo::Crate;
use crate::bundler::editions::{self, Hazard};
use crate::bundler::print;
use crate::bundler::proc_macros::ProcMacroCall;
use crate::bundler::rewrite::Program;
use crate::bundler::syntax::Location;
use anyhow::Result;
use itertools::Itertools;

/// At most one for each macro crate. The compiler is asked only about an output that looks doubtful.
pub fn warnings(checker: &Checker, program: &Program) -> Result<Vec<String>> {
    let graph = checker.tree.graph;
    let mut warnings = Vec::new();
    for krate in graph.crates.iter().filter(|krate| krate.target.is_proc_macro()) {
        let calls = graph.macro_calls.iter().filter(|call| call.macro_crate == krate.name());
        let doubtful = calls.filter(|call| is_doubtful(call, krate.edition(), checker.edition));
        let doubtful = doubtful.collect_vec();
        if !doubtful.is_empty()
            && let Some((location, call, reason)) = find_hazard(checker, program, krate, &doubtful)?
        {
            warnings.push(format!(
                "{location}: the edition {} code that `{}` generates may behave differently under \
                 edition {}: {reason}",
                krate.edition(),
                call.name(),
                checker.edition
            ));
        }
    }
    Ok(warnings)
}

/// Whether the macro made up an `if let .. else` or an `into_iter` that the editions disagree on.
fn is_doubtful(call: &ProcMacroCall, edition: u16, bundle_edition: u16) -> bool {
    let crosses = |year: u16| (edition < year) != (bundle_edition < year);
    let words = call.generated_words();
    let has_if_let = words.windows(2).any(|pair| pair == ["if", "let"]);
    crosses(2024) && has_if_let && words.contains(&"else")
        || (crosses(2021) || crosses(2024)) && words.contains(&"into_iter")
}

/// The lints work only under the older of the two editions.
fn find_hazard<'c>(
    checker: &Checker,
    program: &Program,
    macro_crate: &Crate,
    calls: &[&'c ProcMacroCall],
) -> Result<Option<(Location, &'c ProcMacroCall, String)>> {
    let older = macro_crate.edition().min(checker.edition);
    let mut flags = editions::hazard_flags(older, macro_crate.edition().max(checker.edition));
    flags.retain(|flag| flag.ends_with("if_let_rescope") || flag.ends_with("into_iter"));
    flags.extend(["--emit=metadata".into(), "--cap-lints=allow".into()]);
    let traced = print::traced(program.tokens());
    let diagnostics = (checker.compiler)(&traced.source, older.max(2018), &flags)?.diagnostics;

    let call_at = |location: &Location| {
        calls.iter().copied().find(|call| {
            let (file, lines) = call.lines();
            file == location.file && lines.contains(&location.line)
        })
    };
    for diagnostic in &diagnostics {
        let Some(hazard) = Hazard::reported_by(diagnostic) else { continue };
        for location in checker.locations(diagnostic, &traced.spans) {
            if let Some(call) = call_at(&location) {
                return Ok(Some((location, call, hazard.message)));
            }
        }
    }
    // After an error some lints never run. Only the user's own macros are worth a guess.
    if diagnostics.iter().any(is_error) && macro_crate.package.source.is_none() {
        for location in traced.spans.iter().filter_map(|&span| checker.tree.sources.locate(span)) {
            if let Some(call) = call_at(&location) {
                return Ok(Some((location, call, "it has an `if let` or an `into_iter`".into())));
            }
        }
    }
    Ok(None)
}
