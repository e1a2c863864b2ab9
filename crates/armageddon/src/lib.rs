//! Calibrates engines to people, and searches for fair Armageddon clocks.
//! Internal to Zeitnot: its API may change in any release. `docs/methods/armageddon.md` has the method.
//!
//! Each question has a function that takes a [`GameRunner`], in which games are played: [`answer`], [`trial`], [`table`],
//! [`bid`] and [`study::run`]. [`observed`] needs none.

mod answer;
mod basis;
mod bid;
mod budgets;
mod calibration;
mod clocks;
mod error;
mod export;
mod fair_clock;
pub mod ladder;
pub mod levels;
mod named;
pub mod observed;
mod players;
mod resample;
mod results;
mod runner;
mod search;
mod stand_in;
pub mod study;
mod table;
mod trial;
mod worker;

pub use answer::{Answer, Chance, Near, Question, answer};
pub use basis::{Basis, CostSource, TimeCost};
pub use bid::{Bid, BidChance, bid};
pub use calibration::{Calibration, Measured, Rung, Shipped, calibrate};
pub use clocks::{budget, in_words, reading};
pub use error::Error;
pub use fair_clock::{FairClock, Verdict};
pub use named::Format;
pub use players::Players;
pub use resample::Resampler;
pub use results::{Results, Winner};
pub use runner::GameRunner;
pub use stand_in::{Premises, Strength};
pub use table::{RatingTable, TableRow, table};
pub use trial::{Effort, Fairness, Scaled, Trial, TrialPlan, trial};
pub use worker::{GameSetup, Openings, Side, Starter, WitnessLimit, Worker};
