//! The engine behind the [`Engine`] seam: what it keeps from one search to the next.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path as FilePath;
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use zeitnot_cpu::{Path, dispatch};
use zeitnot_lookup::Tablebase;
use zeitnot_protocol::{Control, Decision, Engine, EngineError, Identity, Limits, OptionSpec, Progress, Score};
use zeitnot_rules::{Color, Game, Outcome, Variant};

use crate::book::Books;
use crate::character::Character;
use crate::eval::network::Network;
use crate::history::History;
use crate::level::{Brief, Levels, StandIn, scramble, seed_for_move};
use crate::options::{self, DEFAULT_HASH_MEGABYTES};
use crate::personality::Personality;
use crate::search::{self, Task};
use crate::settings::Settings;
use crate::table::Table;

pub struct Builtin {
    identity: Identity,
    specs: Vec<OptionSpec>,
    path: Path,
    /// From `EvalFile`, in place of the shipped ones.
    network: Option<Box<Network>>,
    tables: Option<Tablebase>,
    search_log: Option<File>,
    /// The variant that the table and histories know, if they know anything; and with a style, whose it was.
    learned: Option<(Variant, Option<Color>)>,
    /// Stands in for the `Seed` option while that is zero.
    game_seed: u64,
    personality: Personality,
    pub(crate) levels: Levels,
    level_memory: Option<History>,
    stand_in: Option<Box<dyn StandIn>>,
    /// Under `nodestime`, what is left of each colour's clock. The other side's real clock cannot say.
    pub(crate) node_clocks: [Option<Duration>; 2],
    pub(crate) books: Books,
    pub(crate) settings: Settings,
    pub(crate) table: Table,
    /// One for each thread.
    memories: Vec<History>,
    /// Kept between searches, since Linux can leave a new thread on its parent's core for much of a quick move.
    helpers: Option<ThreadPool>,
}

impl Default for Builtin {
    fn default() -> Builtin {
        Builtin::new()
    }
}

impl Builtin {
    pub fn new() -> Builtin {
        Builtin::on_path(Path::in_use())
    }

    pub fn on_path(path: Path) -> Builtin {
        let mut table = Table::default();
        table.resize(DEFAULT_HASH_MEGABYTES).expect("the default table is small");
        Builtin {
            identity: Identity {
                name: concat!("Zeitnot ", env!("CARGO_PKG_VERSION")).to_owned(),
                author: "the Zeitnot developers".to_owned(),
            },
            specs: options::offers().into_iter().map(|offer| offer.spec).collect(),
            path,
            network: None,
            tables: None,
            search_log: None,
            learned: None,
            game_seed: fresh_seed(),
            personality: Personality::default(),
            levels: Levels::default(),
            level_memory: None,
            stand_in: None,
            node_clocks: [None; 2],
            books: Books::new(),
            settings: Settings::default(),
            table,
            memories: vec![History::default()],
            helpers: None,
        }
    }

    /// It will play the levels of chess and Chess960.
    pub fn with_stand_in(self, stand_in: Box<dyn StandIn>) -> Builtin {
        Builtin { stand_in: Some(stand_in), ..self }
    }

    /// None where the search itself is to be weakened. A short-sighted personality is a search of its own.
    fn ask_stand_in(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        contempt: i32,
        seed: u64,
    ) -> Option<Decision> {
        let (position, levels) = (game.position(), &mut self.levels);
        let is_for_people = position.variant().is_orthodox() && !self.personality.is_short_sighted();
        let is_wanted = levels.is_on && levels.is_like_people && is_for_people && position.count_moves() > 0;
        let stand_in = self.stand_in.as_mut().filter(|_| is_wanted)?;
        // A clock that counts nodes is not one that a person could read.
        let counts_nodes = self.settings.nodes_per_millisecond > 0;
        let limits = &Limits { clocks: if counts_nodes { [None; 2] } else { limits.clocks }, ..limits.clone() };
        let (character, priced) =
            (Character::new(&self.personality, None, position, seed), levels.priced_rating(game, limits));
        let decision = stand_in.decide(&Brief {
            game,
            limits,
            control,
            rating: priced.unwrap_or(levels.rating as u32),
            pool: levels.pool,
            heeds_clock: priced.is_none(),
            pace: levels.pace as f32 / 100.0,
            contempt,
            is_armageddon: self.settings.armageddon,
            seed: seed_for_move(scramble(seed), game),
            style: character.style.as_deref(),
        });
        Some(Decision { thinking_time: decision.thinking_time.filter(|_| levels.takes_time), ..decision })
    }

    pub(crate) fn forget(&mut self) {
        if self.learned.take().is_some() {
            self.table.clear();
            self.memories.fill_with(History::default);
        }
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build();
        self.helpers = (threads > 1).then(start).transpose().map_err(|error| error.to_string())?;
        self.memories.resize_with(threads, History::default);
        Ok(())
    }

    pub(crate) fn load_network(&mut self, file: &str) -> Result<(), String> {
        let load = || Network::load(FilePath::new(file)).map(Box::new);
        self.network = (!file.is_empty()).then(load).transpose().map_err(|error| error.to_string())?;
        Ok(())
    }

    pub(crate) fn choose_personality(&mut self, name: &str) -> Result<(), String> {
        self.personality = match name {
            "" => Personality::default(),
            _ => Personality::find(name).map_err(|problem| problem.to_string())?,
        };
        Ok(())
    }

    pub(crate) fn open_tables(&mut self, folders: &str) -> Result<(), String> {
        self.tables =
            (!folders.is_empty()).then(|| Tablebase::open(folders)).transpose().map_err(|error| error.to_string())?;
        Ok(())
    }

    pub(crate) fn open_search_log(&mut self, file: &str) -> Result<(), String> {
        let open = || zeitnot_formats::open_to_append(file);
        self.search_log = (!file.is_empty()).then(open).transpose().map_err(|error| error.to_string())?;
        Ok(())
    }

    /// Replaces the mover's clock by the private one that `nodestime` keeps. A new period refills it.
    fn with_node_clock(&mut self, limits: &Limits, mover: Color) -> Limits {
        let mut limits = limits.clone();
        if self.settings.nodes_per_millisecond > 0
            && let Some(clock) = &mut limits.clocks[mover.index()]
        {
            clock.left = *self.node_clocks[mover.index()].get_or_insert(clock.left);
        }
        limits
    }

    fn charge_node_clock(&mut self, limits: &Limits, mover: Color, nodes: u64) {
        if let Some(clock) = limits.clock(mover)
            && let Some(micros) = nodes.saturating_mul(1000).checked_div(self.settings.nodes_per_millisecond)
        {
            let left = clock.left.saturating_sub(Duration::from_micros(micros)).saturating_add(clock.increment);
            self.node_clocks[mover.index()] = (limits.moves_to_go != Some(1)).then_some(left);
        }
    }
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Whether the question is what to play, and not what the search thinks.
fn wants_a_move(limits: &Limits, settings: &Settings, mover: Color) -> bool {
    let is_bounded =
        limits.clock(mover).is_some() || limits.move_time.is_some() || limits.depth.is_some() || limits.nodes.is_some();
    is_bounded && settings.lines == 1 && !is_analysis(limits, settings)
}

fn is_analysis(limits: &Limits, settings: &Settings) -> bool {
    settings.analyse_mode || limits.infinite || limits.mate.is_some() || !limits.search_moves.is_empty()
}

impl Engine for Builtin {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &self.specs
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let spec = OptionSpec::find(&self.specs, name)?.clone();
        let parsed = spec.parse(value)?;
        let offer = options::offers().into_iter().find(|offer| offer.spec == spec).expect("the specs are the offers'");
        (offer.effect)(self, &parsed).map_err(|cause| spec.refuse(value, cause))?;
        // The table holds evaluations.
        if matches!(spec.name.as_str(), "EvalFile" | "Use Network" | "SyzygyPath" | "Personality") {
            self.forget();
        }
        Ok(())
    }

    fn chances(&self) -> Option<fn(Score) -> [u32; 3]> {
        Some(crate::chances::chances)
    }

    fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
        self.forget();
        self.node_clocks = [None; 2];
        self.game_seed = fresh_seed();
        self.levels.new_game();
        self.stand_in.iter_mut().for_each(|stand_in| stand_in.new_game());
        self.books.new_game()
    }

    fn game_over(&mut self, game: &Game, outcome: Outcome, _: &str) {
        if !self.settings.analyse_mode {
            self.books.game_over(game, outcome);
        }
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        let (variant, mover) = (game.position().variant(), game.position().turn());
        let mut limits = self.with_node_clock(limits, mover);
        let seed = if self.settings.seed == 0 { self.game_seed } else { self.settings.seed };
        // Analysis asks what is true, so it has no personality and no level.
        let (is_analysis, neutral) = (is_analysis(&limits, &self.settings), Personality::default());
        let contempt =
            self.settings.contempt_of(mover, if is_analysis { &neutral } else { &self.personality }, &limits);
        let mut ready = wants_a_move(&limits, &self.settings, mover)
            .then(|| self.books.answer(game, &self.personality, seed, progress))
            .flatten();
        if ready.is_none() && !is_analysis {
            ready = self.ask_stand_in(game, &limits, control, contempt, seed);
        }
        if let Some(decision) = ready {
            decision.line.iter().for_each(|line| progress(Progress::Line(line)));
            search::hold_back(&limits, control);
            if !limits.ponder || control.is_ponder_hit() {
                self.charge_node_clock(&limits, mover, decision.nodes.unwrap_or(0));
            }
            return Ok(Decision { contempt, ..decision });
        }
        let styled_for = (!is_analysis && self.personality.changes_evaluation()).then_some(mover);
        if self.learned != Some((variant, styled_for)) {
            self.forget();
            self.learned = Some((variant, styled_for));
        }
        let personality = if is_analysis { &neutral } else { &self.personality };
        let fallibility = if is_analysis { None } else { self.levels.fallibility(game, &limits, seed) };
        let character = &Character::new(personality, fallibility, game.position(), seed);
        character.narrow(&mut limits);
        let limits = &limits;
        self.table.levels = self.settings.switches.hash_levels;
        self.table.replacement = self.settings.switches.hash_replacement;
        self.table.begin_search();
        // A level plays alike whatever the other options are, and starts each move with an empty mind.
        let own_table = fallibility.map(|fallibility| Table::for_nodes(fallibility.nodes));
        let settings =
            &Settings { lines: if fallibility.is_some() { 1 } else { self.settings.lines }, ..self.settings };
        let memories = match fallibility {
            Some(_) => {
                let memory = self.level_memory.get_or_insert_default();
                memory.clear();
                std::slice::from_mut(memory)
            }
            None if character.is_short_sighted() => &mut self.memories[..1],
            None => &mut self.memories[..],
        };
        let shipped = Network::shipped(variant).filter(|_| self.settings.use_network);
        let network = shipped.map(|shipped| self.network.as_deref().unwrap_or(shipped));
        let task = Task {
            game,
            limits,
            control,
            settings,
            character,
            contempt,
            table: own_table.as_ref().unwrap_or(&self.table),
            network,
            tables: self.tables.as_ref().filter(|_| !character.is_short_sighted()),
            helpers: self.helpers.as_ref(),
            is_metered: self.search_log.is_some(),
        };
        let (decision, figures) = dispatch!(self.path, |cpu| search::run(cpu, task, memories, progress));
        if let (Some(log), Some(figures)) = (&mut self.search_log, figures)
            && let Err(error) = log.write_all(format!("{figures} fen={}\n", game.position()).as_bytes())
        {
            progress(Progress::Text(&format!("the search log is closed: {error}")));
            self.search_log = None;
        }
        if !limits.ponder || control.is_ponder_hit() {
            self.charge_node_clock(limits, mover, decision.nodes.unwrap_or(0));
        }
        Ok(Decision { contempt, ..decision })
    }
}
