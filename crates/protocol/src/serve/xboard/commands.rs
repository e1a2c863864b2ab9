//! What each XBoard command does to the game.

use std::io;
use std::time::Duration;

use zeitnot_rules::{Color, Game, MoveError, Position, San, Variant};

use super::conduct::Outlook;
use super::edit::{Editor, set_up};
use super::{Activity, Session, replies};
use crate::EngineError;
use crate::serve::input::{parse_amount, parse_outcome, split_word};
use crate::serve::opponent;

const UNPLAYABLE: &str = "no legal position is set up";

/// These ask for nothing that the engine must act on.
const IGNORED: [&str; 11] =
    ["", "xboard", "accepted", "rejected", "random", "computer", "bk", ".", "lift", "put", "hover"];

impl Session<'_> {
    pub(super) fn obey(&mut self, line: &str) -> io::Result<()> {
        if self.editor.is_some() {
            return self.edit(line);
        }
        let (word, arguments) = split_word(line);
        let understood = match word {
            _ if IGNORED.contains(&word) => Some(()),
            "protover" => {
                return replies::features(&self.host.identity, self.host.specs())
                    .into_iter()
                    .try_for_each(|line| self.host.say(line));
            }
            "ping" if matches!(self.activity, Activity::Thinking) => {
                self.pongs.push(arguments.to_owned());
                Some(())
            }
            "ping" => return self.host.say(format_args!("pong {arguments}")),
            "?" => {
                self.host
                    .control()
                    .filter(|_| matches!(self.activity, Activity::Thinking))
                    .inspect(|control| control.stop());
                Some(())
            }
            "post" | "nopost" => {
                self.posts = word == "post";
                Some(())
            }
            "ics" => {
                self.clocks.lag = (arguments != "-").then(|| self.clocks.lag.take().unwrap_or_default());
                Some(())
            }
            "name" => return self.greet(),
            "rating" => {
                self.host.lead = opponent::lead_in(arguments);
                Some(())
            }
            "time" => centiseconds(arguments).map(|left| self.clocks.report_own(left)),
            "otim" => centiseconds(arguments).map(|left| self.clocks.opponents = left),
            "level" => self.clocks.set_level(arguments),
            "st" => self.clocks.set_move_time(arguments),
            "sd" => parse_amount(arguments).map(|depth| self.clocks.depth = u32::try_from(depth).ok()),
            "nps" => parse_amount(arguments).map(|rate| self.clocks.node_rate = Some(rate).filter(|&rate| rate > 0)),
            "hint" => return self.hint(),
            "draw" => return self.consider_draw(),
            "usermove" => return self.take_move(arguments),
            _ if line.parse::<San>().is_ok() => return self.take_move(line),
            _ => return self.interrupt_for(word, arguments, line),
        };
        understood.map_or_else(|| self.error("bad argument", line), Ok)
    }

    /// The commands that end any search.
    fn interrupt_for(&mut self, word: &str, arguments: &str, line: &str) -> io::Result<()> {
        let action: fn(&mut Self, &str, &str) -> Result<(), String> = match word {
            "new" | "variant" => Self::new_game,
            "force" | "go" | "playother" | "white" | "black" | "analyze" | "exit" => Self::change_sides,
            "undo" | "remove" | "setboard" | "edit" => Self::change_position,
            "hard" | "easy" | "memory" | "cores" | "egtpath" | "option" => Self::change_option,
            "result" => Self::end_game,
            _ => return self.error("unknown command", line),
        };
        self.halt()?;
        match action(self, word, arguments) {
            Err(cause) if word == "setboard" => self.host.say(format_args!("tellusererror Illegal position: {cause}")),
            Err(cause) => self.error(&cause, line),
            Ok(()) if word == "variant" => {
                replies::setup(self.game.start()).map_or(Ok(()), |setup| self.host.say(setup))
            }
            Ok(()) => Ok(()),
        }
    }

    fn new_game(&mut self, word: &str, name: &str) -> Result<(), String> {
        // If it is refused, the game must not go on by other rules than were meant.
        self.is_playable = false;
        let variant = if word == "new" { Variant::Chess } else { name.parse().map_err(|_| "unsupported variant")? };
        match self.host.engine().new_game(variant) {
            // The game can go on without that option. The search says why in a comment, which XBoard never takes for
            // the fatal error that it sees in any other line with the words "No such file".
            Ok(()) | Err(EngineError::BadOption { .. }) => {}
            Err(error) => return Err(error.to_string()),
        }
        if word == "new" {
            self.clocks.reset();
            (self.side, self.host.lead) = (Some(Color::Black), None);
        }
        self.start_from(Ok(Position::start(variant)))
    }

    /// After a position that was refused, no move is taken until another has been set up.
    fn start_from(&mut self, position: Result<Position, String>) -> Result<(), String> {
        (self.is_playable, self.outlook, self.turn_is_swapped) = (position.is_ok(), Outlook::default(), false);
        self.game = Game::new(position?);
        Ok(())
    }

    fn settle_turn(&mut self) -> Result<(), String> {
        if std::mem::take(&mut self.turn_is_swapped) {
            self.game = Game::new(self.game.position().after_pass().ok_or("the side that is not to move is in check")?);
        }
        Ok(())
    }

    fn change_sides(&mut self, word: &str, _: &str) -> Result<(), String> {
        if word == "go" && !self.is_playable {
            return Err(UNPLAYABLE.to_owned());
        }
        if matches!(word, "go" | "playother" | "analyze") {
            self.settle_turn()?;
        }
        let turn = self.game.position().turn();
        self.side = match word {
            "go" => Some(turn),
            "playother" => Some(!turn),
            "white" | "black" => {
                let to_move = if word == "white" { Color::White } else { Color::Black };
                self.turn_is_swapped = to_move != turn;
                self.side.map(|_| !to_move)
            }
            _ => None,
        };
        if matches!(word, "analyze" | "exit" | "go") {
            self.analysing = word == "analyze";
            // An engine without the option analyses as it plays.
            let _ = self.host.set_option("UCI_AnalyseMode", &self.analysing.to_string());
        }
        self.owes_result = word == "go";
        Ok(())
    }

    fn change_position(&mut self, word: &str, fen: &str) -> Result<(), String> {
        match word {
            "setboard" => return self.start_from(set_up(fen, self.game.start().variant())),
            "edit" => self.editor = Some(Editor::new(self.game.position())),
            _ => {
                let plies = if word == "undo" { 1 } else { 2 };
                if self.game.moves().len() < plies {
                    return Err("no move to take back".to_owned());
                }
                for _ in 0..plies {
                    self.game.undo();
                }
                self.outlook = Outlook::default();
            }
        }
        Ok(())
    }

    fn change_option(&mut self, word: &str, arguments: &str) -> Result<(), String> {
        let (name, value) = match word {
            "hard" => ("Ponder", "true"),
            "easy" => ("Ponder", "false"),
            "memory" => ("Hash", arguments),
            "cores" => ("Threads", arguments),
            "egtpath" => ("SyzygyPath", arguments.strip_prefix("syzygy").ok_or("only Syzygy tables are read")?.trim()),
            _ => arguments.split_once('=').unwrap_or((arguments, "")),
        };
        self.host.set_option(name, value).map(drop).map_err(|error| error.to_string())
    }

    fn end_game(&mut self, _: &str, arguments: &str) -> Result<(), String> {
        self.side = None;
        let (result, reason) = split_word(arguments);
        if let Some(outcome) = parse_outcome(result) {
            self.host.engine().game_over(&self.game, outcome, reason.trim_matches(['{', '}']));
        }
        Ok(())
    }

    fn edit(&mut self, line: &str) -> io::Result<()> {
        if let Some(editor) = self.editor.take_if(|_| line == ".") {
            let turn = self.game.position().turn();
            let position = editor.finish(if self.turn_is_swapped { !turn } else { turn }, self.game.start().variant());
            return self
                .start_from(position)
                .or_else(|cause| self.host.say(format_args!("tellusererror Illegal position: {cause}")));
        }
        self.editor
            .as_mut()
            .and_then(|editor| editor.apply(line))
            .map_or_else(|| self.error("not an edit command", line), Ok)
    }

    fn take_move(&mut self, text: &str) -> io::Result<()> {
        let settled = self.settle_turn();
        let played = match text.parse::<San>().map(|san| san.to_move(self.game.position())) {
            _ if let Err(cause) = settled => Err(cause),
            _ if !self.is_playable => Err(UNPLAYABLE.to_owned()),
            _ if matches!(self.activity, Activity::Thinking) => Err("it is not your turn".to_owned()),
            Ok(Ok(played)) => Ok(played),
            Ok(Err(MoveError::Illegal(reason))) => Err(reason.to_string()),
            Ok(Err(_)) => Err("ambiguous".to_owned()),
            Err(_) => Err("not a move".to_owned()),
        };
        match played {
            Ok(played) => self.opponent_plays(played),
            Err(reason) => self.host.say(format_args!("Illegal move ({reason}): {text:.40}")),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        let expected = self.outlook.line.as_ref().and_then(|line| line.moves.get(1).copied());
        match expected.filter(|&reply| self.game.position().is_legal(reply)) {
            Some(reply) => {
                self.host.say(format_args!("Hint: {}", replies::move_text(reply, self.game.start().variant())))
            }
            None => Ok(()),
        }
    }

    pub(super) fn error(&mut self, kind: &str, line: &str) -> io::Result<()> {
        self.host.say(format_args!("Error ({kind}): {line:.200}"))
    }
}

fn centiseconds(text: &str) -> Option<Duration> {
    parse_amount(text).map(|centiseconds| Duration::from_millis(10 * centiseconds.min(u32::MAX.into())))
}
