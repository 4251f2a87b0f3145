//! `input!`, `run` and `run_interactive`, seen from outside a process.

mod child;
mod input_macro;
mod run;

use std::process::ExitCode;
use std::time::Duration;

fn main() -> ExitCode {
    // A missing flush or a needless wait would hang both sides.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(60));
        eprintln!("a program waited for a minute");
        std::process::exit(1);
    });
    if let Ok(name) = std::env::var(child::PROGRAM) {
        return run::be(&name).unwrap_or_else(|| input_macro::be(&name));
    }
    run::test();
    input_macro::test();
    ExitCode::SUCCESS
}
