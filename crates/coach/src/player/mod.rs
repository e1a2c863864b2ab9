//! What a player should work on.
//!
//! Each game is [scrutinised](Scrutiny) alone: every move is set beside those that the model of people would make in the
//! same position. A [`Profile`] adds those up. `docs/methods/player.md` has the method.

mod area;
mod beside;
mod example;
mod findings;
mod profile;
mod scrutiny;

pub use area::Area;
pub use beside::{Beside, Compared};
pub use example::Example;
pub use findings::{Finding, Trial, trials};
pub use profile::{Group, OpeningRecord, Part, Profile, Tactics};
pub use scrutiny::{PlayOn, Scrutiny, Settings};

use crate::OwnGame;

/// A game, and what was made of it.
pub type Studied<'a> = (&'a OwnGame, &'a Scrutiny);
