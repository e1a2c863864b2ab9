//! Reads the players' games and the openings, and sums them up for the journal.

use anyhow::{Result, bail, ensure};
use crc32fast::Hasher;
use zeitnot_armageddon::Players;
use zeitnot_formats::{Input, OpeningOptions, Problem, pgn, read_openings};
use zeitnot_rules::Game;

use super::Args;
use crate::exit;

/// Far more than a run plays, and few enough to hold in memory.
const MOST_OPENINGS: usize = 100_000;

#[derive(Default)]
pub struct Inputs {
    pub players: Option<Players>,
    pub openings: Vec<Game>,
    pub skipped_any: bool,
}

impl Inputs {
    pub fn read(args: &Args) -> Result<Inputs> {
        let mut inputs = Inputs::default();
        if let Some(path) = &args.players {
            let input = Input::open(path)?;
            let name = path.file_name().map_or(input.name().into(), |name| name.to_string_lossy());
            let mut players = Players::new(&name, args.min_elo, args.seed);
            for game in pgn::Reader::new(input, exit::warn) {
                inputs.unless_bad(game).inspect(|game| players.consider(game));
            }
            if let Some(cause) = players.shortcoming() {
                bail!(cause);
            }
            inputs.players = Some(players);
        }
        if let Some(path) = &args.openings {
            let options = OpeningOptions { plies: Some(args.plies), ..OpeningOptions::default() };
            for opening in read_openings(Input::open(path)?, options, exit::warn) {
                let Some(opening) = inputs.unless_bad(opening) else { continue };
                if inputs.openings.len() == MOST_OPENINGS {
                    exit::warn(format_args!("{}: only the first {MOST_OPENINGS} openings are used", path.display()));
                    break;
                }
                ensure!(
                    opening.verdict().is_none(),
                    "{}: opening {} is a finished game; give lines to play on from",
                    path.display(),
                    inputs.openings.len() + 1
                );
                inputs.openings.push(opening);
            }
            ensure!(!inputs.openings.is_empty(), "{}: there is no opening in this file", path.display());
        }
        Ok(inputs)
    }

    fn unless_bad<T>(&mut self, read: Result<T, Problem>) -> Option<T> {
        self.skipped_any |= read.is_err();
        read.map_err(exit::report_error).ok()
    }

    pub fn players_digest(&self) -> Option<u32> {
        let mut digest = Hasher::new();
        for (game, sides) in self.players.as_ref()?.games() {
            absorb(&mut digest, game);
            sides.iter().for_each(|side| digest.update(&[side.index() as u8]));
        }
        Some(digest.finalize())
    }

    pub fn openings_digest(&self) -> Option<u32> {
        let mut digest = Hasher::new();
        self.openings.iter().for_each(|opening| absorb(&mut digest, opening));
        (!self.openings.is_empty()).then(|| digest.finalize())
    }
}

fn absorb(digest: &mut Hasher, game: &Game) {
    digest.update(game.start().to_string().as_bytes());
    game.moves().iter().for_each(|played| digest.update(&[played.from().index() as u8, played.to().index() as u8]));
}
