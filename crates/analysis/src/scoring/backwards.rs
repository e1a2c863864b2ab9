//! The searches of a review. They go from the last move to the first, so that the engine knows what is to come.

use std::cmp::Ordering;

use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Game, Move};

use super::passes::scored;
use super::searcher::{Searcher, preceded_by};
use super::{ScoredMove, ScoringError};
use crate::accuracy::Mark;

/// A move that scores this much may be a slower mate that the search has not seen to its end.
const STILL_WINNING: Score = Score::Centipawns(300);
/// How much further a search goes: in plies, and as a factor of the nodes or the time.
const TO_SETTLE: (u32, u64) = (4, 4);
const TO_MATE: (u32, u64) = (8, 8);
/// A good move that fewer club players than this would find is compared with their choice.
const UNUSUAL: f32 = 0.3;
const CLUB_RATING: u32 = 1500;

pub(super) fn review(searcher: &mut Searcher<'_>, whole: &Game) -> Result<Vec<ScoredMove>, ScoringError> {
    let (mut game, mut moves, mut scout) = (whole.clone(), Vec::new(), Scout::default());
    let mut next = searcher.position(&game)?;
    while let Some(played) = game.undo() {
        let best = settle(searcher, &game, played, &mut next)?;
        let own = preceded_by(played, &next);
        let lines = match Mark::between(best.score, own.score) {
            _ if best.moves[0] == played => with_usual_move(searcher, &mut scout, &game, &best)?,
            Some(_) => like_for_like(searcher, &game, best.moves[0], played)?,
            None => vec![best.clone(), own],
        };
        moves.push(scored(&game, played, lines, Some(next.score)));
        next = best;
    }
    moves.reverse();
    Ok(moves)
}

/// The position's best line, once it agrees with `next`, the line of the position after the move.
fn settle(searcher: &mut Searcher<'_>, game: &Game, played: Move, next: &mut Line) -> Result<Line, ScoringError> {
    // No move can be better than the best, and none can be worse than itself.
    let contradicts = |best: &Line, own: &Line| match own.score.cmp(&best.score) {
        Ordering::Greater => Mark::between(own.score, best.score).is_some(),
        _ => best.moves[0] == played && Mark::between(best.score, own.score).is_some(),
    };
    let search = |searcher: &mut Searcher<'_>| searcher.best(game, 1, played).map(|mut lines| lines.swap_remove(0));
    let mut best = search(searcher)?;
    if contradicts(&best, &preceded_by(played, next)) {
        best = searcher.further(TO_SETTLE, search)?;
    }
    if contradicts(&best, &preceded_by(played, next)) {
        let mut after = game.clone();
        after.play(played);
        let deeper = searcher.further(TO_SETTLE, |searcher| searcher.position(&after))?;
        // What the rest of the game has shown the opponent to have, a search that misses it does not take away.
        *next = if deeper.score > next.score { deeper } else { next.clone() };
    }
    // The later position is nearer to what happened, so it has the last word.
    let own = preceded_by(played, next);
    Ok(if contradicts(&best, &own) { own } else { best })
}

/// Two searches can differ by more than two moves do, so a suspect is judged beside its rival, and more deeply.
fn like_for_like(
    searcher: &mut Searcher<'_>,
    game: &Game,
    best: Move,
    played: Move,
) -> Result<Vec<Line>, ScoringError> {
    let mut lines = searcher.further(TO_SETTLE, |searcher| searcher.only(game, 2, &[best, played]))?;
    lines.sort_by_key(|line| line.moves[0] == played);
    if matches!(lines[0].score, Score::Mate(1..)) && (STILL_WINNING..Score::Mate(i32::MAX)).contains(&lines[1].score) {
        lines[1] = searcher.further(TO_MATE, |searcher| searcher.through(game, played))?;
    }
    Ok(lines)
}

/// The best move's line, and that of the move that most people would play instead, if there is a worse one.
fn with_usual_move(
    searcher: &mut Searcher<'_>,
    scout: &mut Scout,
    game: &Game,
    best: &Line,
) -> Result<Vec<Line>, ScoringError> {
    let (mut lines, legal) = (vec![best.clone()], game.position().legal_moves());
    if !game.position().variant().is_orthodox() {
        return Ok(lines);
    }
    let club = Situation::among(Pool::Fide, Speed::Blitz, CLUB_RATING);
    let chances: Vec<_> =
        legal.into_iter().zip(Model::shipped().appraise(scout, game).forecast(club).chances()).collect();
    let is_unusual = chances.iter().any(|&(played, chance)| played == best.moves[0] && chance < UNUSUAL);
    let usual = chances.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|usual| usual.0);
    if let Some(usual) = usual.filter(|&usual| is_unusual && usual != best.moves[0]) {
        lines.extend(Some(searcher.through(game, usual)?).filter(|line| line.score < best.score));
    }
    Ok(lines)
}
