//! A program to run, with its input, its surroundings and its limits.

use super::limits::Limits;
use super::program::Program;
use super::run::Run;
use super::supervisor::{self, Order, Waiting};
use super::temporary;
use crate::system::platform::{self, Group};
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};
use tempfile::TempDir;

/// How much of the end of stderr is kept.
const STDERR_BYTES: u64 = 32 << 20;
/// What a program needs to start, or to find an interpreter, on any system.
const BASIC_VARIABLES: [&str; 4] = ["PATH", "HOME", "SYSTEMROOT", "USERPROFILE"];

#[derive(Clone, Debug)]
enum Stdin {
    Nothing,
    File(PathBuf),
    Pipe(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Job {
    pub(super) order: Order,
    input: Stdin,
    output_file: Option<PathBuf>,
    wants_empty_folder: bool,
}

/// The standard streams for [`Job::start`].
#[derive(Debug)]
pub struct Streams {
    pub stdin: Stdio,
    pub stdout: Stdio,
    pub stderr: Stdio,
}

impl Job {
    pub fn new(program: &Program, limits: Limits) -> Self {
        let Program { path, arguments, folder } = program.clone();
        let (program, folder) = (path.into(), folder.into());
        let order = Order { program, arguments, folder, limits, ..Order::default() };
        Self { order, input: Stdin::Nothing, output_file: None, wants_empty_folder: false }
    }

    /// Takes the command's program, arguments, folder and variables.
    pub fn from_command(command: &Command, limits: Limits) -> Self {
        let mut job = Self::new(&Program::new(command.get_program()), limits);
        job.order.arguments = command.get_args().map(OsString::from).collect();
        job.order.folder = command.get_current_dir().unwrap_or(Path::new(".")).into();
        for (name, value) in command.get_envs() {
            job.order.variables.push((name.into(), value.map(OsString::from)));
        }
        job
    }

    pub fn arguments(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.order.arguments.extend(arguments.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn variable(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.order.variables.push((name.into(), Some(value.as_ref().into())));
        self
    }

    pub fn folder(mut self, folder: &Path) -> Self {
        self.order.folder = folder.into();
        self.wants_empty_folder = false;
        self
    }

    /// Runs it in another folder. Arguments that name files in its present one still lead there.
    pub fn moved_to(mut self, folder: &Path) -> Self {
        let present = PathBuf::from(&self.order.folder);
        for argument in self.order.arguments.iter_mut().filter(|word| present.join(word).is_file())
        {
            *argument = present.join(&*argument).into();
        }
        self.folder(folder)
    }

    /// As on a judge: in an empty folder, and without the user's variables.
    pub fn isolated(mut self) -> Self {
        let is_basic =
            |name: &OsString| BASIC_VARIABLES.iter().any(|basic| name.eq_ignore_ascii_case(basic));
        let removed = std::env::vars_os().map(|(name, _)| name).filter(|name| !is_basic(name));
        self.order.variables.splice(..0, removed.map(|name| (name, None)));
        self.wants_empty_folder = true;
        self
    }

    /// Gives it the file as stdin, as a judge does.
    pub fn input(self, file: &Path) -> Self {
        Self { input: Stdin::File(file.into()), ..self }
    }

    /// Sends it the file through a pipe.
    pub fn piped_input(self, file: &Path) -> Self {
        Self { input: Stdin::Pipe(file.into()), ..self }
    }

    /// Writes its stdout to a new file, and not to [`Run::stdout`].
    pub fn output_to(self, file: &Path) -> Self {
        Self { output_file: Some(file.into()), ..self }
    }

    /// Time spent waiting while `partner` works does not count.
    pub fn in_dialogue_with(mut self, partner: &Running) -> Self {
        self.order.waiting = Waiting::CountsIfPartnerWaits { supervisor: partner.supervisor.id() };
        self
    }

    /// Time spent waiting for another program does not count.
    pub fn waiting_freely(mut self) -> Self {
        self.order.waiting = Waiting::CountsIfSleeping;
        self
    }

    /// It costs less, and a program may go further past its memory limit before it is ended.
    pub fn watched_loosely(mut self) -> Self {
        self.order.is_watched_loosely = true;
        self
    }

    /// What it starts may live on after it, as a browser or the clipboard's program must.
    pub fn sparing_orphans(mut self) -> Self {
        self.order.spares_orphans = true;
        self
    }

    pub fn limits(&self) -> Limits {
        self.order.limits
    }

    /// Runs it to its end, and collects what it wrote.
    pub fn run(&self) -> Result<Run> {
        let open = |path: &Path| {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let (stdin, to_feed) = match &self.input {
            Stdin::Nothing => (Stdio::null(), None),
            Stdin::File(path) => (open(path)?.into(), None),
            Stdin::Pipe(path) => (Stdio::piped(), Some(open(path)?)),
        };
        let stdout = match &self.output_file {
            Some(path) => File::create(path)?.into(),
            None => Stdio::piped(),
        };
        let mut running = self.start(Streams { stdin, stdout, stderr: Stdio::piped() })?;
        if let Some((file, pipe)) = to_feed.zip(running.supervisor.stdin.take()) {
            thread::spawn(move || feed(file, pipe));
        }
        running.finish()
    }

    /// Runs it on xtask's own stdout and stderr, where it can read the terminal and Ctrl-C
    /// reaches it. With no input set, it gets xtask's stdin too.
    pub fn run_attached(&self) -> Result<Run> {
        let stdin = match &self.input {
            Stdin::Nothing => Stdio::inherit(),
            Stdin::File(path) | Stdin::Pipe(path) => File::open(path)?.into(),
        };
        let mut job = self.clone();
        job.order.group = Group::Terminal;
        job.start(Streams { stdin, stdout: Stdio::inherit(), stderr: Stdio::inherit() })?.finish()
    }

    pub fn start(&self, streams: Streams) -> Result<Running> {
        let (folder, lifeline, order) = self.write_order()?;
        let mut command = platform::own_command()?;
        command.arg(supervisor::FLAG).arg(folder.path());
        command.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
        if order.group == Group::Own {
            platform::detach(&mut command);
        }
        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        let stderr = supervisor.stderr.take().map(|pipe| thread::spawn(|| read_the_end(pipe)));
        Ok(Running { supervisor, stderr, lifeline, folder, order })
    }

    /// Makes the folder that a supervisor needs, and locks its lifeline.
    pub(super) fn write_order(&self) -> Result<(TempDir, File, Order)> {
        let folder = temporary::folder()?;
        let lifeline = File::create(folder.path().join(supervisor::LIFELINE_FILE))?;
        lifeline.lock().context("cannot lock a temporary file")?;
        let order = self.order_in(folder.path())?;
        fs::write(folder.path().join(supervisor::ORDER_FILE), serde_json::to_vec(&order)?)?;
        Ok((folder, lifeline, order))
    }

    /// The program's temporary files go into `folder` too, so that a killed compiler leaves none.
    fn order_in(&self, folder: &Path) -> Result<Order> {
        let mut order = self.order.clone();
        if self.wants_empty_folder {
            let empty = folder.join("empty");
            fs::create_dir(&empty)?;
            order.folder = empty.into();
        }
        order.variables.push((platform::TEMPORARY_FOLDER_VARIABLE.into(), Some(folder.into())));
        Ok(order)
    }
}

/// A program that has been started. Dropping this kills it.
#[derive(Debug)]
pub struct Running {
    supervisor: Child,
    stderr: Option<JoinHandle<Vec<u8>>>,
    lifeline: File,
    folder: TempDir,
    order: Order,
}

impl Running {
    /// Its stdout reaches its end only when the program has ended, even if the program closes it.
    pub fn take_pipes(&mut self) -> Result<(ChildStdin, ChildStdout)> {
        let Child { stdin, stdout, .. } = &mut self.supervisor;
        stdin.take().zip(stdout.take()).context("the program has no pipes")
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.supervisor.try_wait(), Ok(None))
    }

    /// Has the supervisor kill the program.
    pub fn stop(&self) {
        let _ = self.lifeline.unlock();
    }

    /// Waits for the program, and collects the output that was not taken.
    pub fn finish(mut self) -> Result<Run> {
        let limits = self.order.limits;
        let mut stdout = Vec::new();
        if let Some(pipe) = &mut self.supervisor.stdout {
            pipe.take(limits.output + 1).read_to_end(&mut stdout)?;
        }
        let output_bytes = stdout.len() as u64;
        if output_bytes > limits.output {
            self.stop();
        }
        let status = self.supervisor.wait()?;
        let stderr = self.stderr.take().and_then(|reader| reader.join().ok()).unwrap_or_default();

        let name = self.order.program.display();
        let run = self.order.read_report(self.folder.path())?;
        let run =
            run.with_context(|| format!("the supervisor of {name} ended early ({status})"))?;
        Ok(Run { stdout, output_bytes, stderr, ..run })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
        let _ = self.supervisor.wait();
    }
}

pub(super) fn read_the_end(mut stream: impl Read) -> Vec<u8> {
    let mut end = Vec::new();
    while stream.by_ref().take(STDERR_BYTES).read_to_end(&mut end).is_ok_and(|bytes| bytes > 0) {
        end.drain(..end.len().saturating_sub(STDERR_BYTES as usize));
    }
    end
}

/// By plain writes, as `cat` would: `io::copy` would splice the file's pages in without copying.
fn feed(mut file: File, mut pipe: ChildStdin) -> io::Result<()> {
    let mut block = vec![0; 1 << 17];
    loop {
        match file.read(&mut block)? {
            0 => return Ok(()),
            bytes => pipe.write_all(&block[..bytes])?,
        }
    }
}
