//! What the standard library has no safe call for.
//!
//! No declaration has a `cfg`, though each system has only some of the functions. The bundler
//! respells them for edition 2024 where the compiler points, so every machine must compile them.

#![allow(unsafe_code, unreachable_code, unused)]

use crate::swar;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, TryLockError};

/// WebAssembly, which a Programmers function is compiled to, has none of these functions.
pub const HAS_LIBC: bool = !cfg!(target_family = "wasm");

extern "C" {
    pub fn atexit(callback: extern "C" fn()) -> i32;
    fn _exit(status: i32) -> !;
    fn dlsym(library: usize, name: *const u8) -> Option<&'static AtomicBool>;
    fn poll(request: &mut PollFd, count: usize, timeout: i32) -> i32;
}

/// The descriptor, the events to look for, and those that were found.
#[repr(C)]
struct PollFd(i32, i16, i16);

extern "system" {
    fn PeekNamedPipe(pipe: usize, _: usize, _: u32, _: usize, size: &mut u32, _: usize) -> i32;
    fn FlsAlloc(on_drop: extern "system" fn(usize)) -> u32;
    fn FlsSetValue(slot: u32, value: usize) -> i32;
}

/// Whether the output has been sent for the last time, or is to be dropped.
pub static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// Set by the first print. Nothing else here names the output's buffer, so that a bundle with no
/// print lacks it.
pub static FLUSH: OnceLock<fn()> = OnceLock::new();

/// The lock of the output's buffer.
pub static PRINTING: Mutex<()> = Mutex::new(());

pub fn is_anyone_printing() -> bool {
    matches!(PRINTING.try_lock(), Err(TryLockError::WouldBlock))
}

/// Sends what the judge may be waiting for.
pub fn flush_before_read() {
    match FLUSH.get() {
        Some(flush) if input_would_wait() => flush(),
        // std's flush would wait for any thread that holds its lock. A later write reports an error.
        None if is_only_thread() => drop(io::stdout().flush()),
        _ => {}
    }
}

/// Writes to standard output without std's lock, which another thread may hold for ever.
pub fn write(bytes: &[u8]) -> io::Result<()> {
    // SAFETY: standard output stays open, and `ManuallyDrop` keeps the `File` from closing it.
    #[cfg(unix)]
    return ManuallyDrop::<File>::new(unsafe { std::os::fd::FromRawFd::from_raw_fd(1) })
        .write_all(bytes);
    // A console takes UTF-16, which std sees to.
    #[cfg(windows)]
    if !io::stdout().is_terminal() {
        use std::os::windows::io::{AsRawHandle, FromRawHandle};
        // SAFETY: as above.
        let file = unsafe { File::from_raw_handle(io::stdout().as_raw_handle()) };
        return ManuallyDrop::new(file).write_all(bytes);
    }
    io::stdout().write_all(bytes).and(io::stdout().flush())
}

/// Whether standard input is open and has nothing to give yet.
pub fn input_would_wait() -> bool {
    const POLLIN: i16 = 1;
    // SAFETY: there is one request, and the call writes only to it.
    #[cfg(unix)]
    return unsafe { poll(&mut PollFd(0, POLLIN, 0), 1, 0) <= 0 };
    #[cfg(windows)]
    {
        let pipe = std::os::windows::io::AsRawHandle::as_raw_handle(&io::stdin()) as usize;
        let mut size = 0;
        // SAFETY: the call writes only to `size`. It fails for all but an open pipe.
        if unsafe { PeekNamedPipe(pipe, 0, 0, 0, &mut size, 0) } != 0 {
            return size == 0;
        }
    }
    io::stdin().is_terminal()
}

/// Whether the program has started no thread. Only glibc tells.
#[inline]
pub fn is_only_thread() -> bool {
    static FLAG: OnceLock<Option<&AtomicBool>> = OnceLock::new();
    // SAFETY: the name ends in a zero. It is that of a byte which is 0 or 1, or of nothing.
    #[cfg(target_os = "linux")]
    if let Some(flag) =
        FLAG.get_or_init(|| unsafe { dlsym(0, b"__libc_single_threaded\0".as_ptr()) })
    {
        return flag.load(Relaxed);
    }
    false
}

/// On Windows `process::exit` skips `atexit`, but not the callbacks in the sections `.CRT$XL*`. The
/// name has a comma because macOS takes no other.
#[cfg(not(target_family = "wasm"))]
#[used]
#[link_section = ".CRT$XLB,exit"]
static ON_WINDOWS: extern "system" fn(usize, u32, usize) = on_event;

/// Wine sends no event at the process's end, but it drops the exiting thread's fiber-local values.
/// So each thread gets one as it starts.
extern "system" fn on_event(_: usize, event: u32, _: usize) {
    const PROCESS_END: u32 = 0;
    const THREAD_END: u32 = 3;
    static SLOT: OnceLock<u32> = OnceLock::new();
    #[cfg(windows)]
    if event == PROCESS_END {
        on_end(0);
    } else if event != THREAD_END {
        // SAFETY: the callback does not unwind, and the value is no pointer.
        unsafe { FlsSetValue(*SLOT.get_or_init(|| FlsAlloc(on_end)), 1) };
    }
}

extern "system" fn on_end(fiber_local: usize) {
    let Some(flush) = FLUSH.get().filter(|_| !IS_ENDING.load(Relaxed)) else { return };
    // At the process's end the other threads have been killed, and will never return the lock.
    if !is_anyone_printing() {
        IS_ENDING.fetch_or(fiber_local == 0, Relaxed);
        flush();
    } else if fiber_local == 0 {
        fail("a thread was printing at the exit");
    }
}

/// Ends the program with status 1, and drops the output that is buffered. Unlike `process::exit`,
/// it may be called during an exit.
pub fn fail(error: &str) -> ! {
    IS_ENDING.store(true, Relaxed);
    let _ = writeln!(io::stderr(), "error: {error}");
    if !HAS_LIBC {
        panic!("{error}");
    }
    // SAFETY: it has no precondition.
    unsafe { _exit(1) }
}

/// The start of `bytes` that [`count_ascii`](swar::count_ascii) counts, as text. For a short word
/// `from_utf8` takes longer than finding it.
#[inline]
pub fn ascii_start(bytes: &[u8], low: u8) -> &str {
    // SAFETY: it counts only ASCII, which is UTF-8.
    unsafe { std::str::from_utf8_unchecked(&bytes[..swar::count_ascii(bytes, low)]) }
}
