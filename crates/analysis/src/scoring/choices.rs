//! The pass for fair play, which spends no time where a move says little about its player.

use zeitnot_protocol::{Control, Engine, Line};
use zeitnot_rules::{Game, Move};

use super::passes::scored;
use super::searcher::Searcher;
use super::{Analysis, Limit, ScoredMove, ScoringError, Subject};

// Stored analysis and baselines rest on these. Other values would be another `Method`.

/// The moves that are listed in each position.
pub const LISTED: usize = 4;
/// The plies that are skipped where a game does not give its own book depth.
pub const BOOK_PLIES: usize = 16;
/// A game is undecided while the best score is within this many centipawns.
const UNDECIDED: i32 = 200;
/// Once it is decided, a position is searched only if a glance of this depth finds it within so many.
const GLANCE_DEPTH: u32 = 3;
const WORTH_A_SEARCH: i32 = 300;

/// Gives the move to score, from the game so far and the move that was played.
type Substitute<'a> = dyn FnMut(&Game, Move) -> Result<Move, ScoringError> + 'a;

/// As [`Method::Choices`](super::Method::Choices), with other moves scored in place of those played.
pub fn score_substitutes(
    engine: &mut dyn Engine,
    subject: &Subject,
    limit: Limit,
    substitute: &mut Substitute<'_>,
) -> Result<Analysis, ScoringError> {
    engine.new_game(subject.game.start().variant())?;
    let moves = undecided(&mut Searcher::new(engine, limit, &Control::default()), subject, substitute)?;
    Ok(Analysis { engine: engine.identity().name.clone(), moves })
}

pub(super) fn undecided(
    searcher: &mut Searcher<'_>,
    subject: &Subject,
    substitute: &mut Substitute<'_>,
) -> Result<Vec<ScoredMove>, ScoringError> {
    let (mut game, mut moves, mut is_decided) = (Game::new(subject.game.start().clone()), Vec::new(), false);
    for &played in subject.game.moves() {
        if offers_choice(&game, subject) && (!is_decided || glance(searcher, &game, played)? <= WORTH_A_SEARCH) {
            let mut lines = searcher.best(&game, LISTED, played)?;
            is_decided = lead(&lines) > UNDECIDED;
            // With a short list, a move outside it could not be told from one inside.
            if !is_decided && lines.len() == LISTED.min(game.position().count_moves() as usize) {
                let chosen = substitute(&game, played)?;
                if lines.iter().all(|line| line.moves[0] != chosen) {
                    lines.extend(searcher.only(&game, LISTED, &[chosen])?);
                }
                moves.push(scored(&game, chosen, lines, None));
            }
        }
        game.play(played);
    }
    Ok(moves)
}

fn offers_choice(game: &Game, subject: &Subject) -> bool {
    game.moves().len() >= subject.book_plies.unwrap_or(BOOK_PLIES)
        && subject.side.is_none_or(|side| side == game.position().turn())
        && game.position().count_moves() > 1
        && game.occurrences() == 1
        && game.verdict().is_none()
}

fn glance(searcher: &mut Searcher<'_>, game: &Game, played: Move) -> Result<i32, ScoringError> {
    let limit = searcher.limit;
    searcher.limit.depth = Some(limit.depth.map_or(GLANCE_DEPTH, |depth| depth.min(GLANCE_DEPTH)));
    let lines = searcher.best(game, 1, played);
    searcher.limit = limit;
    Ok(lead(&lines?))
}

/// By how much either side leads.
fn lead(lines: &[Line]) -> i32 {
    lines.iter().map(|line| line.score).max().unwrap_or_default().clamped(i32::MAX).abs()
}
