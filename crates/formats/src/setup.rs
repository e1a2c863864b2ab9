//! Choosing between chess and Chess960 for a FEN whose file does not say.

use zeitnot_rules::{CastlingSide, Color, Fen, Position, PositionError, Role, SetupWarning, Variant};

/// The position under `variant`, except that chess becomes Chess960 where the castling rights leave no doubt.
pub fn position(fen: &Fen, variant: Variant) -> Result<(Position, Vec<SetupWarning>), PositionError> {
    let (position, warnings) = fen.to_position(variant)?;
    if variant.is_standard() && drops_castling(&warnings) {
        let shuffled = fen.to_position(Variant::Chess960)?;
        let fits = !drops_castling(&shuffled.1) && castlers_face_each_other(&shuffled.0);
        if fits || fen.implied_variant().is_shuffled() {
            return Ok(shuffled);
        }
    }
    Ok((position, warnings))
}

pub fn drops_castling(warnings: &[SetupWarning]) -> bool {
    warnings.iter().any(|warning| matches!(warning, SetupWarning::CastlingDropped(_)))
}

/// A careless `KQkq` on a position from chess seldom finds both armies' kings and rooks on the same three files.
fn castlers_face_each_other(position: &Position) -> bool {
    let files = |color| {
        let [short, long] = CastlingSide::ALL.map(|side| position.castling_rook(color, side));
        Some([position.board().pieces(color, Role::King).first()?.file(), short?.file(), long?.file()])
    };
    files(Color::White).is_some() && files(Color::White) == files(Color::Black)
}
