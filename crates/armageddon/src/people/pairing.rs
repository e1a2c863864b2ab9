//! One game between equals: who plays, with what clocks, and for what.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_rules::{BareUnit, TimeControl};

use crate::clocks::shortened;
use crate::{Error, Side};

/// The longer clock in the surface's games, with its share of them. Slow games cost the most to play, and an increment
/// needs the most games, since it makes the base matter less.
const CLOCKS: [(&str, usize); 14] = [
    ("1+0", 2),
    ("1+1", 1),
    ("2+1", 1),
    ("3+0", 1),
    ("3+2", 7),
    ("5+0", 2),
    ("5m+3s@61", 1),
    ("5+3", 2),
    ("10+0", 3),
    ("10m+1s@41", 1),
    ("10+5", 2),
    ("20+0", 1),
    ("15+10", 2),
    ("25+10", 1),
];
const ARMAGEDDONS: f64 = 0.75;
/// The halvings of Black's base in those, which hold every fair clock.
const ARMAGEDDON_HALVINGS: (f64, f64) = (-0.4, 1.9);
/// Ordinary games show the draws and the cost of time, up to the odds of a handicap night.
const MOST_HALVINGS: f64 = 4.0;
/// The share of games at another pace than the usual, and the widest factor.
const OTHER_PACES: (f64, f64) = (0.25, 1.7);
/// The levels that there are.
const LEVELS: (f64, f64) = (400.0, 2800.0);

#[derive(Clone, Debug)]
pub struct Pairing {
    /// FIDE's.
    pub rating: f64,
    /// Both take that many times as long over a move as most people do. With none, the engine's option holds.
    pub pace: Option<f64>,
    /// White's and Black's.
    pub clocks: [TimeControl; 2],
    pub is_armageddon: bool,
}

impl Pairing {
    /// The surface's game of that number. Any run of them from 0 is an even sample, so more can always be added.
    pub fn numbered(number: u64) -> Result<Pairing, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(number);
        let [rating, clock, kind, halvings, side, is_paced, pace] = std::array::from_fn(|_| rng.random::<f64>());
        let clocks: Vec<_> = CLOCKS.iter().flat_map(|&(clock, share)| std::iter::repeat_n(clock, share)).collect();
        let longer = TimeControl::parse(clocks[(clock * clocks.len() as f64) as usize], BareUnit::Minutes)?;
        let (is_armageddon, (least, most)) = (kind < ARMAGEDDONS, ARMAGEDDON_HALVINGS);
        let halvings =
            if is_armageddon { least + (most - least) * halvings } else { MOST_HALVINGS * halvings * halvings };
        let shorter = shortened(&longer, libm::exp2(-halvings), 1)?;
        Ok(Pairing {
            // A curve is least sure at its ends, so they get the most games.
            rating: (1800.0 - 1000.0 * libm::cos(std::f64::consts::PI * rating)).round(),
            pace: Some(if is_paced < OTHER_PACES.0 { libm::pow(OTHER_PACES.1, 2.0 * pace - 1.0) } else { 1.0 }),
            clocks: if is_armageddon || side < 0.5 { [longer, shorter] } else { [shorter, longer] },
            is_armageddon,
        })
    }

    pub fn sides(&self) -> [Side; 2] {
        let level = self.rating.clamp(LEVELS.0, LEVELS.1).round() as u32;
        self.clocks
            .clone()
            .map(|clock| Side::person(level, self.pace, clock).with("Armageddon", Some(self.is_armageddon)))
    }
}
