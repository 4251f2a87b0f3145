//! `cargo xtask bundle`: writes each solver's submission, and says which file to submit.

mod arguments;
mod make;
mod report;

pub use arguments::Arguments;

use crate::submission::Builder;
use crate::system::{parallel, ui};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use make::Maker;

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(arguments.manifest().as_deref())?;
    let judge = super::flags::chosen_judge(&workspace, arguments.judge.as_deref())?;
    let packages = arguments.packages(&workspace)?;
    let builder = Builder::new(&workspace, &arguments.style)?;
    let maker = Maker { arguments, workspace: &workspace, builder, judge };
    if let [only] = packages[..] {
        return report::show(maker.make(only)?, arguments);
    }
    let mut failed = Vec::new();
    parallel::in_order(
        &packages,
        parallel::cores(),
        |&package, results| drop(results.send((package, maker.make(package)))),
        |(package, made)| {
            if let Err(error) = made.and_then(|made| report::show(made, arguments)) {
                ui::error(&error);
                failed.push(package.name);
            }
        },
    )?;
    ensure!(failed.is_empty(), "could not bundle {}", failed.join(", "));
    Ok(())
}
