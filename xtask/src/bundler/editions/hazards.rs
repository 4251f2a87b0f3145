//! Code that may behave differently under the bundle's edition, and that no edit has mended.

use super::lints::{self, EditionChange};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

#[derive(Clone, Debug)]
pub struct Hazard {
    /// The compiler's description.
    pub message: String,
    /// Whether the program's own code can tell the difference. If not, a warning is enough.
    pub is_observable: bool,
    /// What the author of the code can do.
    pub advice: &'static str,
}

pub fn is_hazard(diagnostic: &Diagnostic) -> bool {
    matches!(lints::change_reported_by(diagnostic), Some((_, EditionChange::Silent)))
}

impl Hazard {
    pub fn reported_by(diagnostic: &Diagnostic) -> Option<Self> {
        if !is_hazard(diagnostic) {
            return None;
        }
        let lint = lints::code(diagnostic);
        let advice = match lint {
            "array_into_iter" | "boxed_slice_into_iter" => "write `.iter()`",
            "rust_2021_incompatible_closure_captures" => {
                "start the closure with `let _ = &variable;`"
            }
            _ => "give the temporary value a `let` of its own",
        };
        // Most changes of drop order involve only a standard guard, such as a `Ref`, and nothing
        // can tell. One between two `Drop` impls of the program's own is another matter.
        let is_observable = lint != "tail_expr_drop_order" || own_destructors(diagnostic) > 1;
        Some(Self { message: diagnostic.message.clone(), is_observable, advice })
    }
}

/// How many of the destructors that a diagnostic points to lie outside the standard library.
fn own_destructors(diagnostic: &Diagnostic) -> usize {
    let is_own = |span: &DiagnosticSpan| !span.file_name.replace('\\', "/").contains("/library/");
    let destructors = diagnostic.children.iter().filter(|note| note.message.contains("destructor"));
    destructors.filter(|note| note.spans.iter().any(is_own)).count()
}
