//! The games that a PGN or EPD file holds, known by their moves, so that an editor's changes do not hide them.

use std::io::{self, Read};

use zeitnot_formats::pgn::{GameId, PgnGame, Reader};
use zeitnot_formats::{Input, Problem};

use super::game_file::GameFileKind;

/// Marks store these, so the way in which they are made must not change.
pub type Digest = u64;

/// A game that is cut short or unreadable has zeros.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameDigests {
    pub game: Digest,
    /// The same for two playings of one game of a schedule. A position has no such thing, and has its own digest here.
    pub pairing: Digest,
}

fn digest(bytes: &[u8]) -> Digest {
    Digest::from_le_bytes(*blake3::hash(bytes).as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

impl GameDigests {
    /// The one game in a text of our own.
    pub fn of(kind: GameFileKind, text: &str) -> GameDigests {
        read(kind, Input::from_text("", text)).ok().and_then(|games| games.first().copied()).unwrap_or_default()
    }

    fn of_game(game: &PgnGame) -> GameDigests {
        let pairing = ["Event", "Round", "White", "Black"].map(|name| game.tags.get(name).unwrap_or_default());
        GameDigests { game: digest(&GameId::of(game).0), pairing: digest(pairing.join("\n").as_bytes()) }
    }
}

pub fn survey(kind: GameFileKind, file: impl Read + Send + 'static) -> io::Result<Vec<GameDigests>> {
    Input::from_reader("", file).and_then(|input| read(kind, input)).map_err(|problem| io::Error::other(problem.cause))
}

fn read(kind: GameFileKind, mut input: Input) -> Result<Vec<GameDigests>, Problem> {
    let mut games = Vec::new();
    if kind == GameFileKind::Epd {
        let mut line = String::new();
        while input.read_line(&mut line)? {
            let game = Some(line.trim()).filter(|line| !line.is_empty()).map(|line| digest(line.as_bytes()));
            games.extend(game.map(|game| GameDigests { game, pairing: game }));
            line.clear();
        }
        return Ok(games);
    }
    let mut reader = Reader::new(input, drop);
    while let Some(game) = reader.next() {
        let last_word = reader.last_text().split_whitespace().next_back();
        let is_whole = matches!(last_word, Some("1-0" | "0-1" | "1/2-1/2" | "*"));
        games.push(game.ok().filter(|_| is_whole).map(|game| GameDigests::of_game(&game)).unwrap_or_default());
    }
    Ok(games)
}
