//! From each square's odds to the likeliest board, with how sure each square then is.
//!
//! The rules of chess settle some doubts. Others go because one board is in one font: pieces that look the same are the
//! same, and pieces that look different are not.

use ndarray::Array2;
use zeitnot_rules::{Bitboard, Board, Color, Role, Square};

use crate::picture::quantile;
use crate::squares::{CONTENTS, Odds, content};

/// What each oddity takes off the logarithm of a board's chance. None is ruled out, since a primer may show a knight
/// alone, and a problem three rooks.
const NO_KING: f32 = 6.0;
const EXTRA_KING: f32 = 9.0;
const MISPLACED_PAWN: f32 = 9.0;
const IMPOSSIBLE: f32 = 6.0;
const PROMOTED: f32 = 2.5;
/// The same for a kind of piece that would have two looks.
const UNLIKE: f32 = 2.5;
/// Next to no two different pieces are more alike than the first, and one pair of equal ones in fifty less than the second.
const TWINS: f32 = 0.88;
const STRANGERS: f32 = 0.72;
/// In a rough scan no two pieces look quite the same, so strangers must also be this far below the usual.
const STRANGERS_GAP: f32 = 0.22;
/// A content this far behind the likeliest is not tried in a pair of changes.
const HOPELESS: f32 = -14.0;

/// The class on each square, row by row from the top.
pub type Classes = [usize; 64];

/// As if White were at the bottom.
pub fn square_at(index: usize) -> Square {
    Square::new(index as u8 % 8, 7 - index as u8 / 8).expect("there are 64")
}

pub fn board_of(classes: &Classes) -> Board {
    let mut board = Board::empty();
    classes.iter().enumerate().for_each(|(index, &class)| board.set(square_at(index), content(class)));
    board
}

/// The men that no game could have where they are: a second king, or a pawn on an end rank.
pub fn impossible(board: &Board) -> Bitboard {
    let kings = Color::ALL.map(|color| board.pieces(color, Role::King)).into_iter().filter(|kings| kings.several());
    kings.fold(misplaced_pawns(board), |all, kings| all | kings)
}

fn misplaced_pawns(board: &Board) -> Bitboard {
    board.by_role(Role::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7))
}

/// It is the same whichever side is at the bottom.
fn oddness(board: &Board) -> f32 {
    let of_side = |color: Color| {
        let count = |role| board.pieces(color, role).count();
        let bishops =
            [Bitboard::DARK, !Bitboard::DARK].map(|shade| (board.pieces(color, Role::Bishop) & shade).count());
        let usual = [
            (count(Role::Queen), 1),
            (count(Role::Rook), 2),
            (count(Role::Knight), 2),
            (bishops[0], 1),
            (bishops[1], 1),
        ];
        let promoted: u32 = usual.iter().map(|&(count, usual)| count.saturating_sub(usual)).sum();
        let kings = count(Role::King).checked_sub(1).map_or(NO_KING, |extra| EXTRA_KING * extra as f32);
        kings + PROMOTED * promoted as f32 + IMPOSSIBLE * (count(Role::Pawn) + promoted).saturating_sub(8) as f32
    };
    let misplaced = misplaced_pawns(board).count();
    let [white, black] = Color::ALL.map(|color| board.pieces(color, Role::King).first());
    let kings_touch = white.zip(black).is_some_and(|(white, black)| white.distance(black) == 1);
    Color::ALL.map(of_side).iter().sum::<f32>()
        + MISPLACED_PAWN * misplaced as f32
        + IMPOSSIBLE * f32::from(kings_touch)
}

/// Squares that look the same, and so get one class.
struct Group {
    squares: Vec<usize>,
    odds: Odds,
    class: usize,
}

/// A group, and a class for it.
type Change = (usize, usize);

fn likeliest(odds: &Odds) -> usize {
    (0..CONTENTS).max_by(|&a, &b| odds[a].total_cmp(&odds[b])).unwrap_or(0)
}

fn groups(odds: &[Odds; 64], likeness: &Array2<f32>) -> Vec<Group> {
    let (classes, mut all) = (odds.each_ref().map(likeliest), Vec::<Vec<usize>>::new());
    let (may_be_piece, is_sure) = (|at: usize| odds[at][0].exp() < 0.8, |at: usize| odds[at][classes[at]].exp() > 0.9);
    for square in 0..64 {
        let is_twin = |&other: &usize| {
            let surely_differ = classes[square] != classes[other] && is_sure(square) && is_sure(other);
            may_be_piece(square) && may_be_piece(other) && likeness[[square, other]] > TWINS && !surely_differ
        };
        match all.iter_mut().find(|group| 2 * group.iter().filter(|other| is_twin(other)).count() >= group.len()) {
            Some(group) => group.push(square),
            None => all.push(vec![square]),
        }
    }
    let group = |squares: Vec<usize>| {
        // The network errs alike on all of them, so they count for less than their number.
        let pooled =
            |class: usize| squares.iter().map(|&at| odds[at][class]).sum::<f32>() / (squares.len() as f32).powf(0.75);
        let mut odds: Odds = std::array::from_fn(pooled);
        // An empty square breaks no rule, but a piece that fits badly is still a piece.
        odds[0] += 2.0 * (odds[0] - odds[likeliest(&odds)] + 1.0).min(0.0);
        Group { class: likeliest(&odds), odds, squares }
    };
    all.into_iter().map(group).collect()
}

/// That of two pieces which seem to be of one kind.
fn usual_likeness(odds: &[Odds; 64], likeness: &Array2<f32>) -> f32 {
    let classes = odds.each_ref().map(likeliest);
    let pairs = likeness
        .indexed_iter()
        .filter(|&((one, other), _)| one < other && classes[one] > 0 && classes[one] == classes[other]);
    quantile(&mut pairs.map(|(_, &likeness)| likeness).chain([0.9]).collect::<Vec<_>>(), 0.5)
}

struct Search {
    groups: Vec<Group>,
    /// For each group, a bit for each that could be the same piece.
    kin: Vec<u64>,
}

impl Search {
    fn classes(&self, changes: &[Change]) -> [usize; 64] {
        let mut classes = [0; 64];
        self.groups.iter().zip(&mut classes).for_each(|(group, class)| *class = group.class);
        changes.iter().for_each(|&(group, class)| classes[group] = class);
        classes
    }

    /// The logarithm of the board's chance after those changes, but for a constant.
    fn worth(&self, changes: &[Change]) -> f32 {
        let (mut board, mut of_class, mut worth) = (Board::empty(), [0_u64; CONTENTS], 0.0);
        for ((index, group), class) in self.groups.iter().enumerate().zip(self.classes(changes)) {
            worth += group.odds[class];
            if class > 0 {
                group.squares.iter().for_each(|&at| board.set(square_at(at), content(class)));
                worth -= UNLIKE * f32::from(of_class[class] != 0 && of_class[class] & self.kin[index] == 0);
                of_class[class] |= 1 << index;
            }
        }
        worth - oddness(&board)
    }

    /// For each group and class, the best worth with at most one other change, such as a king and queen exchanged.
    fn options(&self) -> Vec<[(f32, Option<Change>); CONTENTS]> {
        let loss = |&(group, class): &Change| {
            self.groups[group].odds[class] - self.groups[group].odds[self.groups[group].class]
        };
        let mut open: Vec<_> = self.changes().filter(|&(group, class)| class != self.groups[group].class).collect();
        open.sort_by(|one, other| loss(other).total_cmp(&loss(one)));
        open.truncate(open.partition_point(|change| loss(change) > HOPELESS).min(96));
        let alone = |group| std::array::from_fn(|class| (self.worth(&[(group, class)]), None));
        let mut options: Vec<[_; CONTENTS]> = (0..self.groups.len()).map(alone).collect();
        for &(group, class) in &open {
            for &other in open.iter().filter(|other| other.0 != group) {
                let worth = self.worth(&[(group, class), other]);
                if worth > options[group][class].0 {
                    options[group][class] = (worth, Some(other));
                }
            }
        }
        options
    }

    fn changes(&self) -> impl Iterator<Item = Change> + use<> {
        (0..self.groups.len()).flat_map(|group| (0..CONTENTS).map(move |class| (group, class)))
    }
}

/// The best classes, and each content's chance on each square once all that is allowed for.
pub fn settle(odds: &[Odds; 64], likeness: &Array2<f32>) -> (Classes, [[f32; CONTENTS]; 64]) {
    let groups = groups(odds, likeness);
    let strangers = STRANGERS.min(usual_likeness(odds, likeness) - STRANGERS_GAP);
    let are_kin = |one: &Group, other: &Group| {
        one.squares.iter().any(|&a| other.squares.iter().any(|&b| likeness[[a, b]] > strangers))
    };
    let kin_of = |one| groups.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(are_kin(one, other)));
    let mut search = Search { kin: groups.iter().map(kin_of).collect(), groups };
    let (options, now) = loop {
        let (options, now) = (search.options(), search.worth(&[]));
        let worth = |&(group, class): &Change| options[group][class].0;
        let best = search.changes().max_by(|one, other| worth(one).total_cmp(&worth(other)));
        let Some(change) = best.filter(|change| worth(change) > now + 1e-3) else { break (options, now) };
        for (group, class) in [change].into_iter().chain(options[change.0][change.1].1) {
            search.groups[group].class = class;
        }
    };
    let (mut classes, mut chances) = ([0; 64], [[0.0; CONTENTS]; 64]);
    for (group, options) in search.groups.iter().zip(options) {
        let total: f32 = options.iter().map(|(worth, _)| (worth - now).exp()).sum();
        for &square in &group.squares {
            (classes[square], chances[square]) = (group.class, options.map(|(worth, _)| (worth - now).exp() / total));
        }
    }
    (classes, chances)
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Piece;

    use super::*;

    /// Each given square has those letters with those chances, and the rest are surely empty.
    /// Any two are as alike as `likeness`.
    fn settled(likeness: f32, squares: &[(&str, &[(char, f32)])]) -> (String, [[f32; CONTENTS]; 64]) {
        let odds_at = |index: usize| {
            let given = squares.iter().find(|(name, _)| Square::from_name(name) == Some(square_at(index)));
            let letters = given.map_or(&[(' ', 1.0)][..], |given| given.1);
            let chance = |class| letters.iter().find(|it| Piece::from_letter(it.0) == content(class)).map(|it| it.1);
            std::array::from_fn(|class| chance(class).unwrap_or(1e-9).ln())
        };
        let (classes, chances) = settle(&std::array::from_fn(odds_at), &Array2::from_elem((64, 64), likeness));
        (board_of(&classes).to_string(), chances)
    }

    #[test]
    fn of_two_kings_the_less_likely_is_the_queen_and_no_pawn_stands_on_an_end_rank() {
        let (board, chances) = settled(
            0.8,
            &[
                ("a8", &[('k', 1.0)]),
                ("c1", &[('P', 0.9), ('B', 0.1)]),
                ("d1", &[('K', 0.6), ('Q', 0.4)]),
                ("e1", &[('K', 0.9), ('Q', 0.1)]),
            ],
        );
        assert_eq!(board, "k7/8/8/8/8/8/8/2BQK3");
        // The two ways to have one king have chances of 0.4 * 0.9 and 0.6 * 0.1.
        assert!((chances[59][5] - 0.36 / 0.42).abs() < 0.01, "{:?}", chances[59]);
    }

    #[test]
    fn pieces_that_look_the_same_are_the_same_and_those_that_look_different_are_not() {
        let rank = |likeness, second: &[(char, f32)]| {
            settled(likeness, &[("a4", &[('R', 0.999), ('N', 0.001)]), ("b4", second)]).0
        };
        let (leans_to_knight, leans_to_rook) = ([('R', 0.3), ('N', 0.7)], [('R', 0.7), ('N', 0.3)]);
        assert_eq!(
            [rank(0.8, &leans_to_knight), rank(0.95, &leans_to_knight)],
            ["8/8/8/8/RN6/8/8/8", "8/8/8/8/RR6/8/8/8"]
        );
        assert_eq!([rank(0.8, &leans_to_rook), rank(0.1, &leans_to_rook)], ["8/8/8/8/RR6/8/8/8", "8/8/8/8/RN6/8/8/8"]);
    }

    #[test]
    fn a_clear_knight_alone_is_not_made_into_a_king() {
        assert_eq!(settled(0.8, &[("d4", &[('N', 1.0)])]).0, "8/8/8/8/3N4/8/8/8");
    }
}
