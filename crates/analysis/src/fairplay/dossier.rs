//! What is kept of one player's games in one pool, as they come.

use super::evidence::MISTAKE;
use super::{Baseline, Evidence, Judged, Seat, Telling};

const WEIGHTIEST_MOVES: usize = 6;
const WORST_MOVES: usize = 3;
/// A move that is less than so many times likelier from an engine says nothing worth a diagram.
const LEAST_RATIO: f64 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Dossier {
    pub evidence: Evidence,
    pub earlier: Evidence,
    /// Each game's place among the player's, from 0, and its z.
    pub zs: Vec<(usize, f64)>,
    /// The evidence of the game with the highest z.
    best_game: Option<(f64, Evidence)>,
    /// That of all the others.
    other_games: Evidence,
    pub weightiest: Vec<Telling>,
    pub worst: Vec<Telling>,
}

impl Dossier {
    /// `place` is the game's among the player's, from 0.
    pub fn add(&mut self, baseline: &Baseline, seat: Seat<'_>, place: usize, judged: &Judged) {
        let (game, shown) = Evidence::of_game(baseline, judged, seat.rating);
        if seat.is_earlier {
            return self.earlier += &game;
        }
        self.evidence += &game;
        let Some(z) = game.z(baseline) else { return };
        self.zs.push((place, z));
        match &self.best_game {
            Some((most, _)) if *most >= z => self.other_games += &game,
            _ => self.best_game.replace((z, game)).into_iter().for_each(|(_, former)| self.other_games += &former),
        }
        let line = seat.pgn.main_line();
        for (dilemma, shown) in judged.dilemmas.iter().zip(shown) {
            if dilemma.loss() >= MISTAKE {
                self.worst.extend(Telling::of(place + 1, &line, dilemma, shown, true));
            } else if shown.ratio >= LEAST_RATIO {
                self.weightiest.extend(Telling::of(place + 1, &line, dilemma, shown, false));
            }
        }
        self.weightiest.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
        self.weightiest.truncate(WEIGHTIEST_MOVES);
        self.worst.sort_by_key(|one| -one.loss);
        self.worst.truncate(WORST_MOVES);
    }

    pub fn z_without_best_game(&self, baseline: &Baseline) -> Option<f64> {
        self.other_games.z(baseline)
    }
}
