//! What a personality and a level add to the evaluation.

use zeitnot_rules::{Bitboard, Color, Position, Role, Variant, attacks};

use super::classical::{FULL_PHASE, phase};
use crate::exchange::piece_values;
use crate::level::Fallibility;
use crate::personality::{Personality, USUAL_PIECES, Wishes};
use crate::value::UNITS_PER_PAWN;

const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// For one search. Its numbers are centipawns for the side to move at the root.
pub struct Style {
    us: Color,
    /// By colour, role and square: the personality's taste, and the level's errors of judgement.
    placements: [[[(f32, f32); 64]; 6]; 2],
    wishes: Wishes,
    /// On top of the network, taste gives way to technique as the pieces go.
    fades: bool,
    /// In units of the search, what the wishes and the errors add at the root. That is no advantage, so a draw is
    /// worth as much, and it is taken off the scores that are shown.
    pub bias: i32,
}

impl Style {
    pub fn new(personality: &Personality, fallibility: Option<&Fallibility>, root: &Position) -> Style {
        let (us, variant) = (root.turn(), root.variant());
        let placement = |color: Color, role: Role, square: usize| {
            let sign = if color == us { 1.0 } else { -1.0 };
            let taste =
                worth(personality, role, variant) + personality.tables[role.index()][square ^ color.pick(0, 56)];
            (sign * taste, fallibility.map_or(0.0, |fallibility| fallibility.misjudgement(role.of(color), square)))
        };
        let placements =
            Color::ALL.map(|color| Role::ALL.map(|role| std::array::from_fn(|square| placement(color, role, square))));
        let mut style = Style { us, placements, wishes: personality.wishes, fades: !personality.tables_alone, bias: 0 };
        style.bias = to_units(style.taste_and_error(root).1 + style.wished(root));
        style
    }

    /// From the side to move, in units of the search.
    #[inline(never)]
    pub fn evaluate(&self, position: &Position) -> i32 {
        let (taste, error) = self.taste_and_error(position);
        let ours = to_units(taste * self.weight(position) + error + self.wished(position));
        if position.turn() == self.us { ours } else { -ours }
    }

    fn taste_and_error(&self, position: &Position) -> (f32, f32) {
        let (mut taste, mut error) = (0.0, 0.0);
        for color in Color::ALL {
            for role in Role::ALL {
                for square in position.board().pieces(color, role) {
                    let placement = self.placements[color.index()][role.index()][square.index()];
                    (taste, error) = (taste + placement.0, error + placement.1);
                }
            }
        }
        (taste, error)
    }

    fn weight(&self, position: &Position) -> f32 {
        if self.fades { phase(position.board(), position.variant()) as f32 / FULL_PHASE as f32 } else { 1.0 }
    }

    fn wished(&self, position: &Position) -> f32 {
        if self.wishes == Wishes::default() {
            return 0.0;
        }
        let (board, wishes) = (position.board(), &self.wishes);
        let (ours, theirs) = (Activity::of(position, self.us), Activity::of(position, !self.us));
        let cover = (king_ring(position, self.us) & board.by_color(self.us)).count() as f32;
        let pieces: f32 =
            OFFICERS.iter().map(|&role| board.by_role(role).count() as f32 * USUAL_PIECES[role.index()] / 100.0).sum();
        let play =
            wishes.attack * ours.pressure + wishes.safety * (cover - theirs.pressure) + wishes.mobility * ours.squares
                - wishes.restraint * theirs.squares;
        play * self.weight(position) - wishes.trade * pieces
    }
}

fn to_units(centipawns: f32) -> i32 {
    (centipawns * UNITS_PER_PAWN as f32 / 100.0).round() as i32
}

/// What the personality adds for a piece. Its values are for chess, and are scaled to a variant's pieces.
fn worth(personality: &Personality, role: Role, variant: Variant) -> f32 {
    let (index, values) = (role.index(), piece_values(variant));
    // Only in Kinglet has a king any worth, which is about a knight's.
    let like = if role == Role::King { Role::Knight.index() } else { index };
    let counted_already = if personality.tables_alone { 0.0 } else { USUAL_PIECES[like] };
    (personality.pieces[like] - counted_already) * values[index] as f32 / piece_values(Variant::Chess)[like] as f32
}

fn king_ring(position: &Position, side: Color) -> Bitboard {
    position.board().pieces(side, Role::King).first().map_or(Bitboard::EMPTY, attacks::king)
}

struct Activity {
    /// Men within two squares of the enemy king, and attacks on the squares beside it.
    pressure: f32,
    /// The squares that the pieces reach, and that no enemy pawn guards.
    squares: f32,
}

impl Activity {
    fn of(position: &Position, side: Color) -> Activity {
        let (board, ring) = (position.board(), king_ring(position, !side));
        let near = ring.into_iter().fold(ring, |near, square| near | attacks::king(square));
        let room = !(board.by_color(side) | attacks::pawns(!side, board.pieces(!side, Role::Pawn)));
        let mut pressure = (near & board.by_color(side)).count();
        let mut squares = 0;
        for role in OFFICERS {
            for from in board.pieces(side, role) {
                let attacked = position.variant().attacks(role.of(side), from, board.occupied());
                pressure += (attacked & ring).count();
                squares += (attacked & room).count();
            }
        }
        Activity { pressure: pressure as f32, squares: squares as f32 }
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Fen;

    use super::*;
    use crate::personality::BUILT_IN;

    fn position(fen: &str) -> Position {
        fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0
    }

    #[test]
    fn tables_alone_count_material_and_steps_forward() {
        let attacker = Personality::find("plain-attacker").unwrap();
        // A rook on its first rank and a pawn on its fifth, against a knight on its third.
        let black_to_move = position("4k3/8/2n5/4P3/8/8/8/R3K3 b - -");
        let centipawns = (300 + 10) - (500 + 100 + 20);
        assert_eq!(Style::new(&attacker, None, &black_to_move).evaluate(&black_to_move), centipawns * 250 / 100);
    }

    #[test]
    fn a_style_is_the_same_for_both_colours() {
        let root = ["4k2r/ppq2ppp/8/8/8/5N2/PP3PPP/3Q1RK1 w - -", "3q1rk1/pp3ppp/5n2/8/8/8/PPQ2PPP/4K2R b - -"];
        let later = ["4k2r/ppq2ppp/8/6N1/8/8/PP3PPP/3Q1RK1 b - -", "3q1rk1/pp3ppp/8/8/6n1/8/PPQ2PPP/4K2R w - -"];
        for (name, _) in BUILT_IN {
            let personality = Personality::find(name).unwrap();
            let value =
                |side: usize| Style::new(&personality, None, &position(root[side])).evaluate(&position(later[side]));
            assert!((value(0) - value(1)).abs() <= 1, "{name}");
        }
    }
}
