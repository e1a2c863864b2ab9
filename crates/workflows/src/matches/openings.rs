//! The opening with a given number: from a file, a book, or the variant's start, and then made up.

use std::fs::File;
use std::io::{self, Read};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_arena::invent_opening;
use zeitnot_arena::tournament::{BookFormat, OpeningOrder, OpeningSettings, Settings};
use zeitnot_formats::{Input, OpeningFormat, OpeningOptions, Problem, read_openings};
use zeitnot_jobs::job_seed;
use zeitnot_lookup::Book;
use zeitnot_players::Player;
use zeitnot_protocol::EngineError;
use zeitnot_rules::{Fen, Game, Position, Variant};

use super::Error;

const DEFAULT_BOOK_PLIES: usize = 16;
/// A file that starts with more bad openings than this is the wrong file, and is not read to its end.
const MOST_BAD_AT_FIRST: u64 = 20;
const CHESS960_ARRAYS: u64 = 960;

pub struct Openings {
    variant: Variant,
    seed: u64,
    first: u64,
    invented_plies: usize,
    source: Source,
    /// How many of the file's openings could not be used.
    pub skipped: u64,
}

enum Source {
    Start,
    Book { book: Book, plies: usize },
    List(List),
}

/// Books hold millions of openings, so each is packed: its FEN unless it is the usual start, a zero, and its moves.
#[derive(Default)]
struct List {
    bytes: Vec<u8>,
    spans: Vec<(u32, u32)>,
}

impl Openings {
    /// Reads the openings, and notes their checksum in the settings. A bad opening is told to `warn`, and left out.
    pub fn load(settings: &mut Settings, warn: &dyn Fn(Problem)) -> Result<Openings, Error> {
        let Settings { variant, seed, invented_plies, .. } = *settings;
        let mut openings = Openings { variant, seed, first: 0, invented_plies, source: Source::Start, skipped: 0 };
        let Some(file) = &mut settings.openings else { return Ok(openings) };
        openings.first = file.start.saturating_sub(1);
        openings.source = if file.is_book() { open_book(file, variant)? } else { openings.read_list(file, warn)? };
        Ok(openings)
    }

    fn read_list(&mut self, file: &mut OpeningSettings, warn: &dyn Fn(Problem)) -> Result<Source, Error> {
        let mut input = Input::open(&file.file).map_err(|problem| Error::Setup(problem.to_string()))?;
        let name = input.name().to_owned();
        let format =
            file.format.map(|format| if format == BookFormat::Epd { OpeningFormat::Epd } else { OpeningFormat::Pgn });
        let seems = OpeningFormat::sniff(&mut input);
        let (mut list, start) = (List::default(), Position::start(self.variant));
        for opening in read_openings(input, OpeningOptions { format, plies: file.plies, variant: self.variant }, warn) {
            match opening {
                Ok(game) => {
                    list.push(game, &start).ok_or_else(|| Error::Setup(format!("{name}: over 4 GB of openings")))?;
                }
                Err(_) if list.spans.is_empty() && self.skipped == MOST_BAD_AT_FIRST => break,
                Err(problem) => {
                    warn(problem);
                    self.skipped += 1;
                }
            }
        }
        if list.spans.is_empty() {
            let hint = match seems {
                _ if format.is_none_or(|given| given == seems) => "",
                OpeningFormat::Pgn => "; it looks like format=pgn",
                OpeningFormat::Epd => "; it looks like format=epd",
            };
            return Err(Error::Setup(format!("{name}: no opening for {} was found in it{hint}", self.variant)));
        }
        file.checksum = crc32fast::hash(&list.bytes);
        if file.order == OpeningOrder::Random {
            list.spans.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        }
        Ok(Source::List(list))
    }

    /// How many there are, unless they are drawn at random.
    pub fn count(&self) -> Option<u64> {
        match &self.source {
            _ if self.invented_plies > 0 => None,
            Source::Start => (!self.variant.is_shuffled()).then_some(1),
            Source::Book { .. } => None,
            Source::List(list) => Some(list.spans.len() as u64),
        }
    }

    pub fn get(&self, number: u64) -> Result<Game, EngineError> {
        let (start, seed) = (self.start(number), job_seed(self.seed, number));
        match self.invented_plies {
            0 => Ok(start),
            plies => invent_opening(&mut *Player::builtin().start()?, &start, plies, seed),
        }
    }

    /// A list that runs out starts again.
    fn start(&self, number: u64) -> Game {
        let number = number.wrapping_add(self.first);
        let start = Position::start(self.variant);
        match &self.source {
            Source::Start if self.variant.is_shuffled() => {
                let array = (job_seed(self.seed, number) % CHESS960_ARRAYS) as u32;
                Game::new(Position::chess960(array).expect("the number is below 960"))
            }
            Source::Start => Game::new(start),
            Source::Book { book, plies } => book.walk(start, *plies, job_seed(self.seed, number)),
            Source::List(list) => list.get((number % list.spans.len() as u64) as usize, start),
        }
    }
}

fn open_book(file: &mut OpeningSettings, variant: Variant) -> Result<Source, Error> {
    let name = file.file.display().to_string();
    let bytes = File::open(&file.file).map_err(Error::at(&file.file))?;
    let mut summed = Summed { bytes, sum: crc32fast::Hasher::new() };
    let book = Book::from_reader(&name, &mut summed).map_err(|error| Error::Setup(error.to_string()))?;
    file.checksum = summed.sum.finalize();
    if !variant.is_standard() || book.moves(&Game::new(Position::start(variant))).is_empty() {
        return Err(Error::Setup(format!("{name}: the book has no first move for {variant}")));
    }
    Ok(Source::Book { book, plies: file.plies.unwrap_or(DEFAULT_BOOK_PLIES) })
}

/// Keeps the checksum of what has been read.
struct Summed<R> {
    bytes: R,
    sum: crc32fast::Hasher,
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&count| self.sum.update(&buffer[..count]))
    }
}

impl List {
    fn push(&mut self, mut game: Game, usual_start: &Position) -> Option<()> {
        // A whole game in the file would leave the engines nothing to play.
        while game.verdict().is_some() && game.undo().is_some() {}
        let from = u32::try_from(self.bytes.len()).ok()?;
        if game.start() != usual_start {
            self.bytes.extend(game.start().to_string().bytes());
        }
        self.bytes.push(0);
        self.bytes.extend(game.moves().iter().flat_map(|played| played.to_bits().to_le_bytes()));
        self.spans.push((from, u32::try_from(self.bytes.len()).ok()?));
        Some(())
    }

    fn get(&self, index: usize, usual_start: Position) -> Game {
        let (from, to) = self.spans[index];
        let mut parts = self.bytes[from as usize..to as usize].splitn(2, |&byte| byte == 0);
        let mut game = Game::new(match String::from_utf8_lossy(parts.next().unwrap_or_default()).as_ref() {
            "" => usual_start,
            text => {
                let fen: Fen = text.parse().expect("we wrote the FEN");
                fen.to_position(usual_start.variant()).expect("it was a position before").0
            }
        });
        for &bits in parts.next().unwrap_or_default().as_chunks().0 {
            game.play(game.position().move_from_bits(u16::from_le_bytes(bits)).expect("it was legal before"));
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_book_is_known_by_its_name_or_its_start() {
        // Polyglot's entry for 1. e4: the start's published key, the move, a weight of 1, and nothing learned.
        let entry = 0x463b_9618_1691_fc9c_031c_0001_0000_0000_u128.to_be_bytes();
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&entry).unwrap();
        let dir = tempfile::tempdir().unwrap();
        let text = "# Zeitnot book, format 1\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 3 2 1\n";
        for (name, bytes) in [
            ("book.bin", entry.to_vec()),
            ("book", entry.to_vec()),
            ("book.txt", text.into()),
            ("book.BIN.gz", packed.finish().unwrap()),
        ] {
            let (file, order) = (dir.path().join(name), OpeningOrder::Sequential);
            std::fs::write(&file, &bytes).unwrap();
            let mut settings = OpeningSettings { file, format: None, order, plies: None, start: 1, checksum: 0 };
            assert!(settings.is_book() && open_book(&mut settings, Variant::Chess).is_ok(), "{name}");
            assert_eq!(settings.checksum, crc32fast::hash(&bytes));
        }
    }
}
