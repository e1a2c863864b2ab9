//! What the policy is told of a position, its men and its moves. Any change here needs it to be trained again.

mod men;
mod moves;

use zeitnot_rules::{CastlingSide, Color, Game, Move, MoveList, Piece, Position, Role, Square};

use super::attack_map::{AttackMap, mates_in_one};
use crate::glance::{Glance, LEADS};
use crate::rows::{Picks, bits};

/// Where each part of the features' rows starts, and where they end.
const MAN_ROWS: usize = 1792;
const MOVE_ROWS: usize = 8960;
pub const FEATURE_ROWS: usize = 36_352;
/// Of one man to another, or of a move to a man: first where they stand, and then what they attack.
pub const RELATIONS: usize = OFFSETS + 512;
const OFFSETS: usize = 15 * 15;
/// A composed position may have more, and the rest are not looked at.
const MOST_MEN: usize = 32;

pub struct Inputs {
    /// Every move has these too.
    pub shared: Picks,
    pub men: Vec<Picks>,
    pub moves: Vec<Picks>,
    /// For each move, which of the men makes it.
    pub movers: Vec<usize>,
    /// For each man, and for each move, its relation to each man.
    pub man_relations: Vec<[u16; 2]>,
    pub move_relations: Vec<[u16; 2]>,
}

/// The position as the mover sees it.
struct View<'a> {
    game: &'a Game,
    position: &'a Position,
    us: Color,
    legal: MoveList,
    glances: &'a [Glance],
    /// The best score at once, and when settled.
    best: [i32; 2],
    men: Vec<(Square, Piece)>,
    map: AttackMap,
    /// Before the opponent's last move.
    map_before: AttackMap,
    /// The latest first.
    earlier: [Option<Move>; 6],
    /// What the opponent would take after a pass.
    threat: Option<Move>,
    is_mate_threatened: bool,
}

/// One more than the role that was taken that many plies before the last move, or zero.
pub(crate) fn taken(game: &Game, back: usize) -> usize {
    let played = game.positions().iter().nth_back(back + 1).zip(game.moves().iter().nth_back(back));
    played.and_then(|(before, &played)| before.captured(played)).map_or(0, |taken| taken.role.index() + 1)
}

/// How often the position after the move has stood already, up to twice.
pub(crate) fn repeats(game: &Game, after: &Position) -> usize {
    let earlier = game.positions().iter().rev().take(after.halfmove_clock() as usize);
    earlier.filter(|position| position.key() == after.key()).count().min(2)
}

/// The mover's, in pawns.
pub(crate) fn material_lead(position: &Position) -> i32 {
    let count = |side, role| position.board().pieces(side, role).count() as i32;
    let surplus = Role::ALL.map(|role| count(position.turn(), role) - count(!position.turn(), role));
    surplus.into_iter().zip([1, 3, 3, 5, 9]).map(|(surplus, worth)| surplus * worth).sum()
}

impl Inputs {
    /// `chosen` are the moves that are wanted, by their places among the legal ones.
    pub fn new(game: &Game, glances: &[Glance], chosen: impl IntoIterator<Item = usize>) -> Inputs {
        let view = View::new(game, glances);
        let mut inputs = Inputs {
            shared: view.shared(),
            men: view.men.iter().map(|&(at, man)| view.man(at, man)).collect(),
            moves: Vec::with_capacity(glances.len()),
            movers: Vec::with_capacity(glances.len()),
            man_relations: Vec::with_capacity(view.men.len().pow(2)),
            move_relations: Vec::with_capacity(view.men.len() * glances.len()),
        };
        view.relate_men(&mut inputs.man_relations);
        for index in chosen {
            view.add_move(index, &mut inputs);
        }
        inputs
    }
}

impl<'a> View<'a> {
    fn new(game: &'a Game, glances: &'a [Glance]) -> View<'a> {
        let (position, board) = (game.position(), game.position().board());
        let (pass, glances) = glances.split_last().expect("there is a glance for a pass");
        let best = |score: fn(&Glance) -> i16| glances.iter().map(score).max().unwrap_or(0).into();
        let passed = position.after_pass();
        View {
            game,
            position,
            us: position.turn(),
            legal: position.legal_moves(),
            glances,
            best: [best(|glance| glance.at_once), best(|glance| glance.settled)],
            men: board.occupied().into_iter().filter_map(|at| Some((at, board.piece_at(at)?))).take(MOST_MEN).collect(),
            map: AttackMap::of(board),
            map_before: AttackMap::of(game.positions().iter().nth_back(1).unwrap_or(position).board()),
            earlier: std::array::from_fn(|back| game.moves().iter().nth_back(back).copied()),
            threat: passed.as_ref().and_then(|passed| passed.move_from_bits(pass.reply)),
            is_mate_threatened: passed.as_ref().is_some_and(mates_in_one),
        }
    }

    fn place(&self, square: Square) -> usize {
        square.relative_to(self.us).index()
    }

    fn kind(&self, man: Piece) -> usize {
        usize::from(man.color != self.us) * 6 + man.role.index()
    }

    /// Where `other` lies from `square`, in ranks and files, each from 0 to 14.
    fn steps(&self, square: Square, other: Square) -> (usize, usize) {
        let (square, other) = (self.place(square), self.place(other));
        (7 + other / 8 - square / 8, 7 + other % 8 - square % 8)
    }

    fn offset(&self, square: Square, other: Square) -> usize {
        let (ranks, files) = self.steps(square, other);
        15 * ranks + files
    }

    fn shared(&self) -> Picks {
        let (mut picks, position, board) = (Picks::starting_at(0), self.position, self.position.board());
        picks.any(self.men.iter().map(|&(at, man)| self.kind(man) * 64 + self.place(at)), 768);
        for earlier in &self.earlier[..2] {
            picks.any(earlier.and_then(|it| Some(board.role_at(it.to())?.index() * 64 + self.place(it.to()))), 384);
        }
        picks.any(self.earlier[0].map(|last| self.place(last.from())), 64);
        picks.one(taken(self.game, 0) * 6 + taken(self.game, 1), 36);
        picks.band(position.fullmove_number(), &[2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 37, 46, 60]);
        picks.band(position.halfmove_clock(), &[1, 2, 4, 8, 16, 32, 64]);
        picks.one(self.men.len() / 3, 11);
        picks.band(self.best[1], &LEADS);
        picks.band(material_lead(position), &[-8, -4, -2, -1, 0, 1, 2, 3, 5, 9]);
        picks.one(bits([self.us == Color::White, position.is_check(), self.is_mate_threatened]), 8);
        let may_castle = |side, wing| position.castling_rook(side, wing).is_some();
        let [ours, theirs] = [self.us, !self.us]
            .map(|side| bits([CastlingSide::King, CastlingSide::Queen].map(|it| may_castle(side, it))));
        picks.one(ours * 4 + theirs, 16);
        debug_assert!(picks.next <= MAN_ROWS, "{}", picks.next);
        picks
    }
}
