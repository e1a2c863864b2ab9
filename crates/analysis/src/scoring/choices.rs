//! The passes for fair play, which spend no time where a move says little about its player.

use zeitnot_protocol::{Control, Engine, Line, Score};
use zeitnot_rules::{Game, Move};

use super::passes::scored;
use super::searcher::Searcher;
use super::{Analysis, Limit, ScoredMove, ScoringError, Subject};
use crate::accuracy::SCORE_LIMIT;
use crate::style::material::{balance, settled};

// Stored analysis and baselines rest on these. Other values would be another `Method`.

/// The moves that are listed in each position.
pub const LISTED: usize = 4;
/// The plies that are skipped where a game does not give its own book depth.
pub const BOOK_PLIES: usize = 16;
/// Once a game is decided, a position is searched only if a glance of this depth finds it so near to undecided.
const GLANCE_DEPTH: u32 = 3;
const WORTH_A_SEARCH: i32 = 100;
/// The plies that contests are searched further, or the factor on nodes and time; and the same again for a sacrifice.
const DEEPER: (u32, u64) = (2, 3);
const SECOND_LOOK: (u32, u64) = (4, 8);
/// A move that gives up so many pawns, and seems to lose centipawns in this range, may be a sound sacrifice.
const SACRIFICE: i32 = 2;
const DOUBTFUL: std::ops::Range<i32> = 30..250;

/// Gives the move to score, from the game so far and the move that was played.
type Substitute<'a> = dyn FnMut(&Game, Move) -> Result<Move, ScoringError> + 'a;

/// As [`Method::Contests`](super::Method::Contests), with other moves scored in place of those played.
pub fn score_substitutes(
    engine: &mut dyn Engine,
    subject: &Subject,
    limit: Limit,
    substitute: &mut Substitute<'_>,
) -> Result<Analysis, ScoringError> {
    engine.new_game(subject.game.start().variant())?;
    let moves = contested(&mut Searcher::new(engine, limit, &Control::default()), subject, substitute)?;
    Ok(Analysis { engine: engine.identity().name.clone(), moves })
}

pub(super) fn contested(
    searcher: &mut Searcher<'_>,
    subject: &Subject,
    substitute: &mut Substitute<'_>,
) -> Result<Vec<ScoredMove>, ScoringError> {
    searcher.further(DEEPER, |searcher| Pass::CONTESTS.run(searcher, subject, substitute))
}

pub(super) struct Pass {
    /// A game is undecided while the best score is within this many centipawns.
    undecided: i32,
    heeds_sacrifices: bool,
}

impl Pass {
    pub const CHOICES: Pass = Pass { undecided: 200, heeds_sacrifices: false };
    const CONTESTS: Pass = Pass { undecided: 300, heeds_sacrifices: true };

    pub fn run(
        &self,
        searcher: &mut Searcher<'_>,
        subject: &Subject,
        substitute: &mut Substitute<'_>,
    ) -> Result<Vec<ScoredMove>, ScoringError> {
        let (mut game, mut moves, mut is_decided) = (Game::new(subject.game.start().clone()), Vec::new(), false);
        for &played in subject.game.moves() {
            if offers_choice(&game, subject)
                && (!is_decided || glance(searcher, &game, played)? <= self.undecided + WORTH_A_SEARCH)
            {
                let mut lines = searcher.best(&game, LISTED, played)?;
                is_decided = lead(&lines) > self.undecided;
                // With a short list, a move outside it could not be told from one inside.
                if !is_decided && lines.len() == LISTED.min(game.position().count_moves() as usize) {
                    let chosen = substitute(&game, played)?;
                    if lines.iter().all(|line| line.moves[0] != chosen) {
                        let mut own = searcher.only(&game, LISTED, &[chosen])?.swap_remove(0);
                        if self.heeds_sacrifices {
                            own.score = second_look(searcher, &game, &lines[0], &own)?;
                        }
                        lines.push(own);
                    }
                    moves.push(scored(&game, chosen, lines, None));
                }
            }
            game.play(played);
        }
        Ok(moves)
    }
}

/// The score of `own`. If it is a sacrifice, it loses no more than a deeper search of it and the best move finds.
fn second_look(searcher: &mut Searcher<'_>, game: &Game, best: &Line, own: &Line) -> Result<Score, ScoringError> {
    let (position, centipawns) = (game.position(), |line: &Line| line.score.clamped(SCORE_LIMIT));
    let given = || balance(position, position.turn()) + settled(&position.after(own.moves[0]));
    if !DOUBTFUL.contains(&(centipawns(best) - centipawns(own))) || given() < SACRIFICE {
        return Ok(own.score);
    }
    let lines = searcher.further(SECOND_LOOK, |searcher| searcher.only(game, 2, &[best.moves[0], own.moves[0]]))?;
    let signed = |line: &Line| if line.moves[0] == own.moves[0] { -centipawns(line) } else { centipawns(line) };
    let loss = lines.iter().map(signed).sum::<i32>().max(0);
    Ok(own.score.max(Score::Centipawns(centipawns(best) - loss)))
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
