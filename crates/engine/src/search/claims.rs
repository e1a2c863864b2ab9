//! Which moves the threads are searching just now, so that another can take the next move and come back later (ABDADA).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use zeitnot_rules::{Move, Position};

use crate::level::scramble;

const SLOTS: usize = 512;

/// A claim may be lost to a race or to another in its slot. That costs only some work done twice.
pub struct Claims([AtomicU64; SLOTS]);

/// Held while a move is searched.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Box<Claims> {
        Box::new(Claims([const { AtomicU64::new(0) }; SLOTS]))
    }

    /// None if another thread has it.
    pub fn claim(&self, position: &Position, played: Move) -> Option<Claim<'_>> {
        let key = scramble(position.key() ^ u64::from(played.to_bits()));
        let slot = &self.0[key as usize % SLOTS];
        (slot.load(Relaxed) != key).then(|| {
            slot.store(key, Relaxed);
            Claim(slot)
        })
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Variant;

    use super::*;

    #[test]
    fn a_move_is_taken_only_while_its_claim_is_held() {
        let (claims, start) = (Claims::new(), Position::start(Variant::Chess));
        let moves = start.legal_moves();
        let held = claims.claim(&start, moves[0]);
        assert!(held.is_some() && claims.claim(&start, moves[0]).is_none());
        assert!(claims.claim(&start, moves[1]).is_some());
        drop(held);
        assert!(claims.claim(&start, moves[0]).is_some());
    }
}
