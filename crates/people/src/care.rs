//! How much a level checks its moves.
//!
//! Moves drawn from the model's chances are weaker than the people it imitates, since it cannot see all that they
//! see. So a search takes odds away from each move by what it loses.

use zeitnot_protocol::{Control, Score};

use crate::chooser::softmax;
use crate::{Forecast, Scout, Situation};

/// The seconds for a move at which a player's care is that of their skill.
const USUAL_SECONDS: f32 = 3.5;
/// What each doubling of them adds to it, over these doublings. The model itself sees what greater haste does.
const POINTS_A_DOUBLING: f32 = 150.0;
const DOUBLINGS: (f32, f32) = (-3.0, 5.3);
/// Between these skills, players learn to use their time, from this share of what it can give.
const LEARNS_TO_THINK: (f32, f32) = (1170.0, 1780.0);
const UNLEARNED: f32 = 0.12;
/// In the games that the model learned from, a short clock marks a player who has thought for longer, and so it seems to
/// do little harm. Whoever was given less loses these points for each halving, which is fitted to berserk games.
const POINTS_AT_ODDS: f32 = 45.0;
const MOST_HALVINGS: f32 = 5.0;
/// The best players see much at a glance. Each point of skill above this adds so many, which slow play does not add to.
const INTUITION: (f32, f32) = (2680.0, 0.9);
/// In Armageddon both masters take risks that they would not take otherwise. This is fitted to their losses in Norway.
const RISKED_POINTS: f32 = 250.0;
/// Masters know their openings however short the time. That knowledge grows over these skills, and runs out by this move.
const LEARNS_OPENINGS: (f32, f32) = (2000.0, 2900.0);
const LAST_KNOWN_MOVE: f32 = 30.0;
/// The sharpness and the severity that all of it is worth.
const PREPARED: (f32, f32) = (1.7, 14.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Care {
    /// The chances are raised to this power.
    pub sharpness: f32,
    /// What a loss of one pawn takes off the logarithm of a move's odds.
    pub severity: f32,
    pub nodes: f32,
}

/// By skill and time together, fitted to the games that `cargo xtask people` plays.
const SCALE: [(f32, Care); 12] = [
    (500.0, Care { sharpness: 0.55, severity: 0.0, nodes: 100.0 }),
    (1040.0, Care { sharpness: 0.78, severity: 0.0, nodes: 100.0 }),
    (1400.0, Care { sharpness: 1.05, severity: 0.1, nodes: 170.0 }),
    (1700.0, Care { sharpness: 1.1, severity: 0.25, nodes: 300.0 }),
    (2100.0, Care { sharpness: 1.13, severity: 0.48, nodes: 550.0 }),
    (2450.0, Care { sharpness: 1.15, severity: 1.1, nodes: 1100.0 }),
    (2850.0, Care { sharpness: 1.2, severity: 3.2, nodes: 3000.0 }),
    (3050.0, Care { sharpness: 1.2, severity: 5.8, nodes: 5600.0 }),
    (3250.0, Care { sharpness: 1.2, severity: 10.0, nodes: 11_000.0 }),
    (3450.0, Care { sharpness: 1.2, severity: 18.0, nodes: 23_000.0 }),
    (3650.0, Care { sharpness: 1.2, severity: 35.0, nodes: 56_000.0 }),
    (3850.0, Care { sharpness: 1.2, severity: 70.0, nodes: 150_000.0 }),
];

impl Care {
    pub fn of(situation: &Situation, move_number: u32, is_armageddon: bool) -> Care {
        let doublings = libm::log2f(situation.clocks_at(move_number).budget() / USUAL_SECONDS);
        let doublings = doublings.clamp(DOUBLINGS.0, DOUBLINGS.1);
        let (skill, learned) = (situation.skills()[0], use_of_time(situation));
        let known = mastery(situation) * (1.0 - move_number as f32 / LAST_KNOWN_MOVE).max(0.0);
        let seen = INTUITION.1 * (skill.min(3000.0) - INTUITION.0).max(0.0) * (1.0 - doublings / DOUBLINGS.1).min(1.0);
        let risked = if is_armageddon { RISKED_POINTS * mastery(situation) } else { 0.0 };
        let skill = skill + POINTS_A_DOUBLING * learned * doublings + seen - risked;
        let above = SCALE.partition_point(|rung| rung.0 < skill).clamp(1, SCALE.len() - 1);
        let [(from, low), (to, high)] = [SCALE[above - 1], SCALE[above]];
        let between = |low: f32, high: f32| low + (high - low) * ((skill - from) / (to - from)).clamp(0.0, 1.0);
        let sharpness = between(low.sharpness, high.sharpness);
        Care {
            sharpness: sharpness + known * (PREPARED.0 - sharpness),
            severity: between(low.severity, high.severity).max(known * PREPARED.1),
            nodes: libm::expf(between(libm::logf(low.nodes), libm::logf(high.nodes))),
        }
    }
}

/// The share of what time can give that the mover gets from it.
fn use_of_time(situation: &Situation) -> f32 {
    let (first, last) = LEARNS_TO_THINK;
    ((situation.skills()[0] - first) / (last - first)).clamp(UNLEARNED, 1.0)
}

/// The game at equal odds in which the mover would choose such moves.
pub(crate) fn evened(situation: Situation) -> Situation {
    let halvings = situation.clocks.map_or(0.0, |clocks| -libm::log2f(clocks.odds())).clamp(0.0, MOST_HALVINGS);
    let lost = (POINTS_AT_ODDS * use_of_time(&situation) * halvings) as u32;
    Situation { ratings: situation.ratings.map(|rating| rating.saturating_sub(lost)), ..situation }
}

/// How much of a master's knowledge of the openings the mover has, from 0 to 1.
pub(crate) fn mastery(situation: &Situation) -> f32 {
    let (first, last) = LEARNS_OPENINGS;
    ((situation.skills()[0] - first) / (last - first)).clamp(0.0, 1.0)
}

/// In pawns, which count for less as the game is decided. A nearer mate is worth more.
pub(crate) fn worth(score: Score) -> f32 {
    match score {
        Score::Centipawns(centipawns) => 4.0 * libm::asinhf(centipawns.clamp(-3000, 3000) as f32 / 400.0),
        Score::Mate(moves) => (moves as f32 - 0.5).signum() * (15.0 - moves.abs().min(8) as f32 / 2.0),
    }
}

impl Forecast<'_> {
    /// The chances once the player has checked the moves, where the legal move at `best` is known to be the best. The
    /// plain chances underrate such a move when its point lies deeper than the look.
    pub fn checked_chances(&self, scout: &mut Scout, best: usize) -> Vec<f32> {
        /// Nobody checks a move that does not come to mind, so even a mate counts for only this many pawns.
        const MOST_LOSS: f32 = 2.5;
        const NODES: u64 = 2000;
        const DEPTH: u32 = 6;
        let game = self.appraisal.game;
        let (severity, legal) = (
            Care::of(&self.situation, game.position().fullmove_number(), false).severity,
            game.position().legal_moves(),
        );
        let mut worths: Vec<f32> = scout.survey_within(game, NODES, &Control::default(), |survey| {
            legal.iter().map(|&played| worth(survey.see(Some(played), DEPTH).score)).collect()
        });
        let most = worths.iter().copied().fold(f32::MIN, f32::max);
        worths[best] = most;
        let logit = |(chance, worth): (f32, f32)| libm::logf(chance) - severity * (most - worth).min(MOST_LOSS);
        softmax(self.chances().into_iter().zip(worths).map(logit).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clocks, Pool, Speed};

    #[test]
    fn only_whoever_was_given_less_time_plays_worse_for_it() {
        let rating = |left: [f32; 2], spent: f32| {
            let mut clocks = Clocks { left, increment: 0.0, spending: Default::default() };
            clocks.spending[0].note(spent);
            evened(Situation { clocks: Some(clocks), ..Situation::among(Pool::Fide, Speed::Blitz, 2000) }).ratings[0]
        };
        assert_eq!(rating([75.0, 300.0], 0.0), 1910);
        assert_eq!([rating([300.0, 75.0], 0.0), rating([75.0, 300.0], 225.0)], [2000; 2]);
    }
}
