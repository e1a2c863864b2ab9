//! The squares that pieces stand on, and what is drawn over them: hatching, wood, frames, highlights and arrows.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use super::art::Art;
use super::canvas::{Canvas, Dice, blend, off_whole, ramp};

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// Black ink on white paper.
    Print,
    Screen,
}

/// Whether the board ends on each side of the middle square: left, right, top and bottom.
pub type Edges = [bool; 4];

/// Draws the middle square, its neighbours and whatever lies past the board's edge. Gives the grey of that.
pub fn squares(canvas: &mut Canvas, art: &Art, dice: &mut Dice, medium: Medium, edges: Edges) -> f32 {
    let (is_dark, pixel) = (dice.chance(0.55), canvas.pixel);
    let light = if medium == Medium::Print { 1.0 } else { dice.within(0.55..1.0).max(dice.within(0.5..1.0)) };
    let dark = light * if medium == Medium::Print { dice.within(0.45..0.9) } else { dice.within(0.3..0.9) };
    let darkness = move |[x, y]: [f32; 2]| {
        let [x, y] = [ramp((0.5 - x.abs()) / pixel), ramp((0.5 - y.abs()) / pixel)];
        let like_the_middle = x * y + (1.0 - x) * (1.0 - y);
        if is_dark { like_the_middle } else { 1.0 - like_the_middle }
    };
    if medium == Medium::Print && dice.chance(0.8) {
        let hatching = hatching(dice, pixel);
        canvas.paint(|place, _| 1.0 - darkness(place) * hatching(place));
    } else if medium == Medium::Screen && dice.chance(0.35) {
        let (texture, grain, zoom) = (dice.pick(&art.textures), dice.within(0.5..4.0), dice.within(20.0..70.0));
        let (mean, centre) = (
            texture.values.iter().step_by(31).sum::<f32>() / texture.values.len().div_ceil(31) as f32,
            texture.height as f32 / 2.0,
        );
        let grain = |[x, y]: [f32; 2]| grain * (texture.at([centre + zoom * x, centre + zoom * y]) - mean);
        canvas.paint(|place, _| blend(light, dark, darkness(place)) + grain(place));
    } else {
        canvas.paint(|place, _| blend(light, dark, darkness(place)));
    }
    if dice.chance(0.15) {
        let (width, grey) =
            (dice.within(0.005..0.03), dice.within(0.0..if medium == Medium::Print { 0.4 } else { 1.0 }));
        canvas.fill(grey, 1.0, |[x, y]| width - (x.abs() - 0.5).abs().min((y.abs() - 0.5).abs()));
    }
    let outside = if medium == Medium::Print { 1.0 } else { dice.within(0.0..1.2).min(1.0) };
    if edges.contains(&true) {
        let beyond = move |[x, y]: [f32; 2]| {
            [-x, x, -y, y]
                .into_iter()
                .zip(edges)
                .fold(-1.0, |most: f32, (far, ends)| if ends { most.max(far - 0.5) } else { most })
        };
        canvas.fill(outside, 1.0, beyond);
        let mut gap = if dice.chance(0.6) { 0.0 } else { dice.within(0.0..0.08) };
        for _ in 0..dice.below(3) + usize::from(medium == Medium::Print && dice.chance(0.5)) {
            let width = dice.within(0.008..0.05);
            canvas
                .fill(if outside < 0.4 { 0.7 } else { 0.0 }, 1.0, |place| width - (beyond(place) - gap - width).abs());
            gap += 2.0 * width + dice.within(0.02..0.06);
        }
    }
    outside
}

/// The ink at each place of a dark square: lines, crossed lines or dots.
fn hatching(dice: &mut Dice, pixel: f32) -> impl Fn([f32; 2]) -> f32 + use<> {
    let angle = match dice.below(10) {
        0 => dice.within(0.0..PI),
        1 => 0.0,
        2 => -FRAC_PI_4,
        _ => FRAC_PI_4 + dice.about(0.1),
    };
    let (lines, inked, kind) = (dice.within(5.0..18.0), dice.within(0.1..0.5), dice.below(8));
    let ((sin, cos), phase, blackness) = (angle.sin_cos(), dice.within(0.0..1.0), dice.within(0.6..1.4).min(1.0));
    move |[x, y]| {
        let line = |along: f32| ramp((inked / 2.0 - off_whole(lines * along + phase)) / (lines * pixel));
        let (one, other) = (line(x * cos + y * sin), line(y * cos - x * sin));
        blackness
            * if kind == 0 {
                0.8 * one.max(other)
            } else if kind == 1 {
                (2.0 * one * other).min(1.0)
            } else {
                one
            }
    }
}

/// What a site puts under a piece: the colour of the last move, or the glow of a check.
pub fn highlight(canvas: &mut Canvas, dice: &mut Dice) {
    if dice.chance(0.7) {
        let (grey, opacity) = (dice.within(0.3..0.95), dice.within(0.3..0.9));
        canvas.fill(grey, opacity, |[x, y]| 0.5 - x.abs().max(y.abs()));
    } else {
        let (grey, reach) = (dice.within(0.2..0.5), dice.within(0.5..0.75));
        canvas.paint(|[x, y], old| blend(old, grey, (1.5 * (1.0 - (x * x + y * y).sqrt() / reach)).clamp(0.0, 1.0)));
    }
}

/// A star, with which primers mark a square and some boards are decorated.
pub fn star(canvas: &mut Canvas, dice: &mut Dice, medium: Medium) {
    let grey = if medium == Medium::Print { 0.0 } else { dice.within(0.0..1.0) };
    let (points, radius, turn) = ((4 + dice.below(5)) as f32, dice.within(0.18..0.45), *dice.pick(&[0.25, 0.0]));
    let (root, tip) = if dice.chance(0.5) { (0.3 * radius, 0.0) } else { (dice.within(0.015..0.04), 0.02) };
    let twigs = if tip > 0.0 && dice.chance(0.6) { dice.within(0.4..0.7) * radius } else { radius };
    canvas.fill(grey, dice.within(0.6..1.2).min(1.0), |[x, y]| {
        let (far, angle) = (x.hypot(y), TAU / points * off_whole(points * (y.atan2(x) / TAU + turn)));
        let (along, off) = (far * angle.cos(), far * angle.sin());
        let twig = (tip - 0.7 * (along - twigs - off).abs()).min(0.3 * radius - off);
        (blend(root, tip, along / radius) - off).max(twig).min(radius - far)
    });
}

/// An arrow's shaft, tail or head, a ring, a badge, or a dot or cross on an empty square.
pub fn annotation(canvas: &mut Canvas, dice: &mut Dice, medium: Medium, is_empty: bool) {
    let is_ink = medium == Medium::Print && dice.chance(0.7);
    let (grey, opacity) = if is_ink { (0.0, 1.0) } else { (dice.within(0.1..0.85), dice.within(0.4..0.95)) };
    let width = if is_ink { dice.within(0.012..0.04) } else { dice.within(0.04..0.12) };
    let length = |x: f32, y: f32| (x * x + y * y).sqrt();
    match dice.below(8) {
        0 => {
            let radius = dice.within(0.4..0.48);
            canvas.fill(grey, opacity, |[x, y]| width.min(0.045) - (length(x, y) - radius).abs());
        }
        1 if is_empty => {
            let radius = dice.within(0.06..0.17);
            canvas.fill(grey, opacity, |[x, y]| radius - length(x, y));
        }
        2 if is_empty => canvas.fill(grey, opacity, |[x, y]| (0.04 - (x.abs() - y.abs()).abs()).min(0.22 - x.abs())),
        1 | 2 => {
            let [across, down] = [(); 2].map(|()| *dice.pick(&[-0.55, 0.42]));
            canvas.fill(grey, 1.0, |[x, y]| 0.2 - length(x - across, y + down));
        }
        kind => {
            let angle = if dice.chance(0.7) { FRAC_PI_4 * dice.below(8) as f32 } else { dice.within(0.0..TAU) };
            let ((sin, cos), aside) = (angle.sin_cos(), if kind == 3 { dice.about(0.8) } else { 0.0 });
            let tail = if kind == 4 { dice.within(0.0..0.35) } else { -9.0 };
            let tip = if kind >= 6 { dice.within(-0.2..0.25) } else { 9.0 };
            let head = (3.5 * width).max(0.2);
            canvas.fill(grey, opacity, |[x, y]| {
                let (along, off) = (x * cos + y * sin, (y * cos - x * sin - aside).abs());
                let shaft = (width - off).min(along - tail).min(tip - head - along);
                shaft.max((0.6 * (tip - along) - off).min(along - tip + head + 0.01))
            });
        }
    }
}
