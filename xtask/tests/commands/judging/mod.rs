//! The local judge and the daily loop, through the command line.

mod contest_loop;
mod daily_loop;
mod freshness;
mod helpers;
mod interactive;
mod packages;
#[cfg(target_os = "linux")]
mod processes;
mod programs;
mod verdicts;
