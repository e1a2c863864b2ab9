//! Referees games between engines: clocks, adjudication, schedules, standings ([`tournament`]) and SPSA ([`tuning`]).
//! Internal to Zeitnot: its API may change in any release.

mod adjudication;
pub mod as_text;
mod clock;
mod dialect;
mod invent;
mod record;
mod referee;
mod schedule;
mod seat;
mod terms;
pub mod tournament;
pub mod tuning;

pub use adjudication::{Adjudication, DrawRule, ResignRule, Tables};
pub use clock::Clock;
pub use dialect::Dialect;
pub use invent::invent_opening;
pub use record::{Fault, GameRecord, MoveRecord, Termination};
pub use referee::{Onlooker, Player, Referee};
pub use schedule::{Format, OpeningPolicy, Pairing, Schedule};
pub use terms::{NodesBy, Terms};
