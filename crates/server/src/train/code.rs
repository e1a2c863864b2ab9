//! The code that a file for home ends with. `web/src/home/code.ts` writes it.
//!
//! It is bits, five to a letter: the handout's number, two for each puzzle's result, the first wrong move of each that
//! had one, and a checksum. Files that were handed out hold that script, so this layout may not change.

/// Crockford's, which has no letters that look alike.
const LETTERS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const HANDOUT_BITS: usize = 20;
const TRY_BITS: usize = 14;
const CHECK_LETTERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    NotTried,
    Solved,
    Helped,
    Wrong(Try),
}

/// A move at one of the solver's first four turns, by its squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Try {
    pub turn: usize,
    pub from: usize,
    pub to: usize,
}

impl Try {
    pub fn bits(self) -> usize {
        self.turn.min(3) << 12 | self.from << 6 | self.to
    }
}

pub struct Code(Vec<u8>);

impl Code {
    /// As people copy it: in any case and spacing, and with the letters that they take a 0 or a 1 for.
    pub fn parse(text: &str) -> Option<Code> {
        let plain = text.to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
        let values =
            plain.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| Some(LETTERS.find(letter)? as u8));
        values
            .collect::<Option<Vec<_>>>()
            .filter(|values| 5 * values.len() > HANDOUT_BITS + 5 * CHECK_LETTERS)
            .map(Code)
    }

    fn bits(&self) -> impl Iterator<Item = usize> {
        self.0[..self.0.len() - CHECK_LETTERS]
            .iter()
            .flat_map(|value| (0..5).rev().map(move |bit| usize::from(value >> bit & 1)))
    }

    pub fn handout(&self) -> i64 {
        self.bits().take(HANDOUT_BITS).fold(0, |number, bit| 2 * number + bit as i64)
    }

    /// None if it was miscopied, or is not of the handout with that salt and so many puzzles.
    pub fn outcomes(&self, salt: u32, puzzles: usize) -> Option<Vec<Outcome>> {
        let (body, check) = self.0.split_at(self.0.len() - CHECK_LETTERS);
        // FNV-1a, whose high bits are the well mixed ones.
        let hash =
            body.iter().chain(&[0; 2]).fold(salt, |hash, &value| (hash ^ u32::from(value)).wrapping_mul(16_777_619));
        if check.iter().fold(0, |sum, &value| sum << 5 | u32::from(value)) != hash >> (32 - 5 * CHECK_LETTERS) {
            return None;
        }
        let mut bits = self.bits().skip(HANDOUT_BITS);
        let mut take = |count: usize| (0..count).try_fold(0, |number, _| Some(2 * number + bits.next()?));
        let outcome = |_| match take(2)? {
            3 => take(TRY_BITS).map(|it| Outcome::Wrong(Try { turn: it >> 12, from: it >> 6 & 63, to: it & 63 })),
            plain => Some([Outcome::NotTried, Outcome::Solved, Outcome::Helped][plain]),
        };
        (0..puzzles).map(outcome).collect()
    }
}
