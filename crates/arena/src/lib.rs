//! Referees games between engines: clocks, adjudication and schedules.
//! Internal to Zeitnot: its API may change in any release.

mod adjudication;
mod clock;
mod invent;
mod record;
mod referee;
mod schedule;
mod seat;
mod terms;

pub use adjudication::{Adjudication, DrawRule, ResignRule, Tables};
pub use clock::Clock;
pub use invent::invent_opening;
pub use record::{End, Fault, MoveRecord, Record};
pub use referee::{Player, Referee};
pub use schedule::{Format, OpeningPolicy, Pairing, Schedule};
pub use terms::{NodesBy, Terms};
