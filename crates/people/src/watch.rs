//! Follows a game's clocks from one turn to the next, to learn how each player spends time.

use zeitnot_protocol::Limits;
use zeitnot_rules::Game;

use crate::{Clocks, Pool, Speed};

/// Nobody plays with fewer seconds for a game than this, so such a clock is meant for engines.
pub const LEAST_HUMAN_SECONDS: f32 = 15.0;

#[derive(Default)]
pub(crate) struct Watch {
    /// Each side's seconds for 40 moves, as they were first seen.
    length: Option<f32>,
    /// With the game's plies at the time.
    last: Option<(usize, Clocks)>,
}

impl Watch {
    /// The game's speed if it has a clock, and the clocks if people could play with them.
    pub fn read(&mut self, pool: Pool, game: &Game, limits: &Limits) -> Option<(Speed, Option<Clocks>)> {
        let (mover, plies) = (game.position().turn(), game.moves().len());
        let own = limits.clock(mover)?;
        let both = [own, limits.clock(!mover).unwrap_or(own)];
        let (left, increments) = (both.map(|it| it.left.as_secs_f32()), both.map(|it| it.increment.as_secs_f32()));
        let mut clocks = Clocks { left, increment: increments[0], spending: Default::default() };
        if let Some((_, before)) = self.last.filter(|last| last.0 + 2 == plies) {
            clocks.spending = before.spending;
            for (side, spent) in clocks.spending.iter_mut().enumerate() {
                spent.note((before.left[side] + increments[side] - left[side]).max(0.0));
            }
        }
        self.last = Some((plies, clocks));
        // A game that is joined late may be down to its last seconds.
        let first =
            (left[0].max(left[1]) + 40.0 * increments[0]).max(if plies > 30 { LEAST_HUMAN_SECONDS } else { 0.0 });
        let length = *self.length.insert(self.length.filter(|_| plies >= 2).unwrap_or(first));
        Some((Speed::of(pool, length), (length >= LEAST_HUMAN_SECONDS).then_some(clocks)))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use zeitnot_protocol::ClockState;
    use zeitnot_rules::{Position, Variant};

    use super::*;

    fn limits(seconds: [u64; 2], increment: u64) -> Limits {
        let clock =
            |left| Some(ClockState { left: Duration::from_secs(left), increment: Duration::from_secs(increment) });
        Limits { clocks: seconds.map(clock), ..Limits::default() }
    }

    #[test]
    fn it_works_out_what_each_move_took_and_keeps_the_speed_that_the_game_began_with() {
        let (mut watch, mut game) = (Watch::default(), Game::new(Position::start(Variant::Chess)));
        assert_eq!(watch.read(Pool::Lichess, &game, &limits([10, 10], 0)), Some((Speed::Bullet, None)));
        assert_eq!(watch.read(Pool::Lichess, &game, &Limits::nodes(1)), None);
        watch.read(Pool::Lichess, &game, &limits([180, 180], 2));
        (0..2).for_each(|_| game.play(game.position().legal_moves()[0]));
        let (speed, clocks) = watch.read(Pool::Lichess, &game, &limits([12, 9], 2)).unwrap();
        assert_eq!(
            (speed, clocks.unwrap().spending.map(|spent| spent.last[0])),
            (Speed::Blitz, [Some(170.0), Some(173.0)])
        );
    }
}
