//! Personalities: what an opponent values, and how far it looks.

mod file;

use std::path::{Path, PathBuf};

use zeitnot_formats::{Input, Problem};
use zeitnot_lookup::book::Book;

/// What the network takes the pieces to be worth, as far as a personality's own values go: pawn to queen.
pub const USUAL_PIECES: [f32; 5] = [100.0, 300.0, 300.0, 500.0, 900.0];

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../personalities/", $name, ".toml")))),*] };
}

/// Each one's name and file.
pub const BUILT_IN: &[(&str, &str)] = built_in![
    "default",
    "aggressive",
    "defensive",
    "gambiteer",
    "squeezer",
    "endgamer",
    "greedy",
    "plain-attacker",
    "plain-defender"
];

/// All worth is in centipawns.
#[derive(Debug)]
pub struct Personality {
    pub description: String,
    /// Whether the piece values and tables are all there is to the evaluation.
    pub(crate) tables_alone: bool,
    /// Alpha-beta to a fixed depth, with no pruning and no quiescence.
    pub(crate) searches_plainly: bool,
    pub(crate) depth: Option<u32>,
    pub(crate) contempt: i32,
    pub(crate) pieces: [f32; 5],
    /// By role, then square from the owner's side.
    pub(crate) tables: [[f32; 64]; 6],
    pub(crate) wishes: Wishes,
    pub(crate) book: Option<Book>,
    /// Where that book was read, if it is in a file of its own.
    pub book_file: Option<PathBuf>,
}

/// The terms that differ between the engine's side and the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wishes {
    pub attack: f32,
    pub safety: f32,
    pub trade: f32,
    pub mobility: f32,
    pub restraint: f32,
}

impl Default for Personality {
    fn default() -> Personality {
        Personality {
            description: String::new(),
            tables_alone: false,
            searches_plainly: false,
            depth: None,
            contempt: 0,
            pieces: USUAL_PIECES,
            tables: [[0.0; 64]; 6],
            wishes: Wishes::default(),
            book: None,
            book_file: None,
        }
    }
}

impl Personality {
    /// The file of the built-in personality with that name, in any case.
    pub fn text_of(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
    }

    /// A built-in name, or else a file.
    pub fn find(name: &str) -> Result<Personality, Problem> {
        let path = Path::new(name);
        match Personality::text_of(name) {
            Some(text) => file::read(Input::from_text(name, text), Path::new("")),
            None if path.exists() => file::read(Input::open(path)?, path.parent().unwrap_or(Path::new(""))),
            None => {
                let names: Vec<_> = BUILT_IN.iter().map(|&(name, _)| name).collect();
                Err(Problem::fatal(
                    name,
                    format!("there is no such file, and the built-in ones are {}", names.join(", ")),
                ))
            }
        }
    }

    pub(crate) fn is_short_sighted(&self) -> bool {
        self.searches_plainly || self.depth.is_some()
    }

    pub(crate) fn changes_evaluation(&self) -> bool {
        self.tables_alone
            || self.pieces != USUAL_PIECES
            || self.wishes != Wishes::default()
            || self.tables.as_flattened().iter().any(|&bonus| bonus != 0.0)
    }
}
