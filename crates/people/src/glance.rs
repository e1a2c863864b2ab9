//! What the engine makes of every legal move, at the depth that a person takes in at once.

use bytemuck::{Pod, Zeroable};
use zeitnot_engine::Scout;
use zeitnot_protocol::Score;
use zeitnot_rules::{Game, Move};

/// A mate counts as this many centipawns, and nothing else reaches it.
pub(crate) const MATE: i32 = 3000;
/// The edges of the bands in which the networks are told of a move's loss, and of the mover's lead.
pub(crate) const LOSSES: [i32; 14] = [1, 8, 16, 28, 42, 60, 85, 120, 170, 240, 340, 500, 800, 1500];
pub(crate) const LEADS: [i32; 10] = [-1500, -600, -300, -150, -50, 50, 150, 300, 600, 1500];

/// Scores are centipawns for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Glance {
    /// The evaluation straight after the move.
    pub at_once: i16,
    /// When the captures that follow it are played out.
    pub settled: i16,
    /// The same if the opponent passed first.
    pub threat: i16,
    /// The first of those captures, as a move's bits, or zero.
    pub reply: u16,
}

pub(crate) fn centipawns(score: Score) -> i16 {
    score.clamped(if matches!(score, Score::Mate(_)) { MATE } else { MATE - 1 }) as i16
}

/// One for each legal move, in their order, and then one for a pass, which shows what the opponent threatens.
pub fn glance(scout: &mut Scout, game: &Game) -> Vec<Glance> {
    let position = game.position();
    scout.forget();
    scout.survey(game, |survey| {
        let glance_at = |played: Option<Move>| {
            if played.is_none() && position.is_check() {
                return Glance::default();
            }
            let (at_once, settled) = (survey.see(played, 0), survey.see(played, 1));
            let threat = played.and_then(|played| survey.threat(played)).unwrap_or(settled.score);
            // Playing out captures does not look for mate or stalemate at its first step.
            let is_over = played.is_some_and(|played| position.after(played).count_moves() == 0);
            Glance {
                at_once: centipawns(at_once.score),
                settled: centipawns(if is_over { at_once.score } else { settled.score }),
                threat: centipawns(threat),
                reply: settled.reply.map_or(0, Move::to_bits),
            }
        };
        position.legal_moves().into_iter().map(Some).chain([None]).map(glance_at).collect()
    })
}
