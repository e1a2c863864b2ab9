//! Writing a time as a clock shows it.

/// A way to write whole seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockFace {
    /// Such as `62:05`.
    Minutes,
    /// Such as `1:02:05`.
    Hours,
    /// Such as `01:02:05`.
    Stopwatch,
}

impl ClockFace {
    /// ```
    /// use zeitnot_rules::ClockFace;
    ///
    /// assert_eq!(ClockFace::Minutes.show(3725), "62:05");
    /// assert_eq!(ClockFace::Hours.show(3725), "1:02:05");
    /// assert_eq!(ClockFace::Stopwatch.show(3725), "01:02:05");
    /// ```
    pub fn show(self, seconds: u64) -> String {
        let (minutes, seconds) = (seconds / 60, seconds % 60);
        match self {
            ClockFace::Minutes => format!("{minutes}:{seconds:02}"),
            ClockFace::Hours => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
            ClockFace::Stopwatch => format!("{:02}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
        }
    }
}
