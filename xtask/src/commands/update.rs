//! `xtask update`: this version's io crate for a repository that `init` made.

use crate::scaffold::repository::{Library, Update};
use crate::system::{transaction, ui};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// Renew the copies of judge-io and judge-kit in a repository that `init` made.
///
/// Files that you have changed are kept. If this version changes one of them too, nothing is done.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Replace the files that you have changed too, and keep yours as NAME.orig
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Cargo is not asked, since a broken copy may be the reason for the update.
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|folder| Library::copied_to(folder).next().is_some());
    let root =
        root.with_context(|| format!("this is not a repository that `{} init` made", ui::xtask()))?;
    let updates = Library::copied_to(root).map(|library| Update::plan(root, library));
    let updates: Vec<Update> = updates.try_collect()?;

    let conflicts = updates.iter().flat_map(Update::conflicts).map(ui::path).join("\n  ");
    ensure!(
        conflicts.is_empty() || arguments.force,
        "nothing was updated, since both you and this version have changed:\n  {conflicts}\n\
         `{} update --force` replaces your files, and keeps them as NAME.orig",
        ui::xtask()
    );
    transaction::all_or_nothing(root, || apply(updates, arguments))
}

fn apply(updates: Vec<Update>, arguments: &Arguments) -> Result<()> {
    for mut update in updates {
        if arguments.force {
            for backup in update.set_users_changes_aside()? {
                ui::result(ui::UNSURE, "Saved", format!("your version as {}", ui::path(&backup)));
            }
        }
        let folder = ui::path(&update.folder);
        match update.apply()? {
            0 => ui::result(ui::GOOD, "Fresh", folder),
            count => ui::result(ui::GOOD, "Updated", format!("{count} of the files in {folder}")),
        }
        for file in update.users_changes() {
            ui::result(ui::UNSURE, "Kept", format!("your changes to {}", ui::path(file)));
        }
    }
    Ok(())
}
