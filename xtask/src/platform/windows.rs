//! Starting, measuring and killing a program on Windows, by way of a job object.

use super::{Exit, Sample, Usage};
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{ChildStdin, Command};
use std::time::Duration;
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetExitCodeProcess, GetProcessTimes, INFINITE, WaitForSingleObject,
};

/// A program and everything that it starts.
pub struct Process {
    process: OwnedHandle,
    job: OwnedHandle,
}

/// Keeps Ctrl-C from reaching the command, so that it lives to clean up.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The compiler flags that give the main thread its stack.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    vec![if cfg!(target_env = "msvc") {
        format!("-Clink-arg=/STACK:{bytes}")
    } else {
        format!("-Clink-arg=-Wl,--stack,{bytes}")
    }]
}

/// Windows has no signals.
pub fn signal_name(_: i32) -> &'static str {
    "unnamed"
}

impl Process {
    /// The stack was fixed when the program was linked.
    pub fn start(
        command: &mut Command,
        _stack_bytes: u64,
    ) -> io::Result<(Self, Option<ChildStdin>)> {
        // SAFETY: null asks for default security and no name.
        let job = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(job) };
        let mut child = command.spawn()?;
        // SAFETY: both handles are open. This fails if the program has ended already.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        let stdin = child.stdin.take();
        Ok((Self { process: child.into(), job }, stdin))
    }

    pub fn sample(&self) -> Sample {
        Sample {
            resident_bytes: self.memory().map_or(0, |it| it.WorkingSetSize as u64),
            ..Sample::default()
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Waits for the program, then kills whatever it left running.
    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        let (handle, mut code) = (self.process.as_raw_handle(), 0);
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and each pointer is valid for its call.
        let timed = unsafe {
            WaitForSingleObject(handle, INFINITE);
            if GetExitCodeProcess(handle, &mut code) == 0 {
                return Err(io::Error::last_os_error());
            }
            GetProcessTimes(handle, &mut created, &mut ended, &mut kernel, &mut user) != 0
        };
        self.kill();
        let time = |it: FILETIME| {
            Duration::from_nanos(
                100 * (u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime)),
            )
        };
        let peak_bytes = self.memory().map(|it| it.PeakWorkingSetSize as u64);
        Ok((
            Exit::Code(code as i32),
            Usage { cpu: timed.then(|| time(kernel) + time(user)), peak_bytes },
        ))
    }

    fn memory(&self) -> Option<PROCESS_MEMORY_COUNTERS> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes.
        (unsafe { K32GetProcessMemoryInfo(self.process.as_raw_handle(), &mut counters, size) } != 0)
            .then_some(counters)
    }
}
