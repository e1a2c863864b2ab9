//! Fair clocks by the model of people, whose levels play the games in simulated time.
//!
//! A [`Surface`] is fitted to their results at all ratings and clocks, and every question is read from it.

mod afresh;
mod answer;
mod basis;
mod likeliest;
mod outlook;
mod pairing;
mod ratings;
mod surface;
mod traits;
mod trial;

use std::ops::RangeInclusive;

use zeitnot_stats::Estimate;

pub use self::answer::{Afresh, Opponent, TimeOdds, UsualFormat, answer};
pub use self::basis::SHIPPED_SEED;
pub use self::likeliest::{Likeliest, likeliest};
pub use self::outlook::Outlook;
pub use self::pairing::Pairing;
pub use self::ratings::{bid, table};
pub use self::surface::{Evidence, Surface};
pub use self::trial::{Plan, trial};
use crate::{Error, GameRunner, Players};

/// The players, if nothing is said of them.
pub const ELITE: u32 = 2750;
/// The ratings that the surface answers for.
const RATINGS: RangeInclusive<f64> = 800.0..=2850.0;
/// Likewise, the seconds that White has for 60 moves: from 1+0 to 25+10.
const SECONDS: RangeInclusive<f64> = 60.0..=2100.0;

pub enum Who {
    /// The player's FIDE rating, and the opponent's.
    Rated([u32; 2]),
    /// Read with their turns.
    Games(Box<Players>),
}

/// What every question takes as given.
pub struct Premises {
    pub who: Who,
    pub elo_per_doubling: Option<f64>,
}

/// The players, as the surface knows them.
struct Field {
    outlook: Outlook,
    ratings: [u32; 2],
    likeliest: Option<Likeliest>,
}

impl Field {
    fn of(runner: &mut GameRunner, premises: &Premises) -> Result<Field, Error> {
        let (ratings, likeliest) = match &premises.who {
            Who::Rated(ratings) => (*ratings, None),
            Who::Games(players) => {
                let found = likeliest(runner, players)?;
                ([found.rating.value.round() as u32; 2], Some(found))
            }
        };
        let surface = Surface::shipped();
        let mut outlook = Outlook::new(surface, ratings[0].midpoint(ratings[1]), premises.elo_per_doubling);
        if let Some(found) = &likeliest {
            outlook.rating = found.rating.widened(surface.evidence.likeliest_rating);
            outlook.pace = found.pace.unwrap_or(Estimate::with_error(1.0, 0.0));
        }
        Ok(Field { outlook, ratings, likeliest })
    }

    /// The first player's, in points of rating.
    fn lead(&self) -> f64 {
        f64::from(self.ratings[0]) - f64::from(self.ratings[1])
    }
}
