//! What moves gained, in a witness engine's eyes. A gain is the change in the score across a move, for the mover.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Control, Engine, EngineError, Limits, Principal, Progress};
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
    search: (&Limits, &Control),
    game: &Game,
    book_plies: usize,
    sides: &[Color],
) -> Result<Vec<i16>, EngineError> {
    // The other side's moves are scored too, so that the witness's hash table is the same whoever is asked for.
    let moves = walk(witness, search, game, book_plies, COUNTED_MOVES)?;
    Ok(moves.iter().filter(|one| one.counts && sides.contains(&one.mover)).map(|one| one.gain).collect())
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
    search: (&Limits, &Control),
    game: &Game,
    book_plies: usize,
) -> Result<[SideGains; 2], EngineError> {
    let mut sides = <[SideGains; 2]>::default();
    for Witnessed { mover, gain, counts } in walk(witness, search, game, book_plies, 0..=u32::MAX)? {
        sides[mover.index()].all.push(gain);
        sides[mover.index()].counted.extend(counts.then_some(gain));
    }
    Ok(sides)
}

struct Witnessed {
    mover: Color,
    gain: i16,
    counts: bool,
}

/// Scores the moves after the first `book_plies` that have one of those `numbers`, with one search a position.
fn walk(
    witness: &mut dyn Engine,
    (limits, control): (&Limits, &Control),
    game: &Game,
    book_plies: usize,
    numbers: RangeInclusive<u32>,
) -> Result<Vec<Witnessed>, EngineError> {
    witness.new_game(game.start().variant())?;
    let (mut so_far, mut moves, mut known) = (Game::new(game.start().clone()), Vec::new(), None);
    for (ply, &played) in game.moves().iter().enumerate() {
        let (mover, number) = (so_far.position().turn(), so_far.position().fullmove_number());
        if ply < book_plies || !numbers.contains(&number) {
            so_far.play(played);
            continue;
        }
        let before = known.map_or_else(|| score(witness, &so_far, limits, control), Ok)?;
        so_far.play(played);
        let after = score(witness, &so_far, limits, control)?;
        let gain = (-after - before).clamp(-LARGEST_GAIN, LARGEST_GAIN) as i16;
        moves.push(Witnessed { mover, gain, counts: before.abs() <= UNDECIDED && COUNTED_MOVES.contains(&number) });
        known = Some(after);
    }
    Ok(moves)
}

/// For the side to move.
fn score(witness: &mut dyn Engine, game: &Game, limits: &Limits, control: &Control) -> Result<i32, EngineError> {
    match game.verdict().map(|verdict| verdict.outcome) {
        Some(Outcome::Draw) => Ok(0),
        Some(Outcome::Win(winner)) => Ok(if winner == game.position().turn() { DECISIVE } else { -DECISIVE }),
        None => {
            // The last line of a search that was cut off may be only a bound, and those lean downwards.
            let mut principal = Principal::default();
            let decision = witness.search(game, limits, control, &mut |progress| {
                if let Progress::Line(line) = progress {
                    principal.add(line.clone());
                }
            })?;
            match principal.choose(decision.best).or(decision.line) {
                Some(line) => Ok(line.score.clamped(DECISIVE)),
                None if control.is_stopped() => Ok(0),
                None => Err(EngineError::Unsupported("be a witness, as it gives no score")),
            }
        }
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
