//! Is this format fair? The surface says, or else fresh games do.

use zeitnot_rules::TimeControl;
use zeitnot_stats::Estimate;
use zeitnot_stats::logistic::logistic;

use super::traits::{Seat, Time};
use super::{Field, Outlook, Premises};
use crate::clocks::resized;
use crate::{Error, Fairness, GameRunner, Scaled, Trial};

pub struct Plan {
    /// White's and Black's, in time.
    pub clocks: [TimeControl; 2],
    /// White is the first of its players.
    pub premises: Premises,
    /// Factors for both clocks; at least one.
    pub scales: Vec<f64>,
    /// To play at each scale.
    pub games: Option<u64>,
    /// White's, in place of knowing that a draw loses. Black has the opposite.
    pub contempt: Option<i32>,
}

/// A chance whose log odds are higher by that much. It stays sure if it was.
fn shifted(chance: f64, gain: f64) -> f64 {
    chance * logistic(gain) / (chance * logistic(gain) + (1.0 - chance) * logistic(-gain))
}

pub fn trial(runner: &mut GameRunner, plan: &Plan) -> Result<Trial, Error> {
    let field = Field::of(runner, &plan.premises)?;
    let outlook = &field.outlook;
    let mut scales = Vec::new();
    for &scale in &plan.scales {
        let clocks = [resized(&plan.clocks[0], scale)?, resized(&plan.clocks[1], scale)?];
        scales.push(match plan.games {
            None => Scaled::expected(scale, outlook.white_wins(&clocks, field.lead()), clocks),
            Some(games) => {
                let mut pairing = outlook.pairing(clocks.clone());
                pairing.is_armageddon = plan.contempt.is_none();
                let [white, black] = pairing.sides();
                let sides =
                    [white.with("Contempt", plan.contempt), black.with("Contempt", plan.contempt.map(|it| -it))];
                Scaled::play(runner, scale, clocks, &sides, games)?
            }
        });
    }
    let mut main = Scaled::nearest_to_one(&scales);
    let clocks = [main.white_clock.clone(), main.black_clock.clone()];
    let odds = |outlook: &Outlook, lead| outlook.odds(clocks.each_ref().map(Time::of), Some(Seat::MustWin), lead);
    // Games are between equals who have their own cost of time. Whatever else was given moves their result.
    let as_played = odds(&Outlook { elo_per_doubling: None, ..outlook.clone() }, 0.0).value;
    let chance = |lead| match (plan.games, odds(outlook, lead)) {
        (None, odds) => odds.chance(),
        (Some(_), odds) => {
            let played = main.chance().map(|chance| shifted(chance, odds.value - as_played));
            let Estimate { value, low, high } = played.widened(odds.other * played.value * (1.0 - played.value));
            Estimate { value, low: low.max(0.0), high: high.min(1.0) }
        }
    };
    let (verdict, Estimate { value, low, high }) = (Fairness::of(chance(0.0)), chance(field.lead()));
    (main.white_win_probability, main.low, main.high) = (value, low, high);
    let other_costs = plan.games.is_none().then(|| outlook.white_wins_at_other_costs(&clocks, field.lead()));
    let mut basis = field.basis(runner, &[&clocks[0]], plan.games.is_some())?;
    basis.extrapolations.extend(super::basis::beyond_the_odds(&clocks).filter(|_| plan.games.is_none()));
    Ok(Trial {
        verdict,
        main,
        rating: Some(field.ratings[0]),
        opponent_rating: Some(field.ratings[1]),
        white_win_probability_at_half_cost: other_costs.map(|chances| chances[0]),
        white_win_probability_at_twice_cost: other_costs.map(|chances| chances[1]),
        contempt: plan.contempt,
        draw_aware: plan.contempt.is_none(),
        scales,
        basis,
    })
}
