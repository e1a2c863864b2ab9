//! Everything that a match's results depend on. A journal stores it, so these names may not change.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zeitnot_players::Player;
use zeitnot_protocol::child::Protocol;
use zeitnot_rules::{Color, TimeControl, Variant};
use zeitnot_stats::{Sampling, Sprt};

use super::PriorResults;
pub use crate::Dialect;
use crate::dialect::is_default;
use crate::{DrawRule, Format, OpeningPolicy, ResignRule, Schedule, Terms};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Whose lines are printed.
    pub dialect: Dialect,
    /// Whose way to adjudicate, and to count a clock, is followed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Dialect,
    pub engines: Vec<Entrant>,
    pub schedule: Schedule,
    #[serde(with = "crate::as_text::variant")]
    pub variant: Variant,
    pub openings: Option<OpeningSettings>,
    /// Each opening goes on for this many plies, which our engine makes up from the seed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invented_plies: usize,
    /// Zero where nothing is left to chance.
    pub seed: u64,
    /// Takes the place of the clock of whichever engine has White.
    #[serde(with = "crate::as_text::clock")]
    pub white_tc: Option<TimeControl>,
    #[serde(with = "crate::as_text::clock")]
    pub black_tc: Option<TimeControl>,
    /// A draw counts as a win for Black.
    pub armageddon: bool,
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub max_moves: Option<u32>,
    pub tables: Option<TableSettings>,
    pub sprt: Option<Sprt>,
    pub sampling: Sampling,
    pub pgn: PgnStyle,
    #[serde(rename = "carried")]
    pub prior_results: Option<PriorResults>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(flatten)]
    pub player: Player,
    /// Each game gets a fresh process.
    pub restart: bool,
    pub terms: Terms,
    pub profile: Profile,
}

/// What an engine said of itself when it was tried out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub author: String,
    pub threads: Option<i64>,
    pub hash_megabytes: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpeningSettings {
    pub file: PathBuf,
    /// Told from the file if left out.
    pub format: Option<BookFormat>,
    pub order: OpeningOrder,
    pub plies: Option<usize>,
    /// From 1.
    pub start: u64,
    /// Of the openings that the file held, so that another file of the same name is noticed.
    pub checksum: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BookFormat {
    Pgn,
    Epd,
    /// A book of any form: its content tells which.
    Polyglot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningOrder {
    #[default]
    Sequential,
    Random,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableSettings {
    pub folders: String,
    pub most_pieces: Option<u32>,
    pub ignore_fifty_moves: bool,
    pub adjudicate: TableUse,
    /// The tables are asked only straight after a capture or a pawn move, as fastchess asks them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_after_zeroing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableUse {
    #[default]
    Both,
    Wins,
    Draws,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PgnStyle {
    pub event: Option<String>,
    pub site: Option<String>,
    pub notation: Notation,
    /// No comments, and only the tags that a game cannot do without.
    pub minimal: bool,
    pub fields: BTreeSet<CommentField>,
    /// Regular expressions. A move's comment quotes the engine's last line that each one matches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub match_lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    #[default]
    San,
    Lan,
    Uci,
}

/// What a move's comment may add to its score, depth and time, in the order in which it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CommentField {
    TimeLeft,
    Latency,
    Nodes,
    SelDepth,
    Nps,
    HashFull,
    TbHits,
    Pv,
}

impl Settings {
    /// Each two engines play this many pairs of games of chess from the start, to their ends.
    pub fn new(engines: Vec<Entrant>, pairs: u64) -> Settings {
        let (dialect, format, policy) = (Dialect::Fastchess, Format::RoundRobin, OpeningPolicy::Default);
        Settings {
            dialect,
            rules: dialect,
            schedule: Schedule {
                engines: engines.len(),
                format,
                rounds: pairs,
                games: 2,
                repeat: 2,
                policy,
                swap: true,
                reverse: false,
                order: dialect,
                drawn: Vec::new(),
            },
            engines,
            variant: Variant::Chess,
            openings: None,
            invented_plies: 0,
            seed: 0,
            white_tc: None,
            black_tc: None,
            armageddon: false,
            draw: None,
            resign: None,
            max_moves: None,
            tables: None,
            sprt: None,
            sampling: Sampling::Pairs,
            pgn: PgnStyle::default(),
            prior_results: None,
        }
    }

    /// Results are kept by name, so a second `name` becomes `name_2`.
    pub fn make_names_distinct(&mut self) {
        let entrants = &mut self.engines;
        for index in 1..entrants.len() {
            let (name, mut number) = (entrants[index].name.clone(), 1);
            while entrants[..index].iter().any(|other| other.name == entrants[index].name) {
                number += 1;
                entrants[index].name = format!("{name}_{number}");
            }
        }
    }

    /// The numbers of the games to play, from 0.
    pub fn games(&self) -> Range<u64> {
        self.prior_results.map_or(0, |prior_results| prior_results.games()).min(self.schedule.total())
            ..self.schedule.total()
    }

    /// The names of White and Black in a game.
    pub fn players(&self, game: u64) -> [&str; 2] {
        let pairing = self.schedule.pairing(game);
        [pairing.white, pairing.black].map(|engine| self.engines[engine].name.as_str())
    }

    /// An engine's terms when it has that colour.
    pub fn terms(&self, engine: usize, color: Color) -> Terms {
        let own = &self.engines[engine].terms;
        Terms { clock: color.pick(&self.white_tc, &self.black_tc).clone().or(own.clock.clone()), ..own.clone() }
    }

    /// White's and Black's terms in a game.
    pub fn terms_in(&self, game: u64) -> [Terms; 2] {
        let pairing = self.schedule.pairing(game);
        let (white, black) = (self.terms(pairing.white, Color::White), self.terms(pairing.black, Color::Black));
        match self.schedule.format {
            Format::Knockout { black_percent } if pairing.is_tiebreak => {
                [white, black.cut_to(black_percent).expect("the settings were checked")]
            }
            _ => [white, black],
        }
    }

    pub fn is_armageddon(&self, game: u64) -> bool {
        self.armageddon || self.schedule.pairing(game).is_tiebreak
    }

    /// An engine's limit in words, for each colour if they differ.
    pub fn limit_label(&self, engine: usize) -> String {
        let [white, black] = Color::ALL.map(|color| self.terms(engine, color).label());
        if white == black { white } else { format!("{white} vs {black}") }
    }

    pub fn openings_name(&self) -> Option<String> {
        Some(self.openings.as_ref()?.file.file_name()?.to_string_lossy().into_owned())
    }

    /// The most threads that search at once in one game: the mover's, and its opponent's if that ponders.
    pub fn cpus_per_game(&self) -> NonZeroUsize {
        let waiting = |engine: usize| {
            let entrant = &self.engines[engine];
            // An XBoard engine that has the option on needs no more telling.
            let ponders_unasked = entrant.player.protocol == Protocol::Xboard
                && entrant.player.option("Ponder").is_some_and(|on| !matches!(on, "false" | "off" | "0"));
            let ponders = ponders_unasked || Color::ALL.iter().any(|&color| self.terms(engine, color).ponders());
            if ponders { entrant.threads() } else { 0 }
        };
        let turns = self.schedule.encounters().flat_map(|(first, second)| [(first, second), (second, first)]);
        let most = turns.map(|(mover, other)| self.engines[mover].threads().saturating_add(waiting(other))).max();
        most.and_then(NonZeroUsize::new).unwrap_or(NonZeroUsize::MIN)
    }

    /// Whether the machine's speed bears on any game.
    pub fn is_timed(&self) -> bool {
        (0..self.engines.len()).any(|engine| Color::ALL.iter().any(|&color| self.terms(engine, color).is_timed()))
    }

    /// Whether the seed bears on the games.
    pub fn uses_seed(&self) -> bool {
        match &self.openings {
            _ if self.invented_plies > 0 => true,
            Some(openings) => openings.order == OpeningOrder::Random || openings.is_book(),
            None => self.variant.is_shuffled(),
        }
    }
}

impl Entrant {
    pub fn new(name: impl Into<String>, player: Player, terms: Terms) -> Entrant {
        Entrant { name: name.into(), player, terms, ..Entrant::default() }
    }

    fn threads(&self) -> usize {
        let cores = self.player.option("cores").and_then(|count| count.parse().ok());
        cores.or(self.profile.threads).and_then(|count| count.try_into().ok()).unwrap_or(1).max(1)
    }
}

impl OpeningSettings {
    /// All of each opening, from the first, in the file's order.
    pub fn new(file: impl Into<PathBuf>) -> OpeningSettings {
        let (format, order, plies, checksum) = Default::default();
        OpeningSettings { file: file.into(), format, order, plies, start: 1, checksum }
    }

    pub fn is_book(&self) -> bool {
        self.format
            .map_or_else(|| zeitnot_lookup::Book::is_surely_at(&self.file), |format| format == BookFormat::Polyglot)
    }
}

impl TableSettings {
    /// The folders, joined as in `PATH`. cutechess's manual joins them with semicolons on every system.
    pub fn path_list(&self) -> String {
        if cfg!(windows) { self.folders.clone() } else { self.folders.replace(';', ":") }
    }
}
