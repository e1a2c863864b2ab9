//! What went wrong with an answer, in words that a child can follow.

use zeitnot_analysis::style::material::{balance, settled, value};
use zeitnot_rules::{Move, Position, Role, San};

use crate::gain::{ends_in_mate, is_mate, kept, positions};
use crate::{Goal, Judgement, Puzzle, tree};

/// Why `answer`, after the moves in `played`, is not right. None if it is.
pub fn explanation(puzzle: &Puzzle, played: &[Move], answer: Move, judgement: &Judgement) -> Option<String> {
    let before = positions(&puzzle.position, played).pop()?;
    let is_last = matches!(puzzle.goal, Goal::Mate(moves) if moves as usize <= played.len() / 2 + 1);
    Some(match (judgement, puzzle.goal) {
        (Judgement::Solved | Judgement::Right { .. }, _) => return None,
        (Judgement::Wrong { refutation }, goal) => {
            let prey = tree::main_line(tree::after(&puzzle.solution, played));
            Mistake { after: before.after(answer), before, answer, goal, is_last, prey }.words(refutation)
        }
        (Judgement::Good, Goal::Mate(_)) if is_last => "You are still winning, but that is not checkmate.".into(),
        (Judgement::Good, Goal::Mate(_)) => "You are still winning, but there is a quicker mate.".into(),
        (Judgement::Good, Goal::Save) => "That still loses something. You can keep it all.".into(),
        (Judgement::Good, Goal::StopMate) => "That stops the mate, but it costs more than it has to.".into(),
        (Judgement::Good, _) => "You can win more than that, or win it sooner.".into(),
        (Judgement::Unclear, Goal::Save | Goal::StopMate) => {
            "That is check, but the danger is still there afterwards.".into()
        }
        (Judgement::Unclear, _) => "That may work, but another move is sure to.".into(),
    })
}

struct Mistake {
    before: Position,
    after: Position,
    answer: Move,
    goal: Goal,
    /// The answer was to be mate.
    is_last: bool,
    /// The solution from here.
    prey: Vec<Move>,
}

impl Mistake {
    fn words(&self, refutation: &[Move]) -> String {
        let (after, other) = (&self.after, self.after.turn());
        let Some(&reply) = refutation.first() else {
            return match after.count_moves() {
                0 => format!("That is stalemate. {other} has no move and is not in check, so it is only a draw."),
                _ => "After that the game is only a draw.".to_owned(),
            };
        };
        let (name, man) = (San::from_move(reply, after), after.mover(reply));
        if is_mate(&after.after(reply)) {
            return format!("{other} plays {name}, and that is checkmate.");
        }
        if ends_in_mate(after, refutation) {
            return format!("{other} plays {name}, and will checkmate you.");
        }
        let (start, all) = (balance(&self.before, self.before.turn()), positions(after, refutation));
        let end = &all[refutation.len()];
        let loses = start > if refutation.len() % 2 == 1 { settled(end) } else { kept(end) };
        let taken = |ply: usize| Some(all.get(ply)?.captured(*refutation.get(ply)?)?.role);
        match (taken(0), taken(2)) {
            (Some(victim), _) if loses || self.is_last => self.capture(reply, victim),
            (_, Some(victim)) if loses => format!("{other} plays {name}, and then wins your {victim}."),
            _ if self.is_last && after.is_check() && man == Role::King => {
                format!("That is check, but not mate: the king escapes to {}.", reply.to())
            }
            _ if self.is_last && after.is_check() => {
                format!("That is check, but not mate: the {man} blocks it on {}.", reply.to())
            }
            _ if self.is_last => format!("That is not check, so it cannot be mate. {other} plays {name}."),
            _ if matches!(self.goal, Goal::Mate(_)) => format!("{other} plays {name}, and the mate is gone."),
            (Some(victim), _) if reply.to() == self.answer.to() => {
                format!("{other}'s {man} takes your {victim}, so that is only a swap.")
            }
            _ if self.prey.iter().step_by(2).any(|&right| right.to() == reply.from()) && man != Role::King => {
                format!("{other}'s {man} gets away to {}.", reply.to())
            }
            _ => match self.goal {
                Goal::Material => format!("{other} plays {name}, and you have won nothing."),
                Goal::Win => format!("{other} plays {name}, and your win is gone."),
                Goal::Draw => format!("{other} plays {name}, and you cannot hold the draw."),
                _ => format!("{other} plays {name}, and you are in trouble."),
            },
        }
    }

    fn capture(&self, reply: Move, victim: Role) -> String {
        let (man, next) = (self.after.mover(reply), self.after.after(reply));
        let takes = format!("{}'s {man} takes your {victim} on {}.", self.after.turn(), reply.to());
        let can_take_back = next.legal_moves().iter().any(|back| back.to() == reply.to());
        match self.before.captured(self.answer).filter(|_| reply.to() == self.answer.to()) {
            Some(got) if value(got.role) < value(victim) => format!("{takes} You only got a {} for it.", got.role),
            None if can_take_back && value(man) < value(victim) => {
                format!("{takes} You can take back, but a {victim} is worth more than a {man}.")
            }
            _ => takes,
        }
    }
}
