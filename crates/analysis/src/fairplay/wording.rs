//! All that a report says about a person. It speaks of how common a figure is, and never of why it came about.

use super::{Baseline, FEWEST_MOVES, Measures, Verdict};

pub const CAUTIONS: [&str; 4] = [
    "These figures show how closely moves match one engine at one limit. They cannot show why, and are no proof of how anyone played",
    "Honest players stand out too: through preparation, simple positions, a good day, or a rating that lags their strength, as juniors' often do",
    "An ordinary figure clears nobody: help on a few moves of a game hardly shows",
    "Games that were picked because they looked striking will stand out. Use all of a player's games from an event or a period",
];

/// Rarer than this, the normal curve is not to be trusted for people.
const RAREST: f64 = 10_000.0;
/// Under this many moves, only a very large difference shows.
const THIN: u64 = 150;

/// The N of "1 in N", to two digits.
pub fn rarity(one_in: f64) -> String {
    let unit = 10_f64.powf((one_in.log10().floor() - 1.0).max(0.0));
    match one_in > RAREST {
        true => format!("over {RAREST}"),
        false => format!("{}", (one_in / unit).round() * unit),
    }
}

fn one_in(number: f64, what: &str) -> String {
    match number > RAREST {
        true => format!("fewer than 1 {what} in {RAREST}"),
        false => format!("about 1 {what} in {}", rarity(number)),
    }
}

pub(super) fn summary(measures: &Measures, screened: u64) -> String {
    let (pool, rating) = (&measures.pool, measures.rating.unwrap_or_default());
    let (alone, among) = (measures.one_in.unwrap_or(1.0), measures.one_in_screened.unwrap_or(1.0));
    let opening = match measures.verdict {
        Verdict::TooFewMoves => {
            return format!("Too few moves to compare with anyone: that takes {FEWEST_MOVES}, in undecided positions.");
        }
        Verdict::UnclearSpeed => {
            return "The tags do not tell how fast these games were played, so there is no verdict. --pool settles it, \
                    as in --pool otb-classical."
                .into();
        }
        Verdict::NoBaseline => {
            return format!(
                "There is no baseline for {pool} with this engine and limit, so no rating estimate and no z-score."
            );
        }
        Verdict::NoRating => {
            return "Too few of the moves come with a rating, so there is no z-score. --rating gives one.".into();
        }
        Verdict::RatingOutsideBaseline => {
            return format!("The {pool} baseline has too few players rated near {rating}, so there is no z-score.");
        }
        Verdict::Ordinary => "Nothing stands out",
        Verdict::Unusual => "Unusual, which is a reason to look further and no more",
    };
    if alone < 2.0 {
        return format!("{opening}: most honest players rated {rating} match the engine at least this well.");
    }
    let screening = match among < 2.0 {
        _ if screened == 1 => String::new(),
        true => format!(" Among {screened} players screened, one such is to be expected."),
        false => format!(" Among {screened} honest players, someone does in {}.", one_in(among, "screening")),
    };
    format!("{opening}: at a rating of {rating}, {} looks like this.{screening}", one_in(alone, "honest player"))
}

/// `elsewhere` counts the player's games in other pools.
pub(super) fn notes(measures: &Measures, baseline: Option<&Baseline>, elsewhere: u64) -> Vec<String> {
    let Some(baseline) = baseline else { return Vec::new() };
    let (pool, [lowest, highest]) = (&measures.pool, baseline.ratings);
    let notes = [
        (elsewhere > 0).then(|| format!("Games that do not look like {pool} ({elsewhere}) count only in the plain figures")),
        measures.z.filter(|_| measures.compared_moves < THIN).map(|_| format!("With under {THIN} moves, only a very large difference would show")),
        measures.rating_estimate.filter(|&estimate| !baseline.covers(estimate.into())).map(|_| {
            format!("The estimate is beyond the baseline's players, who are rated {lowest} to {highest}, so it is only a direction")
        }),
    ];
    notes.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarity_claims_two_digits_at_most() {
        assert_eq!([1.2, 7.6, 43.4, 127.0, 9949.0, 1e300].map(rarity), ["1", "8", "43", "130", "9900", "over 10000"]);
    }
}
