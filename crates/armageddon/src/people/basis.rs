//! What an answer by the model of people rests on, in words.

use zeitnot_formats::count;
use zeitnot_rules::TimeControl;

use super::traits::Time;
use super::{Field, RATINGS, SECONDS};
use crate::{Basis, Error, GameRunner, Method, Openings};

/// The model has seen no game at a board between weaker players.
const LOWEST_AT_A_BOARD: u32 = 1200;
/// The weight of a rating was measured up to this gap.
const WIDEST_GAP: f64 = 400.0;
/// The seed of the surface's games.
pub const SHIPPED_SEED: u64 = 1;

impl Field {
    pub(super) fn basis(&self, runner: &GameRunner, whites: &[&TimeControl], is_fresh: bool) -> Result<Basis, Error> {
        let games = match is_fresh {
            true => "games that were played for this question".to_owned(),
            false => format!("{} of its games at all ratings and clocks", count(self.outlook.surface.games)),
        };
        let mut assumptions = vec![
            format!(
                "A model of people stands in for the players. It spends its time as they do, resigns, and loses on \
                 time. The answer comes from {games}."
            ),
            "Both players know that White must win: White agrees to no draw, and avoids repeating a position."
                .to_owned(),
            "The interval holds the luck of the simulation, and the model's own error against real games. The cost of \
             time could be checked only online, and without an increment."
                .to_owned(),
        ];
        if self.lead() != 0.0 {
            let weight = self.outlook.surface.evidence.rating_weight.value;
            assumptions.push(format!("A point of rating is worth {weight:.2} Elo, as in real blitz and rapid games."));
        }
        if !matches!(runner.setup.openings, Openings::MadeUp) {
            assumptions.push("The games start from the given openings.".to_owned());
        }
        Ok(Basis {
            method: Method::People,
            engine: runner.engine_name()?,
            seed: if is_fresh { runner.setup.seed } else { SHIPPED_SEED },
            rating_pool: Some("FIDE".to_owned()),
            likeliest: self.likeliest.clone(),
            time_cost: Some(self.outlook.time_cost(whites[0])),
            assumptions,
            extrapolations: self
                .beyond_the_ratings()
                .chain(whites.iter().filter_map(|it| beyond_the_clocks(it)))
                .collect(),
            ..Basis::default()
        })
    }

    fn beyond_the_ratings(&self) -> impl Iterator<Item = String> {
        let (rating, (least, most)) = (self.outlook.rating.value, RATINGS.into_inner());
        let outside =
            format!("The answer is that for the nearest rating from {least} to {most}, which is an extrapolation.");
        let online = format!(
            "Under {LOWEST_AT_A_BOARD} the model knows only online games, so the answer at a board is an extrapolation."
        );
        let gap = format!("The chances at a gap of over {WIDEST_GAP} points are an extrapolation.");
        let is_online = rating < LOWEST_AT_A_BOARD.into();
        let notes = [(!RATINGS.contains(&rating), outside), (is_online, online), (self.lead().abs() > WIDEST_GAP, gap)];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note))
    }
}

fn beyond_the_clocks(white: &TimeControl) -> Option<String> {
    let cause = match white.stages() {
        _ if !SECONDS.contains(&Time::of(white).seconds()) => "Only clocks from 1+0 to 25+10 were measured",
        [only] if only.moves.is_none() && only.delay == 0 => return None,
        _ => "No clock with a delay or with stages was measured",
    };
    Some(format!("{cause}, so {white} is an extrapolation."))
}

/// If Black's clock differs from White's in a way that no game of the surface does.
pub fn beyond_the_odds(clocks: &[TimeControl; 2]) -> Option<String> {
    let [white, black] = clocks.each_ref().map(|clock| Time::of(clock).usual);
    let cause = match black.base / white.base {
        _ if white.bonus != black.bonus => "Both sides had the same increment in the measured games",
        0.0625..=16.0 => return None,
        _ => "No measured game had bases so far apart",
    };
    Some(format!("{cause}, so this is an extrapolation; --games plays the format itself."))
}
