//! A whole match or tournament. Game *k* is job *k*: [`Contest::play`] turns its number into a [`Played`], and
//! [`Standings`] and [`GameFile`] take those in, in order.

mod affinity;
mod carried;
mod contents;
mod export;
mod failures;
mod game_file;
mod mark;
mod openings;
mod played;
mod repeats;
mod settings;
mod stable;
mod standings;
mod tables;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zeitnot_jobs::Job;
use zeitnot_protocol::EngineError;
use zeitnot_rules::Color;

use crate::{Adjudication, End, Fault, Player, Referee, Terms};
pub use affinity::Cpus;
pub use carried::Carried;
pub use export::hours_minutes_seconds;
pub use failures::{Failures, TRANSCRIPT_HEADING};
pub use game_file::{GameFile, GameFileKind};
pub use openings::Openings;
pub use played::{Failure, Played};
pub use settings::{
    BookFormat, CommentField, Dialect, Entrant, Notation, OpeningOrder, OpeningSettings, PgnStyle, Profile, Settings,
    TableSettings, TableUse,
};
pub use stable::{Board, Launcher, Stable, Taps};
pub use standings::{Forfeits, Standings, Summary};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("engine {name}: {cause}{}", transcript.as_ref().map(|path| format!(" (see {})", path.display())).unwrap_or_default())]
    Engine { name: String, cause: EngineError, transcript: Option<PathBuf> },
    #[error("{}: the disk is full; free some space, and a run with a journal can go on", .0.display())]
    DiskFull(PathBuf),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    /// The openings, the tables or the CPUs cannot be used.
    #[error("{0}")]
    Setup(String),
}

impl Error {
    /// Blames a failed read or write on `path`; for use with `map_err`.
    pub fn at(path: &Path) -> impl Fn(std::io::Error) -> Error + Copy {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        move |cause| match cause.kind() {
            StorageFull | QuotaExceeded => Error::DiskFull(path.into()),
            _ => Error::File { path: path.into(), cause },
        }
    }
}

/// The texts that a [`Played`] is to carry.
#[derive(Clone, Copy, Debug)]
pub struct Exports {
    pub pgn: bool,
    pub epd: bool,
}

pub struct Contest<'a> {
    settings: &'a Settings,
    stable: &'a Stable,
    openings: Openings,
    tables: Option<tables::Judge>,
    exports: Exports,
}

impl<'a> Contest<'a> {
    pub fn new(
        settings: &'a Settings,
        stable: &'a Stable,
        openings: Openings,
        exports: Exports,
    ) -> Result<Self, Error> {
        let tables = settings.tables.as_ref().map(tables::Judge::open).transpose()?;
        Ok(Contest { settings, stable, openings, tables, exports })
    }

    /// Plays the game with the job's number. An engine's failure is a result; an engine that cannot be used at all is an
    /// error.
    pub fn play(&self, board: &mut Board, job: &Job<'_>) -> Result<Played, Error> {
        let settings = self.settings;
        let pairing = settings.schedule.pairing(job.number());
        let seats = [pairing.white, pairing.black];
        let terms = [Color::White, Color::Black].map(|color| settings.terms(seats[color.index()], color));
        let [white, black] = self.stable.seat(settings, board, seats, &terms).inspect_err(|_| {
            job.is_about_to_be_cancelled();
        })?;

        let adjudication = Adjudication {
            draw: settings.draw,
            resign: settings.resign,
            max_moves: settings.max_moves,
            rules: settings.rules,
            tables: self.tables.as_ref().map(tables::Judge::verdicts),
        };
        let started = SystemTime::now();
        let record = Referee { adjudication, cancel: job.cancel_flag().clone() }.play(
            &self.openings.get(pairing.opening),
            Player { engine: &mut *white, terms: &terms[0] },
            Player { engine: &mut *black, terms: &terms[1] },
        );
        self.tables.as_ref().map_or(Ok(()), tables::Judge::check)?;

        let mut played = Played::new(&record, settings.armageddon);
        // Repeats are told from the moves, and only games without a clock can be repeats.
        if self.exports.pgn || !terms.iter().any(Terms::is_timed) {
            played.pgn = export::pgn(settings, pairing, &terms, &record, &played, started);
        }
        if self.exports.epd {
            played.epd = export::epd(record.game.position());
        }
        if let End::Forfeit(side, Fault::Flag { .. }) = record.end {
            played.timeout = Some(settings.engines[seats[side.index()]].name.clone());
        }
        if let End::Forfeit(side, fault) = record.end
            && !matches!(fault, Fault::Flag { hung: false, .. })
        {
            let (entrant, transcript) = (&settings.engines[seats[side.index()]], side.pick(white, black).transcript());
            if fault.is_fatal() {
                board.dismiss(seats[side.index()]);
            }
            // The signal that ends a run can reach an engine first, and that is no fault of the engine's.
            if !(fault.is_fatal() && job.is_about_to_be_cancelled() && job.is_interrupted()) {
                played.failure = Some(self.stable.failures.blame(entrant, job.number(), fault, transcript)?);
            }
        }
        for seat in seats.into_iter().filter(|&seat| settings.engines[seat].restart) {
            board.dismiss(seat);
        }
        Ok(played)
    }
}
