//! The classical weights: their text form, and the evaluation that they give.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use zeitnot_rules::{Board, Color, Variant};

use super::features::{FULL_PHASE, FULL_SCALE, Tally, count, phase, scale};
use super::terms::{self, TERMS, WEIGHT_COUNT};
use crate::exchange::piece_values;

/// Middlegame and endgame values, in units of the search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub [[i32; 2]; WEIGHT_COUNT]);

/// The weights in that file of the folder `weights`, read when they are first wanted.
macro_rules! shipped {
    ($file:literal) => {{
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            include_str!(concat!("../../../weights/", $file)).parse().expect("the shipped weights are well formed")
        });
        &WEIGHTS
    }};
}

struct Sum<'a>(&'a Weights, [i32; 2]);

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, index: usize, times: i32) {
        let [middle, end] = self.0.0[index];
        self.1 = [self.1[0] + times * middle, self.1[1] + times * end];
    }
}

impl Weights {
    pub fn of(variant: Variant) -> &'static Weights {
        match variant {
            Variant::Kinglet => shipped!("kinglet.txt"),
            Variant::Selftake => shipped!("selftake.txt"),
            Variant::Shatranj => shipped!("shatranj.txt"),
            Variant::ShatranjRival => shipped!("shatranj-rival.txt"),
            _ => shipped!("classical.txt"),
        }
    }

    /// Material alone.
    pub fn material(variant: Variant) -> Weights {
        let mut weights = Weights([[0; 2]; WEIGHT_COUNT]);
        for (weight, &value) in weights.0[terms::MATERIAL.start..].iter_mut().zip(piece_values(variant)) {
            *weight = [value; 2];
        }
        weights
    }

    /// From the side to move.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board, variant: Variant, turn: Color) -> i32 {
        let mut sum = Sum(self, [0; 2]);
        count(board, variant, turn, &mut sum);
        let ([middle, end], phase) = (sum.1, phase(board, variant));
        let scale = if end == 0 { 0 } else { scale(board, variant, if end > 0 { Color::White } else { Color::Black }) };
        let for_white = (middle * phase + end * scale / FULL_SCALE * (FULL_PHASE - phase)) / FULL_PHASE;
        turn.pick(for_white, -for_white)
    }
}

/// Each term's name, then its weights as `middlegame/endgame`, eight to a line.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for term in TERMS {
            writeln!(f, "{}", term.name)?;
            for row in self.0[term.start..][..term.len].chunks(8) {
                row.iter().try_for_each(|[middle, end]| write!(f, " {:>10}", format!("{middle}/{end}")))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Weights, String> {
        let mut weights = Weights([[0; 2]; WEIGHT_COUNT]);
        let mut words = text.split_whitespace();
        for term in TERMS {
            if words.next() != Some(term.name) {
                return Err(format!("expected the term {}", term.name));
            }
            for weight in &mut weights.0[term.start..][..term.len] {
                let pair = words.next().and_then(|word| word.split_once('/'));
                let parsed = pair.and_then(|(middle, end)| Some([middle.parse().ok()?, end.parse().ok()?]));
                *weight = parsed.ok_or_else(|| format!("{} needs {} weights such as 12/-3", term.name, term.len))?;
            }
        }
        Ok(weights)
    }
}
