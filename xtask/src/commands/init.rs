//! `xtask init`: a workspace of the user's own.

use crate::scaffold::repository::{self, Files, Library, Origin, WORKFLOW_FILE};
use crate::system::{transaction, ui};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// Start a repository of your own for your solutions.
///
/// It gets a manifest, the io crate, a fixtures folder, a README and a CI workflow. No file that is
/// there already is changed.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The folder, which is made if it is not there
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<()> {
    ensure!(!folder.is_file(), "{} is a file; choose a folder", folder.display());
    ensure!(
        !repository::was_made_by_init(folder),
        "{} is such a repository already; `{} update` renews its io crate",
        folder.display(),
        ui::xtask()
    );
    let is_taken = |path: &PathBuf| folder.join(path).symlink_metadata().is_ok();
    for path in ["Cargo.toml", Library::Io.folder()].map(PathBuf::from) {
        let shown = folder.join(&path);
        ensure!(!is_taken(&path), "{} exists already; choose another folder", shown.display());
    }
    let origin = Origin::find();
    let others = repository::other_files(origin.as_ref()).into_iter();
    let (kept, mut new_files): (Vec<_>, Vec<_>) = others.partition(|(path, _)| is_taken(path));
    new_files.extend(repository::core_files()?);

    write(folder, &new_files)
        .with_context(|| format!("cannot make {}, so nothing was written", folder.display()))?;

    ui::result(ui::GOOD, "Created", format!("a workspace in {}", folder.display()));
    for (path, _) in &kept {
        let remark = if path.ends_with(".gitignore") { "; it should list /target" } else { "" };
        ui::result(ui::UNSURE, "Kept", format!("your {}{remark}", path.display()));
    }
    let has_our_workflow = new_files.iter().any(|(path, _)| path.ends_with(WORKFLOW_FILE));
    if has_our_workflow && origin.is_none_or(|origin| origin.is_on_this_machine()) {
        let advice = "set XTASK_GIT there to a git URL of xtask that GitHub can reach";
        ui::result(ui::UNSURE, "Note", format!("before you push {WORKFLOW_FILE}, {advice}"));
    }
    next_steps();
    Ok(())
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let existing = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
    transaction::all_or_nothing(existing, || {
        files
            .iter()
            .try_for_each(|(path, text)| transaction::save(&folder.join(path), text.as_bytes()))
    })
}

fn next_steps() {
    let xtask = match ui::xtask() {
        // The alias belongs to the clone.
        "cargo xtask" => {
            ui::result(ui::GOOD, "Install", "xtask with `cargo install --locked --path xtask`");
            "xtask"
        }
        installed => installed,
    };
    ui::result(
        ui::GOOD,
        "Next",
        format!("in that folder, run `{xtask} new --listen` or `{xtask} new NAME`"),
    );
}
