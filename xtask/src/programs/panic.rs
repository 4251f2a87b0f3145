//! Finds the user's own line in what a panicking solver wrote.

use crate::system::excerpt;
use crate::system::process::Run;
use crate::workspace::solver::Solver;
use std::fmt;
use std::path::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    /// Such as `crates/sum/src/main.rs:5:17`.
    pub place: String,
    pub message: String,
    /// Whether the panic itself names a library, and `place` is the solver's call that led there.
    pub is_in_library: bool,
}

impl Panic {
    pub fn in_run(run: &Run, solver: &Solver) -> Option<Self> {
        Self::find(&run.stderr_text(), solver.workspace.root(), solver.folder())
    }

    /// `stderr` should hold a backtrace. Places are given from the workspace's `root`.
    fn find(stderr: &str, root: &Path, solver_folder: &Path) -> Option<Self> {
        let mut lines = stderr.lines();
        let reported =
            lines.find_map(|line| line.split_once(" panicked at ")?.1.strip_suffix(':'))?;
        let message = lines.next()?.to_owned();
        let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
        let mut places = std::iter::once(reported).chain(frames).map(|place| root.join(place));
        let place =
            places.find(|place| place.starts_with(solver_folder)).unwrap_or(reported.into());
        let place = place.strip_prefix(root).unwrap_or(&place).display().to_string();
        Some(Self { is_in_library: place != reported, place, message })
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, excerpt::escape(self.message.as_bytes()))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_overflow_in_the_standard_library_is_traced_to_the_solver() {
        let stderr = "x = 1

thread 'main' (7) panicked at /rustc/1/library/core/src/iter/traits/accum.rs:149:1:
attempt to add with overflow
stack backtrace:
   3: <i32 as core::iter::traits::accum::Sum>::sum
             at /rustc/1/library/core/src/iter/traits/accum.rs:149:1
   4: sum::solve
             at /my solvers/crates/sum/src/main.rs:5:17
   5: sum::main
             at /my solvers/crates/sum/src/main.rs:9:5";
        let panic = Panic::find(stderr, "/my solvers".as_ref(), "/my solvers/crates/sum".as_ref());
        let wanted = "crates/sum/src/main.rs:5:17: attempt to add with overflow";
        assert_eq!(panic.unwrap().to_string(), wanted);
    }
}
