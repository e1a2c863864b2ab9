//! What moves gained, in a witness engine's eyes. A gain is the change in the score across a move, for the mover.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Control, Engine, EngineError, Limits};
use zeitnot_rules::{Color, Game, Outcome};
use zeitnot_stats::Ratio;

/// A larger gain or loss counts as this many centipawns.
pub const LARGEST_GAIN: i32 = 300;
/// Engines play on where people resign or agree a draw, which would skew any comparison. So a move counts only if
/// the score before it is within this many centipawns, and its number is in this range, which leaves out theory too.
pub const UNDECIDED: i32 = 300;
pub const COUNTED_MOVES: RangeInclusive<u32> = 9..=60;

/// Stands for a mate, and is far from any undecided score.
const DECISIVE: i32 = 10_000;

/// The gains of one game's counted moves, for the sides asked for, leaving out its first `book_plies`.
pub fn witness_game(
    witness: &mut dyn Engine,
    (limits, control): (&Limits, &Control),
    game: &Game,
    book_plies: usize,
    sides: &[Color],
) -> Result<Vec<i16>, EngineError> {
    witness.new_game(game.start().variant())?;
    let (mut so_far, mut gains, mut known) = (Game::new(game.start().clone()), Vec::new(), None);
    for (ply, &played) in game.moves().iter().enumerate() {
        let position = so_far.position();
        if ply < book_plies || !COUNTED_MOVES.contains(&position.fullmove_number()) {
            so_far.play(played);
            continue;
        }
        // The other side's moves are scored too, so that the witness's hash table is the same whoever is asked for.
        let counts = sides.contains(&position.turn());
        let before = known.map_or_else(|| score(witness, &so_far, limits, control), Ok)?;
        so_far.play(played);
        let after = score(witness, &so_far, limits, control)?;
        if counts && before.abs() <= UNDECIDED {
            gains.push(gain(before, after));
        }
        known = Some(after);
    }
    Ok(gains)
}

/// The gains of one side's moves in a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideGains {
    pub all: Vec<i16>,
    /// Those that [`witness_game`] would count.
    pub counted: Vec<i16>,
}

/// White's and Black's gains to the very end of a game, leaving out its first `book_plies`.
pub fn witness_whole_game(
    witness: &mut dyn Engine,
    (limits, control): (&Limits, &Control),
    game: &Game,
    book_plies: usize,
) -> Result<[SideGains; 2], EngineError> {
    witness.new_game(game.start().variant())?;
    let (mut so_far, mut sides) = (game.clone(), <[SideGains; 2]>::default());
    while so_far.moves().len() > book_plies && so_far.undo().is_some() {}
    let mut before = score(witness, &so_far, limits, control)?;
    for &played in game.moves().iter().skip(book_plies) {
        let side = &mut sides[so_far.position().turn().index()];
        let counts = before.abs() <= UNDECIDED && COUNTED_MOVES.contains(&so_far.position().fullmove_number());
        so_far.play(played);
        let after = score(witness, &so_far, limits, control)?;
        side.all.push(gain(before, after));
        side.counted.extend(counts.then_some(gain(before, after)));
        before = after;
    }
    Ok(sides)
}

/// Each score is for the side to move.
fn gain(before: i32, after: i32) -> i16 {
    (-after - before).clamp(-LARGEST_GAIN, LARGEST_GAIN) as i16
}

fn score(witness: &mut dyn Engine, game: &Game, limits: &Limits, control: &Control) -> Result<i32, EngineError> {
    match game.verdict().map(|verdict| verdict.outcome) {
        Some(Outcome::Draw) => Ok(0),
        Some(Outcome::Win(winner)) => Ok(if winner == game.position().turn() { DECISIVE } else { -DECISIVE }),
        None => match witness.search(game, limits, control, &mut |_| {})?.line {
            Some(line) => Ok(line.score.clamped(DECISIVE)),
            None if control.is_stopped() => Ok(0),
            None => Err(EngineError::Unsupported("be a witness, as it gives no score")),
        },
    }
}

/// Gathers the gains of many games.
#[derive(Clone, Debug)]
pub struct GainTally {
    games: u64,
    histogram: Vec<u64>,
    mean: Ratio,
}

/// How well some players played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gains {
    /// Those with a move that counted.
    pub games: u64,
    pub moves: u64,
    /// In centipawns, and below zero for all but a player far stronger than the witness.
    pub mean_gain: f64,
    /// Taking whole games as the samples.
    pub standard_error: f64,
    /// The moves with each gain from -300 to 300; the tails are in the end bins.
    pub histogram: Vec<u64>,
}

impl Default for GainTally {
    fn default() -> GainTally {
        GainTally { games: 0, histogram: vec![0; 2 * LARGEST_GAIN as usize + 1], mean: Ratio::default() }
    }
}

impl GainTally {
    pub fn add_game(&mut self, gains: &[i16]) {
        self.games += u64::from(!gains.is_empty());
        for &gain in gains {
            self.histogram[(i32::from(gain).clamp(-LARGEST_GAIN, LARGEST_GAIN) + LARGEST_GAIN) as usize] += 1;
        }
        self.mean.add_group(gains.iter().copied().map(f64::from).sum(), gains.len() as f64);
    }

    /// None until two games have a move that counts.
    pub fn gains(&self) -> Option<Gains> {
        let (mean_gain, standard_error) = self.mean.estimate()?;
        let (moves, histogram) = (self.histogram.iter().sum(), self.histogram.clone());
        Some(Gains { games: self.games, moves, mean_gain, standard_error, histogram })
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_protocol::{Decision, Identity, Line, OptionSpec, Progress, Score};
    use zeitnot_rules::{Fen, San, Variant};

    use super::*;

    /// Gives White's scores from a list, by the number of plies played.
    struct Scripted(Identity, &'static [i32]);

    impl Engine for Scripted {
        fn identity(&self) -> &Identity {
            &self.0
        }
        fn options(&self) -> &[OptionSpec] {
            &[]
        }
        fn set_option(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
            Ok(())
        }
        fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
            Ok(())
        }
        fn search(
            &mut self,
            game: &Game,
            _: &Limits,
            _: &Control,
            _: &mut dyn FnMut(Progress<'_>),
        ) -> Result<Decision, EngineError> {
            let white = self.1[game.moves().len()];
            let score = Score::Centipawns(game.position().turn().pick(white, -white));
            Ok(Decision { line: Some(Line { score, ..Line::default() }), ..Decision::default() })
        }
    }

    #[test]
    fn only_undecided_moves_past_the_opening_count_and_each_from_its_movers_side() {
        let fen: Fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 8".parse().unwrap();
        let mut game = Game::new(fen.to_position(Variant::Chess).unwrap().0);
        for text in "e4 e5 Nf3 Nc6 Bb5 a6 Ba4".split(' ') {
            game.play(text.parse::<San>().unwrap().to_move(game.position()).unwrap());
        }
        let mut witness = Scripted(Identity::default(), &[0, 0, 20, 5, 900, 250, 260, 270]);
        let mut gains = |sides: &[Color]| {
            witness_game(&mut witness, (&Limits::depth(1), &Control::default()), &game, 0, sides).unwrap()
        };
        assert_eq!(gains(&Color::ALL), [-15, -300, -10, 10]);
        assert_eq!(gains(&[Color::White]), [-15, 10]);

        let mut tally = GainTally::default();
        tally.add_game(&gains(&[Color::Black]));
        assert_eq!(tally.gains(), None);
        tally.add_game(&gains(&[Color::White]));
        let found = tally.gains().unwrap();
        assert_eq!((found.moves, found.mean_gain, found.histogram[0], found.histogram[310]), (4, -78.75, 1, 1));

        let [_, black] = witness_whole_game(&mut witness, (&Limits::depth(1), &Control::default()), &game, 1).unwrap();
        assert_eq!((black.all, black.counted), (vec![-20, -300, -10], vec![-300, -10]));
    }
}
