//! The order in which a game's positions are searched, for each method.

use std::cmp::Reverse;

use zeitnot_protocol::{Control, Engine, Line, Score};
use zeitnot_rules::{Game, Move, UciMove};

use super::choices::undecided;
use super::searcher::{Searcher, preceded_by};
use super::{Analysis, Candidate, Limit, Method, Plan, ScoredMove, ScoringError, Sides, Subject};
use crate::accuracy::Mark;

/// A move that scores this much may be a slower mate that the search has not seen to its end.
const STILL_WINNING: Score = Score::Centipawns(300);
/// How much further such a move is searched.
const MATE_PLIES: u32 = 8;
const MATE_EFFORT: u64 = 8;

/// Searches the game as a new one, so that its result does not depend on those before it.
pub fn score_game(
    engine: &mut dyn Engine,
    subject: &Subject,
    plan: &Plan,
    control: &Control,
) -> Result<Analysis, ScoringError> {
    let (game, name) = (&subject.game, engine.identity().name.clone());
    engine.new_game(game.start().variant())?;
    let mut searcher = Searcher::new(engine, plan.limit, control);
    let moves = match plan.method {
        Method::Lines { lines, book_plies, sides } => {
            forwards(&mut searcher, game, lines, subject.book_plies.unwrap_or(book_plies), sides)?
        }
        Method::Review => backwards(&mut searcher, game)?,
        Method::Choices => undecided(&mut searcher, subject, &mut |_, played| Ok(played))?,
    };
    Ok(Analysis { engine: name, moves })
}

fn forwards(
    searcher: &mut Searcher<'_>,
    whole: &Game,
    count: usize,
    book_plies: usize,
    sides: Sides,
) -> Result<Vec<ScoredMove>, ScoringError> {
    let (mut game, mut moves) = (Game::new(whole.start().clone()), Vec::new());
    for (ply, &played) in whole.moves().iter().enumerate() {
        if ply >= book_plies && sides.includes(game.position().turn()) {
            let mut lines = searcher.best(&game, count, played)?;
            if lines.iter().all(|line| line.moves[0] != played) {
                lines.extend(searcher.only(&game, count, &[played])?);
            }
            moves.push(scored(&game, played, lines, None));
        }
        game.play(played);
    }
    Ok(moves)
}

/// Going backwards, the engine's hash table knows what is to come.
fn backwards(searcher: &mut Searcher<'_>, whole: &Game) -> Result<Vec<ScoredMove>, ScoringError> {
    let (mut game, mut moves) = (whole.clone(), Vec::new());
    let mut next = searcher.position(&game)?;
    while let Some(played) = game.undo() {
        let best = searcher.best(&game, 1, played)?.swap_remove(0);
        let own = preceded_by(played, &next);
        let lines = match Mark::between(best.score, own.score) {
            _ if best.moves[0] == played => vec![best.clone()],
            Some(_) => like_for_like(searcher, &game, best.moves[0], played)?,
            None => vec![best.clone(), own],
        };
        moves.push(scored(&game, played, lines, Some(next.score)));
        next = best;
    }
    moves.reverse();
    Ok(moves)
}

/// Two searches can differ by more than two moves do, so a suspect is judged beside its rival.
fn like_for_like(
    searcher: &mut Searcher<'_>,
    game: &Game,
    best: Move,
    played: Move,
) -> Result<Vec<Line>, ScoringError> {
    let mut lines = searcher.only(game, 2, &[best, played])?;
    lines.sort_by_key(|line| line.moves[0] == played);
    if matches!(lines[0].score, Score::Mate(1..)) && (STILL_WINNING..Score::Mate(i32::MAX)).contains(&lines[1].score) {
        let limit = searcher.limit;
        searcher.limit = Limit {
            depth: limit.depth.map(|depth| depth.saturating_add(MATE_PLIES)),
            nodes: limit.nodes.map(|nodes| nodes.saturating_mul(MATE_EFFORT)),
            milliseconds: limit.milliseconds.map(|time| time.saturating_mul(MATE_EFFORT)),
        };
        let longer = searcher.through(game, played);
        searcher.limit = limit;
        lines[1] = longer?;
    }
    Ok(lines)
}

pub(super) fn scored(game: &Game, played: Move, mut lines: Vec<Line>, next: Option<Score>) -> ScoredMove {
    let variant = game.start().variant();
    lines.sort_by_key(|line| Reverse(line.score));
    let lines = lines.iter().map(|line| Candidate::of(line, variant)).collect();
    ScoredMove { ply: game.moves().len(), played: UciMove::from_move(played, variant).to_string(), lines, next }
}
