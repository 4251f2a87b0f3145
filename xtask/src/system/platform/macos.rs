//! What macOS can tell of a process. Only Linux can reach one that has left its process group.

use super::types::{Activity, Sample};
use libc::pid_t;
use std::process::Command;
use std::time::Duration;

pub const PEAK_MEMORY_UNIT: u64 = 1;

pub fn own_command() -> std::io::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

pub fn die_with_parent() {}

pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub fn sample(pid: pid_t) -> Sample {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: the struct is plain integers, and the call writes at most `size` bytes to it.
    let mut info: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size) };
    Sample {
        resident_bytes: info.pti_resident_size,
        cpu: duration_of_ticks(info.pti_total_user + info.pti_total_system),
        activity: if info.pti_numrunning > 0 { Activity::Running } else { Activity::Waiting },
    }
}

/// A supervisor has only one.
pub fn sample_children(pid: u32) -> Sample {
    let mut children: [pid_t; 16] = [0; 16];
    let size = size_of_val(&children) as i32;
    // SAFETY: the call writes at most `size` bytes.
    unsafe { libc::proc_listchildpids(pid as pid_t, children.as_mut_ptr().cast(), size) };
    children.into_iter().find(|child| *child > 0).map(sample).unwrap_or_default()
}

pub fn child_closed_stdout(_pid: u32) -> bool {
    false
}

/// A tick is a nanosecond on Intel, and longer on Apple's own processors.
#[allow(deprecated, reason = "libc points to another crate for this one stable call")]
fn duration_of_ticks(ticks: u64) -> Duration {
    let mut scale = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is valid for the call.
    unsafe { libc::mach_timebase_info(&mut scale) };
    Duration::from_nanos(ticks * u64::from(scale.numer) / u64::from(scale.denom))
}
