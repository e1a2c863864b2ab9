//! The fair clock for one kind of players, and what an organiser wants beside it.

use serde::Serialize;
use zeitnot_rules::{BareUnit, TimeControl};
use zeitnot_stats::Estimate;

use super::afresh::FreshGames;
use super::{Field, Outlook, Premises};
use crate::answer::{Near, curve};
use crate::clocks::{as_text, settable_step, shortened};
use crate::fair_clock::seconds;
use crate::search::{precision, within_range};
use crate::{Answer, Error, GameRunner, Verdict, Winner};

const USUAL_FORMATS: [[&str; 2]; 2] = [["5+0", "4+0"], ["10+0", "7+0"]];
const FIRST_ROUND: u64 = 200;
/// Over the square of the precision, these are enough games for any clock that matters much.
const PATIENCE: f64 = 200.0;

/// How many games to play, in place of the shipped ones.
#[derive(Clone, Copy, Debug)]
pub enum Afresh {
    Games(u64),
    /// Until the simulation's interval has this half-width, as a share of Black's base.
    Precision(f64),
}

/// How White fares with clocks that many events use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UsualFormat {
    #[serde(serialize_with = "as_text")]
    pub white_clock: TimeControl,
    #[serde(serialize_with = "as_text")]
    pub black_clock: TimeControl,
    pub white_wins: Estimate,
}

/// What a difference in rating means for the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Opponent {
    pub rating: u32,
    /// The player's chance of going through at the fair clock, if there is one.
    pub as_white: Option<Estimate>,
    pub as_black: Option<Estimate>,
    /// None if the increment leaves the stronger player too much, or neither is stronger.
    pub time_odds: Option<TimeOdds>,
}

/// The stronger player's clock in an even game by the ordinary rules. The other player has White's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimeOdds {
    #[serde(serialize_with = "as_text")]
    pub clock: TimeControl,
    pub seconds: Estimate,
}

pub fn answer(
    runner: &mut GameRunner,
    white: &TimeControl,
    premises: &Premises,
    afresh: Option<Afresh>,
) -> Result<Answer, Error> {
    let mut field = Field::of(runner, premises)?;
    // Fresh games are at this question's clocks, and say nothing of others.
    let usual_formats = USUAL_FORMATS.iter().map(|&format| usual(&field.outlook, format)).collect::<Result<_, _>>()?;
    let played = afresh.map(|afresh| play(runner, &mut field.outlook, white, afresh)).transpose()?;
    let (outlook, x) = (&field.outlook, field.outlook.fair_x(white));
    let (mut fair, centre) = (outlook.fair_clock(white, 1)?, within_range(x.value));
    if fair.verdict == Verdict::Fair && matches!(afresh, Some(Afresh::Precision(wanted)) if precision(x) > wanted) {
        fair.verdict = Verdict::Imprecise;
    }
    let odds = outlook.armageddon(white, 0.0);
    Ok(Answer {
        rating: Some(field.ratings[0]),
        games: outlook.surface.games,
        near: played.map(|games| Near::of(white, centre, &games)),
        curve: curve(white, centre, |x| odds(x).chance()),
        usual_formats,
        opponent: (field.lead() != 0.0).then(|| opponent(&field, white)).transpose()?,
        ..Answer::new(white, fair, field.basis(runner, &[white], afresh.is_some())?)?
    })
}

fn usual(outlook: &Outlook, format: [&str; 2]) -> Result<UsualFormat, Error> {
    let [white, black] = format.map(|text| TimeControl::parse(text, BareUnit::Minutes));
    let clocks = [white?, black?];
    let white_wins = outlook.white_wins(&clocks, 0.0);
    let [white_clock, black_clock] = clocks;
    Ok(UsualFormat { white_clock, black_clock, white_wins })
}

fn opponent(field: &Field, white: &TimeControl) -> Result<Opponent, Error> {
    let (outlook, lead) = (&field.outlook, field.lead());
    let fair = Some(outlook.fair_x(white).value).filter(|x| x.is_finite());
    let white_wins = |lead| fair.map(|x| outlook.armageddon(white, lead)(x).chance());
    let odds = |x: Estimate| {
        let clock = shortened(white, libm::exp(x.value), settable_step(white))?;
        Ok::<_, Error>(TimeOdds { clock, seconds: x.map(|x| seconds(white, x)) })
    };
    Ok(Opponent {
        rating: field.ratings[1],
        as_white: white_wins(lead),
        as_black: white_wins(-lead).map(|lost| lost.map(|chance| 1.0 - chance)),
        time_odds: outlook.time_odds(white, lead.abs()).map(odds).transpose()?,
    })
}

/// Leaves the outlook with the fit to the games.
fn play(
    runner: &mut GameRunner,
    outlook: &mut Outlook,
    white: &TimeControl,
    afresh: Afresh,
) -> Result<Vec<(f64, Winner)>, Error> {
    let mut games = FreshGames::new([(&*outlook, white)]);
    let mut round = if let Afresh::Games(all) = afresh { all } else { FIRST_ROUND };
    loop {
        outlook.surface = games.play(runner, round)?;
        let (x, played) = (outlook.fair_x(white), games.played.len() as f64);
        let Afresh::Precision(wanted) = afresh else { return Ok(games.played) };
        let x = Estimate { value: within_range(x.value), ..x };
        if precision(x) <= wanted || played >= PATIENCE / (wanted * wanted) {
            return Ok(games.played);
        }
        runner.tell_of_search(white, played as usize, x);
        let needed = played * ((precision(x) / wanted).powi(2) - 1.0);
        round = needed.clamp(FIRST_ROUND as f64 / 2.0, played) as u64;
    }
}
