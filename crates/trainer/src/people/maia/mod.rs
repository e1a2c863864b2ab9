//! Runs Maia 1, the published model of people's moves, as a teacher.

mod file;
mod winograd;

use std::path::Path;

use anyhow::{Result, ensure};
use zeitnot_cpu::{Cpu, Eight};
use zeitnot_people::matrix::{add_row, add_scaled, dots, floats};
use zeitnot_rules::{CastlingSide, Color, Game, Move, Position, Role};

use self::winograd::{Channels, Convolution, EMPTY, Planes, channels};

/// There is a network for each.
pub const RATINGS: [u32; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];
const INPUTS: usize = 112;
/// It sees this many positions, each as twelve planes of men and one that marks a repetition.
const AGES: usize = 8;
/// As many as stay in the second cache.
const BATCH: usize = 9;

pub struct Maia {
    /// By input, then place in the kernel.
    first: Vec<[Channels; 9]>,
    first_biases: Channels,
    blocks: Vec<Block>,
    head: Convolution,
    /// For each kind of move.
    last: Vec<([Channels; 9], f32)>,
}

struct Block {
    one: Convolution,
    two: Convolution,
    /// For each hidden value: its weights, its bias, and what it adds to the gates and to the shifts.
    excitation: Vec<(Channels, f32, [Channels; 2])>,
    excitation_biases: [Channels; 2],
}

/// Each place in a kernel that lies on the board, with its square.
fn around(square: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..9).filter_map(move |k| {
        let (rank, file) = ((square / 8 + k / 3).wrapping_sub(1), (square % 8 + k % 3).wrapping_sub(1));
        (rank < 8 && file < 8).then(|| (k, 8 * rank + file))
    })
}

impl Maia {
    pub fn read(folder: &Path, rating: u32) -> Result<Maia> {
        let weights = file::read(&folder.join(format!("maia-{rating}.pb.gz")))?;
        let first = weights.first.outputs();
        ensure!(first.len() == 64 && first[0].0.len() == INPUTS, "maia-{rating} has not the shape of Maia 1");
        let block = |block: &file::Block| {
            let it = &block.excitation;
            let [squeeze, biases, spread, spread_biases] =
                [&it.squeeze, &it.squeeze_biases, &it.spread, &it.spread_biases].map(file::Layer::values);
            let hidden = |at: usize| {
                let effects = [0, 64].map(|first| channels(|output| spread[(first + output) * biases.len() + at]));
                (channels(|input| squeeze[64 * at + input]), biases[at], effects)
            };
            Block {
                one: Convolution::new(&block.one.outputs()),
                two: Convolution::new(&block.two.outputs()),
                excitation: (0..biases.len()).map(hidden).collect(),
                excitation_biases: [0, 64].map(|first| channels(|output| spread_biases[first + output])),
            }
        };
        let by_place = |kernels: &[[f32; 9]]| std::array::from_fn(|k| channels(|channel| kernels[channel][k]));
        Ok(Maia {
            first: (0..INPUTS).map(|input| by_place(&first.iter().map(|it| it.0[input]).collect::<Vec<_>>())).collect(),
            first_biases: channels(|output| first[output].1),
            blocks: weights.blocks.iter().map(block).collect(),
            head: Convolution::new(&weights.head.outputs()),
            last: weights.last.outputs().iter().map(|(kernels, bias)| (by_place(kernels), *bias)).collect(),
        })
    }

    /// The chance of each legal move, after each of those numbers of the game's plies.
    pub fn chances<C: Cpu>(&self, cpu: C, game: &Game, plies: &[usize]) -> Vec<Vec<f32>> {
        let (mut all, mut scratch, mut flow, mut inner) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for plies in plies.chunks(BATCH) {
            flow.resize(plies.len(), [EMPTY; 64]);
            for (planes, &ply) in flow.iter_mut().zip(plies) {
                cpu.run(
                    #[inline(always)]
                    || self.take_in(cpu, planes, &game.positions()[..=ply]),
                );
            }
            for block in &self.blocks {
                inner.clone_from(&flow);
                block.one.apply(cpu, &mut inner, 0.0, &mut scratch);
                block.two.apply(cpu, &mut inner, f32::MIN, &mut scratch);
                for (flow, inner) in flow.iter_mut().zip(&inner) {
                    cpu.run(
                        #[inline(always)]
                        || block.excite(cpu, flow, inner),
                    );
                }
            }
            self.head.apply(cpu, &mut flow, 0.0, &mut scratch);
            all.extend(flow.iter().zip(plies).map(|(planes, &ply)| self.read_out(cpu, planes, &game.positions()[ply])));
        }
        all
    }

    /// The first convolution. Its inputs are nearly all zero, or the same on every square.
    #[inline(always)]
    fn take_in<C: Cpu>(&self, cpu: C, planes: &mut Planes, positions: &[Position]) {
        let now = &positions[positions.len() - 1];
        let (us, mut whole) = (now.turn(), Vec::new());
        planes.fill(self.first_biases);
        for (age, (at, position)) in positions.iter().enumerate().rev().take(AGES).enumerate() {
            for plane in 0..12 {
                for square in position.board().pieces(if plane < 6 { us } else { !us }, Role::ALL[plane % 6]) {
                    for (k, near) in around(square.relative_to(us).index()) {
                        add_row(&mut planes[near], &self.first[13 * age + plane][8 - k]);
                    }
                }
            }
            whole.push((13 * age + 12, f32::from(positions[..at].iter().any(|it| it.key() == position.key()))));
        }
        let rights = [us, !us].map(|side| {
            [CastlingSide::Queen, CastlingSide::King].map(|wing| f32::from(now.castling_rook(side, wing).is_some()))
        });
        let others = [f32::from(us == Color::Black), now.halfmove_clock() as f32, 0.0, 1.0];
        whole.extend((13 * AGES..).zip(rights.into_iter().flatten().chain(others)));
        let mut kernel = [EMPTY; 9];
        for (input, value) in whole {
            for (sum, weights) in kernel.iter_mut().zip(&self.first[input]) {
                add_scaled(cpu, sum, Eight::splat(value), weights);
            }
        }
        for (square, sums) in planes.iter_mut().enumerate() {
            for (k, _) in around(square) {
                add_row(sums, &kernel[k]);
            }
            for sum in sums {
                *sum = sum.max(Eight::ZERO);
            }
        }
    }

    fn read_out<C: Cpu>(&self, cpu: C, planes: &Planes, position: &Position) -> Vec<f32> {
        let odds = |&played: &Move| {
            let (kernel, mut logit) = (&self.last[kind(position, played)].0, self.last[kind(position, played)].1);
            cpu.run(
                #[inline(always)]
                || {
                    for (k, near) in around(played.from().relative_to(position.turn()).index()) {
                        logit += dots(cpu, &planes[near], &kernel[k]).sum();
                    }
                },
            );
            logit
        };
        zeitnot_people::chooser::softmax(position.legal_moves().iter().map(odds).collect())
    }
}

impl Block {
    /// Squeeze and excitation, and the sum that closes the block.
    #[inline(always)]
    fn excite<C: Cpu>(&self, cpu: C, flow: &mut Planes, inner: &Planes) {
        let (mut total, [mut gates, mut shifts]) = (EMPTY, self.excitation_biases);
        for square in inner {
            add_row(&mut total, square);
        }
        for (weights, bias, effects) in &self.excitation {
            let hidden = Eight::splat((dots(cpu, &total, weights).sum() / 64.0 + bias).max(0.0));
            add_scaled(cpu, &mut gates, hidden, &effects[0]);
            add_scaled(cpu, &mut shifts, hidden, &effects[1]);
        }
        let gates = channels(|channel| 1.0 / (1.0 + (-floats(&gates)[channel]).exp()));
        for (flow, inner) in flow.iter_mut().zip(inner) {
            for at in 0..flow.len() {
                flow[at] = cpu.add_product(flow[at] + shifts[at], inner[at], gates[at]).max(Eight::ZERO);
            }
        }
    }
}

/// Which of the last layer's planes holds the move. Castling is the king's move to its rook, as it is for us.
fn kind(position: &Position, played: Move) -> usize {
    const LINES: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    const JUMPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let [from, to] = [played.from(), played.to()].map(|square| square.relative_to(position.turn()));
    let (across, up) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    if let Some(role) = [Role::Rook, Role::Bishop, Role::Queen].iter().position(|&it| played.promotion() == Some(it)) {
        return 64 + 3 * (across + 1) as usize + role;
    }
    let line = LINES.iter().position(|&line| line == (across.signum(), up.signum())).expect("a move goes somewhere");
    let jump = JUMPS.iter().position(|&jump| jump == (across, up));
    jump.map_or(7 * line + usize::from(from.distance(to)) - 1, |jump| 56 + jump)
}
