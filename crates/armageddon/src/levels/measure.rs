//! Plays the levels' games: first to match the draw rates, and then at handicaps.

use std::ops::RangeInclusive;

use zeitnot_protocol::OptionKind;
use zeitnot_rules::Color;

use super::draws::{PlayedOn, margin_for};
use super::{Curve, People, WIDEST_HANDICAP};
use crate::ladder::Sample;
use crate::{Error, GameRunner, Results, Side, Winner};

/// Each level's games take these in turn. Equal games come twice, since they also show the draw rate.
const HANDICAPS: [i32; 5] = [0, 100, 0, -100, WIDEST_HANDICAP as i32];
/// For this many of a curve's games, one is played beforehand to match the draw rate.
const GAMES_FOR_A_MATCHING_ONE: u64 = 3;
/// The witness costs more than the game, so it sees one game in this many, up to a limit. They are between equals.
const WITNESSED_EVERY: u64 = 4 * HANDICAPS.len() as u64;
const MOST_WITNESSED: u64 = 50;

/// The levels that the engine offers.
pub fn levels(runner: &GameRunner) -> Result<RangeInclusive<u32>, Error> {
    const PURPOSE: &str = "standing in for a rating";
    runner.option("UCI_LimitStrength", PURPOSE)?;
    match runner.option("UCI_Elo", PURPOSE)? {
        OptionKind::Spin { min, max, .. } if max >= min.max(0) + i64::from(WIDEST_HANDICAP) => {
            let [least, most] = [min, max].map(|end| end.clamp(0, 100_000) as u32);
            Ok(least..=most)
        }
        _ => {
            Err(Error::Lacks { engine: runner.engine_name()?, option: "UCI_Elo with a range of 200", purpose: PURPOSE })
        }
    }
}

fn sides(level: u32, handicap: i32, draw_margin: Option<u32>) -> [Side; 2] {
    [-handicap, handicap].map(|drop| Side::at_level(level - drop.max(0) as u32).agreeing_within(draw_margin))
}

/// One game at a handicap, with its gains if the witness saw it.
type Played = (Winner, Vec<i16>);

pub fn curves(runner: &mut GameRunner, people: &[People], games: u64) -> Result<Vec<Curve>, Error> {
    let margins = draw_margins(runner, people, games / GAMES_FOR_A_MATCHING_ONE)?;
    let handicap = |game: u64| HANDICAPS[game as usize % HANDICAPS.len()];
    let played = runner.round("playing levels at handicaps", games * people.len() as u64, |worker, job, index| {
        let (level, game) = ((index / games) as usize, index % games);
        let record = worker.play(job, sides(people[level].rating, handicap(game), margins[level]), None)?;
        let is_witnessed = game % WITNESSED_EVERY == 0 && game / WITNESSED_EVERY < MOST_WITNESSED;
        let gains = is_witnessed.then(|| worker.gains(job, &record.game, record.book_plies(), &Color::ALL));
        Ok((Winner::from(record.outcome), gains.transpose()?.unwrap_or_default()))
    })?;
    let curve = |((&people, draw_margin), played): ((&People, Option<u32>), &[Played])| {
        let mut results = std::collections::BTreeMap::<i32, Results>::new();
        (0..).zip(played).for_each(|(game, played)| results.entry(handicap(game)).or_default().extend([played.0]));
        let sample = Sample::of(&played.iter().map(|played| played.1.clone()).collect::<Vec<_>>());
        Curve { people, draw_margin, loss: sample.map(|sample| sample.loss()), results: results.into_iter().collect() }
    };
    Ok(people.iter().zip(margins).zip(played.chunks(games as usize)).map(curve).collect())
}

fn draw_margins(runner: &mut GameRunner, people: &[People], games: u64) -> Result<Vec<Option<u32>>, Error> {
    runner.tell("Matching the levels' draw rates to the people's, and then playing them at handicaps.");
    let played = runner.round("matching the draw rate", games * people.len() as u64, |worker, job, index| {
        Ok(PlayedOn::of(&worker.play(job, sides(people[(index / games) as usize].rating, 0, None), None)?))
    })?;
    let margin = |(people, played): (&People, _)| margin_for(people.draw_rate.value, played);
    Ok(people.iter().zip(played.chunks(games as usize)).map(margin).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::tests::format_1_result;

    #[test]
    fn the_levels_results_in_a_format_1_journal_are_read() {
        assert_eq!(margin_for(1.0, &[format_1_result("matching the draw rate")]), Some(35));
        assert_eq!(format_1_result::<Played>("playing levels at handicaps"), (Winner::Nobody, vec![-12, 0, -300]));
    }
}
