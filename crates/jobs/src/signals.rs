//! Turns SIGINT and SIGTERM into a flag while jobs run, and leaves them fatal at other times.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::Error;

/// A handler cannot be taken away again, so there is one set for the life of the process.
static HANDLERS: LazyLock<std::io::Result<Handlers>> = LazyLock::new(Handlers::install);

pub(crate) struct Handlers {
    interrupted: Arc<AtomicBool>,
    idle: Arc<AtomicBool>,
    runs: Mutex<usize>,
}

impl Handlers {
    fn install() -> std::io::Result<Self> {
        let (interrupted, idle) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(true)));
        listen(interrupted.clone(), idle.clone())?;
        Ok(Self { interrupted, idle, runs: Mutex::new(0) })
    }
}

#[cfg(unix)]
fn listen(interrupted: Arc<AtomicBool>, idle: Arc<AtomicBool>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    // A second Ctrl-C means "now". A second SIGTERM does not: `timeout` sends two.
    flag::register_conditional_default(SIGINT, interrupted.clone())?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, idle.clone())?;
        flag::register(signal, interrupted.clone())?;
    }
    Ok(())
}

/// A console has events in place of signals: Ctrl-C and Ctrl-Break.
#[cfg(windows)]
fn listen(interrupted: Arc<AtomicBool>, idle: Arc<AtomicBool>) -> std::io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let on_event = move || {
        if idle.load(Ordering::SeqCst) || interrupted.swap(true, Ordering::SeqCst) {
            std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
        }
    };
    ctrlc::set_handler(on_event).map_err(std::io::Error::other)
}

/// What interrupts a run.
pub(crate) enum Signals {
    /// While this lives, a signal asks the run to end instead of killing the process.
    Process(&'static Handlers),
    /// The run is one of several things that its process does, and leaves the signals alone.
    Flag(Arc<AtomicBool>),
}

impl Signals {
    pub fn catch() -> Result<Self, Error> {
        let handlers = HANDLERS.as_ref().map_err(|cause| Error::Signals(cause.to_string()))?;
        let mut runs = handlers.runs.lock().unwrap_or_else(PoisonError::into_inner);
        *runs += 1;
        handlers.idle.store(false, Ordering::SeqCst);
        Ok(Self::Process(handlers))
    }

    /// Stays true once set, so that a signal at the very end of one round stops the next.
    pub fn interrupted(&self) -> bool {
        match self {
            Self::Process(handlers) => handlers.interrupted.load(Ordering::SeqCst),
            Self::Flag(flag) => flag.load(Ordering::SeqCst),
        }
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        let Self::Process(handlers) = *self else { return };
        let mut runs = handlers.runs.lock().unwrap_or_else(PoisonError::into_inner);
        *runs -= 1;
        handlers.idle.store(*runs == 0 && !self.interrupted(), Ordering::SeqCst);
    }
}
