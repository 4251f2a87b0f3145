//! Each file in `tests/cases` is a test: `cargo test -p xtask --test bundler NAME` runs one. So is
//! each in `tests/contest-crates`, whose crates are downloaded on the first run.

mod case;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod toolchain;

use std::process::ExitCode;
use toolchain::Network;

fn main() -> ExitCode {
    // The longest come first, so that no core waits for them at the end.
    let mut trials = check::trials("contest-crates", Network::Online);
    trials.extend(check::trials("cases", Network::Offline));
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}
