//! Positions that can be played from, but that no game could reach.

use zeitnot_rules::{Color, Position, Role};

/// Why no game of its variant could reach a position. In one that was typed or set up, that is a slip.
pub fn impossibility(position: &Position) -> Option<String> {
    let start = Position::start(position.variant());
    let too_many = Color::ALL.into_iter().find_map(|color| {
        let count = |position: &Position, role| position.board().pieces(color, role).count();
        let pieces = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
        let promoted: u32 = pieces.map(|role| count(position, role).saturating_sub(count(&start, role))).iter().sum();
        match count(position, Role::Pawn) {
            pawns @ 9.. => Some(format!("{color} has {pawns} pawns")),
            pawns if pawns + promoted > 8 => Some(format!("{color} has more pieces than its missing pawns could be")),
            _ => None,
        }
    });
    too_many.or_else(|| (position.checkers().count() > 2).then(|| "three pieces give check at once".to_owned()))
}
