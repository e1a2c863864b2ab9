//! A Bloom filter of the pawn structures and the material that a game had, which rules most games out of a search
//! without playing them through. Libraries store it, so a change here needs a step that indexes their games again.

use zeitnot_rules::{Color, Position, Role};

const WORDS: usize = 8;
/// The bits that one thing sets.
const BITS: usize = 4;
const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sketch([u64; WORDS]);

/// One side's knights, bishops, rooks and queens, with a byte for each count.
#[inline]
pub(super) fn officers(position: &Position, side: Color) -> u32 {
    u32::from_le_bytes(OFFICERS.map(|role| position.board().pieces(side, role).count() as u8))
}

impl Sketch {
    pub(super) fn of(positions: &[Position]) -> Sketch {
        let mut sketch = Sketch::default();
        // Only a capture or a pawn's move changes either.
        for (_, position) in positions.iter().enumerate().filter(|(ply, it)| *ply == 0 || it.halfmove_clock() == 0) {
            let material = Sketch::of_officers(Color::ALL.map(|side| officers(position, side)));
            for part in [material, Sketch::of_structure(position)] {
                sketch.0.iter_mut().zip(part.0).for_each(|(word, bits)| *word |= bits);
            }
        }
        sketch
    }

    pub(super) fn of_structure(position: &Position) -> Sketch {
        let [white, black] = Color::ALL.map(|side| position.board().pieces(side, Role::Pawn).0);
        let [own, other] = Color::ALL.map(|side| u64::from(officers(position, side)));
        Sketch::of_words(&[white, black, own << 32 | other])
    }

    pub(super) fn of_officers(sides: [u32; 2]) -> Sketch {
        Sketch::of_words(&sides.map(u64::from))
    }

    fn of_words(words: &[u64]) -> Sketch {
        let stir = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        let (hash, mut sketch) = (words.iter().chain(&[0]).fold(1 << 63, stir), Sketch::default());
        for bit in (0..BITS).map(|index| (hash >> (16 * index)) as usize % (64 * WORDS)) {
            sketch.0[bit / 64] |= 1 << (bit % 64);
        }
        sketch
    }

    /// False only if the game never had it.
    #[inline]
    pub(super) fn may_hold(&self, part: &Sketch) -> bool {
        self.0.iter().zip(part.0).fold(0, |missing, (word, bits)| missing | bits & !word) == 0
    }

    pub fn to_bytes(self) -> [u8; 8 * WORDS] {
        self.0.map(u64::to_le_bytes).as_flattened().try_into().expect("a word has eight bytes")
    }

    pub fn from_bytes(bytes: &[u8; 8 * WORDS]) -> Sketch {
        Sketch(std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index])))
    }
}
