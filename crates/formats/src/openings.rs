//! Reading the lines that games start from, out of a PGN or EPD file.

use std::str::FromStr;

use zeitnot_rules::{Game, Variant};

use crate::{Input, Problem, epd, pgn};

/// The kinds of text file that hold openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningFormat {
    /// Games, whose main lines are the openings.
    Pgn,
    /// One position a line, as EPD or FEN.
    Epd,
}

impl OpeningFormat {
    /// The format that the start of a file shows.
    pub fn sniff(input: &mut Input) -> OpeningFormat {
        let preview = input.preview();
        let telling = preview.lines().map(str::trim).find_map(|line| match line.as_bytes() {
            [b'#' | b';' | b'%', ..] => None,
            [b'[' | b'{', ..] | [b'1', b'.', ..] => Some(OpeningFormat::Pgn),
            _ => line.split(' ').any(|word| word.matches('/').count() >= 7).then_some(OpeningFormat::Epd),
        });
        telling.unwrap_or(OpeningFormat::Pgn)
    }
}

impl FromStr for OpeningFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<OpeningFormat, String> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" => Ok(OpeningFormat::Pgn),
            "epd" | "fen" => Ok(OpeningFormat::Epd),
            _ => Err(format!("unknown format {name:?}; write pgn or epd")),
        }
    }
}

/// How to read a file of openings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpeningOptions {
    /// Told from the content if left out.
    pub format: Option<OpeningFormat>,
    /// The most plies to keep of each game.
    pub plies: Option<usize>,
    /// The rules that every opening must follow.
    pub variant: Variant,
}

/// The openings of a file, one at a time. A bad one is an error, and the rest follow.
pub fn read_openings<'a>(
    mut input: Input,
    options: OpeningOptions,
    warn: impl FnMut(Problem) + 'a,
) -> Box<dyn Iterator<Item = Result<Game, Problem>> + 'a> {
    let name = input.name().to_owned();
    let checked = move |game: Game, line: u64| match game.start().variant() {
        found if found == options.variant => Ok(game),
        found => Err(Problem::at_line(&name, line, format!("this opening is {found}, not {}", options.variant))),
    };
    match options.format.unwrap_or_else(|| OpeningFormat::sniff(&mut input)) {
        OpeningFormat::Epd => Box::new(
            epd::Reader::new(input, warn)
                .with_variant(options.variant)
                .map(move |record| record.and_then(|record| checked(Game::new(record.position), record.line))),
        ),
        OpeningFormat::Pgn => {
            let name = input.name().to_owned();
            Box::new(pgn::Reader::new(input, warn).with_variant(options.variant).map(move |game| {
                let game = game?;
                let mut opening = Game::new(game.start().clone());
                for ply in game.plies().take(options.plies.unwrap_or(usize::MAX)) {
                    let null = || game.problem(&name, "an opening cannot hold a null move");
                    opening.play(ply.played.ok_or_else(null)?);
                }
                checked(opening, game.line())
            }))
        }
    }
}
