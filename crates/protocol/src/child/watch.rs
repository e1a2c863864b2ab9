//! Watches over one search in another process: passes on its control, and gives it up if it hangs.

use std::time::{Duration, Instant};

use super::link::Link;
use crate::{Control, EngineError, Limits};

/// How soon a stop reaches the engine.
const STOP_POLL: Duration = Duration::from_millis(20);
/// A ponder hit or miss is on the engine's clock, so it is passed on sooner.
const PONDER_POLL: Duration = Duration::from_millis(1);
/// How long an engine may take to obey `stop`, unless the ping deadline is shorter.
const STOP_PATIENCE: Duration = Duration::from_secs(10);
/// An engine that is this far past twice its node limit does not know the limit, and is stopped.
const NODE_SLACK: u64 = 100_000;

pub(super) struct Watch<'a> {
    limits: &'a Limits,
    control: &'a Control,
    stop_command: &'static str,
    /// All the time that the limits allow, if they are in time.
    allowed: Option<Duration>,
    pondering: bool,
    /// When it last showed progress.
    advanced_at: Instant,
    stopped_at: Option<Instant>,
    /// The greatest so far.
    pub nodes: Option<u64>,
    depth: u32,
    move_number: usize,
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a Limits, control: &'a Control, stop_command: &'static str) -> Watch<'a> {
        let clock = limits.clocks.iter().flatten().map(|clock| clock.left).max();
        Watch {
            limits,
            control,
            stop_command,
            allowed: limits.move_time.or(clock),
            pondering: limits.ponder,
            advanced_at: Instant::now(),
            stopped_at: None,
            nodes: None,
            depth: 0,
            move_number: 0,
        }
    }

    /// Notes how far the search says that it has come. Saying the same again is no sign of life.
    pub fn note(&mut self, depth: u32, nodes: Option<u64>, move_number: usize) {
        if depth > self.depth || nodes > self.nodes || move_number > self.move_number {
            self.advanced_at = Instant::now();
            self.move_number = move_number;
        }
        (self.depth, self.nodes) = (self.depth.max(depth), self.nodes.max(nodes));
    }

    pub fn next_line(&mut self, link: &mut Link, line: &mut String) -> Result<(), EngineError> {
        loop {
            self.steer(link)?;
            if link.poll_line(line, if self.pondering { PONDER_POLL } else { STOP_POLL })? {
                return Ok(());
            }
        }
    }

    fn steer(&mut self, link: &mut Link) -> Result<(), EngineError> {
        let now = Instant::now();
        if let Some(stopped_at) = self.stopped_at {
            let patience = STOP_PATIENCE.min(link.deadlines.ping);
            return if now - stopped_at > patience { Err(link.stalled("move", patience)) } else { Ok(()) };
        }
        let too_far = |limit: u64| self.nodes > Some(limit.saturating_mul(2).saturating_add(NODE_SLACK));
        if self.control.is_stopped()
            || self.control.deadline().is_some_and(|deadline| now > deadline)
            || (!self.pondering && self.limits.nodes.is_some_and(too_far))
        {
            link.send(self.stop_command);
            self.stopped_at = Some(now);
        } else if self.pondering && self.control.is_ponder_hit() {
            link.send("ponderhit");
            (self.pondering, self.advanced_at) = (false, now);
        } else if !self.pondering && !self.limits.infinite {
            link.check_flood("move")?;
            let patience = link.deadlines.silence.saturating_add(self.allowed.unwrap_or_default());
            if self.control.deadline().is_none() && now - self.advanced_at > patience {
                return Err(link.stalled("move or sign of progress", patience));
            }
        }
        Ok(())
    }
}
