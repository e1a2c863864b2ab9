//! Pushing values to a page for as long as it listens.

use std::marker::PhantomData;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use serde::Serialize;
use zeitnot_protocol::Control;

use crate::error::Result;

/// How often a page hears of what changes all the time, such as a search's line.
pub const TICK: Duration = Duration::from_millis(100);

pub struct Sink<'a, O> {
    /// Stopped once the page has gone, or has asked for something else.
    pub control: &'a Control,
    send: &'a dyn Fn(String),
    value: PhantomData<O>,
}

impl<'a, O: Serialize> Sink<'a, O> {
    pub fn new(control: &'a Control, send: &'a dyn Fn(String)) -> Self {
        Sink { control, send, value: PhantomData }
    }

    pub fn send(&self, value: &O) {
        (self.send)(serde_json::to_string(value).expect("a view is plain data"));
    }

    /// Sends a view now and after each change. `tick` is called in between, and may itself make a change.
    pub fn follow(&self, changes: &Changes, tick: impl Fn(), view: impl Fn() -> Result<O>) -> Result<()> {
        let mut seen = None;
        while !self.control.is_stopped() {
            tick();
            let now = changes.wait_past(seen);
            if seen.replace(now) != Some(now) {
                self.send(&view()?);
            }
        }
        Ok(())
    }
}

/// Counts the changes to something that pages follow.
#[derive(Default)]
pub struct Changes {
    count: Mutex<u64>,
    bell: Condvar,
}

impl Changes {
    /// Followers hear at once.
    pub fn announce(&self) {
        self.note();
        self.bell.notify_all();
    }

    /// Followers hear within a [`TICK`].
    pub fn note(&self) {
        *self.count.lock() += 1;
    }

    fn wait_past(&self, seen: Option<u64>) -> u64 {
        let mut count = self.count.lock();
        if seen == Some(*count) {
            self.bell.wait_for(&mut count, TICK);
        }
        *count
    }
}
