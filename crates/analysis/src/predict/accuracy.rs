//! How well some moves were foreseen.

use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_people::Speed;

use super::{Foreseen, Turn};

/// As Maia's authors count: past the opening's first moves, and with time to think.
const FIRST_PLY: usize = 11;
const LEAST_SECONDS: f32 = 30.0;
/// Each band of ratings starts at one of these.
const RATINGS: [u32; 5] = [0, 1100, 1500, 2000, 2400];

#[derive(Default)]
pub struct Tally {
    all: Sums,
    speeds: BTreeMap<Speed, Sums>,
    ratings: BTreeMap<u32, Sums>,
}

#[derive(Default)]
struct Sums {
    moves: u64,
    firsts: u64,
    loss: f64,
    times: Correlation,
}

/// Pearson's, from the sums of 1, x, y, x², y² and xy.
#[derive(Default)]
pub struct Correlation([f64; 6]);

impl Correlation {
    pub fn add(&mut self, x: f64, y: f64) {
        self.0.iter_mut().zip([1.0, x, y, x * x, y * y, x * y]).for_each(|(sum, term)| *sum += term);
    }

    pub fn value(&self) -> Option<f64> {
        let [n, x, y, xx, yy, xy] = self.0;
        let spread = ((n * xx - x * x) * (n * yy - y * y)).sqrt();
        (spread > 0.0).then(|| (n * xy - x * y) / spread)
    }
}

#[derive(Serialize)]
pub struct Accuracy {
    /// Which moves: `all` and the ratings leave out bullet.
    pub group: String,
    pub moves: u64,
    /// The share in which the model's first choice was played.
    pub first: f64,
    pub log_loss: f64,
    /// Pearson's, between the expected and the real seconds.
    pub time_correlation: Option<f64>,
}

impl Tally {
    pub fn add_game(&mut self, turns: &[Turn], moves: &[Foreseen]) {
        for (turn, foreseen) in turns.iter().zip(moves).skip(FIRST_PLY - 1) {
            if turn.clock_after.is_some_and(|left| left < LEAST_SECONDS) {
                continue;
            }
            self.speeds.entry(turn.situation.speed).or_default().add(turn, foreseen);
            if turn.situation.speed != Speed::Bullet {
                let band = RATINGS[RATINGS.partition_point(|&least| least <= turn.situation.ratings[0]) - 1];
                self.ratings.entry(band).or_default().add(turn, foreseen);
                self.all.add(turn, foreseen);
            }
        }
    }

    pub fn figures(&self) -> Vec<Accuracy> {
        let band = |least: u32| match RATINGS.iter().find(|&&next| next > least) {
            Some(next) => format!("{least}-{}", next - 1),
            None => format!("{least} and up"),
        };
        let ratings = self.ratings.iter().map(|(&least, sums)| (band(least), sums));
        let speeds = self.speeds.iter().map(|(speed, sums)| (speed.name().to_owned(), sums));
        let groups = [("all".to_owned(), &self.all)].into_iter().chain(ratings).chain(speeds);
        groups.filter(|(_, sums)| sums.moves > 0).map(|(group, sums)| sums.figures(group)).collect()
    }
}

impl Sums {
    fn add(&mut self, turn: &Turn, foreseen: &Foreseen) {
        self.moves += 1;
        self.firsts += u64::from(foreseen.first == foreseen.played);
        self.loss -= f64::from(foreseen.chance).ln();
        if let Some((expected, real)) = foreseen.seconds.zip(turn.seconds) {
            self.times.add(expected.into(), real.into());
        }
    }

    fn figures(&self, group: String) -> Accuracy {
        let (moves, time_correlation) = (self.moves, self.times.value());
        Accuracy {
            group,
            moves,
            first: self.firsts as f64 / moves as f64,
            log_loss: self.loss / moves as f64,
            time_correlation,
        }
    }
}
