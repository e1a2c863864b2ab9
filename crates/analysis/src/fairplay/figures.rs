//! The figures that need no baseline: Barnes's CV and AE, and PGN-Spy's T1 to T3 and loss bands.

use serde::Serialize;
use zeitnot_stats::{Estimate, Ratio};

use super::Choice;

/// The bands are losses of over this many centipawns.
const BANDS: [i32; 7] = [0, 10, 25, 50, 100, 200, 500];
/// A line that leads the next by more is forced.
const FORCED: i32 = 50;
/// A position is clear once a line is further than this behind the best.
const UNCLEAR: i32 = 100;

/// One player's games, added up.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    lossless: Ratio,
    loss: Ratio,
    top: [Ratio; 3],
    bands: [Ratio; BANDS.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// Its interval takes two games.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The moves that it is a share or a mean of.
    pub moves: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub moves: u64,
    pub cv: Option<Figure>,
    /// Zero or negative.
    pub ae: Option<Figure>,
    pub t1: Option<Figure>,
    pub t2: Option<Figure>,
    pub t3: Option<Figure>,
    pub losses: Vec<LossBand>,
}

/// The share of moves that lose more than `over` centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LossBand {
    pub over: i32,
    #[serde(flatten)]
    pub share: Figure,
}

impl Tally {
    pub fn add_game(&mut self, choices: &[Choice]) {
        let share = |ratio: &mut Ratio, test: &dyn Fn(&Choice) -> Option<bool>| {
            let answers = || choices.iter().filter_map(test);
            ratio.add_group(answers().filter(|&yes| yes).count() as f64, answers().count() as f64);
        };
        share(&mut self.lossless, &|choice| Some(choice.loss() == 0));
        for (ratio, top) in self.top.iter_mut().zip(1..) {
            share(ratio, &|choice| is_in_top(choice, top));
        }
        for (ratio, over) in self.bands.iter_mut().zip(BANDS) {
            share(ratio, &|choice| Some(choice.loss() > over));
        }
        self.loss.add_group(choices.iter().map(|choice| f64::from(choice.loss())).sum(), choices.len() as f64);
    }

    pub fn figures(&self) -> Figures {
        let share = |ratio: &Ratio| figure(ratio, ratio.mean()?, ratio.share_interval());
        let [t1, t2, t3] = self.top.each_ref().map(share);
        let error_interval = self.loss.amount_interval().map(|[low, high]| [-high, -low]);
        let bands = self.bands.iter().zip(BANDS);
        Figures {
            moves: self.loss.count() as u64,
            cv: share(&self.lossless),
            ae: self.loss.mean().and_then(|loss| figure(&self.loss, 0.0 - loss, error_interval)),
            t1,
            t2,
            t3,
            losses: bands.filter_map(|(ratio, over)| Some(LossBand { over, share: share(ratio)? })).collect(),
        }
    }
}

fn figure(ratio: &Ratio, value: f64, interval: Option<[f64; 2]>) -> Option<Figure> {
    Some(Figure { estimate: Estimate::within(value, interval), moves: ratio.count() as u64 })
}

/// Whether the move is one of the best `top`, or listed with as good a score. None where there was no real choice.
fn is_in_top(choice: &Choice, top: usize) -> Option<bool> {
    let lines = choice.listed.get(..=top)?;
    let is_open = lines.windows(2).all(|pair| pair[0].score - pair[1].score <= FORCED)
        && lines[0].score - lines[top].score <= UNCLEAR;
    is_open.then(|| choice.rank.is_some() && choice.score >= lines[top - 1].score)
}
