//! One position of a suite, and what counts as its solution.

use zeitnot_formats::{Input, Problem, epd};
use zeitnot_protocol::{Limits, Score};
use zeitnot_rules::{Move, Position, San, Variant};

/// A position with its conditions. A solution meets them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    pub position: Position,
    pub id: Option<String>,
    /// The line of its file.
    pub line: u64,
    /// Play one of these, if there are any.
    pub best: Vec<Move>,
    /// Play none of these.
    pub avoid: Vec<Move>,
    /// See a mate within this many moves; negative if the side to move is the one mated.
    pub mate: Option<i32>,
    /// Score at least this many centipawns.
    pub least_score: Option<i32>,
    /// What moves earn, in a suite that gives part credit.
    pub points: Vec<(Move, u32)>,
    /// The file's own limits, if it has any.
    pub limits: Option<Limits>,
}

/// The exercises of an EPD file. A bad one is an error, and the rest follow.
pub fn read_exercises(input: Input, variant: Variant, warn: impl FnMut(Problem)) -> Vec<Result<Exercise, Problem>> {
    let name = input.name().to_owned();
    let read = |record: epd::Record| {
        let line = record.line;
        Exercise::from_epd(record).and_then(Exercise::checked).map_err(|cause| Problem::at_line(&name, line, cause))
    };
    epd::Reader::new(input, warn).with_variant(variant).map(|record| read(record?)).collect()
}

impl Exercise {
    /// As yet without a condition.
    pub fn new(position: Position, line: u64) -> Exercise {
        let (id, best, avoid, mate, least_score, points, limits) = Default::default();
        Exercise { position, id, line, best, avoid, mate, least_score, points, limits }
    }

    /// Whether that move, with that score, meets every condition.
    pub fn is_solved_by(&self, played: Move, score: Option<Score>) -> bool {
        let sees_mate = |moves: i32| mate_for_same_side(moves, score).is_some_and(|seen| seen <= moves.unsigned_abs());
        (self.best.is_empty() || self.best.contains(&played))
            && !self.avoid.contains(&played)
            && self.mate.is_none_or(sees_mate)
            && self.least_score.is_none_or(|least| score >= Some(Score::Centipawns(least)))
    }

    /// The points that a move earns.
    pub fn points_for(&self, played: Move) -> u32 {
        self.points.iter().find(|&&(offered, _)| offered == played).map_or(0, |&(_, points)| points)
    }

    /// The most that any move earns, if the exercise gives points.
    pub fn most_points(&self) -> Option<u32> {
        self.points.iter().map(|&(_, points)| points).max()
    }

    /// The conditions, in the manner of EPD: `bm Nf3 e4; dm 3`.
    pub fn conditions(&self) -> String {
        let moves = |opcode: &str, moves: &[Move]| {
            let names = moves.iter().map(|&played| format!(" {}", San::from_move(played, &self.position)));
            (!moves.is_empty()).then(|| opcode.to_owned() + &names.collect::<String>())
        };
        let mate = self.mate.map(|moves| format!("dm {moves}"));
        let score = self.least_score.map(|least| format!("score >= {least}"));
        let all = [moves("bm", &self.best), moves("am", &self.avoid), mate, score];
        all.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    fn from_epd(record: epd::Record) -> Result<Exercise, String> {
        let mate = record.mate_in().filter(|&moves| moves != 0);
        let marks_mate = record.operands("bm").unwrap_or_default().iter().any(|word| word.starts_with('#'));
        if mate.is_none() && (marks_mate || record.operands("dm").is_some()) {
            return Err("a mate needs its number of moves, as in dm 3; or bm #3;".to_owned());
        }
        let (mut best, avoid, points) = (record.moves("bm")?, record.moves("am")?, points(&record)?);
        if best.is_empty() {
            let most = points.iter().map(|&(_, points)| points).max();
            best.extend(points.iter().filter(|&&(_, points)| Some(points) == most).map(|&(played, _)| played));
        }
        Ok(Exercise { id: record.text("id"), best, avoid, mate, points, ..Exercise::new(record.position, record.line) })
    }

    /// Unless it cannot be solved.
    pub fn checked(self) -> Result<Exercise, String> {
        if self.position.count_moves() == 0 {
            return Err("the game is over in this position".to_owned());
        }
        if self.conditions().is_empty() {
            return Err("the position has no answer; give it bm, am or dm (or, in RSU, a Move)".to_owned());
        }
        Ok(self)
    }
}

/// The length of the mate that `score` claims, if it goes the same way as a mate in `moves`.
pub(super) fn mate_for_same_side(moves: i32, score: Option<Score>) -> Option<u32> {
    match score? {
        Score::Mate(seen) if (seen > 0) == (moves > 0) => Some(seen.unsigned_abs()),
        _ => None,
    }
}

/// The Strategic Test Suite's points: numbers in `c8` for the moves in `c9` or `c7`, or else `c0 "f5=10, Bf2=3"`.
/// Comments of any other shape are only comments.
fn points(record: &epd::Record) -> Result<Vec<(Move, u32)>, String> {
    let words = |opcode| record.text(opcode).unwrap_or_default().replace(',', " ");
    let (numbers, pairs) = (words("c8"), words("c0"));
    let names = if record.operands("c9").is_some() { words("c9") } else { words("c7") };
    let listed: Vec<(&str, &str)> = match numbers.split_whitespace().count() {
        count @ 1.. if count == names.split_whitespace().count() => {
            names.split_whitespace().zip(numbers.split_whitespace()).collect()
        }
        _ => pairs.split_whitespace().map(|pair| pair.rsplit_once('=').unwrap_or_default()).collect(),
    };
    let shaped =
        listed.into_iter().map(|(name, points)| name.parse::<San>().ok().and(Some((name, points.parse().ok()?))));
    let read = |(name, points)| epd::read_move(name, &record.position).map(|played| (played, points));
    let all: Result<_, String> = shaped.collect::<Option<Vec<_>>>().unwrap_or_default().into_iter().map(read).collect();
    all.map_err(|cause| format!("among the points, {cause}"))
}
