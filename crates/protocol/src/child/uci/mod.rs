//! An [`Engine`] that is a UCI process.

mod commands;
mod replies;

use zeitnot_rules::{Game, Outcome, Variant};

use super::link::Link;
use super::watch::Watch;
use crate::{
    Control, Decision, Engine, EngineError, Identity, Limits, OptionKind, OptionSpec, OptionValue, Principal, Progress,
};
use commands::PositionCommand;
pub(super) use replies::{Info, best_move};

/// UCI has no word for a game's result, so it is sent only to a Zeitnot that has this option on.
const LEARNING: &str = "Book Learning";

#[derive(Default)]
pub(super) struct Greeting {
    pub identity: Identity,
    pub options: Vec<OptionSpec>,
}

impl Greeting {
    pub fn hear(&mut self, line: &str) {
        if let Some(name) = line.strip_prefix("id name") {
            name.trim().clone_into(&mut self.identity.name);
        } else if let Some(author) = line.strip_prefix("id author") {
            author.trim().clone_into(&mut self.identity.author);
        } else {
            self.options.extend(replies::option(line));
        }
    }
}

pub(super) fn greet(link: &mut Link) -> Result<Greeting, EngineError> {
    let mut greeting = Greeting::default();
    link.send("uci");
    link.wait_for("uciok", link.deadlines.startup, |line| {
        greeting.hear(line);
        line == "uciok"
    })?;
    Ok(greeting)
}

pub(super) struct UciChild {
    link: Link,
    greeting: Greeting,
    /// What the engine is set to play, once it has been made ready with its present options.
    ready_for: Option<Variant>,
    variant: Variant,
    position: PositionCommand,
    line: String,
    learns: bool,
}

impl UciChild {
    pub fn new(link: Link, greeting: Greeting) -> UciChild {
        let position = PositionCommand::default();
        let learns = greeting.options.contains(&OptionSpec::new(LEARNING, OptionKind::Check { default: true }));
        UciChild { link, greeting, ready_for: None, variant: Variant::Chess, position, line: String::new(), learns }
    }

    fn select(&mut self, variant: Variant) -> Result<(), EngineError> {
        let family = |variant: Variant| if variant.is_shuffled() { Variant::Chess } else { variant };
        let unsupported = |_| EngineError::UnsupportedVariant(variant);
        if family(variant) != family(self.variant) {
            self.set_option("UCI_Variant", family(variant).name()).map_err(unsupported)?;
        }
        if variant.is_shuffled() != self.variant.is_shuffled() {
            self.set_option("UCI_Chess960", &variant.is_shuffled().to_string()).map_err(unsupported)?;
        }
        self.variant = variant;
        Ok(())
    }

    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.link.send("isready");
        self.link.wait_for("readyok", self.link.deadlines.new_game, |line| line == "readyok")?;
        self.ready_for = Some(self.variant);
        Ok(())
    }
}

impl Engine for UciChild {
    fn identity(&self) -> &Identity {
        &self.greeting.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &self.greeting.options
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let spec = OptionSpec::find(&self.greeting.options, name)?;
        let parsed = spec.parse(value)?;
        if spec.name == LEARNING {
            self.learns = parsed == OptionValue::Check(true);
        }
        let words = match parsed {
            OptionValue::Check(on) => format!(" value {on}"),
            OptionValue::Spin(number) => format!(" value {number}"),
            OptionValue::Text(text) => format!(" value {text}"),
            OptionValue::Press => String::new(),
        };
        self.link.recorder.transcript.start_setup();
        self.link.send(&format!("setoption name {}{words}", spec.name));
        let mut refusal = None;
        // UCI has no word for a refusal, but a Zeitnot's is known, and it would go on without the file that was named.
        if self.greeting.identity.is_zeitnot() {
            self.link.send("isready");
            self.link.wait_for("readyok", self.link.deadlines.new_game, |line| {
                refusal = refusal.take().or_else(|| spec.refusal_in(line, value));
                line == "readyok"
            })?;
        }
        self.link.recorder.transcript.start_game();
        self.ready_for = None;
        refusal.map_or(Ok(()), Err)
    }

    fn new_game(&mut self, variant: Variant) -> Result<(), EngineError> {
        self.select(variant)?;
        self.link.recorder.transcript.start_game();
        self.link.send("ucinewgame");
        self.synchronise()
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        let position = game.position();
        if self.ready_for != Some(position.variant()) {
            self.select(position.variant())?;
            self.synchronise()?;
        }
        self.link.send(self.position.update(game));
        commands::write_go(&mut self.line, limits, position.variant());
        self.link.send(&self.line);

        let (mut watch, mut principal) = (Watch::new(limits, control, "stop"), Principal::default());
        loop {
            watch.next_line(&mut self.link, &mut self.line)?;
            if let Some(text) = self.line.strip_prefix("info string") {
                progress(Progress::Text(text.trim_start()));
            } else if let Some(fields) = self.line.strip_prefix("info") {
                let Info { line, has_score, nodes, current, move_number } = Info::parse(fields, position);
                watch.note(line.depth, nodes, move_number);
                if has_score {
                    progress(Progress::Line(&line));
                    principal.add(line);
                } else if let Some(current) = current {
                    progress(Progress::CurrentMove { depth: line.depth, current, number: move_number });
                }
            } else if let Some(fields) = self.line.strip_prefix("bestmove") {
                let (best, ponder) = best_move(fields, position)?;
                let line = principal.choose(best);
                return Ok(Decision { best, ponder, line, nodes: watch.nodes, ..Decision::default() });
            }
        }
    }

    fn game_over(&mut self, game: &Game, outcome: Outcome, _: &str) {
        if self.learns && self.greeting.identity.is_zeitnot() {
            self.link.send(self.position.update(game));
            self.link.send(&format!("result {outcome}"));
            // It must have written its book before it can be shut down. A failure will show in its next game.
            let _ = self.synchronise();
        }
    }

    fn transcript(&self) -> Option<String> {
        Some(self.link.transcript())
    }
}
