//! Reads and writes a process's pipes without ever waiting past a given time.

#[cfg(unix)]
mod polled;
// Also built in tests, so that it is tested on every system.
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

const CHUNK_BYTES: usize = 16 << 10;

/// What one wait brought.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Arrival<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    Nothing,
    /// Its stdout is closed.
    End,
}
