//! The score of games that another runner played, with which a match of two goes on.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use zeitnot_stats::Score::{self, Draw, Loss, Win};

/// The first engine's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PriorResults {
    /// Losses, draws and wins.
    Games([u32; 3]),
    /// In the order of [`PAIRS`].
    Pairs([u32; 6]),
}

const PAIRS: [[Score; 2]; 6] = [[Loss, Loss], [Loss, Draw], [Win, Loss], [Draw, Draw], [Win, Draw], [Win, Win]];

impl PriorResults {
    pub fn games(self) -> u64 {
        match self {
            PriorResults::Games(counts) => counts.into_iter().map(u64::from).sum(),
            PriorResults::Pairs(counts) => 2 * counts.into_iter().map(u64::from).sum::<u64>(),
        }
    }

    /// Their order and colours are not known, so they are shuffled, and lean neither way.
    pub(super) fn scores(self) -> Vec<Score> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        match self {
            PriorResults::Games(counts) => shuffled([Loss, Draw, Win], counts, &mut rng),
            PriorResults::Pairs(counts) => {
                let mut pairs = shuffled(PAIRS, counts, &mut rng);
                pairs.iter_mut().for_each(|pair| pair.shuffle(&mut rng));
                pairs.into_flattened()
            }
        }
    }
}

fn shuffled<T: Copy, const N: usize>(kinds: [T; N], counts: [u32; N], rng: &mut ChaCha8Rng) -> Vec<T> {
    let each = kinds.into_iter().zip(counts).flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize));
    let mut all: Vec<_> = each.collect();
    all.shuffle(rng);
    all
}
