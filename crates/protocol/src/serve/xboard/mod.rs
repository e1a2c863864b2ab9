//! The engine's side of the XBoard protocol: when to think, ponder or analyse, and what to do with the result.

mod clocks;
mod commands;
mod conduct;
mod edit;
mod lag;
mod replies;

use std::io;
use std::time::Instant;

use zeitnot_rules::{Color, Game, Move, Outcome, Position, Variant};

use self::clocks::Clocks;
use self::conduct::Outlook;
pub use self::conduct::{OPTIONS, options as own_options};
use self::edit::Editor;
use super::host::{Event, Host};
use super::input::split_word;
use crate::{Decision, EngineError, Limits, Line};

/// Whether a first line is XBoard's rather than UCI's.
pub fn opens_with(line: &str) -> bool {
    matches!(split_word(line).0, "xboard" | "protover" | "new" | "force")
}

enum Activity {
    Idle,
    Thinking,
    /// About the position after this guess.
    Pondering(Move),
    Analysing,
}

struct Session<'h> {
    host: &'h mut Host,
    game: Game,
    is_playable: bool,
    /// The engine's colour; none in force mode.
    side: Option<Color>,
    /// `white` or `black` has named the side that is not to move. The first protocol does that in passing, to say
    /// whose clock comes next, so the game is changed only if play goes on that way.
    turn_is_swapped: bool,
    analysing: bool,
    activity: Activity,
    /// When the engine's clock last started.
    since: Instant,
    clocks: Clocks,
    posts: bool,
    /// If the game is over, that has not been said yet.
    owes_result: bool,
    outlook: Outlook,
    /// A `ping` that comes while the engine thinks is answered after its move.
    pongs: Vec<String>,
    editor: Option<Editor>,
}

pub(super) fn serve(host: &mut Host, first: Event) -> io::Result<()> {
    let mut session = Session {
        host,
        game: Game::new(Position::start(Variant::Chess)),
        is_playable: true,
        side: Some(Color::Black),
        turn_is_swapped: false,
        analysing: false,
        activity: Activity::Idle,
        since: Instant::now(),
        clocks: Clocks::default(),
        posts: false,
        owes_result: false,
        outlook: Outlook::default(),
        pongs: Vec::new(),
        editor: None,
    };
    let (mut event, mut input_ended) = (first, false);
    loop {
        match event {
            Event::Command(line) if line == "quit" => return Ok(()),
            Event::Command(line) => session.obey(&line)?,
            // Without its arguments it is refused, and no earlier position stands in for the one that was meant.
            Event::CommandTooLong(word) if word == "setboard" => session.obey(&word)?,
            Event::CommandTooLong(word) => session.error("too long", &word)?,
            Event::EndOfInput => input_ended = true,
            Event::Line(line) => session.post(&line)?,
            Event::CurrentMove { .. } => {}
            Event::Text(text) => session.host.say(format_args!("# {text}"))?,
            Event::Finished(result) => session.finish(result)?,
        }
        session.resume()?;
        if input_ended && !matches!(session.activity, Activity::Thinking) {
            return Ok(());
        }
        event = session.host.next_event()?;
    }
}

impl Session<'_> {
    /// Starts whatever the state of the game calls for.
    fn resume(&mut self) -> io::Result<()> {
        if !matches!(self.activity, Activity::Idle)
            || !self.is_playable
            || self.turn_is_swapped
            || self.editor.is_some()
        {
            return Ok(());
        }
        if self.analysing {
            self.activity = Activity::Analysing;
            return self.host.start_search(self.game.clone(), Limits { infinite: true, ..Limits::default() });
        }
        if let Some(verdict) = self.game.verdict() {
            let says_so = std::mem::take(&mut self.owes_result) && self.side.is_some();
            return if says_so { self.host.say(replies::result(verdict, self.game.start().variant())) } else { Ok(()) };
        }
        if self.side == Some(self.game.position().turn()) {
            (self.activity, self.since) = (Activity::Thinking, Instant::now());
            // Setting it also makes the engine take the clock from us, not from its own count.
            let _ = self.host.set_option("nodestime", if self.clocks.node_rate.is_some() { "1" } else { "0" });
            self.host.start_search(self.game.clone(), self.clocks.limits(&self.game))?;
        }
        Ok(())
    }

    fn halt(&mut self) -> io::Result<()> {
        self.host.abandon_search();
        self.activity = Activity::Idle;
        self.answer_pings()
    }

    fn answer_pings(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.pongs).iter().try_for_each(|number| self.host.say(format_args!("pong {number}")))
    }

    fn post(&mut self, line: &Line) -> io::Result<()> {
        let text = match self.activity {
            Activity::Analysing => replies::thinking(self.game.position(), line),
            _ if !self.posts => return Ok(()),
            Activity::Pondering(guess) => {
                let moves = [&[guess], &line.moves[..]].concat();
                replies::thinking(self.game.position(), &Line { moves, ..line.clone() })
            }
            _ => replies::thinking(self.game.position(), line),
        };
        self.host.say(text)
    }

    fn opponent_plays(&mut self, played: Move) -> io::Result<()> {
        match self.activity {
            Activity::Pondering(guess) if guess == played => {
                self.host.control().inspect(|control| control.ponder_hit());
                self.host.note("the move was the one pondered on");
                (self.activity, self.since) = (Activity::Thinking, Instant::now());
            }
            _ => self.halt()?,
        }
        self.game.play(played);
        self.owes_result = true;
        Ok(())
    }

    fn finish(&mut self, result: Result<Decision, EngineError>) -> io::Result<()> {
        let was_thinking = matches!(std::mem::replace(&mut self.activity, Activity::Idle), Activity::Thinking);
        match result {
            Ok(decision) if was_thinking => self.play(decision)?,
            Ok(_) => self.analysing = false,
            Err(error) => {
                (self.side, self.analysing) = (None, false);
                self.host.say(format_args!("tellusererror {error}"))?;
            }
        }
        // A result belongs to the move, so it comes before any pong.
        self.resume()?;
        self.answer_pings()
    }

    fn play(&mut self, decision: Decision) -> io::Result<()> {
        self.take_stock(&decision);
        let Some(best) = decision.best.filter(|_| !self.resigns(&decision)) else {
            self.side = None;
            return self.host.say("resign");
        };
        let root = self.game.position().clone();
        self.game.play(best);
        self.clocks.charge(&self.game, self.since.elapsed(), decision.nodes.unwrap_or(0));
        self.owes_result = true;
        let verdict = self.game.verdict();
        // A claim that comes after the move could lose a race with the opponent's reply; an offer before it cannot.
        if decision.offers_draw || self.offers_draw() || verdict.is_some_and(|verdict| verdict.outcome == Outcome::Draw)
        {
            self.host.say("offer draw")?;
        }
        self.host.say(format_args!("move {}", replies::move_text(best, self.game.start().variant())))?;
        self.report_score(&root)?;

        let may_ponder = self.host.is_on("Ponder") && self.clocks.node_rate.is_none() && verdict.is_none();
        if let Some(guess) = decision.ponder.filter(|_| may_ponder) {
            let mut expected = self.game.clone();
            expected.play(guess);
            if expected.verdict().is_none() {
                self.activity = Activity::Pondering(guess);
                let limits = Limits { ponder: true, ..self.clocks.limits(&expected) };
                self.host.start_search(expected, limits)?;
            }
        }
        Ok(())
    }
}
