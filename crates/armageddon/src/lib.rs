//! Calibrates engines to people, and searches for fair Armageddon clocks.
//! Internal to Zeitnot: its API may change in any release. `docs/armageddon.md` has the method.

mod answer;
mod assumptions;
mod calibration;
mod clocks;
mod error;
mod lab;
mod ladder;
mod players;
mod search;

pub use answer::{Answer, Question, Strength, Verdict, answer};
pub use calibration::{Calibration, Measured, Shipped};
pub use clocks::in_words;
pub use error::Error;
pub use lab::{Engines, Lab};
pub use players::Players;
