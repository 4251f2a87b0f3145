//! `cargo xtask`: reads the command line and dispatches.

mod bundler;
mod commands;
mod function;
mod judge;
mod problem;
mod programs;
mod scaffold;
mod stress;
mod submission;
mod system;
mod workspace;

use anyhow::{Error, Result};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;
use system::{cargo_build, parallel, process, ui};

/// Bundle, judge and study solvers for online judges.
///
/// SOLVER is a package name, or any part of one that fits no other, such as `1780` or `dice`. A
/// contest's name, such as `abc351`, means all its solvers, and `.` means the solver here.
#[derive(Parser)]
#[command(bin_name = ui::xtask(), version)]
enum Command {
    Bundle(commands::bundle::Arguments),
    Submit(commands::submit::Arguments),
    Test(commands::test::Arguments),
    Run(commands::run::Arguments),
    Stress(commands::stress::Arguments),
    Score(commands::score::Arguments),
    New(commands::new::Arguments),
    Fetch(commands::fetch::Arguments),
    List(commands::list::Arguments),
    Add(commands::add::Arguments),
    Bench(commands::bench::Arguments),
    Explain(commands::explain::Arguments),
    Init(commands::init::Arguments),
    Update(commands::update::Arguments),
    Completions(commands::completions::Arguments),
}

/// No part of the stable interface: xtask is a program.
#[doc(hidden)]
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(exit_after_panic));
    let result = match process::serve_if_asked() {
        Some(served) => served.map(|()| ExitCode::SUCCESS),
        None => cargo_build::serve_as_wrapper(bundler::compile_and_record_macros)
            .unwrap_or_else(|| run(Command::parse()).map(|()| ExitCode::SUCCESS)),
    };
    if let Some(usage_error) = result.as_ref().err().and_then(Error::downcast_ref::<clap::Error>) {
        usage_error.exit();
    }
    result.inspect_err(ui::error).unwrap_or(ExitCode::FAILURE)
}

/// Other processes end xtask's children and remove its temporary files, so nothing need unwind.
fn exit_after_panic(panic: &std::panic::PanicHookInfo) {
    let backtrace = std::backtrace::Backtrace::capture();
    eprintln!("error: xtask has a bug: {panic}");
    if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
        eprintln!("{backtrace}");
    }
    std::process::exit(1);
}

fn run(command: Command) -> Result<()> {
    if let Some(toolchain) = workspace::cargo_compete::toolchain_override() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("RUSTUP_TOOLCHAIN", toolchain) };
    }
    process::temporary::set_up()?;
    // That thread has the large stack.
    let ((), result) = parallel::join(|| (), || dispatch(command))?;
    process::temporary::remove_all();
    result
}

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Bundle(arguments) => commands::bundle::run(&arguments),
        Command::Submit(arguments) => commands::submit::run(&arguments),
        Command::Test(arguments) => commands::test::run(&arguments),
        Command::Run(arguments) => commands::run::run(&arguments),
        Command::Stress(arguments) => commands::stress::run(&arguments),
        Command::Score(arguments) => commands::score::run(&arguments),
        Command::New(arguments) => commands::new::run(&arguments),
        Command::Fetch(arguments) => commands::fetch::run(&arguments),
        Command::List(arguments) => commands::list::run(&arguments),
        Command::Add(arguments) => commands::add::run(&arguments),
        Command::Bench(arguments) => commands::bench::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Init(arguments) => commands::init::run(&arguments),
        Command::Update(arguments) => commands::update::run(&arguments),
        Command::Completions(arguments) => {
            commands::completions::run(&arguments, Command::command())
        }
    }
}
