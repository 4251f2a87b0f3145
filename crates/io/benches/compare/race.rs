//! Times two programs on one input, each as a whole process, as a judge would.

use judge_io::Writer;
use judge_kit::Choices;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const ROUNDS: usize = 15;

/// How a program gets its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    File,
    Pipe,
}

pub fn print_heading(rival: &str) {
    println!("{:<24}{:>11}{rival:>11}{:>10}", "workload", "judge-io", "× faster");
}

/// Runs ours and the rival in alternation, checks that they print the same, and prints a row.
pub fn race(
    name: &str,
    generate: impl Fn(&mut Choices, &mut Writer),
    feed: Feed,
    mut programs: [Command; 2],
) -> io::Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge-io-bench");
    fs::create_dir_all(&folder)?;
    let input = folder.join("input");
    let mut writer = Writer::new(File::create(&input)?);
    generate(&mut Choices::from_seed(1), &mut writer);
    writer.flush()?;
    drop(writer);

    let outputs = ["ours", "theirs"].map(|file| folder.join(file));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (index, program) in programs.iter_mut().enumerate() {
            program.stdout(File::create(&outputs[index])?);
            times[index].push(time(program, &input, feed)?);
        }
        assert!(fs::read(&outputs[0])? == fs::read(&outputs[1])?, "{name}: outputs differ");
    }
    let [ours, theirs] = times.map(median_ms);
    println!("{name:<24}{ours:>8.1} ms{theirs:>8.1} ms{:>10.2}", theirs / ours);
    // The commands hold the files open.
    drop(programs);
    fs::remove_dir_all(folder)
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn time(command: &mut Command, input: &Path, feed: Feed) -> io::Result<Duration> {
    let text = fs::read(input)?;
    command.stdin(if feed == Feed::File { File::open(input)?.into() } else { Stdio::piped() });
    let before = clock();
    let mut child = command.spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        pipe.write_all(&text)?;
    }
    assert!(child.wait()?.success(), "{command:?} failed");
    Ok(clock() - before)
}

/// The CPU time of all the child processes that have ended.
#[cfg(unix)]
fn clock() -> Duration {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

/// Elapsed time, since Windows counts CPU time in steps as long as a whole job.
#[cfg(not(unix))]
fn clock() -> Duration {
    std::time::UNIX_EPOCH.elapsed().expect("the clock is past 1970")
}
