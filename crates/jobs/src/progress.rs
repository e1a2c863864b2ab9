//! The progress bar, which only a terminal sees.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const TEMPLATE: &str = "{bar:24.cyan/dim} {human_pos}/{human_len}, {eta} left  {wide_msg}";

/// Set by a program that runs a command and shows its progress itself. Progress then goes to stderr as lines.
pub const PROGRESS_VARIABLE: &str = "ZEITNOT_PROGRESS";

/// The jobs done, the jobs in the round, and the message, if this is such a line.
pub fn read_progress(line: &str) -> Option<(u64, u64, &str)> {
    let mut words = line.strip_prefix("progress ")?.splitn(3, ' ');
    Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?))
}

/// A handle on the run's progress bar. Clones share the bar, and may be used from any thread.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    wanted: bool,
    as_lines: bool,
}

impl Progress {
    pub(crate) fn new(wanted: bool) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid").progress_chars("━╸─");
        let as_lines = wanted && std::env::var_os(PROGRESS_VARIABLE).is_some();
        Self { bar: ProgressBar::hidden().with_style(style), wanted, as_lines }
    }

    /// Sets the words beside the bar, such as the current estimate. They stay from round to round.
    pub fn set_message(&self, message: impl Into<String>) {
        self.bar.set_message(message.into());
    }

    /// Takes the bar off the screen while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Writes a line to stderr, terminal or not.
    pub(crate) fn note(&self, line: &str) {
        // A closed stderr is no reason to give up a long run.
        let _ = self.suspend(|| writeln!(std::io::stderr(), "{line}"));
    }

    pub(crate) fn start(&self, done: u64, total: u64) {
        self.bar.reset();
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.reset_eta();
        if self.wanted {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(500));
        }
        self.write_line();
    }

    pub(crate) fn advance(&self) {
        self.bar.inc(1);
        self.write_line();
    }

    fn write_line(&self) {
        let line =
            || format!("progress {} {} {}\n", self.bar.position(), self.bar.length().unwrap_or(0), self.bar.message());
        // The reader has gone, and with it anyone who wants the result.
        if self.as_lines && std::io::stderr().write_all(line().as_bytes()).is_err() {
            std::process::exit(1);
        }
    }

    pub(crate) fn set_done(&self, done: u64) {
        self.bar.set_position(done);
    }

    pub(crate) fn clear(&self) {
        self.bar.disable_steady_tick();
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}
