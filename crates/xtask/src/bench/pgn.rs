//! Reading games and checking every move, on one thread.

use std::fs::File;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use pgn_reader::shakmaty::fen::Fen;
use pgn_reader::shakmaty::{CastlingMode, Chess, Position};
use pgn_reader::{RawTag, SanPlus, Visitor};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::Reader;

use super::{Bench, Unit, peer, row, run_quietly};

const TASK: &str = "Reading and checking PGN";
const UNIT: Unit = Unit::Rate("Thousand games a second");

pub fn measure(bench: &Bench) -> Result<()> {
    let Some(games) = bench.join_games()? else { return Ok(()) };
    let (file, extract) = (bench.dir().join("games.pgn"), peer("pgn-extract"));
    let is_all = |good: usize| {
        ensure!(good == games, "{good} of the {games} games were read");
        Ok(())
    };
    let seconds = bench.race([
        &mut || is_all(Reader::new(Input::open(&file)?, drop).filter(Result::is_ok).count()),
        &mut || is_all(with_pgn_reader(&file)?),
        // It only reports errors, and writes no games.
        &mut || {
            extract.iter().try_for_each(|program| run_quietly(&mut bench.command(program, "-r -s --quiet games.pgn")))
        },
    ])?;
    let [ours, library, program] = seconds.map(|seconds| games as f64 / seconds / 1e3);
    row(TASK, UNIT, ours, "pgn-reader with shakmaty", library);
    if extract.is_some() {
        row(TASK, UNIT, ours, "pgn-extract", program);
    }
    Ok(())
}

/// The games whose main line is legal. Unlike ours, this keeps no tag, comment or move.
fn with_pgn_reader(file: &Path) -> Result<usize> {
    let (mut reader, mut good) = (pgn_reader::Reader::new(File::open(file)?), 0);
    while let Some(is_legal) = reader.read_game(&mut Checker)? {
        good += usize::from(is_legal);
    }
    Ok(good)
}

struct Checker;

impl Visitor for Checker {
    type Tags = Chess;
    type Movetext = Chess;
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn tag(&mut self, start: &mut Chess, name: &[u8], value: RawTag<'_>) -> ControlFlow<bool> {
        if name == b"FEN" {
            let position =
                Fen::from_ascii(value.as_bytes()).ok().and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
            let Some(position) = position else { return ControlFlow::Break(false) };
            *start = position;
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Chess) -> ControlFlow<bool, Chess> {
        ControlFlow::Continue(start)
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<bool> {
        let Ok(played) = written.san.to_move(position) else { return ControlFlow::Break(false) };
        position.play_unchecked(played);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Chess) -> bool {
        true
    }
}
