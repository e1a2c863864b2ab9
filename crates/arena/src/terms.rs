//! What one side may spend on its moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use zeitnot_protocol::{Engine, EngineError, OptionSpec};
use zeitnot_rules::{ClockUnit, TimeControl, TimeControlError};

/// Engines look at their node count only now and then, so they overshoot by up to a few thousand.
const DEFAULT_NODE_MARGIN: u64 = 10_000;

/// Every limit that is given holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "crate::as_text::clock")]
    pub clock: Option<TimeControl>,
    pub move_time: Option<Duration>,
    /// For each move.
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// How far a move may overrun its time.
    pub time_margin: Duration,
    /// How far a move may overrun a clock in nodes.
    pub node_margin: u64,
    pub nodes_by: NodesBy,
    /// Think on the opponent's time. Only under a clock in time.
    pub ponder: bool,
}

/// Who shares out a budget of nodes among the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodesBy {
    /// Each search is limited to [`Clock::share`](crate::Clock::share).
    #[default]
    Runner,
    /// The engine's `nodestime` is set to one node a millisecond, and it is shown its budget as a clock.
    Engine,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            clock: None,
            move_time: None,
            nodes: None,
            depth: None,
            time_margin: Duration::ZERO,
            node_margin: DEFAULT_NODE_MARGIN,
            nodes_by: NodesBy::Runner,
            ponder: false,
        }
    }
}

impl Terms {
    pub fn with_clock(clock: TimeControl) -> Terms {
        Terms { clock: Some(clock), ..Terms::default() }
    }

    /// Sets the options that these terms need. Only pondering and [`NodesBy::Engine`] need any.
    pub fn prepare(&self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        if self.clock_unit() == Some(ClockUnit::Nodes) && self.nodes_by == NodesBy::Engine {
            let lacking = |_| EngineError::Unsupported("keep its own node budget, as it has no option nodestime");
            engine.set_option("nodestime", "1").map_err(lacking)?;
        }
        // An engine without the option never names a move to ponder on, or ponders all the same.
        if self.ponders() && OptionSpec::find(engine.options(), "Ponder").is_ok() {
            engine.set_option("Ponder", "true")?;
        }
        Ok(())
    }

    /// With that much of all its time and nodes.
    pub fn cut_to(&self, percent: u32) -> Result<Terms, TimeControlError> {
        let cut = |amount: u64| amount.saturating_mul(percent.into()).div_ceil(100);
        Ok(Terms {
            clock: self.clock.as_ref().map(|clock| clock.map(clock.unit(), cut, cut)).transpose()?,
            move_time: self.move_time.map(|time| time * percent / 100),
            nodes: self.nodes.map(cut),
            ..self.clone()
        })
    }

    pub fn clock_unit(&self) -> Option<ClockUnit> {
        self.clock.as_ref().map(TimeControl::unit)
    }

    pub fn has_limit(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some() || self.nodes.is_some() || self.depth.is_some()
    }

    /// Whether the machine's speed bears on the moves.
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock_unit() == Some(ClockUnit::Milliseconds)
    }

    /// The limit in the words of a match's heading: `10+0.1`, `0.5/move`, `8 plies` or `1000 nodes`.
    pub fn label(&self) -> String {
        let clock = self.clock.as_ref().map(|clock| clock.to_pgn().unwrap_or_else(|| clock.to_string()));
        clock
            .or(self.move_time.map(|time| format!("{}/move", time.as_secs_f64())))
            .or(self.depth.map(|depth| format!("{depth} plies")))
            .or(self.nodes.map(|nodes| format!("{nodes} nodes")))
            .unwrap_or_else(|| "inf".to_owned())
    }

    pub(crate) fn ponders(&self) -> bool {
        self.ponder && self.clock_unit() == Some(ClockUnit::Milliseconds)
    }
}
