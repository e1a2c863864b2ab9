//! OpenBench's request for openings, which comes as one argument: `"genfens N seed S book None"`.

use std::io::{self, Write};

use zeitnot_arena::invent_opening;
use zeitnot_engine::Builtin;
use zeitnot_formats::{Input, OpeningOptions, read_openings};
use zeitnot_jobs::job_seed;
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
        path => {
            let lines = read_openings(Input::open(path)?, OpeningOptions::default(), exit::warn);
            (lines.map(|line| Ok(line?.position().clone())).collect::<anyhow::Result<_>>()?, PLIES_AFTER_BOOK)
        }
    };
    anyhow::ensure!(!starts.is_empty(), "{book} holds no opening");
    let mut engine = Builtin::new();
    for number in 0..count {
        let seed = job_seed(seed, number);
        let start = Game::new(starts[(seed % starts.len() as u64) as usize].clone());
        writeln!(io::stdout(), "info string genfens {}", invent_opening(&mut engine, &start, plies, seed)?.position())?;
    }
    Ok(Status::Done)
}
