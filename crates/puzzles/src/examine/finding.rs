//! What an audit of a problem found, in values and in words.

use zeitnot_rules::{Move, Piece, Position, Square};

use crate::{Goal, Puzzle, numbered};

/// Lines of moves start at the problem's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Sound,
    /// Each line ends on a right move that the problem does not give.
    MoreSolutions(Vec<Vec<Move>>),
    ShorterMate {
        stated: u32,
        found: u32,
    },
    LongerMate {
        stated: u32,
        found: u32,
    },
    /// `line` ends on the move that fails. The refutation is empty if that move ends the game.
    Fails {
        line: Vec<Move>,
        refutation: Vec<Move>,
    },
    /// The given solution has a move that cannot be played, for this cause.
    Unplayable(String),
    NoSolution,
    Illegal(String),
    /// The audit's puzzle has the other side to move.
    OtherSide,
    /// The audit's puzzle has something else on this square, which its picture left in doubt.
    Misread(Square),
}

#[derive(Clone, Debug)]
pub struct Audit {
    pub finding: Finding,
    /// The finding as a sentence, without its full stop.
    pub message: String,
    /// The true solution, if there is any.
    pub puzzle: Option<Puzzle>,
}

impl Finding {
    /// Whether the problem is unfit for a set. Several solutions are no failure.
    pub fn is_failure(&self) -> bool {
        !matches!(self, Finding::Sound | Finding::MoreSolutions(_))
    }

    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Finding::Sound => "sound",
            Finding::MoreSolutions(_) => "more_solutions",
            Finding::ShorterMate { .. } => "shorter_mate",
            Finding::LongerMate { .. } => "longer_mate",
            Finding::Fails { .. } | Finding::Unplayable(_) => "solution_fails",
            Finding::NoSolution => "no_solution",
            Finding::Illegal(_) => "illegal_position",
            Finding::OtherSide => "other_side_to_move",
            Finding::Misread(_) => "misread_square",
        }
    }
}

impl Audit {
    pub(super) fn illegal(cause: String) -> Audit {
        Audit { message: format!("the position is illegal: {cause}"), finding: Finding::Illegal(cause), puzzle: None }
    }

    /// Of two audits of one board with either side to move, whether this is the problem that its author meant.
    pub fn is_likelier_than(&self, other: &Audit) -> bool {
        let merit = |audit: &Audit| {
            let puzzle = audit.puzzle.as_ref().filter(|_| !audit.finding.is_failure())?;
            Some((matches!(puzzle.goal, Goal::Mate(_)), puzzle.solution.len() == 1))
        };
        merit(self) > merit(other)
    }

    /// This failed audit, with the one that is sound once that square holds `piece`.
    pub fn mended_by(self, square: Square, piece: Option<Piece>, mended: Audit) -> Audit {
        let Some(puzzle) = mended.puzzle else { return self };
        let content =
            piece.map_or("nothing".to_owned(), |it| format!("a {} {}", it.color.pick("white", "black"), it.role));
        let message = format!(
            "{}; but {square} is doubtful, and it would work with {content} there: {} by {} in {}",
            self.message,
            puzzle.goal.to_string().to_lowercase(),
            numbered(&puzzle.position, &puzzle.main_line(), 0),
            puzzle.position,
        );
        Audit { finding: Finding::Misread(square), message, puzzle: Some(puzzle) }
    }

    pub(super) fn new(position: &Position, goal: Goal, finding: Finding, puzzle: Option<Puzzle>) -> Audit {
        let solution = puzzle.as_ref().map(|it| numbered(&it.position, &it.main_line(), 0)).unwrap_or_default();
        let task = puzzle.as_ref().map(|puzzle| puzzle.goal.to_string().to_lowercase()).unwrap_or_default();
        let instead = match &puzzle {
            Some(_) => format!("{task} by {solution}"),
            None => nothing_found(goal),
        };
        let message = match &finding {
            Finding::Sound => format!("sound: {instead}"),
            Finding::MoreSolutions(lines) => {
                let others: Vec<_> = lines.iter().map(|line| numbered(position, line, 0)).collect();
                format!("more solutions: {instead}; also {}", others.join(", "))
            }
            Finding::ShorterMate { stated, .. } => format!("the mate is shorter than the stated {stated}: {instead}"),
            Finding::LongerMate { stated, .. } => format!("the mate is longer than the stated {stated}: {instead}"),
            Finding::Fails { line, refutation } => {
                let answer = match numbered(position, &[line.as_slice(), refutation].concat(), line.len()) {
                    answer if answer.is_empty() => "ends in a draw".to_owned(),
                    answer => format!("is met by {answer}"),
                };
                format!("the given solution fails: {} {answer}; {instead}", numbered(position, line, 0))
            }
            Finding::Unplayable(cause) => format!("the given solution fails: {cause}; {instead}"),
            Finding::NoSolution if position.verdict().is_some() => "no solution: the game is already over".to_owned(),
            Finding::NoSolution | Finding::Misread(_) => format!("no solution: {instead}"),
            Finding::Illegal(cause) => return Audit::illegal(cause.clone()),
            Finding::OtherSide => {
                let side = puzzle.as_ref().map_or(!position.turn(), Puzzle::solver).pick("White", "Black");
                format!("it would work with {side} to move: {instead}")
            }
        };
        Audit { finding, message, puzzle }
    }
}

fn nothing_found(goal: Goal) -> String {
    match goal {
        Goal::Mate(moves @ ..=super::PROVED_MOVES) => format!("there is no mate in {moves}"),
        Goal::Mate(_) => "the engine finds no mate".to_owned(),
        Goal::Win => "the engine finds no win".to_owned(),
        Goal::Draw => "the engine finds no draw".to_owned(),
        Goal::Material => "nothing can be won by force in up to 3 moves".to_owned(),
        Goal::Save => "no piece is in danger, or none of the moves saves it".to_owned(),
        Goal::StopMate => "no mate in 1 or 2 is threatened, or none of the moves stops it".to_owned(),
    }
}
