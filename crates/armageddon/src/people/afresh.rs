//! Plays Armageddons around the fair clock, and fits the surface to those alone.

use zeitnot_rules::TimeControl;

use super::{Outlook, Pairing, Surface};
use crate::clocks::shortened;
use crate::search::within_range;
use crate::{Error, GameRunner, Winner};

/// In x, to each side of the clock that the shipped surface finds fair. It is a little over one halving.
const SPREAD: f64 = 0.8;
/// Its multiples, less their whole parts, cover an interval evenly however many are taken.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// The games for one or more questions, which take them in turn.
pub struct FreshGames {
    /// Each with White's clock for both sides, and the middle of its games' x.
    questions: Vec<(Pairing, f64)>,
    /// Each game's x and result, as the journal keeps them.
    pub played: Vec<(f64, Winner)>,
}

impl FreshGames {
    pub fn new<'a>(questions: impl IntoIterator<Item = (&'a Outlook, &'a TimeControl)>) -> FreshGames {
        let question = |(outlook, white): (&Outlook, &TimeControl)| {
            // The stand-ins know nothing of a cost that was given.
            let centre = within_range(Outlook { elo_per_doubling: None, ..outlook.clone() }.fair_x(white).value);
            (outlook.pairing([white.clone(), white.clone()]), centre)
        };
        FreshGames { questions: questions.into_iter().map(question).collect(), played: Vec::new() }
    }

    fn pairing(&self, game: usize, x: f64) -> Result<Pairing, Error> {
        let mut pairing = self.questions[game % self.questions.len()].0.clone();
        pairing.clocks[1] = shortened(&pairing.clocks[1], libm::exp(x), 1)?;
        Ok(pairing)
    }

    /// Plays that many more, and gives the fit to all so far.
    pub fn play(&mut self, runner: &mut GameRunner, games: u64) -> Result<Surface, Error> {
        let more = runner.round("playing Armageddon games", games, |worker, job, index| {
            let game = self.played.len() + index as usize;
            let place = (GOLDEN_RATIO * (game / self.questions.len()) as f64).fract();
            let x = self.questions[game % self.questions.len()].1 + SPREAD * (2.0 * place - 1.0);
            Ok((x, Winner::from(worker.play(job, self.pairing(game, x)?.sides(), None)?.outcome)))
        })?;
        self.played.extend(more);
        let games = self.played.iter().enumerate().map(|(game, &(x, winner))| Ok((self.pairing(game, x)?, winner)));
        Ok(Surface::shipped().refitted(&games.collect::<Result<Vec<_>, Error>>()?))
    }
}

impl Outlook {
    /// An Armageddon between these players.
    pub(super) fn pairing(&self, clocks: [TimeControl; 2]) -> Pairing {
        let pace = Some(self.pace.value).filter(|&pace| pace != 1.0);
        Pairing { rating: self.rating.value, pace, clocks, is_armageddon: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::tests::format_1_result;

    #[test]
    fn the_games_in_a_format_1_journal_are_read() {
        let games = FreshGames { questions: Vec::new(), played: vec![format_1_result("playing Armageddon games")] };
        assert_eq!(games.played, [(-0.25, Winner::White)]);
    }
}
