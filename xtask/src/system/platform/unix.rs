//! Starting, measuring and killing a program on Linux and macOS.

#[cfg(target_os = "linux")]
use super::linux as system;
#[cfg(not(target_os = "linux"))]
use super::macos as system;
use super::types::{Exit, Group, Restrictions, Sample, Usage};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};

pub use system::{child_closed_stdout, own_command, sample_children};

pub const TEMPORARY_FOLDER_VARIABLE: &str = "TMPDIR";
pub const PYTHON: &str = "python3";

/// Keeps Ctrl-C from reaching the command, so that it lives to clean up.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Lets this process finish its work when it is told to end along with xtask.
pub fn survive_termination_signals() {
    // A handler, because the programs that it starts would inherit `SIG_IGN`.
    extern "C" fn do_nothing(_signal: libc::c_int) {}
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        // SAFETY: the handler touches nothing.
        unsafe { libc::signal(signal, do_nothing as *const () as libc::sighandler_t) };
    }
}

/// Whether stdout or stderr is a pipe that is full, because its reader is behind.
pub fn has_unread_output() -> bool {
    [libc::STDOUT_FILENO, libc::STDERR_FILENO].into_iter().any(|fd| {
        let mut stream = libc::pollfd { fd, events: libc::POLLOUT, revents: 0 };
        // SAFETY: the call gets one valid `pollfd`, and does not wait.
        unsafe { libc::poll(&mut stream, 1, 0) == 0 }
    })
}

/// The compiler flags that give the main thread its stack. Linux sets it when the program starts.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    Vec::from_iter(cpp_stack_flag(bytes).map(|flag| format!("-Clink-arg={flag}")))
}

/// The same for a C++ compiler.
pub fn cpp_stack_flag(bytes: u64) -> Option<String> {
    // Apple's linker takes no more than this on arm64.
    cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{:#x}", bytes.min(512 << 20)))
}

/// When the file was last written, moved or put back, whatever modification time it was given.
pub fn change_time(path: &Path) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    let seconds = metadata.ctime().try_into().ok()?;
    Some(SystemTime::UNIX_EPOCH + Duration::new(seconds, metadata.ctime_nsec() as u32))
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755))
}

/// A program and everything that it starts.
#[derive(Debug)]
pub struct Process(libc::pid_t);

/// For one that was started with no restrictions of its own.
impl From<Child> for Process {
    fn from(child: Child) -> Self {
        Self(child.id() as libc::pid_t)
    }
}

impl Process {
    pub fn start(command: &mut Command, restrictions: Restrictions) -> io::Result<Self> {
        let restrict = move || {
            let limits = [
                (libc::RLIMIT_STACK, restrictions.stack_bytes),
                (libc::RLIMIT_DATA, restrictions.reserved_bytes),
                (libc::RLIMIT_CORE, Some(0)),
            ];
            for (resource, wanted) in limits {
                let Some(wanted) = wanted else { continue };
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a valid `rlimit`.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            system::die_with_parent();
            Ok(())
        };
        if !restrictions.spares_orphans {
            system::adopt_orphans();
        }
        if restrictions.group == Group::Own {
            command.process_group(0);
        }
        // SAFETY: the hook makes only system calls. It also makes this a real fork: after a vfork,
        // the program's peak memory would start at ours.
        Ok(unsafe { command.pre_exec(restrict) }.spawn()?.into())
    }

    pub fn sample(&self) -> Sample {
        system::sample(self.0)
    }

    pub fn kill(&self) {
        // SAFETY: no memory is involved. The negative number names the process group.
        unsafe {
            libc::kill(-self.0, libc::SIGKILL);
            libc::kill(self.0, libc::SIGKILL);
        }
    }

    /// Waits for the program, then kills whatever it left running.
    pub fn wait(&self) -> io::Result<(Exit, Usage)> {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are valid for the call.
        if unsafe { libc::wait4(self.0, &mut status, 0, &mut usage) } < 0 {
            return Err(io::Error::last_os_error());
        }
        self.kill();
        system::kill_orphans();
        let exit = if libc::WIFSIGNALED(status) {
            Exit::Signal(libc::WTERMSIG(status))
        } else {
            Exit::Code(libc::WEXITSTATUS(status))
        };
        let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
        let peak_bytes = usage.ru_maxrss as u64 * system::PEAK_MEMORY_UNIT;
        Ok((exit, Usage { cpu: Some(cpu), peak_bytes: Some(peak_bytes) }))
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
