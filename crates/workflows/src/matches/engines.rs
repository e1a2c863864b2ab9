//! Starts the engines of a match, and keeps them running between games.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use zeitnot_arena::tournament::{Entrant, Profile, Settings};
use zeitnot_players::Start;
use zeitnot_protocol::child::{Deadlines, Protocol, Tap};
use zeitnot_protocol::{Engine, EngineError, OptionKind, OptionSpec};
use zeitnot_rules::Color;

use super::inspector::Heard;
use super::transcripts::Transcripts;
use super::{Error, LiveEvent, Observer};

pub struct EnginePool {
    deadlines: Deadlines,
    observer: Option<Observer>,
    pub transcripts: Transcripts,
    /// What UCI engines say in a search is kept.
    listens: bool,
    /// How many have been started.
    processes: AtomicUsize,
    /// The first two engines, still running from their trial.
    spare: Mutex<ThreadEngines>,
}

/// The engines that one thread has running. Those of its last game, at most.
#[derive(Default)]
pub struct ThreadEngines {
    /// Each with its place in the settings.
    running: Vec<(usize, Running)>,
}

pub struct Running {
    pub engine: Box<dyn Engine>,
    pub heard: Heard,
}

impl ThreadEngines {
    pub fn quit(&mut self, engine: usize) {
        self.running.retain(|(index, _)| *index != engine);
    }
}

impl EnginePool {
    pub fn new(
        deadlines: Deadlines,
        observer: Option<Observer>,
        transcripts: Transcripts,
        listens: bool,
    ) -> EnginePool {
        EnginePool {
            deadlines,
            observer,
            transcripts,
            listens,
            processes: AtomicUsize::new(0),
            spare: Mutex::default(),
        }
    }

    /// Starts each engine once, so that a wrong command, option or variant is an error before any game. Notes what each
    /// says of itself in its profile, and gives the options that each offers.
    pub fn try_out(&mut self, settings: &mut Settings) -> Result<Vec<Vec<OptionSpec>>, Error> {
        let (mut offered, mut spare) = (Vec::new(), ThreadEngines::default());
        for index in 0..settings.engines.len() {
            let entrant = &settings.engines[index];
            let Running { mut engine, heard } = self.start(entrant)?;
            let tried = Color::ALL.iter().try_for_each(|&color| settings.terms(index, color).prepare(engine.as_mut()));
            if let Err(error) = tried.and_then(|()| engine.new_game(settings.variant)) {
                let is_failure = !matches!(error, EngineError::Unsupported(_) | EngineError::UnsupportedVariant(_));
                return Err(self.transcripts.refuse(entrant, error, engine.transcript().filter(|_| is_failure)));
            }
            settings.engines[index].profile = profile(entrant, engine.as_ref());
            offered.push(engine.options().to_vec());
            if index < 2 {
                spare.running.push((index, Running { engine, heard }));
            }
        }
        self.spare = Mutex::new(spare);
        Ok(offered)
    }

    /// The first thread gets the engines that were tried out.
    pub fn for_thread(&self) -> ThreadEngines {
        std::mem::take(&mut self.spare.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// White's and Black's engines, started if need be.
    pub fn for_game<'a>(
        &self,
        settings: &Settings,
        game: u64,
        engines: &'a mut ThreadEngines,
    ) -> Result<[&'a mut Running; 2], Error> {
        let (pairing, running) = (settings.schedule.pairing(game), &mut engines.running);
        running.retain(|(index, _)| [pairing.white, pairing.black].contains(index));
        for (wanted, color) in [(pairing.white, Color::White), (pairing.black, Color::Black)] {
            if running.iter().all(|(index, _)| *index != wanted) {
                let (entrant, terms) = (&settings.engines[wanted], settings.terms(wanted, color));
                let mut started = self.start(entrant)?;
                terms
                    .prepare(started.engine.as_mut())
                    .map_err(|error| self.transcripts.refuse(entrant, error, None))?;
                running.push((wanted, started));
            }
        }
        running.sort_by_key(|(index, _)| *index != pairing.white);
        let [(_, white), (_, black)] = running.as_mut_slice() else { unreachable!("an engine never plays itself") };
        Ok([white, black])
    }

    fn start(&self, entrant: &Entrant) -> Result<Running, Error> {
        let (name, process) = (entrant.name.clone(), self.processes.fetch_add(1, Ordering::Relaxed));
        let (heard, observer) = (Heard::default(), self.observer.clone());
        let ear = (self.listens && entrant.player.protocol == Protocol::Uci).then(|| heard.clone());
        let tap = (ear.is_some() || observer.is_some()).then(|| -> Tap {
            Arc::new(move |stream, line| {
                ear.iter().for_each(|ear| ear.hear(stream, line));
                observer
                    .iter()
                    .for_each(|tell| drop(tell(LiveEvent::EngineLine { name: &name, process, stream, line })));
            })
        });
        let started = entrant.player.start_as(&Start { deadlines: self.deadlines, tap, presets: &[] });
        let engine = started.map_err(|failure| self.transcripts.refuse(entrant, failure.error, failure.transcript))?;
        Ok(Running { engine, heard })
    }
}

fn profile(entrant: &Entrant, engine: &dyn Engine) -> Profile {
    let number =
        |option: &str| match (entrant.player.option(option), &OptionSpec::find(engine.options(), option).ok()?.kind) {
            (Some(value), _) => value.parse().ok(),
            (None, OptionKind::Spin { default, .. }) => Some(*default),
            _ => None,
        };
    let identity = engine.identity().clone();
    Profile { name: identity.name, author: identity.author, threads: number("Threads"), hash_megabytes: number("Hash") }
}
