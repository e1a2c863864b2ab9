//! Finding puzzles for beginners in played games: short mates, material to win, and threats to meet.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::Line;
use zeitnot_rules::{Color, Game, Position, UciMove};

use super::basics::threatens_piece;
use super::{Examiner, Mined, SURE_WIN, is_over, moves_to_mate};
use crate::gain::{LEAST_GAIN, ends_in_mate, kept, positions};
use crate::tree::{self, moves_in};
use crate::{Branch, Filter, Goal, Puzzle, difficulty, themes};

/// The part of a search's effort that each position of a game gets.
const GLANCE: f64 = 0.04;
const LONGEST_MATE: u32 = 2;
/// A threat that more moves would meet is no puzzle.
const MOST_DEFENCES: usize = 3;

impl Examiner<'_> {
    /// As [`Examiner::mine`], but for the tasks of beginners, which need not decide the game. The filter saves the
    /// work of checking the others.
    pub fn mine_basics(
        &mut self,
        game: &Game,
        player: Option<Color>,
        filter: &Filter,
    ) -> Result<Vec<Mined>, ScoringError> {
        self.begin();
        let mut found: Vec<Mined> = Vec::new();
        for (ply, position) in game.positions().iter().enumerate().skip(1) {
            // A chance often stands for several moves, and is one puzzle.
            let is_fresh = found.iter().rev().take(2).all(|old| ply - old.ply == 1 || ply - old.ply > 6);
            if is_over(position) || position.count_moves() < 2 || !is_fresh || player == Some(!position.turn()) {
                continue;
            }
            let line = self.best(position, 1, GLANCE)?.swap_remove(0);
            let Some((goal, plies)) = self.task_in(position, &game.positions()[ply - 1], &line)? else { continue };
            let line = &line.moves[..plies];
            if !filter.admits_themes(&themes::of_line(position, goal, line))
                || !filter.admits_rating(difficulty::rating(position, goal, &Branch::line(line)))
            {
                continue;
            }
            let Some(mut puzzle) = self.clear_basic(position, goal)? else { continue };
            let is_found = |played| tree::find(&puzzle.solution, played).is_some();
            let is_missed = game.moves().get(ply).is_some_and(|&played| !is_found(played));
            if filter.admits(&puzzle.themes, puzzle.rating) && (player.is_none() || is_missed) {
                puzzle.last_move = Some(UciMove::from_move(game.moves()[ply - 1], position.variant()));
                found.push(Mined { ply, puzzle });
            }
        }
        Ok(found)
    }

    /// The task that the engine's line seems to do, and the plies that it takes.
    fn task_in(
        &mut self,
        position: &Position,
        before: &Position,
        line: &Line,
    ) -> Result<Option<(Goal, usize)>, ScoringError> {
        if let Some(moves) = moves_to_mate(line.score) {
            let is_short = moves <= LONGEST_MATE && ends_in_mate(position, &line.moves);
            return Ok(is_short.then(|| (Goal::Mate(moves_in(&line.moves)), line.moves.len())));
        }
        // Taking back is no gain.
        let base = balance(position, position.turn()).max(balance(before, position.turn()));
        let all = positions(position, &line.moves[..line.moves.len().min(3)]);
        let [first, second] = [1, 3].map(|plies| all.get(plies).map_or(0, |after| kept(after) - base));
        Ok(match () {
            () if line.score <= -SURE_WIN => None,
            () if second >= first.max(0) + LEAST_GAIN => Some((Goal::Material, 3)),
            () if first >= LEAST_GAIN => Some((Goal::Material, 1)),
            () if base > balance(position, position.turn()) => None,
            () if self.threatens_mate(position)? => Some((Goal::StopMate, 1)),
            () => threatens_piece(position).then_some((Goal::Save, 1)),
        })
    }

    /// The puzzle, if it has one solution or a few defences, and the engine would play the same.
    fn clear_basic(&mut self, position: &Position, goal: Goal) -> Result<Option<Puzzle>, ScoringError> {
        if let Goal::Mate(_) = goal {
            return self.clear_mate(position);
        }
        let Some(puzzle) = self.solve_basic(position, goal)? else { return Ok(None) };
        let (line, most) = (puzzle.main_line(), if goal == Goal::Material { 1 } else { MOST_DEFENCES });
        for (ply, turn) in positions(position, &line).iter().enumerate().step_by(2).take(moves_in(&line) as usize) {
            let right = tree::after(&puzzle.solution, &line[..ply]);
            if right.len() > most {
                return Ok(None);
            }
            let best = self.best(turn, 1, 1.0)?.swap_remove(0);
            if tree::find(right, best.moves[0]).is_none() || (ply == 0 && moves_to_mate(best.score).is_some()) {
                return Ok(None);
            }
        }
        Ok(Some(puzzle))
    }
}
