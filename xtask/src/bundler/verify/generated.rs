//! The code that a procedural macro makes up has the edition of the macro's crate, and in the bundle
//! it has the bundle's.

use crate::bundler::proc_macros::ProcMacroCall;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::tokens;
use crate::bundler::tree::Tree;

/// At most one for each macro crate.
pub fn warnings(tree: &Tree, program: &JoinedProgram, bundle_edition: u16) -> Vec<String> {
    let mut warnings = Vec::new();
    for krate in tree.graph.crates.iter().filter(|krate| krate.target.is_proc_macro()) {
        let calls = tree.graph.macro_calls.iter().filter(|call| call.macro_crate == krate.name());
        let mut doubtful = calls.filter(|call| is_doubtful(call, krate.edition(), bundle_edition));
        if let Some(call) = doubtful.find(|call| is_in(tree, program, call)) {
            let (file, lines) = call.lines();
            warnings.push(format!(
                "{}:{}: the edition {} code that `{}` generates may behave differently under \
                 edition {bundle_edition}: it has an `if let .. else` or an `into_iter`",
                file.display(),
                lines.start(),
                krate.edition(),
                call.name(),
            ));
        }
    }
    warnings
}

/// Whether the macro made up an `if let .. else` or an `into_iter` that the editions disagree on.
fn is_doubtful(call: &ProcMacroCall, edition: u16, bundle_edition: u16) -> bool {
    let crosses = |year: u16| (edition < year) != (bundle_edition < year);
    let words = call.generated_words();
    let has_if_let = words.windows(2).any(|pair| pair == ["if", "let"]);
    crosses(2024) && has_if_let && words.contains(&"else")
        || (crosses(2021) || crosses(2024)) && words.contains(&"into_iter")
}

fn is_in(tree: &Tree, program: &JoinedProgram, call: &ProcMacroCall) -> bool {
    let (file, lines) = call.lines();
    tokens::contains(program.tokens(), |rest| {
        let span = rest[0].span();
        lines.contains(&span.start().line)
            && tree.sources.file_of(span).is_some_and(|found| found.path == file)
    })
}
