//! What printing, scanning and cameras do to a tile.

use zeitnot_diagrams::Picture;

use super::canvas::{Canvas, Dice, SIDE, blend};
use super::ground::Medium;

/// Fields of noise that are made once, since drawing fresh ones would take longer than learning from the tile.
pub struct Faults {
    /// From fine to coarse, each with a deviation of 1.
    noises: Vec<Picture>,
}

impl Faults {
    pub fn new(dice: &mut Dice) -> Faults {
        let field = |grain: f32| {
            let mut noise = Picture::from_fn(8 * SIDE, 8 * SIDE, |_, _| dice.about(1.0)).blurred(grain);
            let deviation =
                (noise.values.iter().map(|value| value * value).sum::<f32>() / noise.values.len() as f32).sqrt();
            noise.values.iter_mut().for_each(|value| *value /= deviation);
            noise
        };
        Faults { noises: [0.4, 0.8, 1.3, 2.5, 7.0].map(field).into() }
    }

    fn add_noise(&self, picture: &mut Picture, dice: &mut Dice, grain: usize, change: impl Fn(f32, f32) -> f32) {
        let (noise, left, top) = (&self.noises[grain], dice.below(7 * SIDE), dice.below(7 * SIDE));
        for (y, row) in picture.values.chunks_mut(picture.width).enumerate() {
            row.iter_mut().zip(&noise.row(top + y)[left..]).for_each(|(grey, &noise)| *grey = change(*grey, noise));
        }
    }

    /// The streaks and blotches of wood and marble, or the other side of a thin page.
    pub fn add_grain(&self, canvas: &mut Canvas, dice: &mut Dice) {
        let (noise, amount) = (dice.pick(&self.noises[2..]), dice.within(0.01..0.09));
        let (along, across) = (dice.within(2.0..30.0), dice.within(15.0..70.0));
        let [wide, high] = if dice.chance(0.6) { [across, along] } else { [along, across] };
        let centre = [(); 2].map(|()| SIDE as f32 * dice.within(1.0..7.0));
        canvas.paint(|[x, y], grey| (grey + amount * noise.at([centre[0] + wide * x, centre[1] + high * y])).min(1.0));
    }

    /// Gives the finished tile. `smallest` is the least share of the canvas's pixels that the picture may have had.
    pub fn spoil(&self, canvas: Canvas, dice: &mut Dice, medium: Medium, smallest: f32) -> Picture {
        let mut picture = canvas.picture;
        if medium == Medium::Print && dice.chance(0.55) {
            // Ink spreads or fails to take, and a scanner then makes each point black or white.
            picture = picture.blurred(dice.within(0.3..1.1));
            let (rough, patchy, level) = (dice.within(0.0..0.16), dice.within(0.0..0.09), 0.56 + dice.about(0.24));
            let (grain, hardness) = (dice.below(3), dice.within(1.5..7.0));
            self.add_noise(&mut picture, dice, grain, |grey, noise| grey + rough * noise);
            self.add_noise(&mut picture, dice, 4, |grey, noise| {
                (0.5 + hardness * (grey + patchy * noise - level)).clamp(0.0, 1.0)
            });
            if dice.chance(0.35) {
                let (grain, rarity) = (1 + dice.below(2), dice.within(1.0..2.4));
                self.add_noise(&mut picture, dice, grain, |grey, noise| {
                    blend(grey, 0.85, (noise - rarity).clamp(0.0, 1.0))
                });
            }
        }
        if dice.chance(0.45) {
            picture = resampled(&picture, dice.within(smallest..0.9), dice);
        }
        if dice.chance(0.45) {
            picture = picture.blurred(dice.within(0.4..0.6 / smallest.max(0.3)));
        }
        let is_photo = dice.chance(0.35);
        if is_photo {
            let (grain, amount, blotches) = (dice.below(4), dice.within(0.0..0.06), dice.within(0.0..0.04));
            self.add_noise(&mut picture, dice, grain, |grey, noise| grey + amount * noise);
            self.add_noise(&mut picture, dice, 4, |grey, noise| grey + blotches * noise);
        }
        let mut tile = picture.halved();
        if dice.chance(0.2) {
            let (soft, amount) = (tile.blurred(dice.within(0.8..1.8)), dice.within(0.3..1.2));
            tile.values.iter_mut().zip(soft.values).for_each(|(grey, soft)| *grey += amount * (*grey - soft));
        }
        relit(&tile, dice, if is_photo { 1.0 } else { 0.45 })
    }
}

/// As if it had had fewer pixels, and been enlarged again.
fn resampled(picture: &Picture, share: f32, dice: &mut Dice) -> Picture {
    let (soft, phase) =
        (picture.blurred(dice.within(0.1..0.5) / share), [dice.within(0.0..1.0), dice.within(0.0..1.0)]);
    let side = (SIDE as f32 * share) as usize + 2;
    let small =
        Picture::from_fn(side, side, |x, y| soft.at([(x as f32 - phase[0]) / share, (y as f32 - phase[1]) / share]));
    Picture::from_fn(SIDE, SIDE, |x, y| small.at([x as f32 * share + phase[0], y as f32 * share + phase[1]]))
}

/// A board's greys are stretched to the whole range before it is read, so one square's are seldom far from it.
fn relit(tile: &Picture, dice: &mut Dice, amount: f32) -> Picture {
    let (darkest, lightest) = (amount * (0.1 + dice.about(0.35)), 1.0 - amount * (0.1 + dice.about(0.3)));
    let (bend, slope) = (amount * dice.about(0.7), [(); 2].map(|()| amount * dice.about(0.25) / tile.width as f32));
    let middle = tile.width as f32 / 2.0;
    Picture::from_fn(tile.width, tile.height, |x, y| {
        let (grey, light) = (tile.get(x, y), 1.0 + slope[0] * (x as f32 - middle) + slope[1] * (y as f32 - middle));
        light * blend(darkest, lightest, grey + bend * grey * (1.0 - grey))
    })
}
