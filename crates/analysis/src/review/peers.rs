//! Sets a move beside what other players of the same rating would do.

use serde::Serialize;
use zeitnot_people::{Model, Scout, Situation};
use zeitnot_rules::{Game, Move};

/// A mistake could have been avoided if this share find the better move, or if as few as that would make it and it
/// loses that many centipawns to a plain capture.
const FOUND_BY_MANY: f32 = 0.25;
const PLAYED_BY_HARDLY_ANY: f32 = 0.05;
const GLARING_LOSS: i32 = 100;
const FOUND_BY_FEW: f32 = 0.2;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Peers {
    /// The mover's, or the one that stands in for it.
    pub rating: u32,
    /// The share who would play the better move, or this one if it is praised.
    pub found_by: f32,
    /// The share who would play this move.
    pub played_by: f32,
    #[serde(skip)]
    is_glaring: bool,
}

impl Peers {
    /// None in a variant that the model does not know.
    pub(super) fn new(scout: &mut Scout, game: &Game, situation: Situation, best: Move, played: Move) -> Option<Peers> {
        let legal = Some(game.position()).filter(|it| it.variant().is_orthodox())?.legal_moves();
        let [best, played] = [best, played].map(|wanted| legal.iter().position(|&it| it == wanted));
        let appraisal = Model::shipped().appraise(scout, game);
        let chances = appraisal.forecast(situation).checked_chances(scout, best?);
        Some(Peers {
            rating: situation.ratings[0],
            found_by: chances[best?],
            played_by: chances[played?],
            is_glaring: appraisal.loss_at_a_glance(played?) >= GLARING_LOSS,
        })
    }

    pub(super) fn would_avoid_it(self) -> bool {
        self.found_by >= FOUND_BY_MANY || (self.played_by < PLAYED_BY_HARDLY_ANY && self.is_glaring)
    }

    pub(super) fn few_find_it(self) -> bool {
        self.found_by < FOUND_BY_FEW
    }

    /// Such as `62% of players rated 1500 would find Nf3.`
    pub fn in_words(self, found: &str) -> String {
        let share = match (100.0 * self.found_by).round() as u32 {
            0 => "Under 1%".to_owned(),
            100.. => "Over 99%".to_owned(),
            percent => format!("{percent}%"),
        };
        format!("{share} of players rated {} would find {found}.", self.rating)
    }
}
