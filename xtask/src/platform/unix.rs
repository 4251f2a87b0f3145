//! Starting, measuring and killing a program on Linux and macOS.

use super::{Exit, Sample, Usage};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command};
use std::time::Duration;

/// A program and everything that it starts.
pub struct Process(libc::pid_t);

/// Keeps Ctrl-C from reaching the command, so that it lives to clean up.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// The compiler flags that give the main thread its stack. Linux sets it when the program starts.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    // Apple's linker takes no more than this on arm64.
    let flag = format!("-Clink-arg=-Wl,-stack_size,{:#x}", bytes.min(512 << 20));
    cfg!(target_os = "macos").then_some(flag).into_iter().collect()
}

pub fn signal_name(signal: i32) -> &'static str {
    match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTERM => "SIGTERM",
        _ => "unnamed",
    }
}

impl Process {
    pub fn start(
        command: &mut Command,
        stack_bytes: u64,
    ) -> io::Result<(Self, Option<ChildStdin>)> {
        let set_limits = move || {
            for (resource, wanted) in [(libc::RLIMIT_STACK, stack_bytes), (libc::RLIMIT_CORE, 0)] {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a valid `rlimit`.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            Ok(())
        };
        system::adopt_orphans();
        // SAFETY: the hook makes only system calls. It also makes this a real fork: after a vfork,
        // the program's peak memory would start at ours.
        let mut child = unsafe { command.process_group(0).pre_exec(set_limits) }.spawn()?;
        Ok((Self(child.id() as libc::pid_t), child.stdin.take()))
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
        // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
        let (mut status, mut usage): (i32, libc::rusage) = (0, unsafe { std::mem::zeroed() });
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
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let cpu = time(usage.ru_utime) + time(usage.ru_stime);
        Ok((exit, Usage { cpu: Some(cpu), peak_bytes: Some(usage.ru_maxrss as u64 * unit) }))
    }
}

#[cfg(target_os = "linux")]
mod system {
    use super::{Duration, Sample};
    use std::fs;
    use std::path::{Path, PathBuf};

    /// A grandchild that leaves the process group then comes back as our child.
    pub fn adopt_orphans() {
        // SAFETY: no memory is involved.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
    }

    pub fn kill_orphans() {
        // SAFETY: a null status is allowed. The call fails once we have no child at all.
        while unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } >= 0 {
            for (pid, _) in
                parents().into_iter().filter(|(_, parent)| *parent == std::process::id() as i32)
            {
                // SAFETY: no memory is involved.
                unsafe { libc::kill(pid, libc::SIGKILL) };
            }
        }
    }

    pub fn sample(pid: libc::pid_t) -> Sample {
        let waits = entries(format!("/proc/{pid}/task"))
            .filter_map(|thread| second_number(&thread.join("schedstat")));
        Sample {
            resident_bytes: resident_bytes(pid),
            starved: Duration::from_nanos(waits.max().unwrap_or(0)),
        }
    }

    /// With that of its children, where the kernel lists them.
    fn resident_bytes(pid: libc::pid_t) -> u64 {
        // SAFETY: no memory is involved.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
        let lists = entries(format!("/proc/{pid}/task"))
            .filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
        let children: u64 = lists
            .map(|list| {
                list.split_whitespace().flat_map(str::parse).map(resident_bytes).sum::<u64>()
            })
            .sum();
        children + page * second_number(Path::new(&format!("/proc/{pid}/statm"))).unwrap_or(0)
    }

    /// Every process, with its parent.
    fn parents() -> Vec<(libc::pid_t, libc::pid_t)> {
        let read = |folder: PathBuf| {
            let stat = String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?).into_owned();
            let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
            Some((stat.split(' ').next()?.parse().ok()?, parent.parse().ok()?))
        };
        entries("/proc".into()).filter_map(read).collect()
    }

    fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    fn second_number(file: &Path) -> Option<u64> {
        fs::read_to_string(file).ok()?.split_whitespace().nth(1)?.parse().ok()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::Sample;

    /// Only Linux can reach a process that has left its group.
    pub fn adopt_orphans() {}

    pub fn kill_orphans() {}

    #[cfg(target_os = "macos")]
    pub fn sample(pid: libc::pid_t) -> Sample {
        let size = size_of::<libc::proc_taskinfo>() as i32;
        // SAFETY: the struct is plain integers, and the call writes at most `size` bytes to it.
        let mut info: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
        unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size) };
        Sample { resident_bytes: info.pti_resident_size, ..Sample::default() }
    }

    #[cfg(not(target_os = "macos"))]
    pub fn sample(_: libc::pid_t) -> Sample {
        Sample::default()
    }
}
