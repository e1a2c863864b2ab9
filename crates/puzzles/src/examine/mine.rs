//! Finding puzzles in played games: a glance at every position, then a close look where a chance arose.

use zeitnot_analysis::accuracy::win_percent;
use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Color, Game, Move, Position, Role, UciMove};

use super::{Examiner, PROVED_MOVES, SURE_WIN, WIN, is_over, moves_to_mate};
use crate::gain::{ends_in_mate, plain_after, positions};
use crate::tree::{self, Branch};
use crate::{Goal, Puzzle};

/// The part of a search's effort that each position of a game gets.
const GLANCE: f64 = 0.025;
/// A short search turns most candidates down, before a full one is spent.
const SECOND_LOOK: f64 = 0.1;
/// A move that changes the winning chances by this many points gives a chance, or misses one.
const SWING: f64 = 20.0;
/// The solution leads every other move by this many points of winning chance.
const CLEAR_LEAD: f64 = 22.0;
/// A line that wins material has no more of the solver's moves.
const MOST_MOVES: usize = 5;
/// This many pawns ahead, a mate is only the end of a won game.
const MOPPING_UP: i32 = 10;
/// Plies without a capture or a pawn's move. Beyond them the fifty-move rule may matter, which no diagram shows.
const LONGEST_LULL: u32 = 60;

/// A puzzle, and where in its game it arose.
#[derive(Clone, Debug)]
pub struct Mined {
    /// The plies played before its position.
    pub ply: usize,
    pub puzzle: Puzzle,
}

impl Mined {
    /// Whether the game is still playing out this puzzle at that ply.
    fn runs_through(&self, game: &Game, ply: usize) -> bool {
        let line = self.puzzle.main_line();
        ply < self.ply + line.len() && (ply - self.ply).is_multiple_of(2) && game.moves()[self.ply] == line[0]
    }
}

impl Examiner<'_> {
    /// The game's puzzles in the order of play. For a `player`, they are the chances that this side missed.
    pub fn mine(&mut self, game: &Game, player: Option<Color>) -> Result<Vec<Mined>, ScoringError> {
        self.begin();
        let (scores, all) = (self.glance(game)?, game.positions());
        let mut found: Vec<Mined> = Vec::new();
        for (ply, position) in all.iter().enumerate() {
            let (score, played) = (scores[ply], game.moves().get(ply).copied());
            let mate = moves_to_mate(score).filter(|&moves| moves <= PROVED_MOVES);
            let is_far_above = |other: Score| win_percent(score) - win_percent(other) >= SWING;
            let is_chance = match player {
                Some(side) if side != position.turn() || played.is_none() => false,
                Some(_) => {
                    let left = -scores[ply + 1];
                    is_far_above(left) || mate.is_some_and(|moves| moves_to_mate(left).is_none_or(|it| it >= moves))
                }
                None => mate.is_some() || (ply > 0 && is_far_above(-scores[ply - 1])),
            };
            let is_fair = position.count_moves() > 1 && position.halfmove_clock() <= LONGEST_LULL && !is_over(position);
            let is_in_last = player.is_none() && found.last().is_some_and(|last| last.runs_through(game, ply));
            if !is_chance || !is_fair || is_in_last || score < WIN {
                continue;
            }
            let may_mate = player.is_some() || balance(position, position.turn()) < MOPPING_UP;
            let Some(mut puzzle) = self.clear_puzzle(position, score, may_mate)? else { continue };
            let key = puzzle.solution[0].played;
            // A chance that stands for several moves is one puzzle.
            let is_old = found.iter().rev().take(2).any(|old| old.puzzle.solution[0].played == key);
            let line = positions(position, &puzzle.main_line());
            let repeats = line.iter().any(|later| all[..ply].iter().any(|earlier| earlier.key() == later.key()));
            if !is_old && !repeats && (player.is_none() || played != Some(key)) {
                let last = game.moves()[..ply].last();
                puzzle.last_move = last.map(|&last| UciMove::from_move(last, position.variant()));
                found.push(Mined { ply, puzzle });
            }
        }
        Ok(found)
    }

    /// Each position's score. From the end backwards, so that the engine knows what came of it.
    fn glance(&mut self, game: &Game) -> Result<Vec<Score>, ScoringError> {
        let mut searcher = self.searcher(game.start(), GLANCE)?;
        let bare = game.positions().iter().rev().map(|position| Game::new(position.clone()));
        let mut scores =
            bare.map(|game| Ok(searcher.position(&game)?.score)).collect::<Result<Vec<_>, ScoringError>>()?;
        scores.reverse();
        Ok(scores)
    }

    /// The position's puzzle, if each of the solver's turns has one clear solution.
    fn clear_puzzle(
        &mut self,
        start: &Position,
        glanced: Score,
        may_mate: bool,
    ) -> Result<Option<Puzzle>, ScoringError> {
        match moves_to_mate(glanced) {
            Some(_) if !may_mate => return Ok(None),
            // No slower mate makes it less clear.
            Some(1) => return self.clear_mate(start),
            _ => {}
        }
        let is_promising = |lines: &[Line]| match moves_to_mate(lines[0].score) {
            Some(_) => may_mate && moves_to_mate(lines[1].score).is_none(),
            None => lines[0].score >= WIN && lines[1].score < WIN,
        };
        if !is_promising(&self.best(start, 2, SECOND_LOOK)?) {
            return Ok(None);
        }
        let lines = self.best(start, 2, 1.0)?;
        match moves_to_mate(lines[0].score) {
            _ if !is_promising(&lines) => Ok(None),
            Some(..=PROVED_MOVES) => self.clear_mate(start),
            _ => self.clear_gain(start, lines),
        }
    }

    pub(super) fn clear_mate(&mut self, start: &Position) -> Result<Option<Puzzle>, ScoringError> {
        let solution = self.prover.tree(start)?;
        let line = tree::main_line(&solution);
        // Any mate on the last move is right.
        let mut turns = (0..line.len().saturating_sub(1).max(1)).step_by(2);
        let is_clear = turns.all(|ply| tree::after(&solution, &line[..ply]).len() == 1);
        Ok(is_clear.then(|| Puzzle::new(start.clone(), Goal::Mate(tree::moves_in(&line)), solution)))
    }

    fn clear_gain(&mut self, start: &Position, mut lines: Vec<Line>) -> Result<Option<Puzzle>, ScoringError> {
        let (base, mut position, mut line) = (balance(start, start.turn()), start.clone(), Vec::new());
        // The plies up to the last move that leaves a gain. The line goes on for a greater one only while it is clear.
        let mut gained = None;
        while self.is_clear(&position, &lines)? && line.len() < 2 * MOST_MOVES {
            let best = &lines[0];
            line.push(best.moves[0]);
            gained = plain_after(&position, &best.moves[..1], base).map(|_| line.len()).or(gained);
            let is_plain = plain_after(&position, &best.moves, base) == Some(1);
            let Some(reply) = self.reply_in(&position, best)?.filter(|_| !is_plain) else { break };
            position = position.after(best.moves[0]).after(reply);
            if is_over(&position) {
                return Ok(None);
            }
            line.push(reply);
            lines = self.best(&position, 2, 1.0)?;
        }
        // With pawns alone, the win is a matter of position long before it is one of material.
        let board = start.board();
        let is_pawn_ending = board.occupied() == board.by_role(Role::Pawn) | board.by_role(Role::King);
        let Some(plies) = gained.or((is_pawn_ending && line.len() >= 4).then_some(line.len())) else { return Ok(None) };
        line.truncate(plies);
        // A mate here came of a weak defence, or it would have been seen at the start.
        Ok((!ends_in_mate(start, &line)).then(|| Puzzle::new(start.clone(), Goal::Win, Branch::line(&line))))
    }

    /// Whether the first line wins and no other move does.
    fn is_clear(&mut self, position: &Position, lines: &[Line]) -> Result<bool, ScoringError> {
        let best = lines[0].score;
        let trails = |score: Score| score < WIN && win_percent(best) - win_percent(score) >= CLEAR_LEAD;
        if best < SURE_WIN || !lines.get(1).is_none_or(|second| trails(second.score)) {
            return Ok(false);
        }
        // An engine scores a return to this position as a draw, though the win would still be there.
        Ok(!position.legal_moves().iter().any(|&other| other != lines[0].moves[0] && can_force_return(position, other)))
    }
}

/// Whether a check has only one answer, after which a second check has only the one that restores the position.
fn can_force_return(position: &Position, check: Move) -> bool {
    let forced = |after: Position| match after.legal_moves()[..] {
        [reply] if after.is_check() && after.halfmove_clock() > 0 => Some(after.after(reply)),
        _ => None,
    };
    forced(position.after(check)).is_some_and(|next| {
        next.legal_moves().into_iter().any(|back| forced(next.after(back)).is_some_and(|it| it.key() == position.key()))
    })
}
