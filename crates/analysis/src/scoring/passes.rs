//! The order in which a game's positions are searched, for each method.

use std::cmp::Reverse;

use zeitnot_protocol::{Control, Engine, Line, Score};
use zeitnot_rules::{Game, Move, UciMove};

use super::choices::{Pass, contested};
use super::searcher::Searcher;
use super::{Analysis, Candidate, Method, Plan, ScoredMove, ScoringError, Sides, Subject, backwards};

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
        Method::Review => backwards::review(&mut searcher, game)?,
        Method::Choices => Pass::CHOICES.run(&mut searcher, subject, &mut |_, played| Ok(played))?,
        Method::Contests => contested(&mut searcher, subject, &mut |_, played| Ok(played))?,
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

pub(super) fn scored(game: &Game, played: Move, mut lines: Vec<Line>, next: Option<Score>) -> ScoredMove {
    let variant = game.start().variant();
    lines.sort_by_key(|line| Reverse(line.score));
    let lines = lines.iter().map(|line| Candidate::of(line, variant)).collect();
    ScoredMove { ply: game.moves().len(), played: UciMove::from_move(played, variant).to_string(), lines, next }
}
