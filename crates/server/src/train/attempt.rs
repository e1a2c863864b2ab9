//! A pupil's way through one puzzle.

use serde::Serialize;
use ts_rs::TS;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Goal, Judgement, Puzzle, Theme, explanation};
use zeitnot_rules::{Game, Move};

use super::examiner::{NODES, examine};
use crate::board::{BoardView, Side, Start, uci};
use crate::error::{Result, refused};
use zeitnot_coach::numbered;

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Feedback {
    None,
    Right,
    /// It wins, but there is better.
    Good,
    /// No search has shown whether it works.
    Unclear,
    Wrong,
    Solved,
}

#[derive(Clone)]
pub struct Attempt {
    pub id: i64,
    pub puzzle: Puzzle,
    pub game: Game,
    pub feedback: Feedback,
    /// Help, a wrong move or guessing has made this a miss.
    pub is_missed: bool,
    /// One answer that is neither right nor wrong costs nothing. A second is a guess.
    pub has_free_try: bool,
    /// The last answer after the moves that led to it, if it was not right.
    pub last_try: Option<String>,
    /// The position after each move that refutes it.
    refutation: Vec<BoardView>,
    hint: Option<Move>,
    /// The position after the last answer, if the board has gone on or back since; with the reply that refutes it.
    aside: Option<(BoardView, Option<String>)>,
    remark: Option<String>,
}

#[derive(Serialize, TS)]
pub struct AttemptView {
    id: i64,
    start: Start,
    solver: Side,
    task: String,
    board: BoardView,
    /// To be shown for a moment first, with an arrow for a refutation.
    aside: Option<(BoardView, Option<String>)>,
    /// To be shown after that, one by one.
    refutation: Vec<BoardView>,
    feedback: Feedback,
    remark: Option<String>,
    is_missed: bool,
    /// The square of the piece to move.
    hint: Option<String>,
    played: String,
    /// These would give it away, so they come at the end.
    themes: Vec<String>,
    rating: Option<u32>,
}

impl Attempt {
    pub fn new(id: i64, puzzle: Puzzle) -> Attempt {
        let game = Game::new(puzzle.position.clone());
        let (hint, aside, remark, last_try, refutation) = Default::default();
        let (feedback, is_missed, has_free_try) = (Feedback::None, false, true);
        Attempt { id, puzzle, game, feedback, is_missed, has_free_try, last_try, refutation, hint, aside, remark }
    }

    pub fn answer(&mut self, answer: Move) -> Result<()> {
        examine(NODES, &Control::default(), |examiner| self.answer_by(examiner, answer))
    }

    pub fn answer_by(&mut self, examiner: &mut Examiner<'_>, answer: Move) -> Result<()> {
        let judgement = examiner.judge(&self.puzzle, self.game.moves(), answer)?;
        self.is_missed |= match judgement {
            Judgement::Solved | Judgement::Right { .. } => false,
            Judgement::Wrong { .. } => true,
            Judgement::Good | Judgement::Unclear => {
                !std::mem::take(&mut self.has_free_try) || examiner.is_far_ahead(&self.puzzle, self.game.moves())?
            }
        };
        let lesson = match judgement {
            Judgement::Good if self.is_missed && matches!(self.puzzle.goal, Goal::Mate(_)) => {
                Judgement::Wrong { refutation: examiner.escape(&self.puzzle, self.game.moves(), answer)? }
            }
            _ => judgement.clone(),
        };
        let mut after = self.game.clone();
        after.play(answer);
        (self.hint, self.remark) = (None, explanation(&self.puzzle, self.game.moves(), answer, &lesson));
        self.last_try = self.remark.is_some().then(|| numbered(after.moves(), after.start()));
        let refutation = if let Judgement::Wrong { refutation } = lesson { refutation } else { Vec::new() };
        let arrow = refutation.first().map(|&reply| uci(reply, after.position()));
        self.aside =
            (judgement != Judgement::Solved).then(|| (BoardView::still(after.position(), Some(answer)), arrow));
        let mut refuted = after.position().clone();
        let show = |played| {
            refuted.play(played);
            BoardView::still(&refuted, Some(played))
        };
        self.refutation = refutation.into_iter().map(show).collect();
        self.feedback = match judgement {
            Judgement::Solved => {
                self.game = after;
                Feedback::Solved
            }
            Judgement::Right { reply } => {
                after.play(reply);
                self.game = after;
                Feedback::Right
            }
            Judgement::Good => Feedback::Good,
            Judgement::Unclear => Feedback::Unclear,
            Judgement::Wrong { .. } => Feedback::Wrong,
        };
        Ok(())
    }

    /// A right move, whose piece is then pointed out. That makes it a miss.
    pub fn help(&mut self) -> Result<Move> {
        let right = examine(NODES, &Control::default(), |examiner| examiner.hint(&self.puzzle, self.game.moves()))?;
        (self.hint, self.aside, self.remark, self.feedback) = (right, None, None, Feedback::None);
        (self.is_missed, self.last_try, self.refutation) = (true, None, Vec::new());
        right.ok_or_else(|| refused("there is no move left to find"))
    }

    pub fn view(&self) -> AttemptView {
        let (puzzle, is_over) = (&self.puzzle, self.feedback == Feedback::Solved);
        let (position, last) = (self.game.position(), self.game.moves().last().copied());
        let mut board = if is_over { BoardView::still(position, last) } else { BoardView::playable(position, last) };
        board.last = board.last.or(puzzle.last_move.map(|played| played.to_string()));
        AttemptView {
            id: self.id,
            start: Start::of(&puzzle.position),
            solver: puzzle.solver().into(),
            task: puzzle.goal.sentence(puzzle.solver()),
            board,
            aside: self.aside.clone(),
            refutation: self.refutation.clone(),
            feedback: self.feedback,
            remark: self.remark.clone(),
            is_missed: self.is_missed,
            hint: self.hint.map(|right| right.from().to_string()),
            played: numbered(self.game.moves(), &puzzle.position),
            themes: puzzle.themes.iter().filter(|_| is_over).map(Theme::label).collect(),
            rating: is_over.then_some(puzzle.rating),
        }
    }
}
