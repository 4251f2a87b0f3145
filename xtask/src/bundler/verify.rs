//! Has the compiler check a draft, and says where in the sources any fault lies.

use super::graph::editions::SILENT_CHANGES;
use super::graph::{MAIN, Origin};
use super::load::{Loader, Location};
use super::print::Draft;
use super::{Bundle, Options};
use anyhow::{Result, bail};
use itertools::Itertools;

/// An error or a warning about a source text.
pub struct Diagnostic {
    pub is_error: bool,
    /// `E0308`, or the name of a lint.
    pub code: Option<String>,
    pub message: String,
    /// Its line, then the lines of the macro calls that led there.
    pub lines: Vec<usize>,
}

/// Compiles a source text, with extra flags.
pub type Compiler<'a> = &'a dyn Fn(&str, &[String]) -> Result<Vec<Diagnostic>>;

pub enum Outcome {
    Passed(Bundle),
    Failed(String),
}

/// Lints that `cargo check` never reaches. They fail `cargo run` as well, so they stay errors.
const BUILD_LINTS: [&str; 2] = ["arithmetic_overflow", "unconditional_panic"];
const MOST_ERRORS: usize = 5;

pub fn check(
    draft: &Draft,
    loader: &Loader,
    options: &Options,
    compiler: Compiler,
) -> Result<Outcome> {
    let crates = &loader.graph.crates;
    let is_newer = |krate: usize| crates[krate].edition() > options.edition;
    let watched = SILENT_CHANGES.iter().filter(|_| draft.crates().any(is_newer));
    let flags = watched.map(|lint| format!("--force-warn={lint}")).collect_vec();

    let mut bundle = draft.render(&[]);
    let mut diagnostics = compiler(&bundle.source, &flags)?;
    // Cargo caps a dependency's lints, and a newer edition denies more of them.
    let errors = diagnostics.iter().filter(|it| it.is_error);
    let lints = errors.filter_map(|it| it.code.clone()).filter(|code| !code.starts_with('E'));
    let allowed =
        lints.filter(|lint| !BUILD_LINTS.contains(&lint.as_str())).sorted().dedup().collect_vec();
    if !allowed.is_empty() {
        bundle = draft.render(&allowed);
        diagnostics = compiler(&bundle.source, &flags)?;
    }

    let is_hazard =
        |it: &Diagnostic| it.code.as_deref().is_some_and(|code| SILENT_CHANGES.contains(&code));
    let mut located: Vec<(Option<Location>, Diagnostic)> = Vec::new();
    if diagnostics.iter().any(|it| it.is_error || is_hazard(it)) {
        // With a token on each line, a line number is a place in the sources.
        let (text, spans) = draft.render_traced(&allowed);
        for diagnostic in compiler(&text, &flags)? {
            let near = |line: &usize| {
                (1..=*line).rev().take(30).find_map(|it| loader.locate(*spans.get(it - 1)?))
            };
            let places = diagnostic.lines.iter().filter_map(near);
            located.push((places.min_by_key(|it| crates[it.krate].origin), diagnostic));
        }
    }
    if diagnostics.iter().any(|it| it.is_error) {
        if !located.iter().any(|(_, it)| it.is_error) {
            located = diagnostics.into_iter().map(|it| (None, it)).collect();
        }
        let errors = located.iter().filter(|(_, it)| it.is_error).take(MOST_ERRORS);
        let lines = errors.map(|(place, it)| {
            format!("{}{}", place.iter().map(|it| format!("{it}: ")).join(""), it.message)
        });
        return Ok(Outcome::Failed(lines.unique().join("\n")));
    }

    let in_newer = located.into_iter().filter(|(_, it)| is_hazard(it));
    let in_newer = in_newer
        .filter_map(|(place, it)| Some((place.filter(|it| is_newer(it.krate))?, it.message)));
    let in_older = loader.graph.migration.hazards.iter();
    let in_older = in_older
        .filter_map(|it| Some((draft.find(loader, &it.file, it.line)?, it.message.clone())));
    for (place, message) in in_newer.chain(in_older).unique_by(|(place, _)| place.krate) {
        let (own, bundled) = (crates[place.krate].edition(), options.edition);
        let text = format!(
            "{place}: this edition {own} code may behave differently under edition {bundled}: {message}"
        );
        if crates[place.krate].origin != Origin::ThirdParty {
            bail!(
                "{text}\ngive the temporary value a `let` of its own, or give the package the judge's edition"
            );
        }
        bundle.warnings.push(text);
    }
    if crates[MAIN].facts.checks_overflow {
        bundle
            .warnings
            .push("the release profile checks for overflow, and a judge does not".into());
    }
    Ok(Outcome::Passed(bundle))
}
