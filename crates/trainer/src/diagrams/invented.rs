//! Makes up sets of pieces from what all sets share: a ball for a pawn, a mitre, battlements, a coronet and a cross.

use zeitnot_diagrams::{Picture, Point};

use super::art::Set;
use super::canvas::{Dice, blend, ramp};
use super::sprite::Sprite;

/// The pixels to a king's height.
const SCALE: f32 = 80.0;
const SIDE: usize = 104;

/// The depth of each place inside it. Places are in kings' heights, across from the middle and up from the foot.
type Shape = Box<dyn Fn(Point) -> f32>;

#[derive(Default)]
struct Drawing {
    /// Each is drawn over the earlier ones, with its own outline.
    parts: Vec<Shape>,
    /// Taken out of them all.
    notches: Vec<Shape>,
    /// Lines on the surface.
    marks: Vec<Shape>,
}

/// What the pieces of a set have in common.
struct Style {
    foot: f32,
    step: f32,
    neck: f32,
    /// The share of a piece's height that is its head.
    head: f32,
    hollow: f32,
    collar: f32,
}

fn oval([x, y]: Point, [wide, high]: Point) -> Shape {
    Box::new(move |[u, v]| (1.0 - ((u - x) / wide).hypot((v - y) / high)) * wide.min(high))
}

/// Turned on a lathe, between two heights. `radius` is given the share of the way up.
fn turned(low: f32, high: f32, radius: impl Fn(f32) -> f32 + 'static) -> Shape {
    Box::new(move |[u, v]| {
        let at = |v: f32| radius(((v - low) / (high - low)).clamp(0.0, 1.0));
        ((at(v) - u.abs()) / ((at(v + 0.01) - at(v - 0.01)) / 0.02).hypot(1.0)).min(v - low).min(high - v)
    })
}

/// From one point to another, and from one half-width to another.
fn stroke(from: Point, to: Point, widths: Point) -> Shape {
    let way = [to[0] - from[0], to[1] - from[1]];
    Box::new(move |[u, v]| {
        let (u, v) = (u - from[0], v - from[1]);
        let share = ((u * way[0] + v * way[1]) / (way[0] * way[0] + way[1] * way[1])).clamp(0.0, 1.0);
        blend(widths[0], widths[1], share) - (u - share * way[0]).hypot(v - share * way[1])
    })
}

fn union(shapes: Vec<Shape>) -> Shape {
    Box::new(move |place| shapes.iter().fold(-1.0, |deepest, shape| shape(place).max(deepest)))
}

impl Style {
    /// A foot and a stem up to that height.
    fn stand(&self, top: f32, neck: f32, girth: f32) -> Drawing {
        let (foot, hollow, step) = (self.foot * girth, self.hollow, self.step);
        let mut parts = vec![turned(step / 2.0, top + 0.03, move |up| {
            blend((0.75 * foot).max(neck), neck, 1.0 - (1.0 - up).powf(hollow))
        })];
        parts.push(turned(0.0, step, move |up| foot * (1.0 - 0.15 * up.powi(3))));
        let rim = (neck + self.collar).min(0.22);
        parts.extend((self.collar > 0.0).then(|| stroke([-rim, top], [rim, top], [0.03; 2])));
        Drawing { parts, ..Drawing::default() }
    }

    fn pawn(&self, dice: &mut Dice) -> Drawing {
        let (height, radius) = (dice.within(0.62..0.85), dice.within(0.08..0.19));
        let mut drawing = self.stand(height - 1.9 * radius, 0.8 * self.neck, dice.within(0.7..0.95));
        let block = turned(height - 2.0 * radius, height, move |up| radius * (0.6 + 0.4 * up).min(3.0 - 2.3 * up));
        drawing.parts.push(if dice.chance(0.85) { oval([0.0, height - radius], [radius; 2]) } else { block });
        drawing
    }

    fn bishop(&self, dice: &mut Dice) -> Drawing {
        let (top, ball) = (dice.within(0.8..0.92), if dice.chance(0.7) { dice.within(0.035..0.065) } else { 0.0 });
        let (low, wide, point) = (top * (1.0 - self.head.max(0.42)), dice.within(0.14..0.25), dice.within(0.55..0.8));
        let mut drawing = self.stand(low, self.neck, 1.0);
        drawing
            .parts
            .push(turned(low - 0.03, top, move |up| wide * (3.13 * (0.04 + 0.96 * up).powf(point)).sin().powf(0.7)));
        drawing.parts.extend((ball > 0.0).then(|| oval([0.0, top + ball / 2.0], [ball; 2])));
        let (middle, cut) = (blend(low, top, 0.42), dice.within(0.015..0.045));
        let slit = stroke([0.0, middle], [wide * dice.within(0.5..1.3), top], [cut; 2]);
        match dice.below(8) {
            0..=2 => drawing.notches.push(slit),
            3..=4 => drawing.marks.push(slit),
            5..=6 => drawing.marks.push(cross(middle, 0.07, 0.015)),
            _ => {}
        }
        drawing
    }

    fn rook(&self, dice: &mut Dice) -> Drawing {
        let (top, neck, flare) = (dice.within(0.72..0.92), dice.within(0.14..0.24), dice.within(0.0..0.06));
        let (low, wide) = (top - dice.within(0.17..0.28), neck + dice.within(0.02..0.09));
        let mut drawing = self.stand(low, neck, 1.0);
        drawing.parts.push(turned(low, top, move |up| wide + flare * (up - 0.5)));
        let (gaps, deep, cut) = (*dice.pick(&[2, 2, 2, 3]), dice.within(0.06..0.13), dice.within(0.025..0.055));
        for gap in 1..=gaps {
            let x = wide * (2.15 * gap as f32 / (gaps + 1) as f32 - 1.075);
            drawing.notches.push(Box::new(move |[u, v]| (cut - (u - x).abs()).min(v - top + deep)));
        }
        drawing
    }

    fn queen(&self, dice: &mut Dice) -> Drawing {
        let (top, points) = (dice.within(0.86..0.97), *dice.pick(&[3, 3, 4, 4, 5, 5, 5, 6]));
        let (low, wide) = (top * (1.0 - self.head), 0.06 + self.head * dice.within(0.3..0.62));
        let (neck, arch) = (self.neck + 0.3 * (self.head - 0.3).max(0.0), dice.within(0.0..0.3) * self.head);
        let (valley, ball) = (blend(low, top - arch, dice.within(0.35..0.85)), dice.within(-0.04..0.065));
        let mut drawing = self.stand(low, neck, 1.0);
        let rim = blend(neck, wide, (valley - low) / (top - arch - low));
        let (mut crown, mut balls) = (vec![turned(low, valley, move |up| blend(neck, rim, up))], Vec::new());
        for point in 0..points {
            let (side, root) = (2.0 * point as f32 / (points - 1) as f32 - 1.0, rim / points as f32);
            let tip = [side * wide, top - arch * side * side];
            crown.push(stroke([side * (rim - root), valley - root / 2.0], tip, [root, 0.01]));
            balls.extend((ball > 0.025).then(|| oval(tip, [ball.min(wide / points as f32 + 0.01); 2])));
        }
        if ball <= 0.025 && dice.chance(0.65) {
            drawing.parts.extend([oval([0.0, valley], [0.7 * rim, top - valley]), oval([0.0, top + 0.04], [0.05; 2])]);
        }
        drawing.parts.extend([union(crown)].into_iter().chain(balls));
        drawing
    }

    fn king(&self, dice: &mut Dice) -> Drawing {
        let arm = dice.within(0.1..0.17);
        let (top, low) = (1.0 - 2.0 * arm, (0.95 - 2.0 * arm) * (1.0 - self.head));
        let (neck, wide) = (self.neck + 0.3 * (self.head - 0.3).max(0.0), 0.08 + self.head * dice.within(0.25..0.5));
        let mut drawing = self.stand(low, neck, 1.0);
        drawing.parts.push(cross(top + arm, arm, arm * dice.within(0.15..0.36)));
        if self.head > 0.45 && dice.chance(0.7) {
            let (middle, high) = (blend(low, top, 0.55), (top - low) / 2.0);
            let lobes =
                |size: f32| [-0.5, 0.5].map(|side| oval([side * wide, middle], [size * wide / 2.0, size * high]));
            drawing.parts.push(union(
                [turned(low, middle, move |up| blend(neck, wide, up))].into_iter().chain(lobes(1.05)).collect(),
            ));
            drawing.notches.extend(lobes(0.45).into_iter().filter(|_| arm > 0.13));
        } else {
            let shoulder = dice.within(0.65..0.97);
            let radius = move |up: f32| {
                blend(neck, wide, up / shoulder).min(wide * (1.0 - 0.7 * (up - shoulder) / (1.0 - shoulder)))
            };
            drawing.parts.push(turned(low, top, radius));
        }
        drawing
    }
}

fn cross(y: f32, arm: f32, width: f32) -> Shape {
    union(vec![
        stroke([-arm + width, y], [arm - width, y], [width; 2]),
        stroke([0.0, y - arm], [0.0, y + arm - width], [width; 2]),
    ])
}

impl Drawing {
    /// The greys are of the surface, the outline, and the lines inside it.
    fn paint(&self, [fill, outline, inner]: [f32; 3], line: f32) -> (Picture, Option<Picture>) {
        let at = |x: usize, y: usize| {
            let place = [(x as f32 - SIDE as f32 / 2.0) / SCALE, (SIDE as f32 - 8.0 - y as f32) / SCALE];
            let (mut grey, mut deepest) = (fill, -1.0_f32);
            for depth in self.parts.iter().map(|part| part(place)) {
                grey = blend(blend(grey, inner, ramp(SCALE * (depth + line))), fill, ramp(SCALE * depth));
                deepest = deepest.max(depth);
            }
            let grey = self.marks.iter().fold(grey, |grey, mark| blend(grey, inner, ramp(SCALE * mark(place))));
            let deepest = self.notches.iter().fold(deepest, |deepest, notch| deepest.min(-notch(place)));
            [blend(outline, grey, ramp(SCALE * deepest)), ramp(SCALE * (deepest + line))]
        };
        let points: Vec<_> = (0..SIDE * SIDE).map(|index| at(index % SIDE, index / SIDE)).collect();
        let picture = |value: fn([f32; 2]) -> f32| Picture::from_fn(SIDE, SIDE, |x, y| value(points[y * SIDE + x]));
        (picture(|[grey, cover]| blend(1.0, grey, cover)), Some(picture(|[_, cover]| cover)))
    }
}

/// No formula draws a horse, so the knights are those of `lender`.
pub fn set(dice: &mut Dice, lender: &Set) -> Set {
    let style = Style {
        foot: dice.within(0.24..0.4),
        step: dice.within(0.07..0.16),
        neck: dice.within(0.05..0.13),
        head: dice.within(0.26..0.75),
        hollow: dice.within(1.0..3.5),
        collar: dice.within(-0.08..0.12),
    };
    let drawings = [Style::pawn, Style::pawn, Style::bishop, Style::rook, Style::queen, Style::king]
        .map(|draw| draw(&style, dice));
    let (line, edge, dark) = (dice.within(0.01..0.035), dice.within(0.0..0.35), dice.within(-0.15..0.42).max(0.0));
    let inner = if dark < 0.15 && dice.chance(0.6) { 0.9 } else { 0.0 };
    let greys = [[dice.within(0.75..1.2).min(1.0), edge, edge + dice.within(0.0..0.4)], [dark, dark * edge, inner]];
    let mut pieces =
        Sprite::set(greys.iter().flat_map(|&greys| drawings.iter().map(move |it| it.paint(greys, line))).collect());
    for knight in [1, 7] {
        pieces[knight] = lender.pieces[knight].clone();
    }
    Set { pieces, is_type: false, weight: 1 }
}
