//! The flags of `new`.

use crate::judge::scoring::Objective;
use crate::scaffold::Blueprint;
use std::path::PathBuf;

/// Add solvers: by name, by link, or from the Competitive Companion browser extension.
///
/// Makes crates/NAME and fixtures/NAME, ready for every other command. To start from a file of your
/// own, set `template = "FILE"` under `[workspace.metadata.new]` in the root Cargo.toml.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Package names, such as boj-1000-sum, or links to problems; abc183/a makes a group
    #[arg(value_name = "NAME", required_unless_present_any = ["listen", "from"])]
    #[arg(conflicts_with_all = ["listen", "port", "once"])]
    pub names: Vec<String>,
    /// The judge, such as atcoder [default: from the start of the name, or from the link]
    #[arg(long, value_name = "J")]
    pub judge: Option<String>,
    /// Start from a copy of this solution; without NAME, the file's name is used
    #[arg(long, value_name = "FILE.rs", conflicts_with = "listen")]
    pub from: Option<PathBuf>,
    /// The problem is interactive: flush each line, and add an interactor to fill in
    #[arg(long)]
    pub interactive: bool,
    /// The problem is a function with this signature, in Rust or C++, or LeetCode's stub
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["listen", "from", "interactive"])]
    pub signature: Option<String>,
    /// Save the examples on a function's page as fixtures, for a new or an old solver; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["listen", "from", "interactive"])]
    pub examples: Option<PathBuf>,
    /// Take the cases, limits and judging from a Kattis, Polygon or Library Checker package, or
    /// from a heuristic contest's tools; a folder or a zip
    #[arg(long, value_name = "PATH", conflicts_with_all = ["listen", "interactive", "signature", "examples"])]
    pub package: Option<PathBuf>,
    /// For a heuristic contest: whether the highest or the lowest score is best [default: max]
    #[arg(long, requires = "package")]
    pub objective: Option<Objective>,
    /// Take problems and their samples from Competitive Companion, until Ctrl-C
    #[arg(long)]
    pub listen: bool,
    /// The port to listen on [default: the first free one that the extension tries]
    #[arg(long, value_name = "P", requires = "listen")]
    pub port: Option<u16>,
    /// Stop listening after one problem or contest
    #[arg(long, requires = "listen")]
    pub once: bool,
}

impl Arguments {
    /// The flags that hold for every solver. The extension misses some interactive problems.
    pub(super) fn apply_to(&self, blueprint: &mut Blueprint) {
        if self.judge.is_some() {
            blueprint.settings.judge.clone_from(&self.judge);
        }
        blueprint.settings.objective = self.objective;
        if self.interactive {
            blueprint.make_interactive();
        }
    }
}
