//! The CPU time of all the programs that a benchmark has run.

use std::time::Duration;

#[cfg(unix)]
pub fn cpu_of_ended_children() -> Option<Duration> {
    // SAFETY: `rusage` is plain integers, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Some(duration(usage.ru_utime) + duration(usage.ru_stime))
}

#[cfg(not(unix))]
pub fn cpu_of_ended_children() -> Option<Duration> {
    None
}
