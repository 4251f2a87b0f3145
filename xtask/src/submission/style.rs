//! The flags that change what a bundle holds, for every command that makes one.

use crate::system::cargo_build::Features;
use std::path::PathBuf;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Style {
    /// Leave out all spaces and comments that can go
    #[arg(long)]
    pub minify: bool,
    /// Keep the code that nothing uses
    #[arg(long)]
    pub keep_unused: bool,
    /// Leave out the crates that the judge has
    #[arg(long)]
    pub judge_crates: bool,
    #[command(flatten)]
    pub features: Features,
    /// Compile the bundle with this compiler, such as the judge's older one
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
}
