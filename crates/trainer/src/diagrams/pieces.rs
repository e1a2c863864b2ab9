//! Draws a piece, changed in shape and ink so that a few dozen sets stand for all the others.

use rand::seq::IndexedRandom;
use zeitnot_diagrams::Point;

use super::art::{Art, Set};
use super::canvas::{Canvas, Dice, blend, ramp};
use super::ground::Medium;
use super::sprite::{FILLED, Sprite};

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    AsDrawn,
    /// Its shape and outline, with none of its details.
    Flat,
    /// The other colour's piece, with light and dark exchanged inside its outline.
    Reversed,
}

/// How the pieces of one board look.
pub struct Look<'a> {
    set: &'a Set,
    /// Another set, whose pieces give the lower part.
    base: Option<(&'a Set, f32)>,
    ink: Ink,
    /// The greys that white and black become in White's pieces, and in Black's.
    greys: [[f32; 2]; 2],
    /// Widths, in pixels of a sprite.
    outline: f32,
    halo: f32,
    shadow: f32,
    /// A side light, as on pieces that are drawn to look round.
    sheen: f32,
    size: f32,
}

impl<'a> Look<'a> {
    pub fn new(art: &'a Art, dice: &mut Dice, medium: Medium) -> Look<'a> {
        let is_print = medium == Medium::Print;
        let weight = |set: &Set| set.weight * if is_print && set.is_type { 3 } else { 1 };
        let mut pick = || art.sets.choose_weighted(&mut dice.0, weight).expect("there are sets");
        let (set, other) = (pick(), pick());
        let ink = match dice.below(20) {
            0..=2 if !is_print => Ink::Flat,
            0 => Ink::Flat,
            3..=5 if set.is_type => Ink::Reversed,
            _ => Ink::AsDrawn,
        };
        let is_tinted = !is_print && dice.chance(if set.is_type || ink == Ink::Flat { 0.75 } else { 0.15 });
        let mut tint = |low, high| if is_tinted { dice.within(low..high) } else { 0.0 };
        let greys = [[1.0 - tint(0.0, 0.25), tint(0.0, 0.45)], [1.0 - tint(0.0, 0.7), tint(0.0, 0.4)]];
        Look {
            set,
            base: dice.chance(0.25).then(|| (other, dice.within(0.1..0.32))),
            ink,
            greys,
            outline: if (ink != Ink::AsDrawn && (is_print || dice.chance(0.85))) || dice.chance(0.15) {
                dice.within(1.0..3.2)
            } else {
                0.0
            },
            halo: if dice.chance(if is_print { 0.7 } else { 0.04 }) { dice.within(0.5..5.0) } else { 0.0 },
            shadow: if !is_print && dice.chance(0.25) { dice.within(0.1..0.5) } else { 0.0 },
            sheen: if !is_print && dice.chance(0.35) { dice.about(0.6) } else { 0.0 },
            size: dice.within(0.62..0.96).max(dice.within(0.62..0.9)),
        }
    }

    /// `piece` counts from White's pawn to Black's king.
    pub fn draw(&self, canvas: &mut Canvas, dice: &mut Dice, piece: usize, centre: Point, quarter_turns: usize) {
        let (side, drawn) = (piece / 6, if self.ink == Ink::Reversed { (piece + 6) % 12 } else { piece });
        let (sprite, base): (&Sprite, _) =
            (&self.set.pieces[drawn], self.base.map(|(set, cut)| (&set.pieces[drawn], cut)));
        let size = self.size * blend(sprite.size, 1.0, dice.within(-0.2..0.4)) * (1.0 + dice.about(0.06));
        // Some sets stand their pieces on one line, and some centre them.
        let drop = (self.size / 2.0 - size * sprite.foot) * dice.within(0.0..1.5).min(1.0) + dice.about(0.05);
        let (shift, width) = (dice.about(0.04), (1.0 + dice.about(0.3)) * if dice.chance(0.5) { -1.0 } else { 1.0 });
        let [taper, waist, stretch, squeeze, swell] = [0.7, 1.6, 0.55, 0.25, 1.0].map(|most| dice.about(most));
        let boldness = dice.about(0.3);
        let ([white, black], fine) = (self.greys[side], size / (FILLED * canvas.pixel));
        canvas.paint(|[x, y], mut grey| {
            let (mut x, mut y) = (x - centre[0], y - centre[1]);
            for _ in 0..quarter_turns {
                (x, y) = (y, -x);
            }
            let (x, y) = ((x - shift) / size, (y - drop) / size);
            let x = x / width * (1.0 + taper * y + waist * (y * y - 0.12)) * (1.0 + swell * (x * x - 0.16));
            let y = y + (0.25 - y * y) * (stretch + 4.0 * squeeze * y);
            let texel = match base {
                Some((base, cut)) if y > cut => base.at([x, y + base.foot - sprite.foot]),
                _ => sprite.at([x, y]),
            };
            let Some([own, depth]) = texel else { return grey };
            if self.shadow > 0.0 {
                let behind = sprite.at([x - 0.04, y - 0.04]).map_or(0.0, |[_, depth]| ramp(depth / 4.0));
                grey *= 1.0 - self.shadow * behind;
            }
            if self.halo > 0.0 {
                grey = blend(grey, 1.0, ramp((depth + self.halo) * fine));
            }
            let own = match self.ink {
                Ink::AsDrawn => own,
                Ink::Flat => [1.0, 0.0][side],
                Ink::Reversed => 1.0 - own,
            };
            let own = own + 4.0 * boldness * own * (1.0 - own);
            let inner = (blend(black, white, own) - self.sheen * (x + 0.3 * y)).clamp(0.0, 1.0);
            let rim = if self.outline > 0.0 { ramp((self.outline - depth) * fine) } else { 0.0 };
            blend(grey, blend(inner, black * if side == 0 { 1.0 } else { 0.2 }, rim), ramp(depth * fine))
        });
    }
}
