//! Fair Armageddon clocks. Internal to Zeitnot: its API may change in any release.
//!
//! [`people`] answers by the model of people, as `docs/methods/armageddon.md` says. [`answer`], [`trial`], [`table`], [`bid`]
//! and [`study::run`] have an engine stand in. Each takes a [`GameRunner`], in which games are played; [`observed`] needs none.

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
pub mod people;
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
pub use basis::{Basis, CostSource, Method, TimeCost};
pub use bid::{Bid, BidChance, bid};
pub use calibration::{Calibration, Measured, Rung, Shipped, calibrate};
pub use clocks::{budget, in_words, is_for_people, reading, resized};
pub use error::Error;
pub use fair_clock::{FairClock, Verdict};
pub use named::Format;
pub use players::Players;
pub use resample::Resampler;
pub use results::{Results, Winner};
pub use runner::GameRunner;
pub use stand_in::{Premises, Strength};
pub use table::{Column, RatingTable, TableRow, table};
pub use trial::{Effort, Fairness, Scaled, Trial, TrialPlan, trial};
pub use worker::{GameSetup, Openings, Side, Starter, WitnessLimit, Worker};
