//! One game's moves, seats and clocks, and what each action does to them.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use zeitnot_arena::Clock;
use zeitnot_formats::pgn::{PgnGame, clock_command};
use zeitnot_rules::{Color, Game, Move, Position};

use super::conclusion::{Conclusion, Interruption};
use super::drills::Drill;
use crate::board::{Start, read_move, uci};
use crate::error::{Result, require};
use crate::library::collections::MY_GAMES;
use crate::new_game::{Bidding, Seat, Timing};
use crate::opponent::Opponent;
use crate::store::Store;
use crate::store::games::Entry;

/// What the library keeps.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedGame {
    start: Start,
    date: String,
    pub seats: [Seat; 2],
    pub timing: Timing,
    pub drill: Option<Drill>,
    pub bidding: Option<Bidding>,
    /// Each with the milliseconds that it took, from which the clocks follow.
    moves: Vec<(String, u64)>,
    /// The milliseconds that the next move has taken so far.
    pub spent: u64,
    /// The clocks stand, and the computer waits.
    pub is_halted: bool,
    pub interruption: Option<Interruption>,
}

impl SavedGame {
    pub fn new(start: &Position, seats: [Seat; 2], timing: Timing, date: String) -> SavedGame {
        let (start, moves) = (Start::of(start), Vec::new());
        SavedGame {
            start,
            date,
            seats,
            timing,
            drill: None,
            bidding: None,
            moves,
            spent: 0,
            is_halted: false,
            interruption: None,
        }
    }
}

#[derive(Clone)]
pub struct Play {
    pub record: SavedGame,
    game: Game,
    /// When `spent` was last brought up to date.
    settled: Instant,
}

impl Play {
    pub fn new(record: SavedGame) -> Result<Play> {
        let mut game = Game::new(record.start.position()?);
        for (text, _) in &record.moves {
            game.play(read_move(text, game.position())?);
        }
        record.timing.check()?;
        Ok(Play { record, game, settled: Instant::now() })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn opponent(&self, color: Color) -> Option<&Opponent> {
        self.record.seats[color.index()].opponent()
    }

    pub fn conclusion(&self) -> Option<Conclusion> {
        Conclusion::of(&self.game, self.record.interruption, self.record.timing)
    }

    pub fn is_going(&self) -> bool {
        !self.record.is_halted && self.conclusion().is_none()
    }

    /// While the computer is stopped, a person may move for it.
    pub fn awaits_person(&self) -> bool {
        self.conclusion().is_none() && (self.record.is_halted || self.opponent(self.turn()).is_none())
    }

    /// The first move is free, so that nobody's time runs before the game has been seen.
    pub fn clock_runs(&self) -> bool {
        self.is_going() && !self.game.moves().is_empty()
    }

    /// Charges the time that has passed. It must come before any change.
    pub fn settle(&mut self) {
        let passed = self.settled.elapsed().as_millis() as u64;
        self.settled += Duration::from_millis(passed);
        self.record.spent += if self.clock_runs() { passed } else { 0 };
    }

    /// Both clocks as last settled. `after_move` is shown the mover's after each move.
    fn replay_clocks(&self, mut after_move: impl FnMut(&Clock)) -> Option<[Clock; 2]> {
        let [white, black] = Color::ALL.map(|color| Some(Clock::new(&self.record.timing.control(color).ok()??, 1)));
        let (mut clocks, nanoseconds) = ([white?, black?], |millis| Duration::from_millis(millis).as_nanos());
        for (&(_, took), before) in self.record.moves.iter().zip(self.game.positions()) {
            let clock = &mut clocks[before.turn().index()];
            clock.charge(nanoseconds(took));
            clock.next_move();
            after_move(clock);
        }
        clocks[self.turn().index()].charge(nanoseconds(self.record.spent));
        Some(clocks)
    }

    pub fn clocks(&self) -> Option<[Clock; 2]> {
        self.replay_clocks(|_| {})
    }

    pub fn is_out_of_time(&self) -> bool {
        self.clock_runs() && self.clocks().is_some_and(|clocks| clocks[self.turn().index()].left() == 0)
    }

    pub fn make(&mut self, played: Move) {
        self.record.moves.push((uci(played, self.game.position()), std::mem::take(&mut self.record.spent)));
        self.game.play(played);
        self.record.is_halted = false;
    }

    pub fn person_moves(&mut self, played: Move) -> Result<()> {
        self.require_unfinished()?;
        require(self.awaits_person(), "it is the computer's move")?;
        self.make(played);
        Ok(())
    }

    pub fn set_halted(&mut self, is_halted: bool) -> Result<()> {
        self.require_unfinished()?;
        self.record.is_halted = is_halted;
        Ok(())
    }

    /// The plies that taking back would undo: as far as a person's last move, or one if nobody plays.
    fn plies_to_take_back(&self) -> Option<usize> {
        let has_person = self.person().is_some();
        let earlier = self.game.positions().iter().rev().skip(1);
        Some(1 + earlier.map(Position::turn).position(|turn| !has_person || self.opponent(turn).is_none())?)
    }

    pub fn can_take_back(&self) -> bool {
        self.record.interruption.is_some() || self.plies_to_take_back().is_some()
    }

    /// A resignation, an agreed draw or a fallen flag is undone first, by itself.
    pub fn take_back(&mut self) -> Result<()> {
        require(self.can_take_back(), "there is no move to take back")?;
        if self.record.interruption.take().is_none() {
            for _ in 0..self.plies_to_take_back().unwrap_or(0) {
                self.game.undo();
                self.record.moves.pop();
            }
        }
        (self.record.spent, self.record.is_halted) = (0, self.person().is_none());
        Ok(())
    }

    /// Who an offer or a resignation comes from: the one person, or of two the one to move.
    pub fn person(&self) -> Option<Color> {
        [self.turn(), !self.turn()].into_iter().find(|&color| self.opponent(color).is_none())
    }

    pub fn person_resigns(&mut self) -> Result<()> {
        self.interrupt(Interruption::Resignation(self.person().unwrap_or(self.turn()).into()))
    }

    pub fn agree_draw(&mut self, offered_in: &Game) -> Result<()> {
        require(self.game == *offered_in, "a move was made, so the offer has lapsed")?;
        self.interrupt(Interruption::Agreement)
    }

    pub fn interrupt(&mut self, interruption: Interruption) -> Result<()> {
        self.require_unfinished()?;
        self.record.interruption = Some(interruption);
        Ok(())
    }

    pub fn switch_sides(&mut self) -> Result<()> {
        self.require_unfinished()?;
        match Color::ALL.map(|color| self.opponent(color).is_some()) {
            [true, true] => return Ok(()),
            [false, false] => {
                self.record.seats[self.turn().index()] = Seat::Computer { opponent: Opponent::strongest() }
            }
            _ => self.record.seats.reverse(),
        }
        self.set_halted(false)
    }

    pub fn seat(&mut self, color: Color, seat: Seat) -> Result<()> {
        self.record.seats[color.index()] = seat;
        self.set_halted(false)
    }

    pub fn require_unfinished(&self) -> Result<()> {
        require(self.conclusion().is_none(), "the game is over")
    }

    /// Adds it to the user's own games, and gives its id.
    pub fn insert(&self, store: &Store) -> Result<i64> {
        self.entry()?.insert(&store.db(), MY_GAMES)
    }

    pub fn entry(&self) -> Result<Entry> {
        let mut times = Vec::new();
        self.replay_clocks(|clock| times.push(clock_command(Duration::from_millis(clock.left() / 100 * 100))));
        let mut pgn = PgnGame::from_commented_game(&self.game, |ply, comment| comment.extend(times.get(ply).cloned()));
        let SavedGame { seats, timing, drill, date, .. } = &self.record;
        let is_armageddon = matches!(timing, Timing::Armageddon { .. });
        pgn.tags.set("Event", drill.map_or(if is_armageddon { "Armageddon" } else { "Casual game" }, Drill::title));
        pgn.tags.set("Date", date);
        for color in Color::ALL {
            pgn.tags.set(&color.to_string(), seats[color.index()].name());
            if let Some(control) = timing.control(color)?.and_then(|control| control.to_pgn()) {
                pgn.tags
                    .set(&if is_armageddon { format!("{color}TimeControl") } else { "TimeControl".into() }, control);
            }
        }
        if let Some(conclusion) = self.conclusion() {
            pgn.tags.set_outcome(Some(conclusion.outcome));
            let is_flag = matches!(self.record.interruption, Some(Interruption::Flag(_)));
            pgn.tags.set("Termination", if is_flag { "time forfeit" } else { "normal" });
        }
        Ok(Entry::new(pgn, Some(serde_json::to_string(&self.record)?)))
    }
}
