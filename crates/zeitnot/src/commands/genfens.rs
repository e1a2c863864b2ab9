//! OpenBench's request for openings, which comes as one argument: `"genfens N seed S book None"`.

use std::io::{self, Write};

use zeitnot_arena::invent_opening;
use zeitnot_formats::{Input, OpeningOptions, Problem, read_openings};
use zeitnot_jobs::job_seed;
use zeitnot_players::Player;
use zeitnot_rules::{Game, Position, Variant};

use crate::exit::{self, Status, UsageError};

pub const PREFIX: &str = "genfens ";

/// Added to a book's line, so that one line gives many openings.
const PLIES_AFTER_BOOK: usize = 6;
const PLIES_WITHOUT_BOOK: usize = 16;

pub fn run(request: &str) -> anyhow::Result<Status> {
    let usage = || UsageError(r#"write "genfens N seed S book None", or a book's file in place of None"#.to_owned());
    // OpenBench may add an engine's own words after these.
    let ["genfens", count, "seed", seed, "book", book, ..] = request.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(usage().into());
    };
    let (count, seed): (u64, u64) = (count.parse().map_err(|_| usage())?, seed.parse().map_err(|_| usage())?);
    let (starts, plies) = match book {
        "None" => (vec![Position::start(Variant::Chess)], PLIES_WITHOUT_BOOK),
        path => (read_book(path)?, PLIES_AFTER_BOOK),
    };
    anyhow::ensure!(!starts.is_empty(), "{book} holds no opening");
    let mut engine = Player::builtin().start()?;
    for number in 0..count {
        let seed = job_seed(seed, number);
        let start = Game::new(starts[(seed % starts.len() as u64) as usize].clone());
        writeln!(
            io::stdout(),
            "info string genfens {}",
            invent_opening(&mut *engine, &start, plies, seed)?.position()
        )?;
    }
    Ok(Status::Done)
}

/// The last position of each line. The request names no variant, so a book that is not all chess is tried as Chess960.
fn read_book(path: &str) -> Result<Vec<Position>, Problem> {
    // A failure comes with the number of lines before it.
    let read = |variant| {
        let (input, mut warnings) = (Input::open(path).map_err(|problem| (0, problem))?, Vec::new());
        let options = OpeningOptions { variant, ..OpeningOptions::default() };
        let lines = read_openings(input, options, |warning| warnings.push(warning)).enumerate();
        let starts = lines.map(|(index, line)| Ok(line.map_err(|problem| (index, problem))?.position().clone()));
        let starts = starts.collect::<Result<Vec<_>, (usize, Problem)>>()?;
        warnings.into_iter().for_each(exit::warn);
        Ok(starts)
    };
    read(Variant::Chess).or_else(|chess: (usize, Problem)| {
        read(Variant::Chess960).map_err(|shuffled| if shuffled.0 > chess.0 { shuffled.1 } else { chess.1 })
    })
}
