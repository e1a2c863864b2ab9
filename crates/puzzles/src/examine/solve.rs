//! Finding a position's solution, with every move that is as good.

use zeitnot_analysis::scoring::ScoringError;
use zeitnot_analysis::style::material::balance;
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{Move, Position};

use super::{DRAW, Examiner, PROVED_MOVES, SURE_WIN, WIN, is_over, moves_to_mate};
use crate::gain::{ends_in_mate, plain_after};
use crate::tree::{self, Branch, moves_in};
use crate::{Goal, Puzzle};

/// A line that wins without mating has no more of the solver's moves.
const MOST_MOVES: usize = 8;
/// Where more moves than these keep the win, the puzzle is over.
const MOST_CHOICES: usize = 3;
/// A mate comes much later than a gain if it takes this many moves more.
const MUCH_LATER: u32 = 3;
/// A longer mate that wins material on the way is a win of material.
const LONGEST_COMBINATION: u32 = 7;
/// For a mate that is claimed and not found at once.
const SECOND_EFFORT: f64 = 8.0;

/// The search for a line that need not mate.
struct Quest {
    /// Raised at the first turn, if the position holds more.
    goal: Goal,
    /// The score that reaches the goal.
    floor: Score,
    /// The solver's balance at the start.
    base: i32,
    /// The positions of the solver's turns so far.
    seen: Vec<u64>,
}

impl Examiner<'_> {
    /// The puzzle that the position holds. Only a mate will do for a goal of mate, but it may be of any length.
    /// Another goal is reached by a score of `floor`.
    pub(super) fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        floor: Score,
    ) -> Result<Option<Puzzle>, ScoringError> {
        let mut quest = Quest { goal, floor, base: balance(position, position.turn()), seen: Vec::new() };
        let proved = self.prover.tree(position)?;
        let is_proved = !proved.is_empty();
        let solution = match goal {
            _ if is_proved || is_over(position) => proved,
            Goal::Mate(stated) => self.claimed_mate(position, stated)?,
            Goal::Win | Goal::Draw => self.gaining_tree(position, &mut quest)?,
            Goal::Material | Goal::Save | Goal::StopMate => return self.solve_basic(position, goal),
        };
        let moves = moves_in(&tree::main_line(&solution));
        let reached = if is_proved || matches!(quest.goal, Goal::Mate(_)) { Goal::Mate(moves) } else { quest.goal };
        Ok((moves > 0).then(|| Puzzle::new(position.clone(), reached, solution)))
    }

    fn claimed_mate(&mut self, position: &Position, stated: u32) -> Result<Vec<Branch>, ScoringError> {
        let mut lines = self.fastest_mates(position, 1.0)?;
        if stated > PROVED_MOVES && moves_to_mate(lines[0].score).is_none_or(|moves| moves > stated) {
            lines = self.fastest_mates(position, SECOND_EFFORT)?;
        }
        self.long_mate(position, &lines)
    }

    /// Or the best line alone, if it is no mate.
    fn fastest_mates(&mut self, position: &Position, effort: f64) -> Result<Vec<Line>, ScoringError> {
        self.contenders(position, effort, |best| if moves_to_mate(best).is_some() { best } else { Score::Mate(1) })
    }

    /// Follows the engine's mate until the solver can take over. It is empty if no mate comes of it.
    fn long_mate(&mut self, position: &Position, lines: &[Line]) -> Result<Vec<Branch>, ScoringError> {
        // The solver has ruled out a shorter one.
        let possible = PROVED_MOVES + 1..=Goal::LONGEST_MATE;
        let Some(distance) = moves_to_mate(lines[0].score).filter(|moves| possible.contains(moves)) else {
            return Ok(Vec::new());
        };
        let mut branches = Vec::new();
        for line in lines.iter().filter(|line| line.score == lines[0].score) {
            let is_whole = ends_in_mate(position, &line.moves) && moves_in(&line.moves) == distance;
            // Only the main line is searched move by move, or the work would grow as a power of its length.
            let grown = if branches.is_empty() { self.follow_mate(position, line, distance)? } else { None };
            match grown {
                Some(branch) => branches.push(branch),
                None if is_whole || !branches.is_empty() => branches.append(&mut Branch::line(&line.moves)),
                None => {}
            }
        }
        // The others are only known to be as fast as the engine first thought.
        if moves_in(&tree::main_line(&branches)) < distance {
            branches.truncate(1);
        }
        Ok(branches)
    }

    fn follow_mate(&mut self, position: &Position, line: &Line, distance: u32) -> Result<Option<Branch>, ScoringError> {
        let (first, after) = (line.moves[0], position.after(line.moves[0]));
        let Some(mut reply) = self.reply_in(position, line)? else { return Ok(None) };
        // The engine's defence may lose sooner than it knows.
        if self.prover.fastest(&after.after(reply), PROVED_MOVES)?.is_some() {
            let Some((longest, mate)) = self.prover.best_defence(&after, PROVED_MOVES)? else { return Ok(None) };
            reply = longest;
            if let Some(mate) = mate {
                return Ok(Some(Branch::answered(first, reply, self.prover.grow(&after.after(reply), &mate)?)));
            }
        }
        let next = after.after(reply);
        if is_over(&next) {
            return Ok(None);
        }
        let lines = self.fastest_mates(&next, 1.0)?;
        let is_nearer = moves_to_mate(lines[0].score).is_some_and(|moves| moves < distance);
        let rest = if is_nearer { self.long_mate(&next, &lines)? } else { Vec::new() };
        Ok((!rest.is_empty()).then(|| Branch::answered(first, reply, rest)))
    }

    /// The right moves at one turn, and what follows them. It is empty if there is nothing more to find.
    fn gaining_tree(&mut self, position: &Position, quest: &mut Quest) -> Result<Vec<Branch>, ScoringError> {
        if is_over(position) || quest.seen.len() == MOST_MOVES || quest.seen.contains(&position.key()) {
            return Ok(Vec::new());
        }
        let (floor, margin) = (quest.floor, self.settings.margin);
        let lines = self.contenders(position, 1.0, |best| match best {
            _ if best < floor => Score::Mate(1),
            Score::Centipawns(best) => Score::Centipawns(best.saturating_sub(margin)),
            Score::Mate(_) => SURE_WIN,
        })?;
        let (best, is_first) = (lines[0].score, quest.seen.is_empty());
        if best < floor {
            return Ok(Vec::new());
        }
        if is_first && best >= WIN {
            (quest.goal, quest.floor) = (Goal::Win, if floor == DRAW { WIN } else { floor });
        }
        let mut choices: Vec<_> =
            lines.iter().map(|line| (plain_after(position, &line.moves, quest.base), line)).collect();
        if let Some(distance) = moves_to_mate(best) {
            let is_short_win = |&(plain, line): &(Option<usize>, &Line)| {
                let is_sooner = plain.is_some_and(|plies| moves_in(&line.moves[..plies]) + MUCH_LATER <= distance);
                is_sooner && (line.score != best || distance > LONGEST_COMBINATION)
            };
            if !choices.iter().any(is_short_win) {
                let proved = if is_first { Vec::new() } else { self.prover.tree(position)? };
                let mate = if proved.is_empty() { self.long_mate(position, &lines)? } else { proved };
                if !mate.is_empty() {
                    quest.goal = if is_first { Goal::Mate(distance) } else { quest.goal };
                    return Ok(mate);
                }
            }
            choices.retain(|choice| is_short_win(choice) || choice.1.score == best);
            choices
                .iter_mut()
                .filter(|choice| !is_short_win(choice))
                .for_each(|mate| mate.0 = Some(mate.1.moves.len()));
        }
        choices.sort_by_key(|&(plain, _)| plain.unwrap_or(usize::MAX));
        let (plain, main) = choices[0];
        if choices.len() > MOST_CHOICES && !is_first && plain != Some(1) {
            return Ok(Vec::new());
        }

        quest.seen.push(position.key());
        let first = main.moves[0];
        let reply = if plain == Some(1) { None } else { self.reply_in(position, main)? };
        let mut branches = vec![match reply {
            Some(reply) => {
                Branch::answered(first, reply, self.gaining_tree(&position.after(first).after(reply), quest)?)
            }
            None => Branch::leaf(first),
        }];
        branches.extend(choices[1..].iter().flat_map(|&(plain, line)| Branch::line(shown(&line.moves, plain))));
        Ok(branches)
    }
}

/// A variation runs until its gain is plain, if that is soon.
fn shown(line: &[Move], plain: Option<usize>) -> &[Move] {
    &line[..plain.filter(|&plies| plies < 2 * MOST_MOVES).unwrap_or(1)]
}
