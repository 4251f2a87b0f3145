//! Starting, measuring and killing a program on Windows, by way of a job object.

use super::types::{Exit, Restrictions, Sample, Usage};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FileBasicInfo, GetFileInformationByHandleEx,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetCurrentProcess, GetExitCodeProcess, GetProcessTimes, INFINITE,
    TerminateProcess, WaitForSingleObject,
};

pub const TEMPORARY_FOLDER_VARIABLE: &str = "TMP";
pub const PYTHON: &str = "python";

pub fn own_command() -> io::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

/// Keeps Ctrl-C from reaching the command, so that it lives to clean up.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Windows has no such signals. If a supervisor is ended, its job object ends the program.
pub fn survive_termination_signals() {}

/// Windows does not tell, so all elapsed time counts there.
pub fn has_unread_output() -> bool {
    false
}

pub fn sample_children(_pid: u32) -> Sample {
    Sample::default()
}

pub fn child_closed_stdout(_pid: u32) -> bool {
    false
}

/// The compiler flags that give the main thread its stack.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    vec![if cfg!(target_env = "msvc") {
        format!("-Clink-arg=/STACK:{bytes}")
    } else {
        format!("-Clink-arg=-Wl,--stack,{bytes}")
    }]
}

/// The same for MinGW's C++ compiler.
pub fn cpp_stack_flag(bytes: u64) -> Option<String> {
    Some(format!("-Wl,--stack,{bytes}"))
}

/// When the file was last written, moved or put back, whatever modification time it was given.
pub fn change_time(path: &Path) -> Option<SystemTime> {
    /// Windows counts from 1601.
    const SECONDS_TO_UNIX_EPOCH: u64 = 11_644_473_600;
    // This flag lets a folder be opened too.
    let mut options = std::fs::File::options();
    let file = options.access_mode(0).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path).ok()?;
    let mut info = FILE_BASIC_INFO::default();
    let (handle, size) = (file.as_raw_handle(), size_of_val(&info) as u32);
    // SAFETY: the handle is open, and the call writes at most `size` bytes.
    check(unsafe {
        GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut info).cast(), size)
    })
    .ok()?;
    let ticks = u64::try_from(info.ChangeTime.max(info.LastWriteTime)).ok()?;
    let since_1601 =
        Duration::from_nanos(ticks % 10_000_000 * 100) + Duration::from_secs(ticks / 10_000_000);
    let since_epoch = since_1601.checked_sub(Duration::from_secs(SECONDS_TO_UNIX_EPOCH))?;
    Some(SystemTime::UNIX_EPOCH + since_epoch)
}

/// Windows has no such permission.
pub fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_executable(file: &Path) -> bool {
    file.is_file()
}

/// A program. Everything that it starts ends when the supervisor does.
#[derive(Debug)]
pub struct Process(OwnedHandle);

/// For one that was started with no restrictions of its own.
impl From<Child> for Process {
    fn from(child: Child) -> Self {
        Self(child.into())
    }
}

impl Process {
    pub fn start(command: &mut Command, restrictions: Restrictions) -> io::Result<Self> {
        if !restrictions.spares_orphans {
            join_new_job(restrictions)?;
        }
        // Microsoft's linkers share one server, which would die with the job that started it and
        // fail the others. Under a name of its own, each job gets its own.
        command.env("_MSPDBSRV_ENDPOINT_", format!("xtask-{}", std::process::id()));
        Ok(command.spawn()?.into())
    }

    pub fn sample(&self) -> Sample {
        Sample {
            resident_bytes: self.memory().map_or(0, |memory| memory.WorkingSetSize as u64),
            cpu: self.cpu().unwrap_or_default(),
            ..Sample::default()
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.0.as_raw_handle(), 1) };
    }

    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        let mut code = 0;
        // SAFETY: the handle is open, and the pointer is valid for the call.
        unsafe {
            WaitForSingleObject(self.0.as_raw_handle(), INFINITE);
            check(GetExitCodeProcess(self.0.as_raw_handle(), &mut code))?;
        }
        let peak_bytes = self.memory().map(|memory| memory.PeakWorkingSetSize as u64);
        Ok((Exit::Code(code as i32), Usage { cpu: self.cpu(), peak_bytes }))
    }

    fn cpu(&self) -> Option<Duration> {
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        let handle = self.0.as_raw_handle();
        // SAFETY: the handle is open, and each pointer is valid for the call.
        check(unsafe { GetProcessTimes(handle, &mut created, &mut ended, &mut kernel, &mut user) })
            .ok()?;
        Some(duration(kernel) + duration(user))
    }

    fn memory(&self) -> Option<PROCESS_MEMORY_COUNTERS> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes.
        check(unsafe { K32GetProcessMemoryInfo(self.0.as_raw_handle(), &mut counters, size) })
            .ok()?;
        Some(counters)
    }
}

/// Puts the supervisor itself into a job that is killed when the supervisor ends. The program is
/// then in the job from its first instruction, and is not started at all if this fails.
fn join_new_job(restrictions: Restrictions) -> io::Result<()> {
    // SAFETY: null asks for default security and no name.
    let job = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    if let Some(bytes) = restrictions.reserved_bytes {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        limits.ProcessMemoryLimit = bytes as usize;
    }
    let (handle, size) = (job.as_raw_handle(), size_of_val(&limits) as u32);
    // SAFETY: the handle is open, and the first call reads `size` bytes of `limits`.
    unsafe {
        let class = JobObjectExtendedLimitInformation;
        check(SetInformationJobObject(handle, class, (&raw const limits).cast(), size))?;
        check(AssignProcessToJobObject(handle, GetCurrentProcess()))?;
    }
    // Closing the handle would kill the supervisor too, so it stays open until that ends.
    std::mem::forget(job);
    Ok(())
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn duration(time: FILETIME) -> Duration {
    Duration::from_nanos(
        100 * (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)),
    )
}
