//! A board as it was read, with what is sure about it and what is not.

use zeitnot_rules::{Bitboard, Board, Color, Piece, Role, Square};

use crate::find::{Frame, Sizes, sort_for_reading};
use crate::pages::{Document, Error, Tone};
use crate::picture::Picture;
use crate::settle::{Classes, board_of, impossible, settle, square_at};
use crate::squares::{self, CONTENTS, Glance, content};
use crate::view::View;
use crate::{margins, sides};

/// A square whose content has less of a chance is doubtful.
const SURE: f32 = 0.9;
/// The side of a straightened picture, in pixels.
const SHOWN_SIDE: usize = 480;

/// What showed which side is at the bottom, or which is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Coordinates,
    Marker,
    Position,
    /// The user said so.
    Given,
    /// Nothing shows whose move it is, so the side at the bottom is taken.
    Guess,
}

#[derive(Clone, Debug)]
pub struct Diagram {
    /// Row by row from the top of the picture.
    classes: Classes,
    chances: [[f32; CONTENTS]; 64],
    marker: Option<Color>,
    pub bottom: (Color, Clue),
    /// The board alone, straightened.
    pub picture: Picture,
}

impl Clue {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["coordinates", "marker", "position", "given", "guess"][self as usize]
    }
}

impl Document {
    /// Every board on that page that has a piece on it, in reading order.
    pub fn diagrams(&self, page: usize) -> Result<Vec<Diagram>, Error> {
        let sizes = Sizes::of(self.page(page, Tone::Grey)?);
        let found = diagrams_in(&sizes, sizes.boards());
        if !found.is_empty() || self.is_pdf() {
            return Ok(found);
        }
        // Red and green squares may be the same grey.
        Ok(diagrams_in(&sizes, Sizes::of(self.page(page, Tone::Red)?).boards()))
    }
}

fn diagrams_in(sizes: &Sizes, frames: Vec<Frame>) -> Vec<Diagram> {
    let mut views: Vec<_> = frames.into_iter().filter_map(|frame| upright(sizes, frame)).collect();
    sort_for_reading(&mut views, |view| &view.frame);
    views.iter().map(Diagram::of).collect()
}

/// A page may have been scanned or held sideways, which shows in its pieces. None if it is no board after all.
fn upright(sizes: &Sizes, frame: Frame) -> Option<View<'_>> {
    let views = std::iter::successors(Some(frame), |frame| Some(frame.turned())).map(|frame| View::new(sizes, frame));
    let mut seen = views.take(4).map(|view| (squares::glance(&view), view));
    let first = seen.next()?;
    let better =
        |best: (Glance, _), other: (Glance, _)| if other.0.uprightness > best.0.uprightness { other } else { best };
    let (glance, view) = if first.0.uprightness >= 0.0 { first } else { seen.fold(first, better) };
    glance.is_board.then_some(view)
}

impl Diagram {
    fn of(view: &View<'_>) -> Diagram {
        let odds = squares::odds(view);
        let (classes, mut chances) = settle(&odds, &squares::likeness(view));
        let board = board_of(&classes);
        // Where the eye and the rules disagree, something is odd about the square, whichever of them won.
        for (index, (chances, &class)) in chances.iter_mut().zip(&classes).enumerate() {
            let seen = if impossible(&board).contains(square_at(index)) { 0.0 } else { odds[index][class].exp() };
            chances[class] = chances[class].min(0.5 + seen);
        }
        let by_position = || (sides::bottom(&board), Clue::Position);
        let bottom = margins::bottom(view).map_or_else(by_position, |color| (color, Clue::Coordinates));
        Diagram { classes, chances, marker: margins::marker(view), bottom, picture: view.whole(SHOWN_SIDE) }
    }

    fn square(&self, index: usize) -> Square {
        square_at(self.bottom.0.pick(index, 63 - index))
    }

    pub fn board(&self) -> Board {
        let mut classes = self.classes;
        if self.bottom.0 == Color::Black {
            classes.reverse();
        }
        board_of(&classes)
    }

    pub fn turn(&self) -> (Color, Clue) {
        let forced = sides::in_check(&self.board()).map(|color| (color, Clue::Position));
        forced.or(self.marker.map(|color| (color, Clue::Marker))).unwrap_or((self.bottom.0, Clue::Guess))
    }

    /// As problems take it, a side may castle if its king and rook are at home.
    pub fn fen(board: &Board, turn: Color) -> String {
        let is_home = |color: Color, role, file| {
            (board.pieces(color, role) & Bitboard::relative_rank(color, 0) & Bitboard::file(file)).any()
        };
        let rights = [(Color::White, 7, 'K'), (Color::White, 0, 'Q'), (Color::Black, 7, 'k'), (Color::Black, 0, 'q')];
        let held = rights
            .iter()
            .filter(|&&(color, file, _)| is_home(color, Role::King, 4) && is_home(color, Role::Rook, file));
        let castling: String = held.map(|right| right.2).collect();
        format!("{board} {} {} - 0 1", turn.pick('w', 'b'), if castling.is_empty() { "-" } else { &castling })
    }

    /// Each square with the chance that it was read right, from the top left of the picture.
    pub fn confidences(&self) -> impl Iterator<Item = (Square, f32)> {
        (0..64).map(|index| (self.square(index), self.chances[index][self.classes[index]]))
    }

    /// The least sure first.
    pub fn doubtful(&self) -> Vec<Square> {
        let mut doubtful: Vec<_> = self.confidences().filter(|&(_, confidence)| confidence < SURE).collect();
        doubtful.sort_by(|one, other| one.1.total_cmp(&other.1));
        doubtful.into_iter().map(|(square, _)| square).collect()
    }

    /// What else that square may hold, the likeliest first.
    pub fn alternatives(&self, square: Square) -> Vec<Option<Piece>> {
        let index = (0..64).find(|&index| self.square(index) == square).expect("every square is there");
        let mut others: Vec<_> = (0..CONTENTS).filter(|&class| class != self.classes[index]).collect();
        others.sort_by(|&one, &other| self.chances[index][other].total_cmp(&self.chances[index][one]));
        others.into_iter().map(content).collect()
    }
}
