//! Counts the games of an XBoard debug log, for the tally and by engine.

use serde::Serialize;
use zeitnot_compat::xboard_log::{Log, LoggedEnd, LoggedGame, Seat};
use zeitnot_rules::Color;
use zeitnot_stats::Wdl;
use zeitnot_stats::tournament::{ByColour, Game, Tally};

use super::pgn_games::{ending_in, result};

#[derive(Serialize)]
pub struct LogSummary {
    pub file: String,
    #[serde(flatten)]
    pub results: ByColour,
    pub unfinished: u64,
    pub first: EngineSummary,
    pub second: EngineSummary,
}

#[derive(Default, Serialize)]
pub struct EngineSummary {
    pub name: String,
    #[serde(flatten)]
    pub results: Wdl,
    /// Those that it gave.
    pub mates: u64,
    /// Its own, like the flag falls.
    pub resignations: u64,
    pub flag_falls: u64,
}

impl LogSummary {
    pub fn engines(&self) -> [(&'static str, &EngineSummary); 2] {
        [("first", &self.first), ("second", &self.second)]
    }
}

pub fn count(file: String, log: &Log, tally: &mut Tally) -> LogSummary {
    let mut engines = distinct(&log.names).map(|name| EngineSummary { name, ..EngineSummary::default() });
    let (mut for_white, mut unfinished) = (Wdl::default(), 0);
    for game in &log.games {
        let Some(result) = game.outcome.map(result) else {
            unfinished += 1;
            continue;
        };
        for_white.count(result.for_white());
        for (seat, engine) in Seat::ALL.into_iter().zip(&mut engines) {
            engine.results.count(if seat == game.white { result.for_white() } else { result.for_white().reversed() });
            engine.mates += u64::from(game.ending == LoggedEnd::Mate && game.winner() == Some(seat));
            engine.resignations +=
                u64::from(game.ending == LoggedEnd::Resignation && game.winner() == Some(seat.other()));
            engine.flag_falls += u64::from(game.ran_out_of_time(seat));
        }
        let names = distinct(&game.names);
        let [white, black] = Color::ALL.map(|color| names[game.seat(color).index()].as_str());
        tally.add(&Game { ending: ending(game), ..Game::new(white, black, result) });
    }
    let [first, second] = engines;
    LogSummary { file, results: for_white.into(), unfinished, first, second }
}

/// Two versions of one engine usually give one name, and a person gives none.
fn distinct(names: &[Option<String>; 2]) -> [String; 2] {
    let [first, second] = names.each_ref().map(|name| name.as_deref().unwrap_or("Opponent"));
    if first == second {
        [format!("{first} (first)"), format!("{second} (second)")]
    } else {
        [first.into(), second.into()]
    }
}

fn ending(game: &LoggedGame) -> &'static str {
    match game.ending {
        LoggedEnd::Mate => "checkmate",
        LoggedEnd::Resignation => "resignation",
        LoggedEnd::FlagFall => "time forfeit",
        LoggedEnd::Stalemate => "stalemate",
        LoggedEnd::Repetition => "repetition",
        LoggedEnd::FiftyMoves => "move rule",
        LoggedEnd::InsufficientMaterial => "insufficient material",
        LoggedEnd::Agreement => "agreement",
        LoggedEnd::Other => ending_in(&game.reason).unwrap_or("other"),
    }
}
