//! `xtask update`: this version's io crate for a repository that `init` made.

use crate::scaffold::repository::{ShippedCrate, update};
use crate::system::{transaction, ui};
use anyhow::{Context, Result, ensure};
use std::path::Path;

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
    let root = here.ancestors().find(|folder| ShippedCrate::copied_to(folder).next().is_some());
    let root =
        root.with_context(|| format!("this is not a repository that `{} init` made", ui::xtask()))?;
    let report = transaction::all_or_nothing(root, || renew_all(root, arguments.force))?;
    report.into_iter().for_each(|(verb, fact)| ui::result(ui::GOOD, verb, fact));
    Ok(())
}

/// Returns the lines to print, which hold only if all of it succeeds.
fn renew_all(root: &Path, is_forced: bool) -> Result<Vec<(&'static str, String)>> {
    let (mut report, mut conflicts) = (Vec::new(), Vec::new());
    for library in ShippedCrate::copied_to(root) {
        let (folder, files) = (root.join(library.folder()), library.files()?);
        for file in update::stale_files(&folder, &files)? {
            let path = ui::path(&file.path);
            if is_forced || !file.was_changed_by_user {
                let backup =
                    file.renew()?.map(|backup| format!("; yours is {}", ui::path(&backup)));
                report.push(("Updated", path + &backup.unwrap_or_default()));
            } else if file.was_changed_by_us {
                conflicts.push(path);
            } else {
                report.push(("Kept", format!("your changes to {path}")));
            }
        }
        update::save_record(&folder, &files)?;
        report.push(("Fresh", ui::path(&folder)));
    }
    ensure!(
        conflicts.is_empty(),
        "nothing was updated, since both you and this version have changed:\n  {}\n\
         `{} update --force` replaces your files, and keeps them as NAME.orig",
        conflicts.join("\n  "),
        ui::xtask()
    );
    Ok(report)
}
