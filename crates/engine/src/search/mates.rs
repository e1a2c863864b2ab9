//! Lends the exhaustive solver nodes between iterations, since pruning can hide a shorter mate.

use zeitnot_protocol::{Bound, Progress};
use zeitnot_rules::Move;
use zeitnot_solver::{Halted, LONGEST_MATE, Solver};

use super::root::RootResult;
use super::worker::Worker;
use crate::eval::network::Kernel;
use crate::value::{MAX_PLY, Ply, UNITS_PER_PAWN, Value};

const _: () = assert!(2 * LONGEST_MATE - 1 <= MAX_PLY as u32, "a proved line must fit the search's");

/// A shorter search has no nodes to spare.
const LEAST_SEARCH_NODES: u64 = 20_000;
/// This far ahead a mate is likely, and worth looking for.
pub const WINNING: i32 = 6 * UNITS_PER_PAWN;
/// With a mate in hand, or asked for, the solver gets as many nodes as the search. When winning it gets a part.
const WINNING_DIVISOR: u64 = 16;
/// Otherwise it gets enough for the shortest mates, which a user would least forgive us for missing.
const ORDINARY_DIVISOR: u64 = 512;
/// What `go mate` spends, once it has a mate, on proving that none is shorter: some ten seconds.
const MOST_PROOF_NODES: u64 = 20_000_000;

/// The solver's work so far in this search.
#[derive(Default)]
pub struct Proofs {
    solver: Option<Solver>,
    nodes: u64,
}

/// What the solver has proved of one root move.
#[derive(Clone, Default)]
pub struct Proof {
    none_within: u32,
    /// Its shortest mate, in moves, and the line.
    mate: Option<(u32, Vec<Move>)>,
}

fn moves_to_mate(value: Value) -> Option<u32> {
    value.mate_distance().filter(|_| value.is_win()).map(|plies| plies.div_ceil(2) as u32)
}

impl<K: Kernel> Worker<'_, '_, K> {
    /// Puts the shortest mate that the solver can find among the root moves from `index` on at `index`.
    pub fn look_for_shorter_mate(&mut self, index: usize) {
        let (value, searched) = (self.roots[index].value, self.nodes - self.proofs.nodes);
        let allowance = match () {
            () if self.lead.is_none() => return,
            () if self.task.limits.mate.is_some() => searched.max(LEAST_SEARCH_NODES),
            () if searched < LEAST_SEARCH_NODES || self.task.character.is_short_sighted() => 0,
            () if value.units() < WINNING => searched / ORDINARY_DIVISOR,
            () if moves_to_mate(value).is_some() => searched,
            () => searched / WINNING_DIVISOR,
        };
        // A halt only means that the proof goes on after the next iteration.
        let _ = self.solve(index, allowance);
    }

    /// Under `go mate`, whether the question is answered: the shortest mate is found, or there is none.
    pub fn settle_mate_question(&mut self, wanted: u32) -> bool {
        let found = moves_to_mate(self.roots[0].value).filter(|&moves| moves <= wanted);
        let is_last_chance = found.is_some() || self.root_depth as Ply == MAX_PLY;
        let allowance = self.proofs.nodes + if is_last_chance { MOST_PROOF_NODES } else { 0 };
        let is_proved = self.solve(0, allowance).is_ok();
        let remark = match moves_to_mate(self.roots[0].value).filter(|&moves| moves <= wanted) {
            Some(moves) if is_proved => format!("mate in {moves} is proved the shortest"),
            Some(moves) => {
                let cleared = self.roots.iter().map(|root| root.proof.none_within).min().unwrap_or(0);
                format!("mate in {moves} is not proved the shortest; there is none in {cleared}")
            }
            None if is_proved => format!("there is no mate in {wanted}"),
            None => return false,
        };
        if found != moves_to_mate(self.roots[0].value) && !self.aborted {
            self.report(0..1);
        }
        if let Some(lead) = &mut self.lead {
            (lead.progress)(Progress::Text(&remark));
        }
        true
    }

    /// Succeeds once no root move from `index` on can mate sooner than the one at `index`.
    fn solve(&mut self, index: usize, allowance: u64) -> Result<(), Halted> {
        let wanted = self.task.limits.mate.unwrap_or(LONGEST_MATE).min(LONGEST_MATE);
        // A proof of the search's own mate keeps a later iteration from losing it.
        let longest = moves_to_mate(self.roots[index].value).map_or(wanted, |moves| wanted.min(moves));
        let mut ended = Ok(());
        for moves in 1..=longest {
            let is_the_searchs = moves_to_mate(self.roots[index].value) == Some(moves);
            let last = if is_the_searchs { index } else { self.roots.len() - 1 };
            ended = (index..=last).try_for_each(|root| self.prove(root, moves, allowance));
            if is_the_searchs {
                return Ok(());
            }
            if ended.is_err()
                || self.roots[index..].iter().any(|root| root.proof.mate.as_ref().is_some_and(|mate| mate.0 == moves))
            {
                break;
            }
        }
        self.adopt_proved_mates(index);
        ended
    }

    fn prove(&mut self, index: usize, moves: u32, allowance: u64) -> Result<(), Halted> {
        let (root, position) = (&self.roots[index], self.task.game.position());
        if root.proof.mate.is_some() || root.proof.none_within >= moves {
            return Ok(());
        }
        if self.proofs.nodes >= allowance {
            return Err(Halted);
        }
        let (played, mut solver) =
            (root.played, self.proofs.solver.take().unwrap_or_else(|| Solver::new(self.task.game)));
        let mut fuel = || {
            if self.proofs.nodes >= allowance || !self.may_go_on() {
                return Err(Halted);
            }
            self.nodes += 1;
            self.proofs.nodes += 1;
            Ok(())
        };
        let line = solver
            .mates(position, played, moves, &mut fuel)
            .and_then(|mates| mates.then(|| solver.line(position, played, moves, &mut fuel)).transpose());
        self.proofs.solver = Some(solver);
        let proof = &mut self.roots[index].proof;
        match line? {
            Some(line) => proof.mate = Some((moves, line)),
            None => proof.none_within = moves,
        }
        Ok(())
    }

    pub fn adopt_proved_mates(&mut self, index: usize) {
        let best = self.roots[index].result.as_ref().map_or(-Value::INFINITE, |result| result.value);
        for root in &mut self.roots[index..] {
            let Some((moves, line)) = &root.proof.mate else { continue };
            let plies = 2 * *moves as Ply - 1;
            let value = Value::mate_at(plies);
            if value > best {
                let (depth, line) = (self.root_depth, line.clone());
                root.value = value;
                root.result = Some(RootResult { value, bound: Bound::Exact, depth, selective_depth: plies, line });
            }
        }
        self.roots[index..].sort_by_key(|root| -root.value);
    }
}
