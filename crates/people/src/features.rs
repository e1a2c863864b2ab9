//! What the networks are told. Any change here needs them to be trained again.

use zeitnot_rules::{Bitboard, Color, Move, Position, Role, Square};

use crate::network::Choice;
use crate::{Glance, Scene, Situation};

pub const MOVE_ROWS: usize = 12_288;
pub const TIME_ROWS: usize = 1024;
pub const TIME_BANDS: usize = 24;
/// The features of an option have the rows from here on.
const MOVE_SHARED_ROWS: usize = 1536;

const PAWNS: [usize; 6] = [1, 3, 3, 5, 9, 20];
const LOSSES: [i32; 14] = [1, 8, 16, 28, 42, 60, 85, 120, 170, 240, 340, 500, 800, 1500];
const LEADS: [i32; 10] = [-1500, -600, -300, -150, -50, 50, 150, 300, 600, 1500];
const SECONDS: [f32; 15] =
    [2.0, 4.0, 7.0, 10.0, 15.0, 22.0, 32.0, 45.0, 60.0, 90.0, 130.0, 200.0, 320.0, 600.0, 1200.0];
const SPENT: [f32; 9] = [0.3, 0.8, 1.5, 2.5, 4.5, 8.0, 14.0, 25.0, 50.0];

/// Gives each kind of feature its own rows, in the order in which the kinds are added.
struct Rows {
    rows: Vec<u16>,
    next: usize,
}

impl Rows {
    fn from(next: usize) -> Rows {
        Rows { rows: Vec::with_capacity(48), next }
    }

    /// A value past the kind's `count` is its last.
    fn one(&mut self, value: usize, count: usize) {
        self.any([value], count);
    }

    fn any(&mut self, values: impl IntoIterator<Item = usize>, count: usize) {
        self.rows.extend(values.into_iter().map(|value| (self.next + value.min(count - 1)) as u16));
        self.next += count;
    }

    fn band<T: PartialOrd>(&mut self, value: Option<T>, edges: &[T]) {
        self.any(value.map(|value| band(value, edges)), edges.len() + 1);
    }
}

fn band<T: PartialOrd>(value: T, edges: &[T]) -> usize {
    edges.partition_point(|edge| *edge <= value)
}

/// The squares that a side attacks with a man worth no more than each kind.
fn attacked(position: &Position, side: Color) -> [Bitboard; 6] {
    let (board, mut so_far) = (position.board(), Bitboard::EMPTY);
    Role::ALL.map(|role| {
        for from in board.pieces(side, role) {
            so_far |= position.variant().attacks(role.of(side), from, board.occupied());
        }
        so_far
    })
}

/// Safe, attacked but defended, hanging, or attacked by a cheaper man.
fn danger(square: Square, role: Role, enemy: &[Bitboard; 6], own: &[Bitboard; 6]) -> usize {
    let cheaper = PAWNS.iter().rposition(|&pawns| pawns < PAWNS[role.index()]);
    match cheaper.is_some_and(|cheaper| enemy[cheaper].contains(square)) {
        true => 3,
        false if enemy[5].contains(square) => 2 - usize::from(own[5].contains(square)),
        false => 0,
    }
}

/// What the costliest man is worth that the side stands to lose.
fn worst_threat(position: &Position, side: Color, own: &[Bitboard; 6], enemy: &[Bitboard; 6]) -> usize {
    let is_threatened =
        |role: &Role| position.board().pieces(side, *role).into_iter().any(|at| danger(at, *role, enemy, own) >= 2);
    Role::ALL[..5].iter().rev().find(|role| is_threatened(role)).map_or(0, |role| role.index() + 1)
}

fn best(glances: &[Glance]) -> [i32; 2] {
    [0, 1].map(|depth| glances.iter().map(|glance| i32::from(glance[depth])).max().unwrap_or(0))
}

/// What both networks know.
fn common(scene: &Scene, glances: &[Glance]) -> Rows {
    let (Situation { pool, speed, ratings: [own, other], clocks }, position) = (scene.situation, &scene.position);
    let (mut rows, class) = (Rows::from(0), (own.clamp(600, 2899) as usize - 600) / 100);
    rows.one(class, 23);
    // The pools share the rows above, and these say how each differs at each speed.
    rows.one((pool as usize * 4 + speed as usize) * 6 + class / 4, 72);
    rows.one(speed as usize, 4);
    rows.band(Some(i64::from(own) - i64::from(other)), &[-400, -150, 150, 400]);
    rows.band(clocks.map(|clocks| clocks.left[0]), &SECONDS);
    rows.band(clocks.map(|clocks| clocks.left[1]), &SECONDS);
    rows.band(clocks.map(|clocks| clocks.increment), &[0.5, 1.5, 2.5, 6.0]);
    rows.band(Some(position.fullmove_number()), &[2, 3, 5, 7, 9, 12, 15, 19, 24, 30, 37, 46, 60]);
    rows.one(position.board().occupied().count() as usize / 3, 11);
    rows.band(Some(best(glances)[1]), &LEADS);
    rows.one(usize::from(position.is_check()) * 2 + usize::from(scene.follows_capture), 4);
    rows
}

/// Among the legal moves.
pub fn moves(scene: &Scene, glances: &[Glance]) -> Choice {
    let (position, mover, board) = (&scene.position, scene.position.turn(), scene.position.board());
    let (place, best) = (|square: Square| square.relative_to(mover).index(), best(glances));
    let (own, enemy) = (attacked(position, mover), attacked(position, !mover));
    let (threat, king) = (worst_threat(position, mover, &own, &enemy), board.pieces(!mover, Role::King).first());
    let mut shared = common(scene, glances);
    let men = board.occupied().into_iter().filter_map(|square| Some((square, board.piece_at(square)?)));
    shared.any(men.map(|(at, man)| (usize::from(man.color == mover) * 6 + man.role.index()) * 64 + place(at)), 768);
    shared.any(scene.earlier[0].and_then(|last| Some(board.role_at(last.to())?.index() * 64 + place(last.to()))), 384);
    debug_assert!(shared.next <= MOVE_SHARED_ROWS);

    let option = |(&played, glance): (&Move, &Glance)| {
        let (mut rows, after) = (Rows::from(MOVE_SHARED_ROWS), position.after(played));
        let (from, to, role) = (played.from(), played.to(), position.mover(played));
        let (man, taken) = (role.index(), position.captured(played).map_or(0, |taken| taken.role.index() + 1));
        let (own_after, enemy_after) = (attacked(&after, mover), attacked(&after, !mover));
        rows.one(man * 64 + place(from), 384);
        rows.one(man * 64 + place(to), 384);
        rows.one(place(from) * 64 + place(to), 4096);
        let dangers = danger(from, role, &enemy, &own) * 4 + danger(to, role, &enemy_after, &own_after);
        rows.one((man * 7 + taken) * 16 + dangers, 672);
        rows.one(man * 2 + usize::from(after.is_check()), 12);
        rows.any(played.promotion().map(|to| usize::from(to == Role::Queen)), 2);
        rows.any(played.castling_side().map(|_| 0), 1);
        rows.one(threat * 6 + worst_threat(&after, mover, &own_after, &enemy_after), 36);
        let threats = [(position, &enemy, &own), (&after, &enemy_after, &own_after)];
        let [threatened, threatens] = threats.map(|(at, theirs, ours)| worst_threat(at, !mover, theirs, ours));
        rows.one(threatened * 6 + threatens, 36);
        let reach = position.variant().attacks(role.of(mover), to, after.board().occupied());
        let targets = Role::ALL.map(|role| (reach & after.board().pieces(!mover, role)).any());
        rows.one(man * 64 + targets.iter().fold(0, |bits, &is_hit| bits * 2 + usize::from(is_hit)), 384);
        rows.one(man * 15 + usize::from(7 + to.relative_to(mover).rank() - from.relative_to(mover).rank()), 90);
        let near = |square: Square| usize::from(from.distance(square)) * 8 + usize::from(to.distance(square));
        rows.any(king.map(|king| man * 64 + near(king)), 384);
        rows.any(scene.earlier[0].map(|last| usize::from(scene.follows_capture) * 64 + near(last.to())), 128);
        rows.any(scene.earlier[0].map(|last| man * 2 + usize::from(reach.contains(last.to()))), 12);
        rows.any(scene.earlier[1].map(|last| usize::from(last.from() == to) * 64 + near(last.to())), 128);
        // A move that looks best at once and fails a ply deeper is the kind that people fall for.
        let [first, second] = [0, 1].map(|depth| band(best[depth] - i32::from(glance[depth]), &LOSSES));
        rows.one(first, 15);
        rows.one(second, 15);
        rows.one(first * 15 + second, 225);
        rows.one(glances.iter().filter(|other| other[1] > glance[1]).count(), 12);
        rows.one(band(i32::from(glance[1]), &LEADS) * 11 + band(best[1], &LEADS), 121);
        debug_assert!(rows.next <= MOVE_ROWS);
        rows.rows
    };
    Choice { shared: shared.rows, options: position.legal_moves().iter().zip(glances).map(option).collect() }
}

/// Among the bands of time. `chances` are those of the moves, which show how hard the choice is.
pub fn times(scene: &Scene, glances: &[Glance], chances: &[f32]) -> Choice {
    let (mut rows, clocks) = (common(scene, glances), scene.situation.clocks);
    let entropy: f32 = chances.iter().map(|chance| -chance * chance.max(f32::MIN_POSITIVE).ln()).sum();
    rows.one((entropy * 5.0) as usize, 16);
    rows.one((chances.iter().copied().fold(0.0, f32::max) * 12.0) as usize, 12);
    rows.one(chances.len() / 4, 12);
    rows.band(clocks.map(|clocks| clocks.base), &SECONDS);
    rows.band(clocks.map(|clocks| clocks.left[0] / clocks.base), &[0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.87, 0.95]);
    rows.band(clocks.map(|clocks| clocks.last_spent[0]), &SPENT);
    rows.band(clocks.map(|clocks| clocks.last_spent[1]), &SPENT);
    // The player's pace so far.
    let moves = scene.position.fullmove_number() as f32;
    rows.band(clocks.map(|clocks| (clocks.base - clocks.left[0]) / moves + clocks.increment), &SPENT);
    debug_assert!(rows.next + TIME_BANDS <= TIME_ROWS);
    Choice { options: (0..TIME_BANDS).map(|band| vec![(rows.next + band) as u16]).collect(), shared: rows.rows }
}
