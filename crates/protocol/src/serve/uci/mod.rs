//! The engine's side of UCI.
//!
//! A command that arrives during a search waits its turn, unless it steers the search. So a script can be piped in.

mod command_file;
mod commands;
mod ending;
mod options;
mod replies;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::time::Instant;

use zeitnot_rules::{Game, Position, UciMove};

use self::ending::Play;
pub use self::options::own_options;
use self::options::{COMMAND_FILE, CONSOLE, LINES, SHOW_CURRENT_MOVE, SHOW_LINES, SHOW_TOTALS, SHOW_WDL, variant};
use super::host::{Event, Host};
use super::input::{LONGEST_COMMAND, split_word};
use super::{people, xboard};
use crate::{Decision, EngineError, Limits, Line, OptionValue};

/// So that a command file that names itself ends.
const DEEPEST_COMMAND_FILE: u8 = 8;

struct Waiting {
    line: String,
    /// How many command files deep it was found.
    nesting: u8,
}

impl Waiting {
    fn word(&self) -> &str {
        split_word(commands::find_command(&self.line).1).0
    }
}

struct Running {
    started: Instant,
    is_bounded: bool,
    is_pondering: bool,
    /// How many of the waiting commands have been looked at for one that steers it.
    heeded: usize,
    /// For `analyze`: the latest line of each rank, and the number of lines to go back to.
    listing: Option<(Vec<Line>, i64)>,
}

impl Running {
    /// Whether only a command can end it.
    fn is_endless(&self) -> bool {
        self.is_pondering || !self.is_bounded
    }
}

struct Session<'h> {
    host: &'h mut Host,
    game: Game,
    /// The last `position` was refused, so `game` is not what the other side has.
    is_refused: bool,
    /// A `go` for a refused position must not be answered until it is stopped.
    owes_null_move: bool,
    /// `uci` has been heard, so a program is listening.
    has_client: bool,
    play: Play,
    running: Option<Running>,
    waiting: VecDeque<Waiting>,
    input_ended: bool,
    quitting: bool,
}

pub(super) fn serve(host: &mut Host, first: Event) -> io::Result<()> {
    let game = Game::new(Position::start(variant(host)));
    let mut session = Session {
        host,
        game,
        is_refused: false,
        owes_null_move: false,
        has_client: false,
        play: Play::default(),
        running: None,
        waiting: VecDeque::new(),
        input_ended: false,
        quitting: false,
    };
    if let Some(OptionValue::Text(path)) = session.host.value(COMMAND_FILE)
        && let Err(cause) = session.queue_file(&path, 0)
    {
        session.complain(cause)?;
    }
    let mut event = first;
    loop {
        session.take(event)?;
        while session.running.is_none()
            && !session.quitting
            && let Some(next) = session.waiting.pop_front()
        {
            session.obey(&next)?;
        }
        match &session.running {
            None if session.quitting || session.input_ended => {
                session.end_game();
                return session.pay_null_move();
            }
            // Nobody is left to say `stop`.
            Some(running) if session.quitting || (session.input_ended && running.is_endless()) => session.stop(),
            _ => {}
        }
        event = session.host.next_event()?;
    }
}

impl Session<'_> {
    fn take(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Command(line) => return self.hear(line),
            Event::CommandTooLong(word) => {
                self.complain(format_args!("a command may have at most {LONGEST_COMMAND} bytes"))?;
                // Without their arguments, the one is refused and the other is answered at once.
                match word.as_str() {
                    "position" => self.hear(word)?,
                    "go" => self.hear("go depth 1".to_owned())?,
                    _ => {}
                }
            }
            Event::EndOfInput => self.input_ended = true,
            Event::Line(line) => match self.running.as_mut().and_then(|running| running.listing.as_mut()) {
                Some((lines, _)) => {
                    lines.retain(|earlier| earlier.rank != line.rank);
                    lines.push(line);
                }
                None if self.host.is_on(SHOW_LINES) => self.show(&line)?,
                None => {}
            },
            Event::CurrentMove { depth, current, number }
                if self.host.is_on(SHOW_CURRENT_MOVE) && !self.host.is_on(CONSOLE) =>
            {
                let current = UciMove::from_move(current, self.game.position().variant());
                self.host.say(format_args!("info depth {depth} currmove {current} currmovenumber {number}"))?;
            }
            Event::CurrentMove { .. } => {}
            Event::Text(text) => self.complain(text)?,
            Event::Finished(result) => self.finish(result)?,
        }
        Ok(())
    }

    fn hear(&mut self, line: String) -> io::Result<()> {
        let command = Waiting { line, nesting: 0 };
        match (command.word(), &self.running) {
            ("quit", Some(_)) => self.quitting = true,
            ("isready", Some(_)) => self.host.say("readyok")?,
            _ => self.waiting.push_back(command),
        }
        self.steer()
    }

    /// A `stop` or `ponderhit` is meant for the last search that was asked for before it.
    fn steer(&mut self) -> io::Result<()> {
        let (Some(running), Some(control)) = (&mut self.running, self.host.control().cloned()) else { return Ok(()) };
        for next in self.waiting.range_mut(running.heeded..) {
            match next.word() {
                "stop" => {
                    control.stop();
                    break;
                }
                "ponderhit" => {
                    running.is_pondering = false;
                    control.ponder_hit();
                }
                // It came in a command file, or before this search began.
                "isready" => {
                    next.line.clear();
                    self.host.say("readyok")?;
                }
                "go" | "analyze" if !running.is_endless() => break,
                _ => {}
            }
            running.heeded += 1;
        }
        Ok(())
    }

    fn stop(&self) {
        self.host.control().inspect(|control| control.stop());
    }

    fn obey(&mut self, command: &Waiting) -> io::Result<()> {
        let (unknown, known) = commands::find_command(&command.line);
        if !unknown.is_empty() {
            self.complain(commands::skipped(unknown))?;
        }
        let (word, arguments) = split_word(known);
        let done = match word {
            "stop" | "ponderhit" => return self.pay_null_move(),
            "quit" => {
                self.quitting = true;
                Ok(())
            }
            "uci" => return self.introduce(),
            "isready" => return self.host.say("readyok"),
            "result" => commands::result(arguments).map(|outcome| {
                self.play = Play::default();
                self.host.engine().game_over(&self.game, outcome, "");
            }),
            "ucinewgame" => {
                self.end_game();
                let variant = variant(self.host);
                self.host.engine().new_game(variant).map_err(|error| error.to_string())
            }
            "setoption" => self.set_option(arguments, command.nesting),
            "position" => return self.set_position(arguments),
            "go" | "analyze" => return self.search(word, arguments),
            _ => Ok(()),
        };
        done.or_else(|cause| self.complain(format_args!("{word}: {cause}")))
    }

    fn set_position(&mut self, arguments: &str) -> io::Result<()> {
        let read = commands::position(arguments, variant(self.host));
        self.is_refused = read.is_err();
        match read {
            Ok((game, remarks)) => {
                self.game = game;
                self.play.follow(&self.game);
                remarks.iter().try_for_each(|remark| self.complain(remark))
            }
            Err(cause) => self.complain(format_args!("position: {cause}")),
        }
    }

    fn pay_null_move(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.owes_null_move) { self.host.say("bestmove 0000") } else { Ok(()) }
    }

    /// Tells the engine how the game that it played has ended, if that is plain.
    fn end_game(&mut self) {
        if let Some((game, outcome)) = std::mem::take(&mut self.play).ending() {
            self.host.engine().game_over(&game, outcome, "");
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.has_client = true;
        let identity = &self.host.identity;
        let mut lines = vec![format!("id name {}", identity.name), format!("id author {}", identity.author)];
        lines.extend(
            self.host.specs().iter().filter(|spec| !xboard::OPTIONS.contains(&&*spec.name)).map(replies::option),
        );
        lines.into_iter().try_for_each(|line| self.host.say(line))?;
        self.host.say("uciok")
    }

    fn set_option(&mut self, arguments: &str, nesting: u8) -> Result<(), String> {
        let (name, value) = commands::setoption(arguments)?;
        if name.eq_ignore_ascii_case(COMMAND_FILE) {
            return self.queue_file(value, nesting);
        }
        self.host.set_option(&name, value).map_err(|error| error.to_string())?;
        if variant(self.host) != self.game.start().variant() {
            self.game = Game::new(Position::start(variant(self.host)));
        }
        Ok(())
    }

    /// Puts a file's commands ahead of those that wait.
    fn queue_file(&mut self, path: &str, nesting: u8) -> Result<(), String> {
        if path.is_empty() || path == "<empty>" {
            return Ok(());
        }
        if nesting >= DEEPEST_COMMAND_FILE {
            self.waiting.retain(|waiting| waiting.nesting == 0);
            return Err(format!("{path}: command files may nest at most {DEEPEST_COMMAND_FILE} deep"));
        }
        let lines = command_file::read(path).map_err(|problem| problem.to_string())?;
        let mut commands: VecDeque<_> = lines.into_iter().map(|line| Waiting { line, nesting: nesting + 1 }).collect();
        commands.append(&mut self.waiting);
        self.waiting = commands;
        Ok(())
    }

    fn search(&mut self, word: &str, arguments: &str) -> io::Result<()> {
        self.pay_null_move()?;
        let (mut limits, remarks) = commands::go(arguments, self.game.position());
        if self.is_refused {
            self.complain(format_args!("{word}: the last position was refused"))?;
            self.owes_null_move = true;
            return if limits.infinite || limits.ponder { Ok(()) } else { self.pay_null_move() };
        }
        remarks.iter().try_for_each(|remark| self.complain(format_args!("{word}: {remark}")))?;
        let (is_bounded, is_pondering) = (commands::is_bounded(&limits, self.game.position().turn()), limits.ponder);
        let listing = match (word == "analyze").then(|| self.list_every_move(&mut limits)).transpose() {
            Ok(lines_before) => lines_before.map(|before| (Vec::new(), before)),
            Err(cause) => return self.complain(format_args!("{word}: {cause}")),
        };
        self.running = Some(Running { started: Instant::now(), is_bounded, is_pondering, heeded: 0, listing });
        self.host.start_search(self.game.clone(), limits)?;
        self.steer()
    }

    /// Prepares for `analyze`, and gives the number of lines to go back to.
    fn list_every_move(&mut self, limits: &mut Limits) -> Result<i64, String> {
        let position = self.game.position();
        if limits.ponder || !commands::is_bounded(limits, position.turn()) {
            return Err("give a limit, as in analyze depth 12".to_owned());
        }
        let Some(OptionValue::Spin(before)) = self.host.value(LINES) else {
            return Err(format!("the engine has no option {LINES}"));
        };
        self.host.set_option(LINES, &position.count_moves().max(1).to_string()).map_err(|error| error.to_string())?;
        // So that even a lone move is searched, and not played from a book.
        if limits.search_moves.is_empty() {
            limits.search_moves = position.legal_moves().to_vec();
        }
        Ok(before)
    }

    fn finish(&mut self, result: Result<Decision, EngineError>) -> io::Result<()> {
        let running = self.running.take().expect("a search was running");
        let is_play = !running.is_endless() && running.listing.is_none();
        if let Some((mut lines, before)) = running.listing {
            self.host.set_option(LINES, &before.to_string()).map_err(io::Error::other)?;
            lines.sort_by_key(|line| line.rank);
            lines.iter().try_for_each(|line| self.show(line))?;
        }
        let decision = result.or_else(|error| self.complain(error).map(|()| Decision::default()))?;
        if is_play {
            self.play.add(&self.game, &decision);
        }
        let position = self.game.position();
        if self.host.is_on(CONSOLE) {
            let best = decision.best.map_or_else(|| "none".to_owned(), |best| people::moves(position, &[best]));
            self.host.say(format_args!("Best move: {best}"))?;
            if !self.has_client {
                return Ok(());
            }
        }
        if let Some(nodes) = decision.nodes.filter(|_| self.host.is_on(SHOW_TOTALS)) {
            self.host.say(format_args!("info {}", replies::effort(nodes, running.started.elapsed())))?;
        }
        self.host.say(replies::best_move(&decision, position.variant()))
    }

    fn show(&mut self, line: &Line) -> io::Result<()> {
        let position = self.game.position();
        if self.host.is_on(CONSOLE) {
            return self.host.say(people::line(position, line));
        }
        let chances = self.host.chances.filter(|_| self.host.is_on(SHOW_WDL)).map(|chances| chances(line.score));
        self.host.say(replies::line(line, position.variant(), chances))
    }

    fn complain(&mut self, message: impl Display) -> io::Result<()> {
        self.host.say(format_args!("info string {message}"))
    }
}
