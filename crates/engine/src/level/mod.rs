//! Levels: what the options ask for, and the simple weakening that serves where no [`StandIn`] can.

mod fallibility;
mod stand_in;

use std::time::Duration;

use zeitnot_protocol::Limits;
use zeitnot_rules::{Game, Position, Role};

pub use self::fallibility::{Fallibility, scramble};
pub use self::stand_in::{Brief, POOLS, StandIn};

pub const RATINGS: (i32, i32) = (400, 2800);
/// A clock is measured by the time that it gives for this many moves.
const MOVES_A_GAME: u32 = 40;
/// Between these ratings, a player learns to mate a bare king.
const LEARNS_MATING: (f64, f64) = (700.0, 1200.0);
const MATING_NODES: f64 = 6000.0;

/// One row of the scale. Between rows, the last three figures change geometrically.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rung {
    rating: f64,
    /// Elo as matches between the levels measure it, which need not keep step with people's ratings.
    strength: f64,
    nodes: f64,
    /// The typical error in the worth of a piece on a square, in centipawns.
    misjudgement: f64,
    /// How readily it overlooks a move.
    oversight: f64,
}

const fn rung(rating: i32, strength: i32, nodes: u32, misjudgement: f64, oversight: f64) -> Rung {
    Rung { rating: rating as f64, strength: strength as f64, nodes: nodes as f64, misjudgement, oversight }
}

/// The first row is reached only on a short clock. A stronger engine needs fewer nodes for the same rating.
const SCALE: &[Rung] = &[
    rung(-400, -300, 100, 90.0, 5.0),
    rung(400, 140, 155, 56.0, 2.1),
    rung(800, 660, 310, 33.0, 0.58),
    rung(1200, 1200, 720, 14.0, 0.085),
    rung(1600, 1455, 1320, 9.4, 0.035),
    rung(2000, 1710, 2700, 6.0, 0.015),
    rung(2400, 1980, 5200, 3.2, 0.0064),
    rung(2800, 2300, 10_500, 1.0, 0.002),
];

impl Rung {
    /// The point of the scale at which `measure` has that value.
    fn at(value: f64, measure: fn(&Rung) -> f64) -> Rung {
        let above = SCALE.partition_point(|rung| measure(rung) < value).clamp(1, SCALE.len() - 1);
        let (low, high) = (&SCALE[above - 1], &SCALE[above]);
        let share = ((value - measure(low)) / (measure(high) - measure(low))).clamp(0.0, 1.0);
        let linear = |low: f64, high: f64| low + (high - low) * share;
        Rung {
            rating: linear(low.rating, high.rating),
            strength: linear(low.strength, high.strength),
            nodes: geometric(low.nodes, high.nodes, share),
            misjudgement: geometric(low.misjudgement, high.misjudgement, share),
            oversight: geometric(low.oversight, high.oversight, share),
        }
    }
}

/// From `libm`, here and below, since the system's own functions round differently from one system to the next.
fn geometric(from: f64, to: f64, share: f64) -> f64 {
    from * libm::pow(to / from, share)
}

/// What the user has chosen, and the clocks that the present game began with.
#[derive(Clone, Debug)]
pub struct Levels {
    pub is_on: bool,
    pub rating: i32,
    pub pool: &'static str,
    pub is_like_people: bool,
    pub takes_time: bool,
    /// In per cent of the time that people take over a move.
    pub pace: i32,
    pub elo_per_halving: i32,
    /// With this much time for the game, or more, a level plays at its rating.
    pub base_time: Duration,
    /// By colour. A level thinks so quickly that its clock hardly runs, and increments would pile up.
    clocks: [Option<Duration>; 2],
}

impl Default for Levels {
    fn default() -> Levels {
        Levels {
            is_on: false,
            rating: 1500,
            pool: POOLS[0],
            is_like_people: true,
            takes_time: true,
            pace: 100,
            elo_per_halving: 100,
            base_time: Duration::from_secs(600),
            clocks: [None; 2],
        }
    }
}

impl Levels {
    pub fn new_game(&mut self) {
        self.clocks = [None; 2];
    }

    /// The rating less what the clock costs, if the options have been given a price for that.
    pub fn priced_rating(&mut self, game: &Game, limits: &Limits) -> Option<u32> {
        let usual = Levels::default();
        let is_priced = (self.elo_per_halving, self.base_time) != (usual.elo_per_halving, usual.base_time);
        is_priced.then(|| (f64::from(self.rating) - self.lost_to_clock(game, limits)).max(0.0) as u32)
    }

    /// How the next move is to be searched, unless at full strength.
    pub fn fallibility(&mut self, game: &Game, limits: &Limits, seed: u64) -> Option<Fallibility> {
        if !self.is_on {
            return None;
        }
        let strength = Rung::at(self.rating.into(), |rung| rung.rating).strength - self.lost_to_clock(game, limits);
        let mut rung = Rung::at(strength, |rung| rung.strength);
        if faces_bare_king(game.position()) {
            let (first, last) = LEARNS_MATING;
            let learned = ((f64::from(self.rating) - first) / (last - first)).clamp(0.0, 1.0);
            rung.nodes = geometric(rung.nodes, rung.nodes.max(MATING_NODES), learned);
            rung.misjudgement *= 1.0 - learned;
            rung.oversight *= 1.0 - learned;
        }
        Some(Fallibility::new(rung.nodes as u64, rung.misjudgement, rung.oversight, seed_for_move(seed, game)))
    }

    /// In Elo.
    fn lost_to_clock(&mut self, game: &Game, limits: &Limits) -> f64 {
        let mover = game.position().turn();
        let Some(clock) = limits.clock(mover) else { return 0.0 };
        let moves = limits.moves_to_go.map_or(MOVES_A_GAME, |moves| moves.clamp(1, MOVES_A_GAME));
        let now = (clock.left / moves).saturating_add(clock.increment).saturating_mul(MOVES_A_GAME);
        let measured = self.clocks[mover.index()].get_or_insert(now);
        // Only a clock that has halved is measured again, so that a little lag changes nothing.
        if now < *measured / 2 || game.moves().len() < 2 {
            *measured = now;
        }
        let halvings = libm::log2(self.base_time.as_secs_f64() / measured.as_secs_f64().max(0.001));
        f64::from(self.elo_per_halving) * halvings.max(0.0)
    }
}

pub fn seed_for_move(seed: u64, game: &Game) -> u64 {
    seed ^ game.position().key().rotate_left(game.moves().len() as u32)
}

fn faces_bare_king(position: &Position) -> bool {
    let (board, them) = (position.board(), !position.turn());
    board.by_color(them) == board.pieces(them, Role::King)
}

#[cfg(test)]
mod tests {
    use zeitnot_protocol::ClockState;
    use zeitnot_rules::Variant;

    use super::*;

    #[test]
    fn each_rating_is_a_small_step_above_the_last() {
        let rungs: Vec<_> = (RATINGS.0..=RATINGS.1).step_by(10).map(|elo| Rung::at(elo.into(), |r| r.rating)).collect();
        for pair in rungs.windows(2) {
            let (low, high) = (pair[0], pair[1]);
            assert!((2.0..25.0).contains(&(high.strength - low.strength)), "{low:?}");
            for ratio in [high.nodes / low.nodes, low.misjudgement / high.misjudgement, low.oversight / high.oversight]
            {
                assert!((1.0..1.06).contains(&ratio), "{low:?}");
            }
        }
    }

    #[test]
    fn each_halving_of_the_clock_costs_the_same_and_saved_increments_win_nothing_back() {
        let (mut levels, mut game) = (Levels::default(), Game::new(Position::start(Variant::Chess)));
        (0..2).for_each(|_| game.play(game.position().legal_moves()[0]));
        let mut lost = |left, increment, moves_to_go| {
            let clock = ClockState { left: Duration::from_secs(left), increment: Duration::from_secs(increment) };
            levels.lost_to_clock(&game, &Limits { clocks: [Some(clock); 2], moves_to_go, ..Limits::default() }).round()
        };
        assert_eq!([lost(5400, 30, None), lost(150, 0, Some(20)), lost(290, 0, None)], [0.0, 100.0, 100.0]);
        assert_eq!([lost(35, 1, None), lost(500, 1, None)], [300.0, 300.0]);
    }
}
