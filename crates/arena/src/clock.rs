//! One side's running clock, in time or in nodes.

use zeitnot_rules::{ClockUnit, Stage, TimeControl};

/// A move may use this fraction of the nodes that are left, besides its increment.
const MOVES_AHEAD: u64 = 30;
const NANOSECONDS_PER_MILLISECOND: i128 = 1_000_000;

/// Amounts are in the control's unit, milliseconds or nodes. A move's increment is added before the move.
#[derive(Clone, Debug)]
pub struct Clock {
    control: TimeControl,
    stage: usize,
    moves_in_stage: u32,
    /// The number of the next move.
    move_number: u32,
    /// In nodes or nanoseconds, so that quick moves are not rounded down to nothing. Negative in debt.
    left: i128,
}

impl Clock {
    /// A clock that first runs for the move with that number. Earlier moves earn nothing, and count towards no stage.
    pub fn new(control: &TimeControl, move_number: u32) -> Clock {
        Clock::after_book(control, move_number, 0)
    }

    /// The same, but `book_moves` of the earlier moves count towards the stages.
    pub fn after_book(control: &TimeControl, move_number: u32, book_moves: usize) -> Clock {
        let mut clock = Clock { control: control.clone(), stage: 0, moves_in_stage: 0, move_number, left: 0 };
        clock.left = clock.fine(clock.stage().base);
        (0..book_moves).for_each(|_| clock.count_move());
        clock.left += clock.fine(clock.increment());
        clock
    }

    pub fn unit(&self) -> ClockUnit {
        self.control.unit()
    }

    /// What the clock shows for the next move, with that move's increment.
    pub fn left(&self) -> u64 {
        u64::try_from(self.left.max(0) / self.fine(1)).unwrap_or(u64::MAX)
    }

    /// The next move's increment.
    pub fn increment(&self) -> u64 {
        if self.move_number >= self.stage().from_move { self.stage().increment } else { 0 }
    }

    /// What the next move may spend before the clock runs.
    pub fn delay(&self) -> u64 {
        if self.move_number >= self.stage().from_move { self.stage().delay } else { 0 }
    }

    /// The moves left in this stage, the next one included.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.stage().moves.map(|moves| moves - self.moves_in_stage)
    }

    /// The nodes for the next move: its increment or delay, and a thirtieth of the rest, or an even share of the rest
    /// if the stage ends sooner. Never zero.
    pub fn share(&self) -> u64 {
        let increment = self.increment().min(self.left());
        let moves = self.moves_to_go().map_or(MOVES_AHEAD, |moves| MOVES_AHEAD.min(moves.into()));
        ((self.left() - increment) / moves + increment + self.delay()).max(1)
    }

    /// Charges a move that took `spent` nodes or nanoseconds, and returns by how much that overran the clock.
    /// Then [`Clock::next_move`] is due.
    pub fn charge(&mut self, spent: u128) -> u128 {
        let spent = i128::try_from(spent).unwrap_or(i128::MAX);
        self.left = self.left.saturating_sub((spent - self.fine(self.delay())).max(0));
        self.left.min(0).unsigned_abs()
    }

    pub fn forgive_debt(&mut self) {
        self.left = self.left.max(0);
    }

    /// Adds what the next move earns.
    pub fn next_move(&mut self) {
        self.move_number = self.move_number.saturating_add(1);
        self.count_move();
        self.left += self.fine(self.increment());
    }

    fn count_move(&mut self) {
        self.moves_in_stage += 1;
        if self.moves_to_go() == Some(0) {
            (self.stage, self.moves_in_stage) = ((self.stage + 1).min(self.control.stages().len() - 1), 0);
            self.left += self.fine(self.stage().base);
        }
    }

    fn stage(&self) -> Stage {
        self.control.stages()[self.stage]
    }

    fn fine(&self, amount: u64) -> i128 {
        i128::from(amount) * if self.unit() == ClockUnit::Nodes { 1 } else { NANOSECONDS_PER_MILLISECOND }
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::BareUnit;

    use super::*;

    fn clock(text: &str, move_number: u32) -> Clock {
        Clock::new(&TimeControl::parse(text, BareUnit::Seconds).unwrap(), move_number)
    }

    /// What the clock shows before each of some moves that cost `spent`.
    fn readings(mut clock: Clock, spent: u128, moves: usize) -> Vec<u64> {
        let read = |_| {
            let left = clock.left();
            clock.charge(spent);
            clock.next_move();
            left
        };
        (0..moves).map(read).collect()
    }

    #[test]
    fn the_first_clock_is_the_base_plus_one_increment() {
        assert_eq!(readings(clock("10+1", 9), 500_000_000, 3), [11_000, 11_500, 12_000]);
        assert_eq!(clock("0+5", 1).left(), 5000);
    }

    #[test]
    fn a_late_increment_starts_at_its_move_number() {
        assert_eq!(readings(clock("100n+7n@61", 59), 10, 4), [100, 90, 87, 84]);
    }

    #[test]
    fn stages_follow_each_other_and_the_last_repeats() {
        assert_eq!(readings(clock("2/100n,2/50n+1n", 1), 10, 7), [100, 90, 131, 122, 163, 154, 195]);
    }

    #[test]
    fn a_delay_is_never_saved_up() {
        assert_eq!(readings(clock("100n+d10n", 1), 4, 2), [100, 100]);
        assert_eq!(readings(clock("100n+d10n", 1), 14, 2), [100, 96]);
        assert_eq!(clock("100n+d10n", 1).charge(113), 3);
    }

    #[test]
    fn a_move_gets_a_thirtieth_of_the_nodes_plus_the_increment() {
        assert_eq!(clock("144000n+1600n", 1).share(), 4800 + 1600);
        assert_eq!(clock("4/1000n", 1).share(), 250);
        assert_eq!(clock("5n", 1).share(), 1);
    }
}
