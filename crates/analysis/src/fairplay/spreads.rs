//! How much honest players of one rating differ from each other. The lowest rated differ most: many are improving fast.

use serde::{Deserialize, Serialize};
use zeitnot_stats::{Spread, Surplus};

/// The low end has one game in this many.
const LOW_END_PARTS: usize = 5;

/// What each of one player's games showed.
pub(super) struct Person {
    pub rating: f64,
    pub skill: Vec<Surplus>,
    pub sign: Vec<Surplus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spreads {
    pub skill_spread: Spread,
    #[serde(alias = "cost_spread")]
    pub test_spread: Spread,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LowEnd {
    /// Its players' mean rating, and the lowest rating of the others.
    ratings: [f64; 2],
    #[serde(flatten)]
    spreads: Spreads,
}

impl Spreads {
    /// With the low end apart, if both it and the rest have enough players with two games.
    pub fn fit(mut people: Vec<Person>) -> (Spreads, Option<LowEnd>) {
        people.sort_by(|a, b| a.rating.total_cmp(&b.rating));
        let ratings: Vec<f64> = people.iter().flat_map(|person| person.sign.iter().map(|_| person.rating)).collect();
        let border = ratings[ratings.len() / LOW_END_PARTS];
        let count = people.partition_point(|person| person.rating < border);
        let (skill, sign): (Vec<_>, Vec<_>) = people.into_iter().map(|person| (person.skill, person.sign)).unzip();
        let of = |part: std::ops::Range<usize>| Spreads {
            skill_spread: Spread::fit(&skill[part.clone()], 0.0),
            test_spread: cautious(&sign[part]),
        };
        if !Spread::can_tell_apart(&sign[..count]) || !Spread::can_tell_apart(&sign[count..]) {
            return (of(0..sign.len()), None);
        }
        let low = &ratings[..ratings.partition_point(|&rating| rating < border)];
        let mean = low.iter().sum::<f64>() / low.len() as f64;
        (of(count..sign.len()), Some(LowEnd { ratings: [mean, border], spreads: of(0..count) }))
    }

    /// Whether its numbers are of a size that a fit could give.
    pub fn is_sound(self) -> bool {
        let is_sound = |spread: Spread| (1.0..1e3).contains(&spread.within) && (0.0..1e9).contains(&spread.between);
        is_sound(self.skill_spread) && is_sound(self.test_spread)
    }
}

/// Doubt about how much honest players vary goes in their favour: `between` is raised by one standard error, and
/// `within` by two.
fn cautious(people: &[Vec<Surplus>]) -> Spread {
    let (spread, games) = (Spread::fit(people, 1.0), people.iter().map(Vec::len).sum::<usize>() as f64);
    Spread { within: spread.within * (1.0 + 2.0 * (2.0 / games).sqrt()), ..spread }
}

impl LowEnd {
    /// Its own spreads hold up to its mean rating, and give way evenly to the others'.
    pub fn mixed_with(self, others: Spreads, rating: f64) -> Spreads {
        let [mean, border] = self.ratings;
        let share = ((rating - mean) / (border - mean)).clamp(0.0, 1.0);
        Spreads {
            skill_spread: self.spreads.skill_spread.towards(others.skill_spread, share),
            test_spread: self.spreads.test_spread.towards(others.test_spread, share),
        }
    }

    pub fn is_sound(self) -> bool {
        self.ratings[0] < self.ratings[1] && self.spreads.is_sound()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weak_players_who_differ_more_widen_only_their_own_allowance() {
        // Each player is off by the same in all four games: by 1 under a rating of 1200, and otherwise by a half.
        let person = |number: u32| {
            let amount = if number < 200 { 1.0 } else { 0.5 } * if number.is_multiple_of(2) { 1.0 } else { -1.0 };
            let games = vec![Surplus { amount, variance: 1.0 }; 4];
            Person { rating: f64::from(1000 + number), skill: games.clone(), sign: games }
        };
        let (others, low_end) = Spreads::fit((0..1000).map(person).collect());
        let between = |rating| low_end.unwrap().mixed_with(others, rating).skill_spread.between;
        for (rating, expected) in [(900.0, 1.0), (1150.0, 0.625), (1200.0, 0.25), (2000.0, 0.25)] {
            assert!((between(rating) - expected).abs() < 0.01, "{rating}: {}", between(rating));
        }
        assert_eq!(Spreads::fit((0..50).map(person).collect()).1, None);
    }
}
