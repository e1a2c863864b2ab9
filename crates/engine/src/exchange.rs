//! Static exchange evaluation: what a run of captures on one square wins.

use zeitnot_rules::{Bitboard, Board, Color, Move, Position, Role, Square, Variant, attacks};

/// Rough piece values, in units of the search. A king that must not be taken is worth nothing here, and moves last.
#[inline(always)]
pub fn piece_values(variant: Variant) -> &'static [i32; 6] {
    match variant {
        _ if variant.last_pawn_loses() => &[400, 650, 700, 1000, 1900, 600],
        _ if variant.is_shatranj() => &[170, 700, 250, 1150, 350, 0],
        _ => &[200, 700, 720, 1100, 2100, 0],
    }
}

/// More than all the material on a board.
const LAST_LIFE: i32 = 12_000;

/// The men of which that side must keep one, in the variants that have such a rule.
#[inline(always)]
pub fn lives(board: &Board, variant: Variant, side: Color) -> Option<Bitboard> {
    match variant {
        _ if variant.last_pawn_loses() => Some(board.pieces(side, Role::Pawn)),
        _ if variant.bare_king_loses() => Some(board.by_color(side) & !board.by_role(Role::King)),
        _ => None,
    }
}

/// The material that a move wins before any reply. Taking one's own piece loses it.
#[inline(always)]
pub fn immediate_gain(position: &Position, played: Move) -> i32 {
    let values = piece_values(position.variant());
    let captured = match position.captured(played) {
        Some(victim) if victim.color == position.turn() => -values[victim.role.index()],
        Some(victim)
            if lives(position.board(), position.variant(), victim.color)
                == Some(Bitboard::of(played.capture_square())) =>
        {
            LAST_LIFE
        }
        Some(victim) => values[victim.role.index()],
        None => 0,
    };
    captured + played.promotion().map_or(0, |role| values[role.index()] - values[Role::Pawn.index()])
}

/// Whether the move wins at least `threshold`, if both sides go on capturing for as long as it pays.
#[inline(always)]
pub fn gains_at_least(position: &Position, played: Move, threshold: i32) -> bool {
    if played.castling_side().is_some() {
        return threshold <= 0;
    }
    let (board, variant, to) = (position.board(), position.variant(), played.to());
    let values = piece_values(variant);
    let mut balance = immediate_gain(position, played) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= values[played.promotion().unwrap_or(position.mover(played)).index()];
    if balance >= 0 {
        return true;
    }

    let queens = board.by_role(Role::Queen);
    let (diagonal, straight) = if variant.is_shatranj() {
        (Bitboard::EMPTY, board.by_role(Role::Rook))
    } else {
        (board.by_role(Role::Bishop) | queens, board.by_role(Role::Rook) | queens)
    };
    let mut occupied = board.occupied() & !(Bitboard::of(played.from()) | Bitboard::of(played.capture_square()));
    let leapers = leapers_attacking(board, variant, to);
    let mut side = !position.turn();
    loop {
        let sliders = attacks::bishop(to, occupied) & diagonal | attacks::rook(to, occupied) & straight;
        let attackers = (leapers | sliders) & occupied;
        let Some((role, square)) = cheapest(board, variant, attackers & board.by_color(side)) else { break };
        if role == Role::King && variant.has_check() && (attackers & board.by_color(!side)).any() {
            break;
        }
        occupied ^= Bitboard::of(square);
        side = !side;
        balance = -balance - 1 - values[role.index()];
        if balance >= 0 {
            break;
        }
    }
    side != position.turn()
}

#[inline(always)]
fn leapers_attacking(board: &Board, variant: Variant, to: Square) -> Bitboard {
    let mut found = attacks::pawn(Color::White, to) & board.pieces(Color::Black, Role::Pawn)
        | attacks::pawn(Color::Black, to) & board.pieces(Color::White, Role::Pawn)
        | attacks::knight(to) & board.by_role(Role::Knight)
        | attacks::king(to) & board.by_role(Role::King);
    if variant.is_shatranj() {
        found |=
            attacks::elephant(to) & board.by_role(Role::Bishop) | attacks::general(to) & board.by_role(Role::Queen);
    }
    found
}

#[inline(always)]
fn cheapest(board: &Board, variant: Variant, attackers: Bitboard) -> Option<(Role, Square)> {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    let by_value = match variant {
        _ if attackers.is_empty() => return None,
        variant if variant.last_pawn_loses() => &[Pawn, King, Knight, Bishop, Rook, Queen],
        variant if variant.is_shatranj() => &[Pawn, Bishop, Queen, Knight, Rook, King],
        _ => &Role::ALL,
    };
    for &role in by_value {
        if let Some(square) = (attackers & board.by_role(role)).first() {
            return Some((role, square));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Fen, UciMove};

    use super::*;

    #[test]
    fn exchanges_come_to_the_sums_worked_from_the_piece_values() {
        for (fen, played, gain) in [
            ("1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w - -", "e1e5", 200),
            ("4k3/8/3p4/4p3/8/5N2/8/4K3 w - -", "f3e5", 200 - 700),
            ("4r1k1/8/8/4p3/8/8/4R3/4R1K1 w - -", "e2e5", 200),
            ("8/8/3k4/4p3/8/8/4R3/4R1K1 w - -", "e2e5", 200),
            ("8/8/3k4/4p3/8/8/4R3/6K1 w - -", "e2e5", 200 - 1100),
            ("4k3/8/3p4/8/8/5N2/8/4K3 w - -", "f3e5", -700),
        ] {
            let position = fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0;
            let played = played.parse::<UciMove>().unwrap().to_move(&position).unwrap();
            assert!(gains_at_least(&position, played, gain), "{fen}");
            assert!(!gains_at_least(&position, played, gain + 1), "{fen}");
        }
    }
}
