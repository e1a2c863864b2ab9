//! Sets the model of people beside real games, and works out its own error from how far it misses them.

mod half_clock;
mod norway;
mod online;
mod ratings;
mod results;

use anyhow::Result;
use zeitnot_armageddon::people::{Evidence, Surface};
use zeitnot_stats::Estimate;

use crate::corpus::Corpus;
use crate::markdown::{headings, row};

/// Whether the model learned from those games, or had a number fitted to them.
#[derive(Clone, Copy, Debug)]
enum Use {
    Fitted,
    Foreseen,
}

/// The rows of the manual's table, and the misses behind them.
#[derive(Default)]
struct Table {
    rows: Vec<[String; 6]>,
    /// Of White's wins, in log odds, each with the variance that luck gives it.
    white_wins: Vec<(f64, f64)>,
    /// The same for the cost of time, as a share of it.
    time_costs: Vec<(f64, f64)>,
}

impl Table {
    /// `figures` are the real ones, and then the model's.
    fn add(&mut self, what: &str, games: &str, usage: Use, figures: [String; 2], holds: bool) {
        let ([real, model], verdict) = (figures, if holds { "Yes" } else { "**No**" });
        self.rows.push([what.to_owned(), games.to_owned(), format!("{usage:?}"), real, model, verdict.to_owned()]);
    }

    fn note_white_wins(&mut self, real: Estimate, model: Estimate) {
        let [real, model] = [real, model].map(|share| share.map(zeitnot_stats::logistic::log_odds));
        self.white_wins.push((model.value - real.value, real.error().powi(2) + model.error().powi(2)));
    }

    /// The spread of the misses beyond their luck, and the error of their mean: a bias that small could go unseen.
    fn error_in_white_wins(&self) -> f64 {
        let weight: f64 = self.white_wins.iter().map(|(_, luck)| 1.0 / luck).sum();
        let excess: f64 = self.white_wins.iter().map(|(miss, luck)| miss * miss / luck - 1.0).sum();
        ((excess.max(0.0) + 1.0) / weight).sqrt()
    }

    /// There are few of these, and they were fitted, so their luck is added and not taken off.
    fn error_in_time_cost(&self) -> f64 {
        let sum: f64 = self.time_costs.iter().map(|(miss, luck)| miss * miss + luck).sum();
        (sum / self.time_costs.len() as f64).sqrt()
    }

    fn print(&mut self) {
        headings(&["What", "Games", "Use", "People", "The model", "Within the aim"]);
        self.rows.sort_by_key(|cells| cells[0].clone());
        self.rows.iter().for_each(|cells| row(cells));
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}

fn sized(games: u64, scale: f64) -> u64 {
    ((games as f64 * scale).round() as u64).max(2)
}

/// Prints the manual's tables as it goes.
pub fn measure(corpus: &Corpus, surface: &Surface, scale: f64) -> Result<Evidence> {
    let mut table = Table::default();
    results::compare(corpus, surface, &mut table)?;
    half_clock::compare(corpus, &mut table, sized(1000, scale))?;
    online::compare(corpus, &mut table, sized(200, scale))?;
    norway::compare(corpus, &mut table, sized(150, scale))?;
    table.print();
    let evidence = Evidence {
        white_wins: table.error_in_white_wins(),
        time_cost: table.error_in_time_cost(),
        likeliest_rating: ratings::error_of_likeliest(corpus, sized(50, scale))?,
        rating_weight: ratings::weight(corpus)?,
    };
    println!("\n{evidence:#.3?}");
    Ok(evidence)
}
