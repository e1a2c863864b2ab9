//! How long to think.

use std::time::{Duration, Instant};

use zeitnot_protocol::{ClockState, Limits};
use zeitnot_rules::Color;

use crate::settings::Settings;
use crate::tunable::tunable;

/// The share of the increment that is planned for; the rest builds a reserve.
const INCREMENT_SHARE: f64 = 0.8;
const MOST_STRETCH: f64 = 4.0;
/// The most of the clock that one move may take, when others must follow before more time comes.
const MOST_SHARE: f64 = 0.6;
/// The same for the last move before a time control.
const LAST_MOVE_SHARE: f64 = 0.9;
const PONDER_BONUS: f64 = 1.2;

/// By the number of iterations for which the best move has stood.
const STABILITY_FACTORS: [f64; 6] = [1.8, 1.35, 1.15, 1.0, 0.9, 0.8];

tunable! {
    /// In sudden death, the time left is shared out as if this many moves remained.
    moves_ahead = 24;
    /// An iteration costs about half of all before it, so one started past this per cent of the aim would overshoot it.
    start_percent = 75;
    /// The time grows by this, less the best move's share of the nodes times the slope. Both are in hundredths.
    node_share_base = 200;
    node_share_slope = 140;
    /// A fall in the score of this many units doubles the time, were it not capped.
    fall_scale = 200;
}

/// How settled the search was after its last iteration.
#[derive(Clone, Copy, Debug)]
pub struct Steadiness {
    pub same_best_for: usize,
    pub best_node_share: f64,
    /// How far the score has fallen, in units of the search.
    pub fall: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Allowance {
    /// What a move of ordinary difficulty should take.
    aim: Duration,
    most: Duration,
}

impl Allowance {
    fn new(clock: ClockState, moves_to_go: Option<u32>, overhead: Duration, ponders: bool) -> Allowance {
        let ahead = f64::from(moves_ahead());
        let moves = moves_to_go.map_or(ahead, |moves| f64::from(moves).clamp(1.0, 1.5 * ahead));
        let usable = clock.left.saturating_sub(overhead);
        // Every move to come costs the overhead too, but a short clock must not be spent wholly on that reserve.
        let reserve = overhead.saturating_sub(clock.increment).mul_f64(moves - 1.0).min(usable / 2);
        let mut aim = (usable - reserve).div_f64(moves);
        if moves > 1.0 {
            aim += clock.increment.mul_f64(INCREMENT_SHARE);
        }
        if ponders {
            aim = aim.mul_f64(PONDER_BONUS);
        }
        let most =
            usable.mul_f64(if moves > 1.0 { MOST_SHARE } else { LAST_MOVE_SHARE }).min(aim.mul_f64(MOST_STRETCH));
        // Time is not lost at a control, but there is no reason to save any on the move before it.
        Allowance { aim: if moves > 1.0 { aim.min(most) } else { most }, most }
    }
}

/// Longer than any game, and short enough that no sum of such times overflows.
const FOR_EVER: Duration = Duration::from_secs(1 << 32);

pub struct Timer {
    started: Instant,
    /// When the clock began to run, with the nodes searched by then. None while pondering.
    running_since: Option<(Instant, u64)>,
    allowance: Option<Allowance>,
    move_time: Option<Duration>,
    nodes_per_millisecond: u64,
}

impl Timer {
    pub fn start(limits: &Limits, mover: Color, settings: &Settings) -> Timer {
        let started = Instant::now();
        let overhead = if settings.nodes_per_millisecond == 0 { settings.move_overhead } else { Duration::ZERO };
        let allowance = limits.clock(mover).filter(|_| !limits.infinite).map(|clock| {
            let clock = ClockState { left: clock.left.min(FOR_EVER), increment: clock.increment.min(FOR_EVER) };
            Allowance::new(clock, limits.moves_to_go, overhead, settings.ponders)
        });
        Timer {
            started,
            running_since: (!limits.ponder).then_some((started, 0)),
            allowance,
            move_time: limits.move_time.filter(|_| !limits.infinite),
            nodes_per_millisecond: settings.nodes_per_millisecond,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_pondering(&self) -> bool {
        self.running_since.is_none()
    }

    pub fn is_on_a_clock(&self) -> bool {
        self.allowance.is_some() && !self.is_pondering()
    }

    pub fn ponder_hit(&mut self, nodes: u64) {
        self.running_since.get_or_insert_with(|| (Instant::now(), nodes));
    }

    fn since(&self, moment: Instant, nodes: u64) -> Duration {
        match nodes.saturating_mul(1000).checked_div(self.nodes_per_millisecond) {
            Some(micros) => Duration::from_micros(micros),
            None => moment.elapsed(),
        }
    }

    /// Whether the search must end now, in mid-iteration.
    pub fn is_up(&self, nodes: u64) -> bool {
        let Some((since, nodes_before)) = self.running_since else { return false };
        let limit = self.allowance.map(|allowance| allowance.most).into_iter().chain(self.move_time).min();
        limit.is_some_and(|limit| self.since(since, nodes - nodes_before) >= limit)
    }

    /// Whether another iteration is worth starting. Time spent pondering counts as thought.
    pub fn allows_iteration(&self, nodes: u64, steadiness: Steadiness) -> bool {
        let Some(allowance) = self.allowance.filter(|_| !self.is_pondering()) else { return true };
        let stretch = STABILITY_FACTORS[steadiness.same_best_for.min(STABILITY_FACTORS.len() - 1)]
            * (f64::from(node_share_base()) - f64::from(node_share_slope()) * steadiness.best_node_share).max(10.0)
            / 100.0
            * (1.0 + f64::from(steadiness.fall) / f64::from(fall_scale())).clamp(0.9, 1.5);
        self.since(self.started, nodes)
            < allowance.aim.mul_f64(stretch).min(allowance.most).mul_f64(f64::from(start_percent()) / 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn clock(left: u64, increment: u64) -> ClockState {
        ClockState { left: Duration::from_millis(left), increment: Duration::from_millis(increment) }
    }

    #[test]
    fn no_move_may_take_the_overhead_or_more_than_is_left() {
        for left in [0, 1, 10, 11, 50, 1000, 3_600_000] {
            for increment in [0, 10, 5000] {
                for moves in [None, Some(0), Some(1), Some(2), Some(40), Some(500)] {
                    let allowance = Allowance::new(clock(left, increment), moves, OVERHEAD, true);
                    assert!(allowance.aim <= allowance.most);
                    assert!(allowance.most <= Duration::from_millis(left).saturating_sub(OVERHEAD));
                }
            }
        }
    }

    #[test]
    fn the_last_move_before_a_control_uses_most_of_the_clock() {
        assert!(Allowance::new(clock(10_000, 0), Some(1), OVERHEAD, false).aim > Duration::from_secs(8));
    }

    #[test]
    fn an_unsettled_search_goes_on_where_a_settled_one_stops() {
        let settings = Settings { nodes_per_millisecond: 1, ..Settings::default() };
        let limits = Limits { clocks: [Some(clock(24_000, 0)); 2], ..Limits::default() };
        let timer = Timer::start(&limits, Color::White, &settings);
        assert!(!timer.allows_iteration(1000, Steadiness { same_best_for: 9, best_node_share: 0.9, fall: 0 }));
        assert!(timer.allows_iteration(1000, Steadiness { same_best_for: 0, best_node_share: 0.4, fall: 50 }));
    }
}
