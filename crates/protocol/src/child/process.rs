//! Owns an engine's process, and sees that it outlives neither its owner nor this program.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::Launch;
use super::pipes::Pipes;

pub(super) struct Process {
    child: Child,
    _guard: Option<Guard>,
}

impl Process {
    pub fn spawn(launch: &Launch) -> io::Result<(Process, Pipes)> {
        let named =
            |path: &Path, error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        // The system searches the PATH itself, and knows which files may be run.
        let mut command = Command::new(launch.program_nearby().unwrap_or_else(|| launch.command.clone()));
        command.args(&launch.args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &launch.dir {
            dir.read_dir().map_err(|error| named(dir, error))?;
            command.current_dir(dir);
        }
        if let Some(path) = &launch.stderr {
            command.stderr(zeitnot_formats::open_to_append(path).map_err(|error| named(path, error))?);
        }
        let (child, guard) = Guard::spawn(&mut command)?;
        let mut process = Process { child, _guard: guard };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let (stdin, stdout) = stdin.take().zip(stdout.take()).expect("both were asked for as pipes");
        let pipes = Pipes::new(stdin, stdout, stderr.take())?;
        Ok((process, pipes))
    }

    /// How the process ended, if it does so within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < patience => std::thread::sleep(Duration::from_millis(2)),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Launch {
    /// The file that would be run, if there is one.
    pub fn program(&self) -> Option<PathBuf> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        self.program_nearby().or_else(|| self.program_in(std::env::split_paths(&path)))
    }

    /// Scripts for other runners name an engine relative to its `dir`, or to their own directory, with or without `./`.
    fn program_nearby(&self) -> Option<PathBuf> {
        self.program_in(self.dir.iter().cloned().chain([PathBuf::new()]))
    }

    fn program_in(&self, folders: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
        let paths = folders.map(|folder| folder.join(&self.command));
        let mut candidates = paths.flat_map(|path| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path]);
        std::path::absolute(candidates.find(|path| path.is_file())?).ok()
    }
}

/// A shell that leads the engine's process group, and kills the group when its stdin closes. The kernel closes that
/// however we die, and the group holds whatever a wrapper script started too. It also keeps Ctrl-C from the engine.
#[cfg(unix)]
struct Guard(Child);

#[cfg(unix)]
impl Guard {
    fn spawn(engine: &mut Command) -> io::Result<(Child, Option<Guard>)> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        let guard = match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Ok(shell) => Some(Guard(shell)),
            // A bare container has no shell. Its processes end together anyway.
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let group = guard.as_ref().map_or(0, |guard| guard.0.id().cast_signed());
        Ok((engine.process_group(group).spawn()?, guard))
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its stdin.
        let _ = self.0.wait();
    }
}

/// A job object, whose processes Windows ends when its last handle closes.
#[cfg(windows)]
struct Guard {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Guard {
    #[allow(unsafe_code)]
    fn spawn(engine: &mut Command) -> io::Result<(Child, Option<Guard>)> {
        use std::os::windows::io::{AsRawHandle, RawHandle};
        use std::os::windows::process::CommandExt;

        #[link(name = "ntdll")]
        unsafe extern "system" {
            fn NtResumeProcess(process: RawHandle) -> i32;
        }
        // The engine must not start a child before it is in the job.
        const CREATE_SUSPENDED: u32 = 4;
        // This keeps Ctrl-C from the engine.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).map_err(io::Error::other)?;
        let mut child = engine.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let guard = job.assign_process(child.as_raw_handle() as isize).ok().map(|()| Guard { _job: job });
        // SAFETY: `child` keeps the handle open.
        if unsafe { NtResumeProcess(child.as_raw_handle()) } < 0 {
            child.kill()?;
            return Err(io::Error::other("Windows would not let it run"));
        }
        Ok((child, guard))
    }
}
