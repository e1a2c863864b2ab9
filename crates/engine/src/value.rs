//! The search's scores.

use std::ops::{Add, Neg, Sub};

use zeitnot_protocol::Score;

/// Plies from the root.
pub type Ply = usize;
/// Plies left to search.
pub type Depth = i32;

pub const MAX_PLY: Ply = 127;

/// Values are finer than centipawns, so that small differences survive rounding.
pub const UNITS_PER_PAWN: i32 = 250;

/// A score from the side to move. Adding or subtracting a plain number applies a margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(i32);

impl Value {
    pub const ZERO: Value = Value(0);
    pub const INFINITE: Value = Value(32_001);
    const MATE: i32 = 32_000;
    const LEAST_MATE: i32 = Value::MATE - MAX_PLY as i32;
    /// A win that the endgame tables promise, with no mate in sight.
    const TABLE_WIN: i32 = Value::LEAST_MATE - 1;
    const LEAST_WIN: i32 = Value::TABLE_WIN - MAX_PLY as i32;
    /// Far enough below the wins that no margin added to an estimate reaches them.
    const MOST_ESTIMATE: i32 = 20_000;
    const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

    /// An evaluation, which can never pass for a proven result.
    #[inline(always)]
    pub fn estimate(units: i32) -> Value {
        Value(units.clamp(-Value::MOST_ESTIMATE, Value::MOST_ESTIMATE))
    }

    pub fn from_centipawns(centipawns: i32) -> Value {
        Value::estimate(centipawns * UNITS_PER_PAWN / 100)
    }

    #[inline(always)]
    pub fn mate_at(ply: Ply) -> Value {
        Value(Value::MATE - ply as i32)
    }

    #[inline(always)]
    pub fn table_win_at(ply: Ply) -> Value {
        Value(Value::TABLE_WIN - ply as i32)
    }

    #[inline(always)]
    pub fn units(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 >= Value::LEAST_WIN
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 <= -Value::LEAST_WIN
    }

    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() >= Value::LEAST_WIN
    }

    /// The plies to a mate by either side.
    pub fn mate_distance(self) -> Option<Ply> {
        (Value::LEAST_MATE..=Value::MATE).contains(&self.0.abs()).then(|| (Value::MATE - self.0.abs()) as Ply)
    }

    /// Halfway to `other`. A proven result is no quantity, so then this gives `self` unchanged.
    #[inline(always)]
    pub fn softened_towards(self, other: Value) -> Value {
        if self.is_decisive() || other.is_decisive() { self } else { Value((self.0 + other.0) / 2) }
    }

    /// A little towards `other`, and the less the deeper the search that gave it.
    #[inline(always)]
    pub fn discounted_towards(self, other: Value, depth: Depth) -> Value {
        if self.is_decisive() || other.is_decisive() { self } else { other + (self - other) * depth / (depth + 1) }
    }

    /// The hash table counts a win's distance from the position, where the search counts it from the root.
    #[inline(always)]
    pub fn to_stored(self, ply: Ply) -> i16 {
        (self.0 + if self.is_decisive() { self.0.signum() * ply as i32 } else { 0 }) as i16
    }

    /// A stored win may be out of reach here, where the draw by move count is only `plies_to_draw` away.
    #[inline(always)]
    pub fn from_stored(stored: i16, ply: Ply, plies_to_draw: u32) -> Value {
        let value = Value(stored.into());
        if !value.is_decisive() {
            return value;
        }
        let (horizon, least) = match value.mate_distance() {
            Some(_) => (Value::MATE, Value::LEAST_MATE),
            None => (Value::TABLE_WIN, Value::LEAST_WIN),
        };
        let from_root = value.0.abs() - ply as i32;
        if horizon - value.0.abs() > plies_to_draw as i32 || from_root < least {
            return Value::estimate(value.0);
        }
        Value(value.0.signum() * from_root)
    }

    pub fn to_score(self) -> Score {
        match self.mate_distance() {
            Some(plies) => Score::Mate(self.0.signum() * plies.div_ceil(2) as i32),
            None if self.is_decisive() => {
                Score::Centipawns(self.0.signum() * (Value::TABLE_WIN_CENTIPAWNS - (Value::TABLE_WIN - self.0.abs())))
            }
            None => Score::Centipawns(self.0 * 100 / UNITS_PER_PAWN),
        }
    }
}

impl Neg for Value {
    type Output = Value;

    #[inline(always)]
    fn neg(self) -> Value {
        Value(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Value;

    #[inline(always)]
    fn add(self, margin: i32) -> Value {
        Value(self.0 + margin)
    }
}

impl Sub<i32> for Value {
    type Output = Value;

    #[inline(always)]
    fn sub(self, margin: i32) -> Value {
        Value(self.0 - margin)
    }
}

impl Sub for Value {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Value) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_reported_in_full_moves() {
        assert_eq!(Value::mate_at(1).to_score(), Score::Mate(1));
        assert_eq!(Value::mate_at(5).to_score(), Score::Mate(3));
        assert_eq!((-Value::mate_at(4)).to_score(), Score::Mate(-2));
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_position() {
        let stored = Value::mate_at(9).to_stored(4);
        assert_eq!(Value::from_stored(stored, 2, 100), Value::mate_at(7));
    }

    #[test]
    fn a_stored_mate_beyond_the_fifty_move_rule_is_no_mate() {
        let stored = Value::mate_at(9).to_stored(0);
        assert!(!Value::from_stored(stored, 0, 8).is_decisive());
    }
}
