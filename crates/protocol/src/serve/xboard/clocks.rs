//! XBoard's time controls, turned into the limits of one search.

use std::time::Duration;

use zeitnot_rules::{Color, Game};

use super::lag::Lag;
use crate::{ClockState, Limits};

/// Under `st`, overstepping loses the game, so a move aims a little short.
const MOVE_TIME_SHARE: f64 = 0.95;
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(20);

pub struct Clocks {
    /// Zero for a single period.
    moves: u32,
    base: Duration,
    increment: Duration,
    move_time: Option<Duration>,
    pub depth: Option<u32>,
    /// Nodes that count as a second.
    pub node_rate: Option<u64>,
    own: Duration,
    /// `own` has been charged for a move, and no report has come since.
    is_counted: bool,
    pub opponents: Duration,
    /// Only on a chess server.
    pub lag: Option<Lag>,
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok().filter(|time| time.as_secs() < 1 << 32)
}

impl Default for Clocks {
    /// XBoard's own default: 40 moves in 5 minutes.
    fn default() -> Clocks {
        let base = Duration::from_secs(300);
        Clocks {
            moves: 40,
            base,
            increment: Duration::ZERO,
            move_time: None,
            depth: None,
            node_rate: None,
            own: base,
            is_counted: false,
            opponents: base,
            lag: None,
        }
    }
}

impl Clocks {
    /// `MOVES MINUTES[:SECONDS] INCREMENT`. Whatever follows the base's digits announces later periods, and is ignored.
    pub fn set_level(&mut self, arguments: &str) -> Option<()> {
        let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
        let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
        (self.moves, self.base, self.increment) =
            (moves.parse().ok()?, seconds(minutes)? * 60 + seconds(extra)?, seconds(increment)?);
        (self.move_time, self.own, self.opponents) = (None, self.base, self.base);
        Some(())
    }

    pub fn set_move_time(&mut self, argument: &str) -> Option<()> {
        self.move_time = Some(seconds(argument)?);
        Some(())
    }

    pub fn reset(&mut self) {
        (self.own, self.opponents, self.depth, self.node_rate) = (self.base, self.base, None, None);
        self.is_counted = false;
    }

    pub fn report_own(&mut self, left: Duration) {
        if std::mem::take(&mut self.is_counted)
            && let Some(lag) = &mut self.lag
        {
            lag.observe(self.own, left);
        }
        self.own = left;
    }

    /// Keeps our clock between the reports of it, which some programs never send. `game` has our move.
    pub fn charge(&mut self, game: &Game, time: Duration, nodes: u64) {
        let spent = self.node_rate.map_or(time, |rate| Duration::from_millis(nodes.saturating_mul(1000) / rate));
        let new_period = (game.moves().len().div_ceil(2) as u32).checked_rem(self.moves) == Some(0);
        self.own =
            self.own.saturating_sub(spent) + self.increment + if new_period { self.base } else { Duration::ZERO };
        // A server does not run the clock for the first move.
        self.is_counted = game.moves().len() > 2;
    }

    pub fn limits(&self, game: &Game) -> Limits {
        let mut limits = Limits { depth: self.depth, ..Limits::default() };
        // Nodes are shown to the engine as milliseconds, at one to one.
        let scaled = |time: Duration| match self.node_rate {
            Some(rate) => Duration::from_millis((time.as_secs_f64() * rate as f64) as u64),
            None => time,
        };
        match self.move_time {
            Some(time) if self.node_rate.is_some() => limits.nodes = Some(scaled(time).as_millis() as u64),
            Some(time) => {
                limits.move_time = Some(time.mul_f64(MOVE_TIME_SHARE).saturating_sub(MOVE_TIME_MARGIN).max(time / 2))
            }
            None => {
                let clock = |side: Color| {
                    let is_own = side == game.position().turn();
                    let clock =
                        ClockState { left: if is_own { self.own } else { self.opponents }, increment: self.increment };
                    let clock = self.lag.as_ref().filter(|_| is_own).map_or(clock, |lag| lag.usable(clock));
                    Some(ClockState { left: scaled(clock.left), increment: scaled(clock.increment) })
                };
                limits.clocks = Color::ALL.map(clock);
                limits.moves_to_go =
                    (game.moves().len() as u32 / 2).checked_rem(self.moves).map(|made| self.moves - made);
            }
        }
        limits
    }
}
