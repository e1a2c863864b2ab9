//! What half the clock costs the model, beside what it costs players who go berserk on Lichess.

use anyhow::Result;
use zeitnot_armageddon::{Side, resized};
use zeitnot_people::Pool;
use zeitnot_stats::{Estimate, Ratio, elo_from_score};

use super::{Table, Use};
use crate::armageddon::games::clock;
use crate::corpus::Corpus;
use crate::markdown::with_interval;

/// A rating, and the Elo that is lost at it.
type Loss = (u32, f64);

/// By jmviz's fits to 102 million arena games. The model's thrift and its care in haste were set with these in view.
const BERSERKS: [(&str, [Loss; 2]); 4] = [
    ("3+0", [(1200, 80.0), (1600, 90.0)]),
    ("3+0", [(2000, 94.0), (2400, 93.0)]),
    ("1+0", [(1200, 160.0), (1600, 177.0)]),
    ("1+0", [(2000, 188.0), (2400, 193.0)]),
];

pub fn compare(corpus: &Corpus, table: &mut Table, games: u64) -> Result<()> {
    for (place, (text, real)) in (0..).zip(BERSERKS) {
        let clocks = [clock(text), resized(&clock(text), 0.5)?];
        // Black is short of time in the even games.
        let winners = corpus.play_people(&format!("half-clock-{place}"), place, |runner| {
            runner.games("playing with half the clock", games, |index| {
                let side = |colour: usize| {
                    let clock = clocks[(index as usize + colour) % 2].clone();
                    Side::person(real[index as usize / 2 % 2].0, None, clock)
                        .with("Rating Pool", Some(Pool::Lichess.name()))
                };
                Ok([0, 1].map(side))
            })
        })?;
        let mut score = Ratio::default();
        for (index, winner) in winners.iter().enumerate() {
            let whites = winner.whites_half_points() as f64 / 2.0;
            score.add_group(if index % 2 == 0 { whites } else { 1.0 - whites }, 1.0);
        }
        let (score, error) = score.estimate().unwrap_or((0.5, 0.5));
        let (model, people) =
            (Estimate::with_error(score, error).map(elo_from_score), f64::midpoint(real[0].1, real[1].1));
        let (name, miss) = (format!("Lichess {} and {}, {text}", real[0].0, real[1].0), model.value / people - 1.0);
        table.add(
            "Elo lost by half the clock",
            &name,
            Use::Fitted,
            [format!("{people:.0}"), with_interval(model)],
            miss.abs() <= 1.0 / 3.0,
        );
        table.time_costs.push((miss, (model.error() / people).powi(2)));
    }
    Ok(())
}
