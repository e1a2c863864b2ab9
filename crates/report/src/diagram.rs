//! A board, from the mover's side or another, with arrows for moves.

use maud::{Markup, html};
use zeitnot_rules::{Bitboard, Color, Move, Position, Square};

use crate::chart::Colour;

/// What a page with boards adds to its styles.
pub const STYLE: &str = include_str!("diagram.css");

const SQUARE: i32 = 40;
/// Room for the names of files and ranks.
const MARGIN: i32 = 16;

/// For figures side by side in a `div.examples`, each with a diagram and a caption.
pub const EXAMPLES_STYLE: &str =
    ".examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 0 12px }
    .examples figcaption { display: block }";

/// By role. A white piece is its outline over its shape, since the outline alone lets the square show through.
const SHAPES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
const OUTLINES: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
/// Asks for a letter, not an emoji.
const AS_TEXT: char = '\u{fe0e}';

pub fn diagram(position: &Position, arrows: &[(Move, Colour)]) -> Markup {
    diagram_for(position.turn(), position, arrows)
}

pub fn diagram_for(viewer: Color, position: &Position, arrows: &[(Move, Colour)]) -> Markup {
    let size = 8 * SQUARE;
    html! {
        svg.board viewBox=(format!("-{MARGIN} 0 {0} {0}", size + MARGIN)) role="img" aria-label=(position) {
            rect.light width=(size) height=(size) {}
            @for (x, y) in Bitboard::DARK.into_iter().map(|square| centre(square, viewer)) {
                rect.dark x=(x - SQUARE / 2) y=(y - SQUARE / 2) width=(SQUARE) height=(SQUARE) {}
            }
            @for square in (0..8).filter_map(|index| Square::new(index, index)) {
                @let (x, y) = centre(square, viewer);
                text x=(x) y=(size + MARGIN - 3) { (char::from(b'a' + square.file())) }
                text x=(-MARGIN / 2) y=(y + 4) { (square.rank() + 1) }
            }
            @for square in position.board().occupied() {
                @if let Some(piece) = position.board().piece_at(square) {
                    @let (x, y) = centre(square, viewer);
                    text class=(piece.color.pick("piece white", "piece")) x=(x) y=(y + 13) { (SHAPES[piece.role.index()]) (AS_TEXT) }
                    @if piece.color == Color::White { text.piece x=(x) y=(y + 13) { (OUTLINES[piece.role.index()]) } }
                }
            }
            @for &(step, colour) in arrows { (arrow(step, viewer, colour)) }
        }
    }
}

fn centre(square: Square, viewer: Color) -> (i32, i32) {
    let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
    let (column, row) = viewer.pick((file, 7 - rank), (7 - file, rank));
    (column * SQUARE + SQUARE / 2, row * SQUARE + SQUARE / 2)
}

fn arrow(step: Move, viewer: Color, colour: Colour) -> Markup {
    let target = step
        .castling_side()
        .map_or(step.to(), |side| side.king_target(if step.from().rank() == 0 { Color::White } else { Color::Black }));
    let ((x, y), (to_x, to_y)) = (centre(step.from(), viewer), centre(target, viewer));
    let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
    let tip = across.hypot(down).round() - 4.0;
    let neck = tip - 14.0;
    html! {
        polygon.arrow style=(colour.style()) points=(format!("12,-3 {neck},-3 {neck},-9 {tip},0 {neck},9 {neck},3 12,3"))
            transform=(format!("translate({x} {y}) rotate({:.1})", down.atan2(across).to_degrees())) {}
    }
}
