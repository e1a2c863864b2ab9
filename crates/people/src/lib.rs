//! The move and the time that a person would take. This crate is internal to Zeitnot, and its API may change in any release.
//!
//! An engine glances at each legal move, and a [`Model`] turns that and the [`Scene`] into chances.
//! `docs/methods/people.md` has the method.
#![forbid(unsafe_code)]

mod features;
mod glance;
mod model;
mod network;
mod scene;

pub use glance::{GLANCE_OPTIONS, Glance, glance};
pub use model::{Model, ThinkingTime};
pub use scene::{Clocks, Pool, Scene, Situation, Speed};
