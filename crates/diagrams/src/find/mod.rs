//! Finds the boards in a picture, whatever their size and slant.

mod corners;
mod frame;
mod lattice;
mod window;

use std::f32::consts::SQRT_2;

use self::corners::Corners;
pub use self::frame::Frame;
pub use self::window::shade;
use crate::picture::{Picture, Point, distance};

/// In a larger picture, a board with squares that small would be too small a part of it to be meant.
const MOST_SEARCHED_PIXELS: usize = 4_500_000;
const SMALLEST_BOARD: usize = 64;
/// In pixels. It turns hatching into grey.
const BLUR: f32 = 1.2;
const CENTRE: Point = [4.0; 2];

/// A picture, and copies that are smaller by a root of 2 each.
pub struct Sizes(Vec<Picture>);

impl Sizes {
    pub fn of(picture: Picture) -> Sizes {
        let reduced = picture.reduced(SQRT_2);
        let mut sizes = vec![picture, reduced];
        while let Some(twice) = sizes.iter().nth_back(1).filter(|it| it.width.min(it.height) >= 2 * SMALLEST_BOARD) {
            sizes.push(twice.halved());
        }
        Sizes(sizes)
    }

    fn factor(index: usize) -> f32 {
        SQRT_2.powi(index as i32)
    }

    /// The copy that is nearest to being smaller by that factor, and what takes a point of the original there.
    pub fn near(&self, factor: f32) -> (&Picture, impl Fn(Point) -> Point + use<>) {
        let index = ((2.0 * factor.log2()).round() as usize).min(self.0.len() - 1);
        let factor = Sizes::factor(index);
        (&self.0[index], move |point: Point| point.map(|it| (it + 0.5) / factor - 0.5))
    }

    /// Each board's frame, the right way up if the picture is.
    pub fn boards(&self) -> Vec<Frame> {
        let mut found = Vec::new();
        for (index, picture) in self.0.iter().enumerate().filter(|(_, it)| it.values.len() <= MOST_SEARCHED_PIXELS) {
            let enlarged =
                |(place, seen): (Point, Point)| (place, seen.map(|it| (it + 0.5) * Sizes::factor(index) - 0.5));
            found.extend(boards_in(picture).into_iter().map(|frame| upright(frame.changed(enlarged))));
        }
        // A board shows at several sizes, and the one with the most corners places it best.
        found.sort_by_key(|frame| std::cmp::Reverse(frame.matches().len()));
        let mut boards: Vec<Frame> = Vec::new();
        for frame in found {
            let is_same = |other: &Frame| {
                let (side, other_side) = (frame.side(CENTRE), other.side(CENTRE));
                distance(frame.flat(CENTRE), other.flat(CENTRE)) < 3.0 * side
                    && (0.6..1.7).contains(&(side / other_side))
            };
            if !boards.iter().any(is_same) {
                boards.push(frame);
            }
        }
        boards
    }
}

fn boards_in(picture: &Picture) -> Vec<Frame> {
    /// A grid this large is no accident, so none of its corners would lead to another.
    const SURE_GRID: usize = 25;
    let soft = picture.blurred(BLUR);
    let corners = Corners::of(&soft);
    let (mut boards, mut is_used) = (Vec::new(), vec![false; corners.all.len()]);
    for seed in 0..corners.all.len() {
        if !is_used[seed]
            && let Some((grid, members)) = lattice::grow(&corners, seed)
        {
            let board = window::board_in(&soft, &grid);
            if board.is_some() || members.len() >= SURE_GRID {
                members.into_iter().for_each(|member| is_used[member] = true);
            }
            boards.extend(board);
        }
    }
    boards
}

/// Turned so that its ranks run as nearly to the right as they can.
fn upright(frame: Frame) -> Frame {
    let rightwards = |frame: &Frame| frame.flat([8.0, 4.0])[0] - frame.flat([0.0, 4.0])[0];
    let turns = std::iter::successors(Some(frame), |frame| Some(frame.turned())).take(4);
    turns.max_by(|one, other| rightwards(one).total_cmp(&rightwards(other))).expect("there are four")
}

/// Row by row, as the first board's page is read. Boards are in one row if they overlap by half their height.
pub fn sort_for_reading<T>(boards: &mut [T], frame_of: impl Fn(&T) -> &Frame) {
    let Some(first) = boards.first().map(&frame_of) else { return };
    let (left, right) = (first.flat([0.0, 4.0]), first.flat([8.0, 4.0]));
    let [cos, sin] = [0, 1].map(|axis| (right[axis] - left[axis]) / distance(left, right));
    let on_page = |board: &T| {
        let [x, y] = frame_of(board).flat(CENTRE);
        [x * cos + y * sin, y * cos - x * sin]
    };
    boards.sort_by(|one, other| on_page(one)[1].total_cmp(&on_page(other)[1]));
    let mut rest = boards;
    while let Some(highest) = rest.first() {
        let foot = on_page(highest)[1] + 4.0 * frame_of(highest).side(CENTRE);
        let (row, below) = rest.split_at_mut(rest.partition_point(|board| on_page(board)[1] <= foot).max(1));
        row.sort_by(|one, other| on_page(one)[0].total_cmp(&on_page(other)[0]));
        rest = below;
    }
}
