//! The move and the time that a person would take. This crate is internal to Zeitnot, and its API may change in any release.
//!
//! A [`Model`] appraises a position once, and then forecasts what a player in any [`Situation`] would do there. A
//! [`Person`] plays by those forecasts. The public modules are for the trainer. `docs/methods/people.md` has the method.
#![forbid(unsafe_code)]

mod care;
pub mod chooser;
mod glance;
mod look;
pub mod matrix;
mod model;
mod person;
pub mod policy;
pub mod rows;
pub mod scene;
mod situation;
mod time;
mod watch;

pub use glance::{Glance, glance};
pub use model::{Appraisal, Choosers, Endings, Forecast, Model};
pub use person::Person;
pub use situation::{Clocks, Pool, Situation, Speed, Spending};
pub use time::ThinkingTime;
pub use watch::LEAST_HUMAN_SECONDS;
pub use zeitnot_engine::{Scout, Survey};

/// Differs between two builds whose model or levels differ. The model also rests on the engine, which has its own.
pub const SIGNATURE: &str = env!("ZEITNOT_SIGNATURE");
