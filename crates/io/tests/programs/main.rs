//! `input!`, `println!`, `run` and `run_interactive`, seen from outside a process.

mod child;
mod input_macro;
mod output;
mod run;

use std::process::ExitCode;
use std::time::Duration;

fn main() -> ExitCode {
    if let Ok(name) = std::env::var(child::PROGRAM) {
        let status = run::be(&name).or_else(|| output::be(&name));
        return status.unwrap_or_else(|| input_macro::be(&name));
    }
    // A missing flush or a needless wait would hang both sides. The children start no such thread,
    // since a program's only thread takes another path.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(60));
        eprintln!("a program waited for a minute");
        std::process::exit(1);
    });
    output::test();
    run::test();
    input_macro::test();
    ExitCode::SUCCESS
}
