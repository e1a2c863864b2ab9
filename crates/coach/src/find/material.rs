//! A balance of material to look for, such as `KRPvKR`.

use std::str::FromStr;

use zeitnot_rules::{Color, Position, Role};

use super::sketch::officers;
use super::{Entry, Sketch};

const SHAPE: &str = "write each side's men with a v between them, such as KRPvKR; a + allows more pawns, as in KR+vKR+";

/// Either side may have either part.
#[derive(Clone, Debug)]
pub struct Material {
    sides: [Men; 2],
    sketches: [Sketch; 2],
}

#[derive(Clone, Copy, Debug)]
struct Men {
    officers: u32,
    pawns: u32,
    has_more_pawns: bool,
}

impl Men {
    fn parse(text: &str) -> Option<Men> {
        let (letters, mut counts) = (text.trim().trim_end_matches('+'), [0_u8; 6]);
        for letter in letters.chars() {
            let count = &mut counts[Role::from_letter(letter.to_ascii_lowercase())?.index()];
            *count = count.checked_add(1)?;
        }
        let [pawns, knights, bishops, rooks, queens, kings] = counts;
        let officers = u32::from_le_bytes([knights, bishops, rooks, queens]);
        let men = Men { officers, pawns: pawns.into(), has_more_pawns: text.trim().ends_with('+') };
        (kings <= 1 && !text.trim().is_empty()).then_some(men)
    }

    fn are(self, position: &Position, side: Color) -> bool {
        let pawns = position.board().pieces(side, Role::Pawn).count();
        officers(position, side) == self.officers
            && (pawns == self.pawns || (self.has_more_pawns && pawns > self.pawns))
    }
}

impl FromStr for Material {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Material, Self::Err> {
        let (one, other) = text.split_once(['v', 'V']).ok_or(SHAPE)?;
        let (one, other) = Men::parse(one).zip(Men::parse(other)).ok_or(SHAPE)?;
        let sketches = [[one.officers, other.officers], [other.officers, one.officers]].map(Sketch::of_officers);
        Ok(Material { sides: [one, other], sketches })
    }
}

impl Material {
    fn is_in(&self, position: &Position) -> bool {
        Color::ALL.into_iter().any(|side| self.sides[0].are(position, side) && self.sides[1].are(position, !side))
    }

    /// It must outlast a move or end the game, so that the middle of an exchange does not count.
    pub(super) fn first_ply<Text>(&self, entry: &Entry<Text>) -> Option<usize> {
        self.sketches.iter().find(|sketch| entry.sketch.may_hold(sketch))?;
        let mut since = None;
        entry.first_ply(|position, ply| {
            since = self.is_in(position).then(|| since.unwrap_or(ply));
            since.is_some_and(|since| since < ply || ply == entry.moves.len()).then_some(true)
        })?;
        since
    }
}
