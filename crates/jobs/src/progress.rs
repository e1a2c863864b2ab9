//! Where a run tells how far it is, and what it has to say on the way.

use std::fmt::{self, Display};
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const WITH_TOTAL: &str = "{bar:24.cyan/dim} {human_pos}/{human_len}, {eta} left  {wide_msg}";
const WITHOUT_TOTAL: &str = "{human_pos}  {wide_msg}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Note,
    Warning,
    /// Something was left out, and the run goes on.
    Error,
}

/// What a listener hears.
#[derive(Clone, Copy, Debug)]
pub enum News<'a> {
    /// Of the present round. `status` is a few words, such as the current estimate.
    Count {
        done: u64,
        total: Option<u64>,
        status: &'a str,
    },
    Message(Severity, &'a str),
}

type Listener = Arc<dyn Fn(News<'_>) + Send + Sync>;

/// Clones share one count, and may be used from any thread. The default writes messages to stderr, and draws no bar.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    has_bar: bool,
    listener: Option<Listener>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { bar: ProgressBar::hidden(), has_bar: false, listener: None }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

impl Progress {
    /// Also draws a bar, if stderr is a terminal.
    pub fn with_bar() -> Self {
        Self { has_bar: true, ..Self::default() }
    }

    /// Tells everything to `listener`, and writes nothing.
    pub fn to(listener: impl Fn(News<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// Sets the words beside the bar, such as the current estimate. They stay from round to round.
    pub fn set_message(&self, message: impl Into<String>) {
        self.bar.set_message(message.into());
        self.tell_count();
    }

    /// Takes the bar off the screen while `print` writes to the terminal. `print` must not use this progress.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn say(&self, severity: Severity, message: impl Display) {
        if let Some(listener) = &self.listener {
            return listener(News::Message(severity, &message.to_string()));
        }
        let label = match severity {
            Severity::Note => "",
            Severity::Warning => "warning: ",
            Severity::Error => "error: ",
        };
        // A closed stderr is no reason to give up a long run.
        let _ = self.suspend(|| writeln!(std::io::stderr(), "{label}{message}"));
    }

    pub fn warn(&self, message: impl Display) {
        self.say(Severity::Warning, message);
    }

    /// Begins a round. A [`Runner`](crate::Runner) does this, and the counting, itself.
    pub fn start(&self, done: u64, total: Option<u64>) {
        let style = ProgressStyle::with_template(if total.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL });
        self.bar.set_style(style.expect("the template is valid").progress_chars("━╸─"));
        self.bar.reset();
        total.map_or_else(|| self.bar.unset_length(), |total| self.bar.set_length(total));
        self.bar.set_position(done);
        self.bar.reset_eta();
        if self.has_bar {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(500));
        }
        self.tell_count();
    }

    pub(crate) fn advance(&self) {
        self.bar.inc(1);
        self.tell_count();
    }

    pub fn set_done(&self, done: u64) {
        self.bar.set_position(done);
        self.tell_count();
    }

    pub fn clear(&self) {
        self.bar.disable_steady_tick();
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    fn tell_count(&self) {
        if let Some(listener) = &self.listener {
            listener(News::Count { done: self.bar.position(), total: self.bar.length(), status: &self.bar.message() });
        }
    }
}
