//! Telling when a game that is read is one that has been read before.

use std::collections::{HashMap, HashSet};

use zeitnot_rules::{Color, Move, Position, Role};

use super::{PgnGame, Tags};

/// Match runners write it, so it tells apart matches that had the same games.
const RUNNER_TIME: &str = "GameStartTime";
/// Servers give no round, but say when a game began.
const SERVER_TIMES: [&str; 4] = ["UTCTime", "StartTime", "EndTime", "Time"];

/// One playing of a game, told by its players, date, round, start and moves. Notes, ratings and the spelling of names
/// play no part. Files store it, so the way in which it is made must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub [u8; 16]);

impl GameId {
    /// That of the game's first playing. [`GameIds`] knows of later ones.
    pub fn of(game: &PgnGame) -> GameId {
        let (tags, start) = (&game.tags, game.start());
        let mut bytes = Vec::with_capacity(512);
        for color in Color::ALL {
            push_letters(&mut bytes, tags.player(color));
        }
        if let Some(date) = tags.date() {
            bytes.extend(
                date.year.to_le_bytes().into_iter().chain([date.month, date.day].map(|part| part.unwrap_or(0))),
            );
        }
        for text in [round_or_time(tags), tags.known(RUNNER_TIME), Some(start.variant().name())] {
            bytes.extend(text.unwrap_or_default().bytes().chain([0]));
        }
        if *start != Position::start(start.variant()) {
            bytes.extend(start.to_string().bytes());
        }
        bytes.push(0);
        let header = bytes.len();
        for ply in game.plies() {
            bytes.extend(ply.played.map_or(0, code).to_le_bytes());
        }
        if bytes.len() == header {
            bytes.extend(tags.get("Result").unwrap_or_default().bytes());
        }
        GameId::hash(&bytes)
    }

    fn hash(bytes: &[u8]) -> GameId {
        GameId(*blake3::hash(bytes).as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }

    /// That of the same game when it had been played `earlier` times before.
    fn after(self, earlier: u32) -> GameId {
        if earlier == 0 { self } else { GameId::hash(&[&self.0[..], &earlier.to_le_bytes()].concat()) }
    }
}

fn code(played: Move) -> u16 {
    (played.from().index() | played.to().index() << 6 | played.promotion().map_or(0, Role::index) << 12) as u16
}

fn round_or_time(tags: &Tags) -> Option<&str> {
    tags.known("Round").or_else(|| SERVER_TIMES.iter().find_map(|name| tags.known(name)))
}

fn push_letters(bytes: &mut Vec<u8>, name: Option<&str>) {
    let plain = deunicode::deunicode_with_tofu_cow(name.unwrap_or_default(), "?");
    bytes.extend(plain.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).chain([0]));
}

/// Gives the games of one file their ids, in order. Two games with one id are one game, in this file or any other.
///
/// A game that really was played twice gets two ids. A match shows that by giving both in one encounter, which is an
/// unbroken run of games between two players in one round. Where the tags do not say who played and when, every game
/// of the file counts as played.
#[derive(Default)]
pub struct GameIds {
    encounter: Encounter,
    /// How often each game with too few tags has come.
    vague: HashMap<GameId, u32>,
}

#[derive(Default)]
struct Encounter {
    players: [String; 2],
    round: String,
    played: HashMap<GameId, u32>,
    last: Option<(GameId, u32)>,
}

impl GameIds {
    /// The next game's id. A bare result without a date has none, as nothing tells it from another like it.
    pub fn next(&mut self, game: &PgnGame) -> Option<GameId> {
        let (tags, id, has_moves) = (&game.tags, GameId::of(game), game.plies().next().is_some());
        let has_day = tags.date().is_some_and(|date| date.day.is_some());
        let earlier = match (tags.player(Color::White), tags.player(Color::Black), round_or_time(tags)) {
            _ if !has_moves && !has_day => return None,
            (Some(white), Some(black), Some(round)) if has_moves && has_day => {
                self.encounter.enter([white.min(black), white.max(black)], round);
                self.encounter.count(id, tags.known(RUNNER_TIME).is_some())
            }
            _ => count(&mut self.vague, id),
        };
        Some(id.after(earlier))
    }
}

impl Encounter {
    fn enter(&mut self, players: [&str; 2], round: &str) {
        if self.players != players || self.round != round {
            self.players.iter_mut().zip(players).for_each(|(kept, name)| name.clone_into(kept));
            round.clone_into(&mut self.round);
            self.played.clear();
            self.last = None;
        }
    }

    /// Players change colours, so a game straight after itself is a database's double, unless a runner wrote it.
    fn count(&mut self, id: GameId, is_from_runner: bool) -> u32 {
        let double = self.last.filter(|&(last, _)| last == id && !is_from_runner);
        self.last.insert(double.unwrap_or_else(|| (id, count(&mut self.played, id)))).1
    }
}

/// How often it has come before.
fn count(played: &mut HashMap<GameId, u32>, id: GameId) -> u32 {
    let times = played.entry(id).or_default();
    std::mem::replace(times, *times + 1)
}

/// Finds the games that come again among those of several files. It keeps 16 bytes for each game.
#[derive(Default)]
pub struct Repeats {
    file: GameIds,
    /// Most ids are in a sorted list, which takes a third of the memory that a growing hash table does.
    sorted: Vec<u128>,
    recent: HashSet<u128>,
    count: u64,
}

impl Repeats {
    /// To be called before each file's games.
    pub fn start_file(&mut self) {
        self.file = GameIds::default();
    }

    /// Whether the next game has come before.
    pub fn is_repeat(&mut self, game: &PgnGame) -> bool {
        let is_repeat = self.file.next(game).is_some_and(|id| !self.remember(u128::from_le_bytes(id.0)));
        self.count += u64::from(is_repeat);
        is_repeat
    }

    /// Whether it is new.
    fn remember(&mut self, id: u128) -> bool {
        let is_new = self.sorted.binary_search(&id).is_err() && self.recent.insert(id);
        if self.recent.len() > self.sorted.len() / 20 {
            self.sorted.extend(self.recent.drain());
            self.sorted.sort_unstable();
        }
        is_new
    }

    /// How many repeats it has found.
    pub fn count(&self) -> u64 {
        self.count
    }
}
