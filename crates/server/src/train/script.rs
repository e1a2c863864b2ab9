//! The verdict on every move that a pupil could make in a puzzle, for a page that has no server to ask.

use serde::Serialize;
use ts_rs::TS;
use zeitnot_jobs::Flow;
use zeitnot_protocol::Control;
use zeitnot_puzzles::Puzzle;

use super::attempt::{Attempt, AttemptView, Feedback};
use super::code::Try;
use super::examiner::{NODES, examine};
use crate::board::{BoardView, read_move, san};
use crate::error::Result;
use crate::job;

/// Nearly every move is plainly wrong. Any that this many nodes do not show to be gets the usual search.
const QUICK_NODES: u64 = 3000;
/// A puzzle with many solutions has as many turns. Past these, a right move off the main line ends it.
const MOST_TURNS: usize = 24;

#[derive(Serialize, TS)]
pub struct Turn {
    view: AttemptView,
    /// The square of the piece to move.
    hint: String,
    /// The first is right.
    answers: Vec<ScriptedMove>,
}

#[derive(Serialize, TS)]
struct ScriptedMove {
    /// In SAN, and in each way that the board can send it.
    names: Vec<String>,
    /// What stands for it in the code.
    bits: usize,
    view: AttemptView,
    /// Which of the puzzle's turns follows it.
    next: Option<usize>,
}

/// Each puzzle's turns, starting with its first. One that is not there has none.
pub fn of_each(puzzles: &[(i64, Option<Puzzle>)]) -> Result<Vec<Vec<Turn>>> {
    let script = |(): &mut (), (id, puzzle): &(i64, Option<Puzzle>), _: &zeitnot_jobs::Job<'_>| {
        let (mut reached, mut turns) = (Vec::from_iter(puzzle.clone().map(|it| Attempt::new(*id, it))), Vec::new());
        while let Some(attempt) = reached.get(turns.len()).cloned() {
            turns.push(turn(&attempt, &mut reached)?);
        }
        Ok(turns)
    };
    let mut all = Vec::new();
    job::with_messages(|context| {
        context.each(
            puzzles.iter().cloned(),
            || (),
            script,
            |_, turn| {
                all.push(turn);
                Ok(Flow::Continue)
            },
        )
    })?;
    all.into_iter().collect()
}

/// `reached` gets the turns that follow it.
fn turn(attempt: &Attempt, reached: &mut Vec<Attempt>) -> Result<Turn> {
    let (position, right) = (attempt.game.position(), attempt.clone().help()?);
    let (ways, mut moves) = (BoardView::playable(position, None).moves, position.legal_moves().to_vec());
    moves.sort_by_key(|&played| played != right);
    let mut tried = examine(QUICK_NODES, &Control::default(), |examiner| {
        let try_out = |&played| {
            let mut after = attempt.clone();
            after.answer_by(examiner, played).map(|()| after)
        };
        moves.iter().map(try_out).collect::<Result<Vec<_>>>()
    })?;
    examine(NODES, &Control::default(), |examiner| {
        let mut open =
            moves.iter().zip(&mut tried).filter(|(_, after)| !after.is_missed || after.feedback == Feedback::Unclear);
        open.try_for_each(|(&played, after)| {
            *after = attempt.clone();
            after.answer_by(examiner, played)
        })
    })?;
    let mut answers = Vec::new();
    for (played, mut after) in moves.into_iter().zip(tried) {
        let goes_on = after.feedback == Feedback::Right && (reached.len() < MOST_TURNS || played == right);
        if after.feedback == Feedback::Right && !goes_on {
            after.feedback = Feedback::Solved;
        }
        let names = ways.iter().filter(|way| read_move(way, position).is_ok_and(|it| it == played)).cloned();
        answers.push(ScriptedMove {
            names: names.chain([san(played, position)]).collect(),
            bits: Try { turn: attempt.game.moves().len() / 2, from: played.from().index(), to: played.to().index() }
                .bits(),
            view: after.view(),
            next: goes_on.then_some(reached.len()),
        });
        reached.extend(goes_on.then_some(after));
    }
    Ok(Turn { view: attempt.view(), hint: right.from().to_string(), answers })
}
