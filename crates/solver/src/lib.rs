//! An exhaustive search for mates. It prunes nothing, so what it finds is there, and what it does not find is not.
//! Internal to Zeitnot: its API may change in any release.

use zeitnot_rules::{Game, Move, MoveList, Outcome, Position};

/// The longest mate that may be asked for, in moves.
pub const LONGEST_MATE: u32 = 64;

const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 21;

/// The solver was refused a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halted;

/// Grants the solver one node, or refuses it.
pub type Fuel<'f> = &'f mut dyn FnMut() -> Result<(), Halted>;

/// What is proved of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// There is no mate in this many moves.
    none_within: u8,
    /// There is one in this many; zero if none is known.
    mate_within: u8,
}

/// For one game's last position, with its side to move attacking. What it has proved outlasts a halt.
pub struct Solver {
    slots: Vec<Slot>,
    stores: usize,
    /// The game's positions that one more visit would draw. A shortest mate repeats none of its own.
    drawn: Vec<u64>,
    /// The last defence that worked, by the attacker's moves left.
    refutations: [Option<Move>; LONGEST_MATE as usize + 1],
}

impl Solver {
    pub fn new(game: &Game) -> Solver {
        let mut keys: Vec<u64> = game.positions().iter().map(Position::key).collect();
        keys.sort_unstable();
        let drawn = keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        let slots = vec![Slot::default(); FEWEST_SLOTS];
        Solver { slots, stores: 0, drawn, refutations: [None; LONGEST_MATE as usize + 1] }
    }

    /// Whether `first` mates in at most `moves`, itself included.
    pub fn mates(&mut self, position: &Position, first: Move, moves: u32, fuel: Fuel) -> Result<bool, Halted> {
        self.is_lost(&position.after(first), moves - 1, fuel)
    }

    /// The line of a mate that `first` gives in exactly `moves`, against the longest defence.
    pub fn line(&mut self, position: &Position, first: Move, moves: u32, fuel: Fuel) -> Result<Vec<Move>, Halted> {
        let (mut line, mut position) = (vec![first], position.after(first));
        for left in (1..moves).rev() {
            let mut longest = None;
            for defence in &position.legal_moves() {
                if !self.is_won(&position.after(defence), left - 1, fuel)? {
                    longest = Some(defence);
                    break;
                }
            }
            let Some(defence) = longest else { break };
            position.play(defence);
            line.push(defence);
            let Some(attack) = self.mating_move(&position, left, fuel)? else { break };
            position.play(attack);
            line.push(attack);
        }
        Ok(line)
    }

    /// How the game ends here, if it does.
    fn ending(&self, position: &Position) -> Option<Outcome> {
        let outcome = position.verdict().map(|verdict| verdict.outcome);
        outcome.or_else(|| self.drawn.contains(&position.key()).then_some(Outcome::Draw))
    }

    /// With the attacker to move.
    fn is_won(&mut self, position: &Position, moves: u32, fuel: Fuel) -> Result<bool, Halted> {
        let key = slot_key(position, moves);
        let slot = self.slot(key);
        if moves > 0 && moves <= slot.none_within.into() {
            return Ok(false);
        }
        if (1..=moves).contains(&slot.mate_within.into()) {
            return Ok(true);
        }
        if let Some(outcome) = self.ending(position) {
            return Ok(outcome == Outcome::Win(position.turn()));
        }
        if moves == 0 {
            return Ok(false);
        }
        let wins = self.mating_move(position, moves, fuel)?.is_some();
        let moves = moves as u8;
        self.store(if wins { Slot { mate_within: moves, ..slot } } else { Slot { none_within: moves, ..slot } });
        Ok(wins)
    }

    fn mating_move(&mut self, position: &Position, moves: u32, fuel: Fuel) -> Result<Option<Move>, Halted> {
        fuel()?;
        if moves == 1 {
            let needs_check = position.variant().is_orthodox();
            return Ok(position.legal_moves().into_iter().find(|&attack| {
                let child = position.after(attack);
                (child.is_check() || !needs_check) && self.ending(&child) == Some(Outcome::Win(position.turn()))
            }));
        }
        for attack in &ranked(position) {
            if self.is_lost(&position.after(attack), moves - 1, fuel)? {
                return Ok(Some(attack));
            }
        }
        Ok(None)
    }

    /// With the defender to move, and `moves` left for the attacker.
    fn is_lost(&mut self, position: &Position, moves: u32, fuel: Fuel) -> Result<bool, Halted> {
        if let Some(outcome) = self.ending(position) {
            return Ok(outcome == Outcome::Win(!position.turn()));
        }
        if moves == 0 {
            return Ok(false);
        }
        fuel()?;
        let last = self.refutations[moves as usize].filter(|&last| position.is_legal(last));
        if let Some(defence) = last
            && !self.is_won(&position.after(defence), moves, fuel)?
        {
            return Ok(false);
        }
        // So near the leaves, ordering costs more than it saves.
        let defences = if moves == 1 { position.legal_moves() } else { ranked(position) };
        for &defence in defences.iter().filter(|&&defence| Some(defence) != last) {
            if !self.is_won(&position.after(defence), moves, fuel)? {
                self.refutations[moves as usize] = Some(defence);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn slot(&self, key: u64) -> Slot {
        Some(self.slots[key as usize % self.slots.len()])
            .filter(|slot| slot.key == key)
            .unwrap_or(Slot { key, ..Slot::default() })
    }

    /// The table starts small and grows, since most searches give the solver few nodes.
    fn store(&mut self, slot: Slot) {
        self.stores += 1;
        if self.stores > self.slots.len() / 2 && self.slots.len() < MOST_SLOTS {
            self.slots.extend_from_within(..);
        }
        let index = slot.key as usize % self.slots.len();
        self.slots[index] = slot;
    }
}

/// Where the draw by move count is within reach, the count is part of the position.
fn slot_key(position: &Position, moves: u32) -> u64 {
    let clock = position.halfmove_clock();
    let matters = clock.saturating_add(2 * moves) >= position.variant().halfmove_limit();
    position.key() ^ if matters { (u64::from(clock) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) } else { 0 }
}

/// The moves that leave the other side the fewest replies come first.
fn ranked(position: &Position) -> MoveList {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&played| position.after(played).count_moves());
    moves
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use zeitnot_rules::{Fen, Variant};

    use super::*;

    /// The definition of a mate, and nothing else.
    fn brute_force(position: &Position, first: Move, moves: u32) -> bool {
        let child = position.after(first);
        let wins = |next: Position| match next.verdict() {
            Some(verdict) => verdict.outcome == Outcome::Win(position.turn()),
            None => next.legal_moves().into_iter().any(|attack| brute_force(&next, attack, moves - 1)),
        };
        match child.verdict() {
            Some(verdict) => verdict.outcome == Outcome::Win(position.turn()),
            None => moves > 1 && child.legal_moves().into_iter().all(|defence| wins(child.after(defence))),
        }
    }

    #[test]
    fn it_agrees_with_brute_force_near_the_end_of_random_games_in_every_variant() {
        let (mut rng, mut mates) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for &variant in Variant::ALL.iter().cycle().take(120) {
            let mut line = vec![Position::start(variant)];
            while let Some(last) = line.last().filter(|last| last.verdict().is_none()) {
                line.push(last.after(*last.legal_moves().choose(&mut rng).unwrap()));
            }
            for position in line.iter().rev().skip(1).take(4) {
                let mut solver = Solver::new(&Game::new(position.clone()));
                let deepest = if position.count_moves() < 20 { 3 } else { 2 };
                let legal = position.legal_moves();
                for (moves, first) in (1..=deepest).flat_map(|n| legal.iter().map(move |&m| (n, m))) {
                    let found = solver.mates(position, first, moves, &mut || Ok(())).unwrap();
                    assert_eq!(found, brute_force(position, first, moves), "{variant} {position} {first:?} {moves}");
                    mates += u32::from(found && moves > 1);
                }
            }
        }
        assert!(mates > 200, "{mates}");
    }

    #[test]
    fn a_mate_that_the_fifty_move_rule_forestalls_is_none() {
        for (clock, expected) in [(97, true), (98, false)] {
            let fen: Fen = format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 90").parse().unwrap();
            let position = fen.to_position(Variant::Chess).unwrap().0;
            let mut solver = Solver::new(&Game::new(position.clone()));
            assert_eq!(solver.is_won(&position, 2, &mut || Ok(())), Ok(expected));
        }
    }
}
