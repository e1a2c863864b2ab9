//! What both protocols need: the engine, its options, the output, and one queue of commands and search results.
//!
//! The input and the search each run on a thread of their own, so that `stop` is heard while the engine thinks.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use zeitnot_rules::{Game, Move, Position};

use super::input::{TooLong, read_commands};
use super::logs::Log;
use super::opponent::{self, OPPONENT, RATING_CONTEMPT, REAL_TIME};
use super::people;
use crate::{
    Control, Decision, Engine, EngineError, Identity, Limits, Line, OptionKind, OptionSpec, OptionValue, Progress,
    Score,
};

const TRAFFIC_LOG: &str = "Traffic Log";
const LINE_LOG: &str = "Line Log";
const QUEUE_LENGTH: usize = 1024;

pub(super) enum Event {
    Command(String),
    /// With its first word.
    CommandTooLong(String),
    EndOfInput,
    Line(Line),
    CurrentMove {
        depth: u32,
        current: Move,
        number: usize,
    },
    Text(String),
    Finished(Result<Decision, EngineError>),
}

enum Message {
    Input(Event),
    Search(Event),
    Returned(Box<dyn Engine>, thread::Result<Result<Decision, EngineError>>),
}

/// An engine on its way to being served.
pub struct Host {
    pub(super) identity: Identity,
    pub(super) chances: Option<fn(Score) -> [u32; 3]>,
    /// The engine's options, then ours.
    specs: Vec<OptionSpec>,
    engine_specs: usize,
    values: HashMap<String, OptionValue>,
    /// The engine's rating less its opponent's, if that is known.
    pub(super) lead: Option<i32>,
    /// Away while it searches.
    engine: Option<Box<dyn Engine>>,
    search: Option<(Control, Position)>,
    sender: SyncSender<Message>,
    receiver: Receiver<Message>,
    /// Input that came while a search was being abandoned.
    held: VecDeque<Event>,
    output: Box<dyn Write>,
    traffic_log: Log,
    line_log: Log,
}

impl Host {
    pub(super) fn with_options(engine: Box<dyn Engine>, output: Box<dyn Write>, own: Vec<OptionSpec>) -> Host {
        let logs =
            [TRAFFIC_LOG, LINE_LOG].map(|name| OptionSpec::new(name, OptionKind::Text { default: String::new() }));
        let (sender, receiver) = sync_channel(QUEUE_LENGTH);
        Host {
            identity: engine.identity().clone(),
            chances: engine.chances(),
            specs: [engine.options(), &own, &logs].concat(),
            engine_specs: engine.options().len(),
            values: HashMap::new(),
            lead: None,
            engine: Some(engine),
            search: None,
            sender,
            receiver,
            held: VecDeque::new(),
            output,
            traffic_log: Log::default(),
            line_log: Log::default(),
        }
    }

    /// Sets an option, and offers that value as its default, since chess programs send back the defaults they see.
    pub fn set_default(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let (name, value) = self.set_option(name, value)?;
        let spec = self.specs.iter_mut().find(|spec| spec.name == name).expect("the option was just found");
        match (&mut spec.kind, value) {
            (OptionKind::Check { default }, OptionValue::Check(on)) => *default = on,
            (OptionKind::Spin { default, .. }, OptionValue::Spin(number)) => *default = number,
            (OptionKind::Combo { default, .. } | OptionKind::Text { default }, OptionValue::Text(text)) => {
                *default = text
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the option's name as it is offered, and its new value. No search may be running.
    pub(super) fn set_option(&mut self, name: &str, text: &str) -> Result<(String, OptionValue), EngineError> {
        let text = if text == "<empty>" { "" } else { text };
        let spec = OptionSpec::find(&self.specs, name)?.clone();
        let value = spec.parse(text)?;
        match spec.name.as_str() {
            TRAFFIC_LOG => self.traffic_log = Log::open(text).map_err(|error| spec.refuse(text, error))?,
            LINE_LOG => self.line_log = Log::open(text).map_err(|error| spec.refuse(text, error))?,
            OPPONENT => self.lead = opponent::lead_over(text),
            _ if self.specs[..self.engine_specs].contains(&spec) => self.engine().set_option(name, text)?,
            _ => {}
        }
        self.values.insert(spec.name.clone(), value.clone());
        Ok((spec.name, value))
    }

    pub(super) fn specs(&self) -> &[OptionSpec] {
        &self.specs
    }

    pub(super) fn value(&self, name: &str) -> Option<OptionValue> {
        self.values.get(name).cloned().or_else(|| {
            Some(match &self.specs.iter().find(|spec| spec.name == name)?.kind {
                OptionKind::Check { default } => OptionValue::Check(*default),
                OptionKind::Spin { default, .. } => OptionValue::Spin(*default),
                OptionKind::Combo { default, .. } | OptionKind::Text { default } => OptionValue::Text(default.clone()),
                OptionKind::Button => OptionValue::Press,
            })
        })
    }

    pub(super) fn is_on(&self, name: &str) -> bool {
        self.value(name) == Some(OptionValue::Check(true))
    }

    /// A level takes its opponent for an equal.
    fn contempt_for_rating(&self) -> i32 {
        let counts = self.is_on(RATING_CONTEMPT) && !self.is_on("UCI_LimitStrength");
        self.lead.filter(|_| counts).map_or(0, opponent::contempt)
    }

    pub(super) fn engine(&mut self) -> &mut dyn Engine {
        self.engine.as_deref_mut().expect("no search is running")
    }

    /// Writes one line. Whatever it quotes cannot become a second.
    pub(super) fn say(&mut self, line: impl Display) -> io::Result<()> {
        let mut text = line.to_string().replace(char::is_control, " ");
        self.traffic_log.write(format_args!("> {text}"));
        text.push('\n');
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    /// Notes a decision in the traffic log.
    pub(super) fn note(&mut self, remark: impl Display) {
        self.traffic_log.write(format_args!("# {remark}"));
    }

    pub(super) fn listen(&mut self, input: impl BufRead + Send + 'static) -> io::Result<()> {
        let sender = self.sender.clone();
        thread::Builder::new().spawn(move || {
            let events = read_commands(input)
                .map(|read| read.map_or_else(|TooLong(word)| Event::CommandTooLong(word), Event::Command));
            events.chain([Event::EndOfInput]).all(|event| sender.send(Message::Input(event)).is_ok())
        })?;
        Ok(())
    }

    pub(super) fn next_event(&mut self) -> io::Result<Event> {
        let event = match self.held.pop_front() {
            Some(event) => event,
            None => match self.receiver.recv().map_err(io::Error::other)? {
                Message::Input(event) | Message::Search(event) => event,
                Message::Returned(engine, result) => Event::Finished(self.take_back(engine, result)),
            },
        };
        match (&event, &self.search) {
            (Event::Command(line), _) => self.traffic_log.write(format_args!("< {line}")),
            (Event::Line(line), Some((_, root))) if self.line_log.is_open() => {
                self.line_log.write(people::line(root, line))
            }
            _ => {}
        }
        Ok(event)
    }

    fn take_back(
        &mut self,
        engine: Box<dyn Engine>,
        result: thread::Result<Result<Decision, EngineError>>,
    ) -> Result<Decision, EngineError> {
        (self.engine, self.search) = (Some(engine), None);
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// The running search's control.
    pub(super) fn control(&self) -> Option<&Control> {
        self.search.as_ref().map(|(control, _)| control)
    }

    pub(super) fn start_search(&mut self, game: Game, limits: Limits) -> io::Result<()> {
        let limits = Limits { added_contempt: self.contempt_for_rating(), ..limits };
        let (mut engine, waits) = (self.engine.take().expect("no search is running"), self.is_on(REAL_TIME));
        let (control, sender) = (Control::default(), self.sender.clone());
        self.line_log.write(game.position());
        self.traffic_log.write(format_args!("# searching {}", game.position()));
        self.search = Some((control.clone(), game.position().clone()));
        // Sending fails only once the host has gone, and then nobody wants the result.
        thread::Builder::new().spawn(move || {
            let mut tell = |progress: Progress<'_>| {
                let _ = sender.send(Message::Search(match progress {
                    Progress::Line(line) => Event::Line(line.clone()),
                    Progress::CurrentMove { depth, current, number } => Event::CurrentMove { depth, current, number },
                    Progress::Text(text) => Event::Text(text.to_owned()),
                }));
            };
            let started = Instant::now();
            // A panic must end the program, not leave it waiting for a move.
            let result = catch_unwind(AssertUnwindSafe(|| engine.search(&game, &limits, &control, &mut tell)));
            if waits && let Ok(Ok(Decision { thinking_time: Some(time), .. })) = result {
                // A search that ponders returns when its own clock starts.
                let since = if limits.ponder { Instant::now() } else { started };
                opponent::wait(since, opponent::pause(time, &limits, game.position().turn()), &control);
            }
            let _ = sender.send(Message::Returned(engine, result));
        })?;
        Ok(())
    }

    /// Stops any search, waits for it, and forgets what it found.
    pub(super) fn abandon_search(&mut self) {
        while let Some(control) = self.control() {
            control.stop();
            match self.receiver.recv().expect("the host keeps a sender") {
                Message::Input(event) => self.held.push_back(event),
                Message::Search(_) => {}
                Message::Returned(engine, result) => drop(self.take_back(engine, result)),
            }
        }
    }
}
