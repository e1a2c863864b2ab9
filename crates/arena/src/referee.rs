//! Plays one game between two engines.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Scope};

use zeitnot_protocol::{Engine, EngineError};
use zeitnot_rules::{Color, Game, Move, Outcome};

use crate::adjudication::Streaks;
use crate::seat::Seat;
use crate::{Adjudication, Fault, GameRecord, MoveRecord, Termination, Terms};

pub struct Player<'a> {
    pub engine: &'a mut dyn Engine,
    pub terms: &'a Terms,
}

/// Is shown each move just before it is played, while no clock runs.
pub type Onlooker<'a> = &'a mut dyn FnMut(&Game, Move, &mut MoveRecord);

#[derive(Clone, Default)]
pub struct Referee {
    pub adjudication: Adjudication,
    /// Once set, a game ends at once as [`Termination::Cancelled`].
    pub cancel: Arc<AtomicBool>,
}

impl Referee {
    /// Starts a new game in both engines, and plays on from `opening`. An engine that fails loses, as [`Termination::Forfeit`].
    pub fn play<'a>(&'a self, opening: &Game, white: Player<'a>, black: Player<'a>) -> GameRecord {
        self.play_before(&mut |_, _, _| {}, opening, [white, black])
    }

    pub fn play_before<'a>(&'a self, onlooker: Onlooker<'_>, opening: &Game, players: [Player<'a>; 2]) -> GameRecord {
        let [white, black] = players;
        thread::scope(|scope| {
            let mut seats = [(Color::White, white), (Color::Black, black)].map(|(color, Player { engine, terms })| {
                Seat::new(color, Player { engine, terms }, opening, self.adjudication.rules, &self.cancel)
            });
            let (mut game, mut moves) = (opening.clone(), Vec::new());
            let (outcome, end) = match self.play_moves(scope, &mut seats, &mut game, &mut moves, onlooker) {
                _ if self.is_cancelled() => (Outcome::Draw, Termination::Cancelled),
                Ok(result) => result,
                Err((side, fault)) => {
                    let is_flag = matches!(fault, Fault::Flag { .. });
                    let is_drawn = is_flag && !game.position().has_winning_material(!side);
                    (if is_drawn { Outcome::Draw } else { Outcome::Win(!side) }, Termination::Forfeit(side, fault))
                }
            };
            let record = GameRecord { game, moves, outcome, end };
            let reason = record.reason();
            // A game that was broken off has no result to learn from.
            if matches!(record.end, Termination::Cancelled) {
                return record;
            }
            // An engine that fails only now will be found out when its next game starts.
            for engine in seats.iter_mut().filter_map(|seat| seat.engine().ok()) {
                engine.game_over(&record.game, outcome, &reason);
            }
            record
        })
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    fn play_moves<'scope>(
        &self,
        scope: &'scope Scope<'scope, '_>,
        [white, black]: &mut [Seat<'scope>; 2],
        game: &mut Game,
        moves: &mut Vec<MoveRecord>,
        onlooker: Onlooker<'_>,
    ) -> Result<(Outcome, Termination), (Color, Fault)> {
        for (color, seat) in [(Color::White, &mut *white), (Color::Black, &mut *black)] {
            let started = seat.engine().and_then(|engine| engine.new_game(game.start().variant()));
            started.map_err(|error| (color, Fault::Engine(error)))?;
        }
        let by_rules =
            |game: &Game| game.verdict().map(|verdict| (verdict.outcome, Termination::Rules(verdict.ending)));
        let (mut result, mut streaks, mut would_draw) = (by_rules(game), Streaks::default(), false);
        while result.is_none() && !self.is_cancelled() {
            let turn = game.position().turn();
            let (mover, opponent) = if turn == Color::White { (&mut *white, &*black) } else { (&mut *black, &*white) };
            let (decision, mut record) = mover.think(game, opponent).map_err(|fault| (turn, fault))?;
            if decision.resigns {
                return Ok((Outcome::Win(!turn), Termination::Resignation));
            }
            if std::mem::replace(&mut would_draw, decision.would_draw) && would_draw {
                return Ok((Outcome::Draw, Termination::Agreement));
            }
            let Some(best) = decision.best.filter(|&best| game.position().is_legal(best)) else {
                let (text, cause) = (format!("{:?}", decision.best), "that is not a legal move".to_owned());
                return Err((turn, Fault::Engine(EngineError::IllegalMove { text, cause })));
            };
            onlooker(game, best, &mut record);
            game.play(best);
            result = by_rules(game).or_else(|| self.adjudication.judge(&mut streaks, game, record.line.as_ref()));
            moves.push(record);
            if let (None, Some(guess)) = (&result, decision.ponder.filter(|&guess| game.position().is_legal(guess))) {
                mover.ponder(scope, game, guess, opponent);
            }
        }
        Ok(result.unwrap_or((Outcome::Draw, Termination::Cancelled)))
    }
}
