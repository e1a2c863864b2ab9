//! Pipes where they cannot be polled: a thread for each.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Arrival, CHUNK_BYTES};

/// Bounds the memory that a flood can take.
const QUEUED_CHUNKS: usize = 16;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Pipes {
    outgoing: SyncSender<Vec<u8>>,
    incoming: Receiver<Chunk>,
    last: Chunk,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, stdout: ChildStdout, stderr: Option<ChildStderr>) -> io::Result<Pipes> {
        let (outgoing, to_write) = mpsc::sync_channel::<Vec<u8>>(QUEUED_CHUNKS);
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        let (sender, incoming) = mpsc::sync_channel(QUEUED_CHUNKS);
        if let Some(stderr) = stderr {
            forward(stderr, sender.clone(), Chunk::Stderr)?;
        }
        forward(stdout, sender, Chunk::Stdout)?;
        Ok(Pipes { outgoing, incoming, last: Chunk::Stdout(Vec::new()) })
    }

    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<()> {
        let start = Instant::now();
        loop {
            match self.outgoing.try_send(bytes.to_vec()) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Disconnected(_)) => return Err(ErrorKind::BrokenPipe.into()),
                Err(TrySendError::Full(_)) if start.elapsed() >= patience => return Err(ErrorKind::TimedOut.into()),
                Err(TrySendError::Full(_)) => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    pub fn read(&mut self, patience: Duration) -> io::Result<Arrival<'_>> {
        self.last = match self.incoming.recv_timeout(patience) {
            Ok(chunk) => chunk,
            Err(RecvTimeoutError::Timeout) => return Ok(Arrival::Nothing),
            Err(RecvTimeoutError::Disconnected) => return Ok(Arrival::End),
        };
        Ok(match &self.last {
            Chunk::Stdout(bytes) if bytes.is_empty() => Arrival::End,
            Chunk::Stdout(bytes) => Arrival::Stdout(bytes),
            Chunk::Stderr(bytes) => Arrival::Stderr(bytes),
        })
    }
}

/// Sends on all that a pipe holds, and then an empty chunk.
fn forward(mut pipe: impl Read + Send + 'static, to: SyncSender<Chunk>, wrap: fn(Vec<u8>) -> Chunk) -> io::Result<()> {
    let pump = move || {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            let count = pipe.read(&mut chunk).unwrap_or(0);
            if to.send(wrap(chunk[..count].to_vec())).is_err() || count == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_line_goes_there_and_back_and_the_end_is_seen() {
        let mut child = Command::new("head").arg("-1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipes = Pipes::new(child.stdin.take().unwrap(), child.stdout.take().unwrap(), None).unwrap();
        let long = Duration::from_secs(60);
        assert_eq!(pipes.read(Duration::ZERO).unwrap(), Arrival::Nothing);
        pipes.write(b"uci\n", long).unwrap();
        assert_eq!(pipes.read(long).unwrap(), Arrival::Stdout(b"uci\n"));
        assert_eq!(pipes.read(long).unwrap(), Arrival::End);
        child.wait().unwrap();
    }
}
