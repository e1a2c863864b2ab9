//! Makes up tiles, each with its class: squares of a board, and pieces of its margin.

use zeitnot_diagrams::margins::{FIRST_MARKER, NAMES};
use zeitnot_diagrams::squares::TURNED;
use zeitnot_diagrams::{Picture, Point, SPAN};

use super::art::Art;
use super::canvas::{Canvas, Dice};
use super::faults::Faults;
use super::ground::{self, Medium};
use super::pieces::Look;

pub struct Painter {
    pub art: Art,
    pub faults: Faults,
}

fn medium(dice: &mut Dice) -> Medium {
    if dice.chance(0.5) { Medium::Print } else { Medium::Screen }
}

impl Painter {
    pub fn square(&self, dice: &mut Dice) -> (Picture, usize) {
        let (medium, mut canvas) = (medium(dice), Canvas::new(SPAN, dice));
        let edges = [(); 2].map(|()| dice.below(7)).map(|place| [place == 0, place == 1]);
        let edges = [edges[0][0], edges[0][1], edges[1][0], edges[1][1]];
        ground::squares(&mut canvas, &self.art, dice, medium, edges);
        if dice.chance(if medium == Medium::Screen { 0.3 } else { 0.08 }) {
            self.faults.add_grain(&mut canvas, dice);
        }
        let look = Look::new(&self.art, dice, medium);
        let piece = dice.chance(0.83).then(|| dice.below(12));
        let turns = if piece.is_some() && dice.chance(0.06) { 1 + dice.below(3) } else { 0 };
        if medium == Medium::Screen && dice.chance(0.15) {
            ground::highlight(&mut canvas, dice);
        }
        if dice.chance(if piece.is_none() {
            0.12
        } else if medium == Medium::Screen {
            0.04
        } else {
            0.0
        }) {
            ground::star(&mut canvas, dice, medium);
        }
        if medium == Medium::Screen && dice.chance(0.2) {
            let (corner, grey) =
                ([(); 2].map(|()| *dice.pick(&[-1.0, 1.0]) * dice.within(0.3..0.42)), dice.within(0.0..1.0));
            let name = dice.below(NAMES.len());
            canvas.write(self.letter(dice, NAMES.as_bytes()[name].into()), corner, dice.within(0.1..0.22), grey);
        }
        // A neighbour shows only when the tile is off its square.
        let side = dice.below(8);
        if side < 4 && !edges[side] {
            let (neighbour, centre) = (dice.below(12), [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]][side]);
            look.draw(&mut canvas, dice, neighbour, centre, turns);
        }
        piece.iter().for_each(|&piece| look.draw(&mut canvas, dice, piece, [0.0; 2], turns));
        if dice.chance(if piece.is_some() { 0.1 } else { 0.55 }) {
            ground::annotation(&mut canvas, dice, medium, piece.is_none());
        }
        let class = if turns > 0 { TURNED } else { piece.map_or(0, |piece| piece + 1) };
        (self.faults.spoil(canvas, dice, medium, 0.3), class)
    }

    pub fn margin(&self, dice: &mut Dice) -> (Picture, usize) {
        let (medium, is_inside) = (medium(dice), dice.chance(0.35));
        let (side, along) = (dice.below(4), *dice.pick(&[-0.32, 0.32]));
        let out = if is_inside { 0.32 } else { dice.within(0.8..1.4).min(dice.within(0.8..1.6)) };
        let along = if is_inside { along } else { dice.about(0.5) };
        let centre = [[-out, along], [out, along], [along, -out], [along, out]][side];
        let span = if is_inside { 0.46 } else { 1.0 };
        let mut canvas = Canvas::new(span, dice).moved_to(centre);
        let mut edges = [false; 4];
        (edges[side], edges[side ^ 2]) = (true, dice.chance(0.2));
        ground::squares(&mut canvas, &self.art, dice, medium, edges);
        if dice.chance(0.5) {
            let piece = dice.below(12);
            Look::new(&self.art, dice, medium).draw(&mut canvas, dice, piece, [0.0; 2], 0);
        }
        let behind = canvas.picture.blurred(4.0).at([canvas.picture.width as f32 / 2.0; 2]);
        let contrast = if medium == Medium::Print { 1.0 } else { dice.within(0.2..0.9) };
        let grey = (behind + if behind > dice.within(0.4..0.7) { -contrast } else { contrast }).clamp(0.0, 1.0);
        let place = centre.map(|middle| middle + span * dice.about(0.3));
        let class = match dice.below(10) {
            0..=4 => {
                let name = dice.below(NAMES.len());
                let letter = char::from(NAMES.as_bytes()[name]);
                let letter = if dice.chance(0.2) { letter.to_ascii_uppercase() } else { letter };
                let height = span * dice.within(0.22..0.52) * if "ace".contains(letter) { 0.75 } else { 1.0 };
                canvas.write(self.letter(dice, letter), place, height, grey);
                1 + name
            }
            5 | 6 if !is_inside => FIRST_MARKER + marker(&mut canvas, dice, place, behind),
            7 | 8 if !is_inside => self.clutter(&mut canvas, dice, place, grey, medium),
            _ => 0,
        };
        (self.faults.spoil(canvas, dice, medium, if is_inside { 0.3 } else { 0.4 }), class)
    }

    fn letter(&self, dice: &mut Dice, letter: char) -> &Picture {
        &dice.pick(&self.art.typefaces).iter().find(|(known, _)| *known == letter).expect("every letter has ink").1
    }

    /// What else stands beside a board: a caption, a puzzle's number, a spare piece, or a bar.
    fn clutter(&self, canvas: &mut Canvas, dice: &mut Dice, [mut x, y]: Point, grey: f32, medium: Medium) -> usize {
        match dice.below(6) {
            0 => {
                let piece = dice.below(12);
                Look::new(&self.art, dice, medium).draw(canvas, dice, piece, [x, y], 0);
            }
            1 => {
                let (short, long) = (dice.within(0.03..0.4), dice.within(0.7..3.0));
                let (wide, high) = if dice.chance(0.5) { (short, long) } else { (long, short) };
                let (x, y) = (x + dice.about(wide), y + dice.about(high));
                canvas.fill(dice.within(0.0..1.0), 1.0, |[u, v]| (wide - (u - x).abs()).min(high - (v - y).abs()));
            }
            2 => {
                let letter = *dice.pick(&['0', 'O', 'o', '9', 'Q', 'W', 'M', 'V']);
                canvas.write(self.letter(dice, letter), [x, y], dice.within(0.25..0.7), grey);
            }
            _ => {
                let (typeface, scale) = (dice.pick(&self.art.typefaces), dice.within(0.008..0.022));
                x -= dice.within(0.2..0.7);
                for _ in 0..3 + dice.below(4) {
                    let ink = &dice.pick(typeface).1;
                    let [wide, high] = [ink.width, ink.height].map(|side| scale * side as f32);
                    canvas.write(ink, [x + wide / 2.0, y + 12.0 * scale - high / 2.0], high, grey);
                    x += wide;
                }
            }
        }
        0
    }
}

/// Draws a square, disc or triangle, and gives 0 if it is White's.
fn marker(canvas: &mut Canvas, dice: &mut Dice, [x, y]: Point, behind: f32) -> usize {
    let (side, shape, radius) = (dice.below(2), dice.below(4), dice.within(0.12..0.36));
    let depth = |[u, v]: Point| {
        let (u, v) = ((u - x).abs(), if shape == 3 { y - v } else { v - y });
        match shape {
            0 => 0.9 * radius - u.max(v.abs()),
            1 => radius - (u * u + v * v).sqrt(),
            _ => (0.8 * radius - v).min(0.5 * (v + radius) - 0.87 * u),
        }
    };
    let rim = dice.within(0.015..0.05).min(radius / 4.0);
    canvas.fill(if side == 1 && behind < 0.35 { 0.8 } else { 0.0 }, 1.0, depth);
    canvas.fill([1.0, 0.0][side], 1.0, |place| depth(place) - rim);
    side
}
