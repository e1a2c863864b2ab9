//! One thread's state: the line it is on, and whether it must stop.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use zeitnot_protocol::Progress;
use zeitnot_rules::{Bitboard, Move, Outcome, Position};

use super::mates::Proofs;
use super::root::RootMove;
use super::{Task, Team};
use crate::eval::network::Kernel;
use crate::eval::{Evaluator, Style};
use crate::history::{FromTo, History, PieceSquare};
use crate::level::Fallibility;
use crate::meter::{Meter, Part};
use crate::move_stack::MoveStack;
use crate::picker::{Picker, is_noisy};
use crate::settings::Switches;
use crate::table::Table;
use crate::time::Timer;
use crate::value::{Depth, MAX_PLY, Ply, Value};

/// About a quarter of a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 512;

/// What a node leaves for those below it.
#[derive(Clone)]
pub struct Frame {
    /// The move being searched from here.
    pub played: PieceSquare,
    /// The same move, if it is quiet.
    pub from_to: Option<FromTo>,
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    /// By how much that move's search is reduced.
    pub reduction: Depth,
    /// That move's place in the order, from 1.
    pub place: usize,
    /// None in check.
    pub static_eval: Option<Value>,
    pub killer: Option<Move>,
    /// How often nodes at this ply have failed high under the present grandparent.
    pub cutoffs: u32,
    /// Plies of extension on the way here.
    pub extensions: Depth,
    /// Plies back to the last null move, beyond which nothing counts as a repetition.
    since_pass: u32,
    pub line: ArrayVec<Move, { MAX_PLY + 1 }>,
}

/// What only the first thread has.
pub struct Lead<'p> {
    pub timer: Timer,
    /// The root's value, if the endgame tables hold it.
    pub table_value: Option<Value>,
    pub progress: &'p mut dyn FnMut(Progress<'_>),
}

pub struct Worker<'a, 'p, K> {
    pub cpu: K,
    pub task: &'a Task<'a>,
    pub team: &'a Team,
    pub table: &'a Table,
    pub switches: Switches,
    pub lead: Option<Lead<'p>>,
    pub history: &'a mut History,
    pub frames: Vec<Frame>,
    pub stack: MoveStack,
    pub roots: Vec<RootMove>,
    pub proofs: Proofs,
    pub meter: Meter,
    pub root_depth: Depth,
    pub selective_depth: Ply,
    /// While a null move's result is being verified, no other is tried above this ply.
    pub first_null_ply: Ply,
    pub nodes: u64,
    pub aborted: bool,
    evaluator: Evaluator<'a>,
    style: Option<&'a Style>,
    fallibility: Option<&'a Fallibility>,
    /// The game's positions, then the current line's.
    keys: Vec<u64>,
    /// A draw, for the side to move at the root.
    draw: Value,
    node_limit: u64,
    next_check: u64,
    nodes_told: u64,
}

impl<'a, 'p, K: Kernel> Worker<'a, 'p, K> {
    pub fn new(
        cpu: K,
        task: &'a Task<'a>,
        team: &'a Team,
        history: &'a mut History,
        roots: Vec<RootMove>,
        node_limit: u64,
        lead: Option<Lead<'p>>,
    ) -> Self {
        let frame = Frame {
            played: PieceSquare::NONE,
            from_to: None,
            attacked: Bitboard::EMPTY,
            place: 0,
            reduction: 0,
            static_eval: None,
            killer: None,
            cutoffs: 0,
            extensions: 0,
            since_pass: task.game.moves().len() as u32,
            line: ArrayVec::new(),
        };
        let personality = task.character.personality;
        Worker {
            cpu,
            task,
            team,
            table: task.table,
            switches: task.settings.switches,
            history,
            frames: vec![frame; MAX_PLY + 3],
            stack: MoveStack::default(),
            roots,
            proofs: Proofs::default(),
            meter: Meter::new(task.is_metered && lead.is_some()),
            lead,
            root_depth: 0,
            selective_depth: 0,
            first_null_ply: 0,
            nodes: 0,
            aborted: false,
            evaluator: if personality.tables_alone {
                Evaluator::Tables { mops_up: !personality.searches_plainly }
            } else {
                Evaluator::new(task.network, task.game.position())
            },
            style: task.character.style.as_deref(),
            fallibility: task.character.fallibility.as_ref(),
            keys: task.game.positions().iter().map(Position::key).collect(),
            draw: Value::estimate(Value::from_centipawns(-task.contempt).units() + task.character.bias()),
            node_limit,
            next_check: 0,
            nodes_told: 0,
        }
    }

    /// Lets it go on for that many more nodes, even if it had stopped.
    pub fn allow(&mut self, nodes: u64) {
        (self.node_limit, self.next_check, self.aborted) = (self.nodes.saturating_add(nodes), self.nodes, false);
    }

    pub fn has_spent_its_nodes(&self) -> bool {
        self.nodes >= self.node_limit
    }

    /// All threads' nodes.
    pub fn total_nodes(&mut self) -> u64 {
        let news = self.nodes - std::mem::replace(&mut self.nodes_told, self.nodes);
        self.team.nodes.fetch_add(news, Relaxed) + news
    }

    /// Whether another node may be entered.
    #[inline(always)]
    pub fn may_go_on(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        !self.aborted
    }

    #[cold]
    fn check_limits(&mut self) {
        let (nodes, control) = (self.total_nodes(), self.task.control);
        self.next_check = (self.nodes + NODES_BETWEEN_CHECKS).min(self.node_limit);
        let mut stop = self.team.stop.load(Relaxed) || control.is_stopped();
        if let Some(lead) = &mut self.lead {
            if control.is_ponder_hit() {
                lead.timer.ponder_hit(nodes);
            }
            stop |= lead.timer.is_up(nodes);
        }
        // Even a search that is stopped at once gets one stretch of nodes, so as not to play a random move.
        self.aborted |= self.has_spent_its_nodes() || (stop && self.nodes > 0);
    }

    /// Steps down the tree from the position at `ply`, and gives its child.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, played: Move, ply: Ply) -> Position {
        self.cpu.run(
            #[inline(always)]
            || {
                let started = self.meter.start();
                let child = position.after(played);
                self.meter.stop(Part::MakeMove, started);
                self.arrive(&child);
                self.frames[ply].played = PieceSquare::of(position, played);
                let from_to = FromTo::of(position, played, self.frames[ply].attacked);
                self.frames[ply].from_to = (!is_noisy(position, played)).then_some(from_to);
                self.frames[ply + 1].since_pass = self.frames[ply].since_pass + 1;
                self.evaluator.push(position, played);
                child
            },
        )
    }

    #[inline(always)]
    pub fn enter_by_passing(&mut self, passed: &Position, ply: Ply) {
        self.frames[ply].played = PieceSquare::NONE;
        self.frames[ply].from_to = None;
        self.frames[ply + 1].since_pass = 0;
        self.arrive(passed);
    }

    #[inline(always)]
    fn arrive(&mut self, position: &Position) {
        self.table.prefetch(position.key());
        self.keys.push(position.key());
        self.nodes += 1;
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.evaluator.pop();
        self.keys.pop();
    }

    #[inline(always)]
    pub fn leave_after_passing(&mut self) {
        self.keys.pop();
    }

    /// The next move of the node at `ply`, of those that the level sees.
    #[inline(always)]
    pub fn pick(&mut self, picker: &mut Picker, position: &Position, ply: Ply) -> Option<Move> {
        self.cpu.run(
            #[inline(always)]
            || loop {
                let played = picker.next(position, self.history, &mut self.stack, &self.meter)?;
                // The move is weighed and made while its hash entry is on the way.
                self.table.prefetch(position.likely_key_after(played));
                match self.fallibility {
                    Some(level)
                        if ply > 0 && level.overlooks(position, played, ply, self.frames[ply - 1].played.target()) => {}
                    _ => return Some(played),
                }
            },
        )
    }

    /// The evaluation as the hash table keeps it.
    #[inline(always)]
    pub fn raw_eval(&mut self, position: &Position) -> Value {
        let started = self.meter.start();
        let value = self.evaluator.evaluate(self.cpu, position);
        self.meter.stop(Part::Evaluate, started);
        value
    }

    /// The evaluation corrected by experience, and fading as the draw by move count nears; and the correction.
    #[inline(always)]
    pub fn corrected(&self, position: &Position, raw: Value, ply: Ply) -> (Value, i32) {
        const FULL: i32 = 256;
        let faded = raw.units() * (FULL - position.halfmove_clock().min(140) as i32) / FULL;
        let correction = self.history.correction(position, self.earlier_moves(ply));
        // The style depends on the root, so it is kept out of what the hash table holds.
        let style = self.style.map_or(0, |style| style.evaluate(position));
        (Value::estimate(faded + correction + style), correction)
    }

    /// The moves one, two and four plies before `ply`.
    #[inline(always)]
    pub fn earlier_moves(&self, ply: Ply) -> [PieceSquare; 3] {
        let back = |plies| ply.checked_sub(plies).map_or(PieceSquare::NONE, |at: Ply| self.frames[at].played);
        [back(1), back(2), back(4)]
    }

    /// Makes `best`, and the line found after it, this node's line.
    #[inline(always)]
    pub fn extend_line(&mut self, ply: Ply, best: Move) {
        let [this, next] = self.frames.get_disjoint_mut([ply, ply + 1]).expect("there are spare frames");
        this.line.clear();
        this.line.push(best);
        this.line.extend(next.line.iter().copied());
    }

    #[inline(always)]
    pub fn draw_value(&self, ply: Ply) -> Value {
        if ply.is_multiple_of(2) { self.draw } else { -self.draw }
    }

    /// For a node of which no move was searched: it has none, or they were all overlooked, or it is a plain leaf.
    #[cold]
    pub fn value_unsearched(&mut self, position: &Position, ply: Ply) -> Value {
        if position.count_moves() > 0 {
            let raw_eval = self.raw_eval(position);
            return self.corrected(position, raw_eval, ply).0;
        }
        let loses = position.is_check() || position.variant().stalemate_loses();
        if loses { -Value::mate_at(ply) } else { self.draw_value(ply) }
    }

    /// The value of a position that is not to be searched: the game is over, or the line is too long.
    #[inline(always)]
    pub fn final_value(&mut self, position: &Position, ply: Ply) -> Option<Value> {
        self.selective_depth = self.selective_depth.max(ply);
        let variant = position.variant();
        let may_be_over = position.halfmove_clock() >= variant.halfmove_limit()
            || position.is_insufficient_material()
            || (!variant.is_orthodox() && position.variant_verdict().is_some());
        if may_be_over && let Some(verdict) = position.verdict() {
            return Some(match verdict.outcome {
                Outcome::Win(winner) if winner == position.turn() => Value::mate_at(ply),
                Outcome::Win(_) => -Value::mate_at(ply),
                Outcome::Draw => self.draw_value(ply),
            });
        }
        if self.repeats(position, ply) {
            return Some(self.draw_value(ply));
        }
        (ply >= MAX_PLY).then(|| self.raw_eval(position))
    }

    /// What can be repeated once within the search can be repeated twice. The game's own positions must really
    /// have stood twice.
    #[inline(always)]
    fn repeats(&self, position: &Position, ply: Ply) -> bool {
        let reach = position.halfmove_clock().min(self.frames[ply].since_pass) as usize;
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[self.keys.len() - 1 - back] == position.key() {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }
}
