//! How deep, how fast and how long an engine searched.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Sums over an engine's searched moves. Each mean counts only the moves that told what it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    depth_per_move: Ratio,
    nodes_per_second: Ratio,
    seconds_per_move: Ratio,
}

/// A numerator and a denominator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Ratio(f64, f64);

impl Ratio {
    fn add(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }

    fn value(self) -> Option<f64> {
        (self.1 > 0.0).then(|| self.0 / self.1)
    }
}

impl Effort {
    pub fn add_move(&mut self, depth: Option<u32>, nodes: Option<u64>, time: Option<Duration>) {
        if let Some(depth) = depth {
            self.depth_per_move.add(Ratio(depth.into(), 1.0));
        }
        if let Some(time) = time {
            self.seconds_per_move.add(Ratio(time.as_secs_f64(), 1.0));
        }
        if let Some((nodes, time)) = nodes.zip(time) {
            self.nodes_per_second.add(Ratio(nodes as f64, time.as_secs_f64()));
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.depth_per_move.add(other.depth_per_move);
        self.nodes_per_second.add(other.nodes_per_second);
        self.seconds_per_move.add(other.seconds_per_move);
    }

    pub fn mean_depth(&self) -> Option<f64> {
        self.depth_per_move.value()
    }

    pub fn nodes_per_second(&self) -> Option<f64> {
        self.nodes_per_second.value()
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        self.seconds_per_move.value()
    }
}
