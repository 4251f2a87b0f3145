//! The system calls that differ between Linux, macOS and Windows.

mod clipboard;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use clipboard::copy;
pub use types::{Activity, Exit, Group, Restrictions, Sample, Usage};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Whether the system holds a new executable at its first start, for seconds, to scan it.
pub const SCANS_NEW_PROGRAMS: bool = cfg!(target_os = "macos");

/// Reading it gives nothing.
pub const EMPTY_FILE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };
