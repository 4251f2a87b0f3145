//! What Linux can tell of a whole tree of processes, through `/proc`.

use super::types::{Activity, Sample};
use libc::pid_t;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub const PEAK_MEMORY_UNIT: u64 = 1024;

/// This very program, even after Cargo has replaced its file.
pub fn own_command() -> std::io::Result<Command> {
    Ok(Command::new("/proc/self/exe"))
}

pub fn die_with_parent() {
    // SAFETY: no memory is involved.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}

/// A grandchild that leaves the process group then comes back as our child.
pub fn adopt_orphans() {
    // SAFETY: no memory is involved.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

pub fn kill_orphans() {
    let own_pid = std::process::id() as pid_t;
    while has_living_child() {
        let processes = entries(Path::new("/proc")).filter_map(|folder| Status::read(&folder));
        for child in processes.filter(|process| process.parent == own_pid) {
            // SAFETY: no memory is involved.
            unsafe { libc::kill(child.pid, libc::SIGKILL) };
        }
    }
}

/// Reaps the children that have ended, of which there may be thousands.
fn has_living_child() -> bool {
    loop {
        // SAFETY: a null status is allowed.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            0 => return true,
            -1 => return false,
            _reaped => {}
        }
    }
}

pub fn sample(pid: pid_t) -> Sample {
    let mut total = Sample::default();
    add_process(pid, &mut total);
    total
}

pub fn sample_children(pid: u32) -> Sample {
    let mut total = Sample::default();
    for child in threads(pid as pid_t).flat_map(|thread| children(&thread)) {
        add_process(child, &mut total);
    }
    total
}

/// Whether a child of `pid` no longer has the stdout that it was started with.
pub fn child_closed_stdout(pid: u32) -> bool {
    let stdout = |pid: pid_t| fs::read_link(format!("/proc/{pid}/fd/1")).ok();
    let mut children = threads(pid as pid_t).flat_map(|thread| children(&thread));
    children.any(|child| stdout(child).is_none())
}

fn add_process(pid: pid_t, total: &mut Sample) {
    let Some(status) = Status::read(Path::new(&format!("/proc/{pid}"))) else {
        // It has just ended, which is not sleep.
        total.activity = Activity::Running;
        return;
    };
    total.resident_bytes += status.resident_bytes;
    total.cpu += own_cpu(pid) + status.cpu_of_ended_children;
    for thread in threads(pid) {
        total.activity = total.activity.max(activity(&thread));
        for child in children(&thread) {
            add_process(child, total);
        }
    }
}

fn activity(thread: &Path) -> Activity {
    if Status::read(thread).is_none_or(|thread| thread.is_runnable) {
        return Activity::Running;
    }
    // The kernel's function in which it waits.
    match fs::read_to_string(thread.join("wchan")).unwrap_or_default() {
        function if function.ends_with("pipe_read") => Activity::Reading,
        function if function.ends_with("pipe_write") => Activity::Writing,
        function if function.ends_with("nanosleep") => Activity::Sleeping,
        _ => Activity::Waiting,
    }
}

/// Of all its threads, those that have ended too, and finer than `/proc` gives it.
fn own_cpu(pid: pid_t) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each pointer is valid for its call.
    unsafe {
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The `stat` file of a process or a thread.
#[derive(Debug)]
struct Status {
    pid: pid_t,
    parent: pid_t,
    is_runnable: bool,
    cpu_of_ended_children: Duration,
    resident_bytes: u64,
}

impl Status {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is the name, in brackets, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in `man proc_pid_stat`.
        let field = |number: usize| fields.get(number - 3).copied();
        let count = |number: usize| field(number)?.parse::<u64>().ok();
        // SAFETY: no memory is involved.
        let (ticks_per_second, page_bytes) =
            unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
        Some(Self {
            pid: text.split(' ').next()?.parse().ok()?,
            parent: field(4)?.parse().ok()?,
            // `D` is a wait for the disk, which is the machine's doing too.
            is_runnable: matches!(field(3)?, "R" | "D"),
            cpu_of_ended_children: Duration::from_secs(count(16)? + count(17)?)
                / ticks_per_second as u32,
            resident_bytes: count(24)? * page_bytes as u64,
        })
    }
}

fn threads(pid: pid_t) -> impl Iterator<Item = PathBuf> {
    entries(Path::new(&format!("/proc/{pid}/task")))
}

fn children(thread: &Path) -> Vec<pid_t> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
