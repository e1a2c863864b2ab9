//! An [`Engine`] that is an XBoard (WinBoard) process.

mod edit;
mod features;
mod replies;

use std::time::{Duration, Instant};

use zeitnot_rules::{ClockFace, Color, Game, Move, Outcome, Position, San, UciMove, Variant};

use super::Launch;
use super::link::Link;
use super::watch::Watch;
use crate::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, OptionValue, Principal, Progress};
pub(super) use features::{Features, greet};
pub(super) use replies::Reply;

/// The protocol has no way to say "no time limit", and some engines overflow on more than this.
const ENDLESS_SECONDS: u32 = 10_000;
/// How long a claim of a draw may come before the move that makes it true.
const CLAIM_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct XboardChild {
    launch: Launch,
    link: Link,
    features: Features,
    /// The commands that set its options, for a fresh process.
    option_commands: Vec<String>,
    /// This process has been given a game.
    has_played: bool,
    /// The game on the engine's board, from its last `new`.
    board: Option<Game>,
    /// The plies that it was given to reach that game's start.
    lead_in: usize,
    /// The side that it answers for by itself; none in force mode.
    plays: Option<Color>,
    /// The last `level`, `st`, `sd` and `nps` commands.
    limits_sent: Vec<String>,
    /// The moves of a period in that `level`.
    period: usize,
    ponders: bool,
    pings: u32,
}

impl XboardChild {
    pub fn new(launch: Launch, link: Link, features: Features) -> XboardChild {
        XboardChild {
            launch,
            link,
            features,
            option_commands: Vec::new(),
            has_played: false,
            board: None,
            lead_in: 0,
            plays: None,
            limits_sent: Vec::new(),
            period: 0,
            ponders: false,
            pings: 0,
        }
    }

    /// Puts a fresh process, with the same options, in the place of this one.
    fn restart(&mut self) -> Result<(), EngineError> {
        self.link.quit();
        self.link = self.launch.open()?;
        greet(&mut self.link)?;
        self.option_commands.iter().for_each(|command| self.link.send(command));
        self.link.recorder.transcript.start_game();
        self.has_played = false;
        Ok(())
    }

    /// Waits until it has done all that it was told, and passes over what it said meanwhile.
    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.hear_out(|_| ())
    }

    fn hear_out(&mut self, mut hear: impl FnMut(&str)) -> Result<(), EngineError> {
        if !self.features.has("ping") {
            while self.link.poll_line(&mut String::new(), Duration::from_millis(50))? {
                self.link.check_flood("pause")?;
            }
            return Ok(());
        }
        self.pings += 1;
        self.link.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        self.link.wait_for("pong", self.link.deadlines.new_game, |line| {
            hear(line);
            line == pong
        })
    }

    fn reset(&mut self, variant: Variant) -> Result<(), EngineError> {
        let name = self.features.variant_name(variant)?;
        if self.has_played && self.features.refuses("reuse") {
            self.restart()?;
        }
        self.link.send("new");
        if !variant.is_standard() {
            self.link.send(&format!("variant {name}"));
        }
        ["force", "post", if self.ponders { "hard" } else { "easy" }].iter().for_each(|line| self.link.send(line));
        (self.board, self.plays) = (Some(Game::new(Position::start(variant))), None);
        (self.limits_sent, self.period, self.lead_in) = (Vec::new(), 0, 0);
        self.synchronise()
    }

    /// Brings the engine's board to some earlier point of `game`, and says after how many of its moves.
    fn rewind_to(&mut self, game: &Game) -> Result<usize, EngineError> {
        let (start, variant) = (game.start(), game.start().variant());
        // The starting array of Chess960 is the engine's own choice until we set one.
        let needs_setup = variant.is_shuffled() || *start != Position::start(variant);
        match &self.board {
            Some(board) if board.moves().is_empty() && board.start().variant() == variant && self.plays.is_none() => {
                if !needs_setup && board.start() == start {
                    return Ok(0);
                }
            }
            Some(board) if board.start() == start && game.moves().starts_with(board.moves()) => {
                return Ok(board.moves().len());
            }
            _ => {
                self.reset(variant)?;
                if !needs_setup {
                    return Ok(0);
                }
            }
        }
        self.set_up(start)?;
        Ok(0)
    }

    fn set_up(&mut self, position: &Position) -> Result<(), EngineError> {
        if self.features.has("setboard") {
            self.link.send(&format!("setboard {position}"));
            return Ok(());
        }
        let lacking = EngineError::Unsupported("be told this position's castling and en passant, as it lacks setboard");
        let way = edit::way_to(position).ok_or(lacking)?;
        // `edit` keeps the side to move, and the protocol's way to change that is to play a move.
        if way.start().turn() == Color::Black {
            let start = Position::start(position.variant());
            let step = "a3".parse::<San>().ok().and_then(|san| san.to_move(&start).ok());
            self.send_move(step.expect("every variant has that first move"), &start);
        }
        edit::commands(way.start().board()).iter().for_each(|command| self.link.send(command));
        way.moves().iter().zip(way.positions()).for_each(|(&played, before)| self.send_move(played, before));
        self.lead_in = way.moves().len();
        Ok(())
    }

    fn send_move(&mut self, played: Move, position: &Position) {
        let lead = if self.features.has("usermove") { "usermove " } else { "" };
        let castles_in_960 = played.castling_side().is_some() && position.variant().is_shuffled();
        self.link.send(&if self.features.has("san") || castles_in_960 {
            format!("{lead}{}", San::from_move(played, position).to_string().trim_end_matches(['+', '#']))
        } else {
            format!("{lead}{}", UciMove::from_move(played, position.variant()))
        });
    }

    fn send_limits(&mut self, game: &Game, limits: &Limits) -> Result<(), EngineError> {
        let turn = game.position().turn();
        let mut commands = Vec::new();
        if let Some(nodes) = limits.nodes {
            if self.features.refuses("nps") || limits.move_time.is_some() || limits.clock(turn).is_some() {
                return Err(EngineError::Unsupported("take this node limit; give it a time or a depth alone"));
            }
            commands.extend([format!("nps {nodes}"), "st 1".to_owned()]);
        } else if let Some(time) = limits.move_time {
            commands.push(format!("st {}", time.as_secs_f64()));
        } else if let Some(clock) = limits.clock(turn) {
            // Engines count a period from their board's first move, and take what is left from `time`.
            let (made, to_go) =
                ((self.lead_in + game.moves().len()) / 2, limits.moves_to_go.map(|moves| moves as usize));
            if made.checked_rem(self.period).map(|into| self.period - into) != to_go {
                self.period = to_go.map_or(0, |to_go| made + to_go);
            }
            let base = ClockFace::Minutes.show(clock.left.as_secs().max(1));
            let (start, end) = (format!("level {} ", self.period), format!(" {}", clock.increment.as_secs_f64()));
            let same = self.limits_sent.first().filter(|sent| sent.starts_with(&start) && sent.ends_with(&end));
            commands.push(same.cloned().unwrap_or_else(|| format!("{start}{base}{end}")));
        } else {
            commands.push(format!("st {ENDLESS_SECONDS}"));
        }
        commands.extend(limits.depth.map(|depth| format!("sd {depth}")));
        if commands != self.limits_sent {
            commands.iter().for_each(|command| self.link.send(command));
            self.limits_sent = commands;
        }
        if !self.features.refuses("time") {
            let left = |color| limits.clock(color).map(|clock| clock.left);
            // Some engines let `time` override `st`, or keep the last value that they had.
            let unclocked = Duration::from_secs(if limits.nodes.is_some() { 1 } else { ENDLESS_SECONDS.into() });
            let own = limits.move_time.or(left(turn)).unwrap_or(unclocked);
            self.link.send(&format!("time {}", (own.as_millis() / 10).max(1)));
            self.link.send(&format!("otim {}", (left(!turn).unwrap_or(own).as_millis() / 10).max(1)));
        }
        Ok(())
    }

    fn start_thinking(&mut self, game: &Game, limits: &Limits) -> Result<(), EngineError> {
        let known = self.rewind_to(game)?;
        let turn = game.position().turn();
        // Hearing just its opponent's move, it answers by itself, and keeps what it pondered.
        let answers = self.plays == Some(turn) && known + 1 == game.moves().len();
        if answers {
            self.send_limits(game, limits)?;
        } else if self.plays.is_some() {
            self.link.send("force");
        }
        for ply in known..game.moves().len() {
            self.send_move(game.moves()[ply], &game.positions()[ply]);
        }
        if !answers {
            self.send_limits(game, limits)?;
            self.link.send("go");
        }
        (self.plays, self.has_played) = (Some(turn), true);
        Ok(())
    }

    /// The move that follows a claim of a draw, which must make the claim true.
    fn drawing_move(&mut self, game: &Game, claim: &str) -> Result<Move, EngineError> {
        let (start, mut text) = (Instant::now(), String::new());
        while let Some(left) = CLAIM_PATIENCE.checked_sub(start.elapsed()) {
            if self.link.poll_line(&mut text, left)?
                && let Reply::Move(best) = Reply::parse(&text, game.position())?
            {
                let mut after = game.clone();
                after.play(best);
                if after.verdict().is_some_and(|verdict| verdict.outcome == Outcome::Draw) {
                    return Ok(best);
                }
                break;
            }
        }
        Err(replies::false_claim(claim))
    }
}

impl Engine for XboardChild {
    fn identity(&self) -> &Identity {
        &self.features.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &self.features.options
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let name = match name.to_ascii_lowercase().as_str() {
            "memory" if self.features.has("memory") => "Hash",
            "cores" if self.features.has("smp") => "Threads",
            _ => name,
        };
        let spec = OptionSpec::find(&self.features.options, name)?.clone();
        let command = match (spec.name.as_str(), spec.parse(value)?) {
            ("Ponder", OptionValue::Check(on)) => {
                self.ponders = on;
                return Ok(());
            }
            ("Hash", OptionValue::Spin(size)) if self.features.has("memory") => format!("memory {size}"),
            ("Threads", OptionValue::Spin(count)) if self.features.has("smp") => format!("cores {count}"),
            (name, OptionValue::Check(on)) => format!("option {name}={}", u8::from(on)),
            (name, OptionValue::Spin(number)) => format!("option {name}={number}"),
            (name, OptionValue::Text(text)) => format!("option {name}={text}"),
            (name, OptionValue::Press) => format!("option {name}"),
        };
        self.link.recorder.transcript.start_setup();
        self.link.send(&command);
        let mut refusal = None;
        if self.features.identity.is_zeitnot() {
            self.hear_out(|line| {
                let message = line.rsplit_once("): ").map_or(line, |(message, _)| message);
                refusal = refusal.take().or_else(|| spec.refusal_in(message, value));
            })?;
        }
        self.link.recorder.transcript.start_game();
        refusal.map_or(Ok(()), Err).map(|()| self.option_commands.push(command))
    }

    fn new_game(&mut self, variant: Variant) -> Result<(), EngineError> {
        self.link.recorder.transcript.start_game();
        self.reset(variant)
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        if limits.ponder || limits.mate.is_some() || !limits.search_moves.is_empty() {
            return Err(EngineError::Unsupported("ponder a given move, seek a mate or keep to given moves in XBoard"));
        }
        let position = game.position();
        let mut decision = Decision::default();
        if position.count_moves() == 0 {
            return Ok(decision);
        }
        self.start_thinking(game, limits)?;
        // Until it has moved, we do not know what its board holds.
        self.board = None;

        let (mut watch, mut principal, mut text) =
            (Watch::new(limits, control, "?"), Principal::default(), String::new());
        while decision.best.is_none() && !decision.resigns {
            watch.next_line(&mut self.link, &mut text)?;
            match Reply::parse(&text, position)? {
                Reply::Move(best) => decision.best = Some(best),
                Reply::Resign => decision.resigns = true,
                Reply::ClaimDraw => decision.best = Some(self.drawing_move(game, &text)?),
                Reply::OfferDraw => decision.offers_draw = true,
                Reply::Thinking(line) => {
                    watch.note(line.depth, Some(line.nodes), 0);
                    progress(Progress::Line(&line));
                    principal.add(line);
                }
                Reply::Other => {}
            }
        }
        if let Some(best) = decision.best {
            self.board.insert(game.clone()).play(best);
        }
        Ok(Decision { line: principal.choose(decision.best), nodes: watch.nodes, ..decision })
    }

    fn game_over(&mut self, _game: &Game, outcome: Outcome, reason: &str) {
        self.link.send(&format!("result {outcome} {{{}}}", reason.replace(['\n', '\r', '}'], " ")));
        self.link.send("force");
        (self.board, self.plays, self.has_played) = (None, None, true);
        // If it no longer listens, the next game will find out.
        let _ = self.link.flush();
    }

    fn transcript(&self) -> Option<String> {
        Some(self.link.transcript())
    }
}
