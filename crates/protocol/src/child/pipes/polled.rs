//! Pipes on Unix: polled in the caller's thread, so that a move costs no hand-off between threads.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::{Arrival, CHUNK_BYTES};

pub struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout, stderr: Option<ChildStderr>) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Pipes { stdin, stdout, stderr, chunk: vec![0; CHUNK_BYTES] })
    }

    pub fn write(&mut self, mut bytes: &[u8], patience: Duration) -> io::Result<()> {
        let mut blocked_since = None;
        while !bytes.is_empty() {
            match self.stdin.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    let waited = blocked_since.get_or_insert_with(Instant::now).elapsed();
                    let left = patience.checked_sub(waited).ok_or(ErrorKind::TimedOut)?;
                    poll(&mut [PollFd::new(&self.stdin, PollFlags::OUT)], left)?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn read(&mut self, patience: Duration) -> io::Result<Arrival<'_>> {
        let stdout = PollFd::new(&self.stdout, PollFlags::IN);
        let stderr = self.stderr.as_ref().map(|stderr| PollFd::new(stderr, PollFlags::IN));
        let count = 1 + usize::from(stderr.is_some());
        let mut pipes = [stdout.clone(), stderr.unwrap_or(stdout)];
        poll(&mut pipes[..count], patience)?;
        let [out, err] = pipes.map(|pipe| pipe.revents());

        // A dying engine's last words on stderr are read before its end is reported.
        let stdout_first = out.contains(PollFlags::IN) || err.is_empty();
        if !stdout_first && let Some(stderr) = &mut self.stderr {
            let count = stderr.read(&mut self.chunk)?;
            if count == 0 {
                self.stderr = None;
            }
            return Ok(Arrival::Stderr(&self.chunk[..count]));
        }
        if out.is_empty() {
            return Ok(Arrival::Nothing);
        }
        Ok(match self.stdout.read(&mut self.chunk)? {
            0 => Arrival::End,
            count => Arrival::Stdout(&self.chunk[..count]),
        })
    }
}

fn poll(pipes: &mut [PollFd<'_>], patience: Duration) -> io::Result<()> {
    match rustix::event::poll(pipes, Timespec::try_from(patience).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
