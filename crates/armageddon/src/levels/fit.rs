//! White's chance against Black's handicap, fitted to the levels' games.
//!
//! At each level, the log odds of White's win are a line in the handicap. The handicap is counted in real Elo: by what
//! it did to White's ordinary score in the same games. Over the levels, that line's height and slope are in turn lines
//! in the people's draw rate, which is what mainly moves them. So all the games serve each rating.

use zeitnot_stats::logistic::{log_odds, logistic};
use zeitnot_stats::{ELO_PER_LOGIT, Estimate, FittedLine};

use super::Curves;
use crate::{Resampler, Results};

/// White's log odds of winning.
#[derive(Clone, Copy, Debug)]
struct Line {
    between_equals: f64,
    per_elo: f64,
}

pub struct Fit<'c> {
    curves: &'c Curves,
    /// One for each curve.
    lines: Vec<Line>,
    resampled: Vec<Vec<Line>>,
}

/// The fit at one rating.
pub struct Chances {
    line: Line,
    resampled: Vec<Line>,
    /// See [`Curves::draw_rate_error`].
    draw_rate_error: f64,
}

/// The log odds of some share of the games, against the points of handicap.
fn against_points(results: &[(i32, Results)], successes: fn(Results) -> f64) -> FittedLine {
    let point = |&(points, results): &(i32, Results)| {
        let games = results.games() as f64 + 1.0;
        let share = (successes(results) + 0.5) / games;
        (f64::from(points), log_odds(share), 1.0 / (games * share * (1.0 - share)))
    };
    FittedLine::least_squares(results.iter().map(point)).expect("a curve has several handicaps")
}

/// Few games could give any slope at all, so it is held to what is believable.
pub fn elo_per_point(results: &[(i32, Results)]) -> f64 {
    (against_points(results, Results::whites_points).slope() * ELO_PER_LOGIT).clamp(0.2, 5.0)
}

impl Line {
    fn of(results: &[(i32, Results)]) -> Line {
        let wins = against_points(results, |results| results.white_wins as f64);
        let steepness = (wins.slope() * ELO_PER_LOGIT / elo_per_point(results)).clamp(0.5, 2.0);
        Line { between_equals: wins.at(0.0), per_elo: steepness / ELO_PER_LOGIT }
    }
}

impl<'c> Fit<'c> {
    pub fn of(curves: &'c Curves) -> Fit<'c> {
        let resampled = Resampler::repeat(|resampler| {
            let mut resample = |results: &[(i32, Results)]| -> Vec<_> {
                results.iter().map(|&(points, results)| (points, results.resampled(resampler))).collect()
            };
            curves.curves.iter().map(|curve| Line::of(&resample(&curve.results))).collect()
        });
        Fit { curves, lines: curves.curves.iter().map(|curve| Line::of(&curve.results)).collect(), resampled }
    }

    pub fn at(&self, rating: u32) -> Chances {
        let draw_rate = self.curves.people_at(rating).draw_rate.value;
        let pool = |lines: &Vec<Line>| {
            let pooled = |part: fn(&Line) -> f64| {
                let rates = self.curves.curves.iter().map(|curve| curve.people.draw_rate.value);
                let points = rates.zip(lines).map(|(rate, line)| (rate, part(line), 1.0));
                FittedLine::least_squares(points).map_or(part(&lines[0]), |line| line.at(draw_rate))
            };
            Line { between_equals: pooled(|line| line.between_equals), per_elo: pooled(|line| line.per_elo) }
        };
        let resampled = self.resampled.iter().map(pool).collect();
        Chances { line: pool(&self.lines), resampled, draw_rate_error: self.curves.draw_rate_error(rating) }
    }
}

impl Chances {
    fn bounded(&self, figure: impl Fn(&Line) -> f64) -> Estimate {
        Estimate::among(figure(&self.line), self.resampled.iter().map(figure).collect::<Vec<_>>())
    }

    /// Near one half, log odds change four times as fast as a chance.
    fn error_in_log_odds(&self) -> f64 {
        4.0 * self.draw_rate_error
    }

    /// When Black plays that many Elo below White.
    pub fn white_wins(&self, handicap: f64) -> Estimate {
        self.bounded(|line| line.between_equals + line.per_elo * handicap)
            .widened(self.error_in_log_odds())
            .map(logistic)
    }

    /// In Elo.
    pub fn fair_handicap(&self) -> Estimate {
        self.bounded(|line| -line.between_equals / line.per_elo).widened(self.error_in_log_odds() / self.line.per_elo)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use zeitnot_stats::{elo_from_score, normal_cdf};

    use super::super::{Curve, Origin, People, Pool};
    use super::*;
    use crate::{Basis, Winner};

    /// Performance is normal, White leads by a little, and a gap within the margin is a draw. A point of this made-up
    /// scale is worth about one and a half Elo.
    fn chances(points: f64, margin: f64) -> [f64; 2] {
        [-margin, margin].map(|margin| normal_cdf(0.1 + points / 190.0 + margin))
    }

    fn margin(rating: u32) -> f64 {
        0.07 * libm::exp(f64::from(rating - 800) / 1000.0)
    }

    fn simulate(seed: u64) -> Curves {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let curve = |rating| {
            let [wins, unbeaten] = chances(0.0, margin(rating));
            let people = People { rating, draw_rate: Estimate::with_error(unbeaten - wins, 0.0), loss: None };
            let play = |(points, games): (i32, u32)| {
                let [wins, unbeaten] = chances(points.into(), margin(rating));
                let game = |_| match rng.random::<f64>() {
                    drawn if drawn < wins => Winner::White,
                    drawn if drawn < unbeaten => Winner::Nobody,
                    _ => Winner::Black,
                };
                (points, (0..games).map(game).collect())
            };
            Curve {
                people,
                draw_margin: None,
                loss: None,
                results: [(-100, 40), (0, 80), (100, 40), (200, 40)].map(play).into(),
            }
        };
        let curves: Vec<Curve> = [800, 2000, 2800].map(curve).into();
        let people = curves.iter().map(|curve| curve.people).collect();
        let pool = Pool { name: String::new(), witness: String::new(), slow_from: 0, blitz_from: 0, people };
        Curves { curves, origin: Origin::Pool(pool), range: 400..=2800, basis: Basis::default() }
    }

    #[test]
    fn intervals_hold_the_fair_handicap_in_real_elo_whatever_the_levels_scale() {
        let truth = |rating| {
            let elo = |points| elo_from_score(chances(points, margin(rating)).iter().sum::<f64>() / 2.0);
            elo(190.0 * (margin(rating) - 0.1)) - elo(0.0)
        };
        let mut held = 0;
        for seed in 0..20 {
            let curves = simulate(seed);
            let fit = curves.fit();
            for rating in [800, 2000, 2800] {
                let Estimate { low, high, .. } = fit.at(rating).fair_handicap();
                held += usize::from((low..=high).contains(&truth(rating)) && high - low < 200.0);
            }
        }
        assert!(held >= 53, "{held} of 60");
    }

    #[test]
    fn a_handicap_is_turned_into_levels_by_what_their_points_were_worth() {
        let curves = simulate(1);
        let [white, black] = curves.levels(2000, 0.0, 150.0);
        assert!(white == 2000 && (1860..1925).contains(&black), "{black}");
        assert_eq!(curves.levels(2000, 0.0, -150.0), [black, white]);
        assert_eq!(curves.levels(800, -5000.0, 0.0), [400; 2]);
    }
}
