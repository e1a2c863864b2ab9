//! Training data from a match's games: each position with its engine's score and the game's result.

pub mod sample;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use zeitnot_arena::tournament::FinishedGame;
use zeitnot_formats::pgn::{Ply, Reader};
use zeitnot_formats::{AtomicFile, Input};
use zeitnot_rules::{Color, Outcome, Position};

use self::sample::Sample;

/// Which positions are kept. Those of the book and those with a mate's score never are.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// By the move's number, from 0.
    pub min_ply: u32,
    /// In centipawns, either way.
    pub max_score: u32,
    /// A position in check, or whose move is a capture or a promotion, is more than an evaluation can judge.
    pub keeps_tactics: bool,
}

pub struct Scored {
    pub position: Position,
    /// For the mover.
    pub centipawns: i16,
    /// On the board.
    pub outcome: Outcome,
}

impl Filter {
    /// A game that was forfeited has none, as its result did not come from them.
    pub fn positions(&self, played: &FinishedGame) -> Vec<Scored> {
        let pgn = Reader::new(Input::from_text("", &*played.pgn), drop).next().and_then(Result::ok);
        let Some(pgn) = pgn.filter(|_| played.timeout.is_none() && played.failure.is_none()) else { return Vec::new() };
        let is_drawn = pgn.tags.get("ResultOnBoard") == Some("1/2-1/2");
        let (game, outcome) = (pgn.main_line(), if is_drawn { Outcome::Draw } else { played.outcome() });
        let scored = |(ply, position): (Ply<'_>, &Position)| {
            let (best, centipawns) = (ply.played?, centipawns(ply)?);
            let number =
                2 * u64::from(position.fullmove_number().max(1) - 1) + u64::from(position.turn() == Color::Black);
            let is_tactical = position.is_check() || position.captured(best).is_some() || best.promotion().is_some();
            let is_kept = number >= self.min_ply.into()
                && u32::from(centipawns.unsigned_abs()) <= self.max_score
                && (self.keeps_tactics || !is_tactical);
            is_kept.then(|| Scored { position: position.clone(), centipawns, outcome })
        };
        pgn.plies().zip(game.positions()).filter_map(scored).collect()
    }
}

/// From a comment such as `+1.24/12 0.310s`.
fn centipawns(ply: Ply<'_>) -> Option<i16> {
    let (pawns, _) = ply.comments().next()?.split_whitespace().next()?.split_once('/')?;
    pawns.replace('.', "").parse().ok().filter(|&centipawns| centipawns != i16::MIN)
}

impl Scored {
    /// None if it has more men than our format holds.
    pub fn sample(&self) -> Option<Sample> {
        Sample::of_game(&self.position, self.centipawns, self.outcome)
    }
}

/// As bullet and other trainers read it: the score and the result are White's.
impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let centipawns = self.position.turn().pick(self.centipawns, -self.centipawns);
        write!(f, "{} | {centipawns} | {:.1}", self.position, self.outcome.points_for(Color::White))
    }
}

/// Takes a run's games in order, those from its journal too, so each is in it once.
pub struct PositionFile {
    file: AtomicFile,
    filter: Filter,
    is_text: bool,
    count: u64,
}

impl PositionFile {
    /// The name's ending chooses our own format. Any other gives text.
    pub fn create(path: &Path, filter: Filter) -> io::Result<PositionFile> {
        let is_text = path.extension().is_none_or(|ending| ending != sample::EXTENSION);
        let mut file = AtomicFile::create(path)?;
        if !is_text {
            sample::write_header(&mut file)?;
        }
        Ok(PositionFile { file, filter, is_text, count: 0 })
    }

    pub fn add(&mut self, played: &FinishedGame) -> io::Result<()> {
        for scored in self.filter.positions(played) {
            match scored.sample() {
                _ if self.is_text => writeln!(self.file, "{scored}")?,
                Some(sample) => sample.write_to(&mut self.file)?,
                None => continue,
            }
            self.count += 1;
        }
        Ok(())
    }

    /// Puts the file in its place, and gives the number of its positions.
    pub fn finish(self) -> io::Result<u64> {
        self.file.commit().map(|()| self.count)
    }
}
