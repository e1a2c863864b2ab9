//! The engine's side of UCI.
//!
//! A command that arrives during a search waits its turn, unless it steers the search. So a script can be piped in.

mod command_file;
mod commands;
mod ending;
mod replies;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::time::Instant;

use zeitnot_rules::{Game, Position, UciMove, Variant};

use self::ending::Play;
use super::host::{Event, Host};
use super::input::{LONGEST_COMMAND, split_word};
use super::people;
use crate::{Decision, EngineError, Limits, Line, OptionKind, OptionSpec, OptionValue};

const CHESS960: &str = "UCI_Chess960";
const VARIANT: &str = "UCI_Variant";
const SHOW_WDL: &str = "UCI_ShowWDL";
const SHOW_LINES: &str = "Output Search Depth Info";
const SHOW_TOTALS: &str = "Output Total Times and Nodes";
const SHOW_CURRENT_MOVE: &str = "Output Current Move Info";
const CONSOLE: &str = "Console Mode";
const COMMAND_FILE: &str = "CommandFile";
const LINES: &str = "MultiPV";

/// So that a command file that names itself ends.
const DEEPEST_COMMAND_FILE: u8 = 8;

/// The options that belong to the protocol, not to the engine.
pub fn own_options() -> Vec<OptionSpec> {
    let check = |name, default| OptionSpec::new(name, OptionKind::Check { default });
    let choices = Variant::ALL.iter().map(Variant::to_string).collect();
    vec![
        check(CHESS960, false),
        OptionSpec::new(VARIANT, OptionKind::Combo { default: Variant::Chess.to_string(), choices }),
        check(SHOW_WDL, false),
        check(SHOW_LINES, true),
        check(SHOW_TOTALS, true),
        check(SHOW_CURRENT_MOVE, true),
        check(CONSOLE, false),
        OptionSpec::new(COMMAND_FILE, OptionKind::Text { default: String::new() }),
    ]
}

struct Waiting {
    line: String,
    /// How many command files deep it was found.
    nesting: u8,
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
                return Ok(());
            }
            // Nobody is left to say `stop`.
            Some(running) if session.quitting || (session.input_ended && running.is_endless()) => session.stop(),
            _ => {}
        }
        event = session.host.next_event()?;
    }
}

fn variant(host: &Host) -> Variant {
    let named = match host.value(VARIANT) {
        Some(OptionValue::Text(name)) => name.parse().unwrap_or_default(),
        _ => Variant::Chess,
    };
    if named == Variant::Chess && host.is_on(CHESS960) { Variant::Chess960 } else { named }
}

impl Session<'_> {
    fn take(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Command(line) => return self.hear(line),
            Event::CommandTooLong => {
                self.complain(format_args!("a command may have at most {LONGEST_COMMAND} bytes"))?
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
        match (split_word(&line).0, &self.running) {
            ("quit", Some(_)) => self.quitting = true,
            // Commands that wait behind an endless search would make the other side wait for ever.
            ("isready", Some(running)) if self.waiting.is_empty() || running.is_endless() => {
                self.host.say("readyok")?
            }
            _ => self.waiting.push_back(Waiting { line, nesting: 0 }),
        }
        self.steer();
        Ok(())
    }

    /// A `stop` or `ponderhit` is meant for the last search that was asked for before it.
    fn steer(&mut self) {
        let (Some(running), Some(control)) = (&mut self.running, self.host.control()) else { return };
        for word in self.waiting.range(running.heeded..).map(|next| split_word(&next.line).0) {
            match word {
                "stop" => return control.stop(),
                "ponderhit" => {
                    running.is_pondering = false;
                    control.ponder_hit();
                }
                "go" | "analyze" if !running.is_endless() => return,
                _ => {}
            }
            running.heeded += 1;
        }
    }

    fn stop(&self) {
        self.host.control().inspect(|control| control.stop());
    }

    fn obey(&mut self, command: &Waiting) -> io::Result<()> {
        let (word, arguments) = split_word(&command.line);
        let done = match word {
            "" | "stop" | "ponderhit" | "debug" | "register" => Ok(()),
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
            "position" => match commands::position(arguments, variant(self.host)) {
                Ok((game, warnings)) => {
                    self.game = game;
                    self.play.follow(&self.game);
                    return warnings.iter().try_for_each(|warning| self.complain(warning));
                }
                Err(cause) => Err(cause),
            },
            "go" | "analyze" => match self.prepare_search(word, arguments) {
                Ok(limits) => return self.start(limits),
                Err(cause) => Err(cause),
            },
            _ => Err("there is no such command".to_owned()),
        };
        done.or_else(|cause| self.complain(format_args!("{word:.40}: {cause}")))
    }

    /// Tells the engine how the game that it played has ended, if that is plain.
    fn end_game(&mut self) {
        if let Some((game, outcome)) = std::mem::take(&mut self.play).ending() {
            self.host.engine().game_over(&game, outcome, "");
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let identity = &self.host.identity;
        let mut lines = vec![format!("id name {}", identity.name), format!("id author {}", identity.author)];
        lines.extend(self.host.specs().iter().map(replies::option));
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

    fn prepare_search(&mut self, word: &str, arguments: &str) -> Result<Limits, String> {
        let position = self.game.position();
        let mut limits = commands::go(arguments, position)?;
        let (is_bounded, is_pondering) = (commands::is_bounded(&limits, position.turn()), limits.ponder);
        let listing = match (word, self.host.value(LINES)) {
            ("go", _) => None,
            _ if is_pondering || !is_bounded => return Err("give a limit, as in analyze depth 12".to_owned()),
            (_, Some(OptionValue::Spin(before))) => {
                self.host
                    .set_option(LINES, &position.count_moves().max(1).to_string())
                    .map_err(|error| error.to_string())?;
                // So that even a lone move is searched, and not played from a book.
                if limits.search_moves.is_empty() {
                    limits.search_moves = position.legal_moves().to_vec();
                }
                Some((Vec::new(), before))
            }
            _ => return Err(format!("the engine has no option {LINES}")),
        };
        self.running = Some(Running { started: Instant::now(), is_bounded, is_pondering, heeded: 0, listing });
        Ok(limits)
    }

    fn start(&mut self, limits: Limits) -> io::Result<()> {
        self.host.start_search(self.game.clone(), limits)?;
        self.steer();
        Ok(())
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
            return self.host.say(format_args!("Best move: {best}"));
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
