//! `xtask init`: a workspace of the user's own.

use crate::scaffold::repository::starter::{self, InstallSource, WORKFLOW_FILE};
use crate::scaffold::repository::{self, ShippedCrate};
use crate::system::{transaction, ui};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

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
    let is_taken = |path: &str| folder.join(path).symlink_metadata().is_ok();
    for path in ["Cargo.toml", ShippedCrate::Io.folder()] {
        let shown = folder.join(path);
        ensure!(!is_taken(path), "{} exists already; choose another folder", shown.display());
    }
    let whole = std::path::absolute(folder)?;
    let existing = whole.ancestors().find(|above| above.exists()).unwrap_or(&whole);
    // Cargo puts this path in front of `members`, and reads the two as one pattern.
    let real = dunce::canonicalize(existing)?.join(whole.strip_prefix(existing)?);
    ensure!(
        glob::Pattern::new(&real.to_string_lossy()).is_ok_and(|glob| glob.matches_path(&real)),
        "Cargo would find no crates in {}, since it reads brackets and `**` in a path as a \
         pattern; choose a place without them",
        real.display()
    );

    let source = InstallSource::find().unwrap_or_default();
    let (kept, new): (Vec<_>, Vec<_>) =
        starter::files(&source).into_iter().partition(|(path, _)| is_taken(path));
    transaction::all_or_nothing(existing, || {
        ShippedCrate::Io.copy_to(folder)?;
        new.iter()
            .try_for_each(|(path, text)| transaction::save(&folder.join(path), text.as_bytes()))
    })
    .with_context(|| format!("cannot make {}, so nothing was written", folder.display()))?;

    ui::result(ui::GOOD, "Created", format!("a workspace in {}", folder.display()));
    for (path, ours) in &kept {
        ui::result(ui::UNSURE, "Kept", format!("your {path}"));
        if [".gitignore", ".vscode/settings.json"].contains(path) {
            ui::details(&format!("it should have:\n{ours}"));
        }
    }
    if source.url.is_empty() && new.iter().any(|(path, _)| *path == WORKFLOW_FILE) {
        let advice = "set XTASK_GIT there to a public git URL of xtask, and XTASK_REV to a commit";
        ui::result(ui::UNSURE, "Note", format!("before you push {WORKFLOW_FILE}, {advice}"));
    }
    // The alias belongs to the clone.
    let xtask = ui::xtask().trim_start_matches("cargo ");
    if xtask != ui::xtask() {
        ui::result(ui::GOOD, "Install", "xtask with `cargo install --locked --path xtask`");
    }
    let next = format!("in that folder, run `{xtask} new --listen` or `{xtask} new NAME`");
    ui::result(ui::GOOD, "Next", next);
    Ok(())
}
