//! Starts the engines of a contest, and keeps them between games.

use std::sync::{Mutex, PoisonError};

use zeitnot_protocol::child::{Deadlines, Launch, Tap};
use zeitnot_protocol::{Engine, EngineError, OptionKind, OptionSpec};
use zeitnot_rules::Color;

use super::{Entrant, Error, Failures, Profile, Settings};
use crate::Terms;

/// Starts an engine, or fails with what it said.
pub type Launcher = fn(&Launch) -> Result<Box<dyn Engine>, (EngineError, Option<String>)>;
/// Makes the tap for the engine with that name.
pub type Taps = Box<dyn Fn(&str) -> Tap + Sync>;

pub struct Stable {
    launcher: Launcher,
    deadlines: Deadlines,
    taps: Option<Taps>,
    pub(super) failures: Failures,
    /// The first two engines, still running from their trial.
    spare: Mutex<Board>,
}

/// The engines that one thread has running, each with its place in the settings. Those of its last game, at most.
#[derive(Default)]
pub struct Board(Vec<(usize, Box<dyn Engine>)>);

impl Board {
    pub(super) fn dismiss(&mut self, engine: usize) {
        self.0.retain(|(index, _)| *index != engine);
    }
}

impl Stable {
    pub fn new(launcher: Launcher, deadlines: Deadlines, taps: Option<Taps>, failures: Failures) -> Stable {
        Stable { launcher, deadlines, taps, failures, spare: Mutex::default() }
    }

    /// Starts each engine once, so that a wrong command, option or variant is an error before any game. Notes what each
    /// says of itself in its profile, and gives the options that each offers.
    pub fn try_out(&mut self, settings: &mut Settings) -> Result<Vec<Vec<OptionSpec>>, Error> {
        let mut offered = Vec::new();
        for index in 0..settings.engines.len() {
            let (entrant, terms) =
                (&settings.engines[index], [Color::White, Color::Black].map(|c| settings.terms(index, c)));
            let mut engine = self.start(entrant)?;
            let tried = terms.iter().try_for_each(|terms| terms.prepare(engine.as_mut()));
            if let Err(error) = tried.and_then(|()| engine.new_game(settings.variant)) {
                let is_failure = !matches!(error, EngineError::Unsupported(_) | EngineError::UnsupportedVariant(_));
                return Err(self.failures.refuse(entrant, error, engine.transcript().filter(|_| is_failure)));
            }
            settings.engines[index].profile = profile(entrant, engine.as_ref());
            offered.push(engine.options().to_vec());
            if index < 2 {
                self.spare.get_mut().unwrap_or_else(PoisonError::into_inner).0.push((index, engine));
            }
        }
        Ok(offered)
    }

    /// A board for a thread. The first one gets the engines that were tried out.
    pub fn board(&self) -> Board {
        std::mem::take(&mut self.spare.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// White's and Black's engines, started if need be.
    pub(super) fn seat<'a>(
        &self,
        settings: &Settings,
        board: &'a mut Board,
        seats: [usize; 2],
        terms: &[Terms; 2],
    ) -> Result<[&'a mut dyn Engine; 2], Error> {
        board.0.retain(|(index, _)| seats.contains(index));
        for (seat, terms) in seats.into_iter().zip(terms) {
            if board.0.iter().all(|(index, _)| *index != seat) {
                let entrant = &settings.engines[seat];
                let mut engine = self.start(entrant)?;
                terms.prepare(engine.as_mut()).map_err(|error| self.failures.refuse(entrant, error, None))?;
                board.0.push((seat, engine));
            }
        }
        board.0.sort_by_key(|(index, _)| *index != seats[0]);
        let [(_, white), (_, black)] = board.0.as_mut_slice() else { unreachable!("an engine never plays itself") };
        Ok([white.as_mut(), black.as_mut()])
    }

    fn start(&self, entrant: &Entrant) -> Result<Box<dyn Engine>, Error> {
        let refuse = |(error, transcript)| self.failures.refuse(entrant, error, transcript);
        let tap = self.taps.as_ref().map(|taps| taps(&entrant.name));
        let mut engine = (self.launcher)(&entrant.launch(self.deadlines, tap)).map_err(refuse)?;
        // Threads go first, since they clear the hash table between them.
        let (threads, others): (Vec<_>, Vec<_>) =
            entrant.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        for (name, value) in threads.into_iter().chain(others) {
            let is_button = OptionSpec::find(engine.options(), name).is_ok_and(|spec| spec.kind == OptionKind::Button);
            if !(is_button && value == "false") {
                engine.set_option(name, value).map_err(|error| refuse((error, None)))?;
            }
        }
        Ok(engine)
    }
}

impl Entrant {
    pub fn launch(&self, deadlines: Deadlines, tap: Option<Tap>) -> Launch {
        let Entrant { command, args, dir, protocol, first_lines, stderr, .. } = self.clone();
        Launch { command, args, dir, protocol, first_lines, stderr, deadlines, tap }
    }
}

fn profile(entrant: &Entrant, engine: &dyn Engine) -> Profile {
    let number = |option: &str| {
        let given = entrant.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(option));
        match (given, &OptionSpec::find(engine.options(), option).ok()?.kind) {
            (Some((_, value)), _) => value.parse().ok(),
            (None, OptionKind::Spin { default, .. }) => Some(*default),
            _ => None,
        }
    };
    let identity = engine.identity().clone();
    Profile { name: identity.name, author: identity.author, threads: number("Threads"), hash_megabytes: number("Hash") }
}
