//! The lines that other programs parse, in the words of fastchess and of cutechess-cli.

use std::time::Duration;

use zeitnot_arena::MoveRecord;
use zeitnot_arena::tournament::{Dialect, FinishedGame, Settings, Standings, Summary};
use zeitnot_rules::ClockFace;
use zeitnot_stats::{Elo, PlayerResults, Sampling, SprtStatus};

const RULE: &str = "--------------------------------------------------\n";
const NAME_WIDTH: usize = 25;
const FASTCHESS_RATING_INTERVAL: u64 = 10;

/// How often each kind of line is given. Zero is only at the end, and the dialect fills in what is `None`.
#[derive(Clone, Copy, Default)]
pub struct Intervals {
    /// In pairs or games, whichever count.
    pub rating: Option<u64>,
    pub score: Option<u64>,
}

/// Gives the score and the ratings when they are due, and neither twice.
pub struct Scoreboard {
    intervals: Intervals,
    /// The games that the last lines of each kind covered.
    rated: u64,
    scored: u64,
}

impl Scoreboard {
    pub fn new(intervals: Intervals) -> Scoreboard {
        Scoreboard { intervals, rated: 0, scored: 0 }
    }

    /// `ends_sample` says that the game completed a pair, or that games count singly.
    pub fn after_game(&mut self, standings: &Standings, ends_sample: bool) -> String {
        let usual = if standings.settings().dialect == Dialect::Fastchess { FASTCHESS_RATING_INTERVAL } else { 0 };
        let wants_score = standings.games().is_multiple_of(self.intervals.score.unwrap_or(1));
        let wants_ratings = ends_sample && standings.samples().is_multiple_of(self.intervals.rating.unwrap_or(usual));
        self.lines(standings, wants_score, wants_ratings)
    }

    /// `elapsed` is given if the match is over.
    pub fn at_end(&mut self, standings: &Standings, summary: &Summary, elapsed: Option<Duration>) -> String {
        self.lines(standings, true, true) + &closing(standings.settings(), summary, elapsed)
    }

    fn lines(&mut self, standings: &Standings, wants_score: bool, wants_ratings: bool) -> String {
        let is_new = |last: &mut u64| std::mem::replace(last, standings.games()) < standings.games();
        let score = (wants_score && is_new(&mut self.scored)).then(|| score(standings.settings(), standings));
        let ratings = (wants_ratings && is_new(&mut self.rated)).then(|| ratings(standings.settings(), standings));
        score.into_iter().chain(ratings).collect()
    }
}

pub fn started(settings: &Settings, game: u64) -> String {
    let [white, black] = settings.players(game);
    format!("Started game {} of {} ({white} vs {black})\n", game + 1, settings.schedule.total())
}

pub fn finished(settings: &Settings, game: u64, played: &FinishedGame) -> String {
    let [white, black] = settings.players(game);
    format!("Finished game {} ({white} vs {black}): {} {{{}}}\n", game + 1, played.outcome(), played.reason)
}

/// How much longer a move took than the engine said.
pub fn latency(engine: &str, record: &MoveRecord) -> String {
    let reported = record.line.as_ref().map(|line| line.time).unwrap_or_default();
    let [elapsed, reported] = [record.time, reported].map(|time| time.as_millis() as i128);
    format!("Engine {engine} latency: {}ms (elapsed: {elapsed}, reported: {reported})\n", elapsed - reported)
}

/// Only cutechess has it, and only for two engines.
fn score(settings: &Settings, standings: &Standings) -> String {
    let (Dialect::Cutechess, [first, second]) = (settings.dialect, settings.engines.as_slice()) else {
        return String::new();
    };
    let games = standings.record(0).games;
    let counts = format!("{} - {} - {}", games.wins, games.losses, games.draws);
    format!("Score of {} vs {}: {counts}  [{}] {}\n", first.name, second.name, fixed(games.score(), 3), games.games())
}

fn ratings(settings: &Settings, standings: &Standings) -> String {
    let is_duel = settings.engines.len() == 2;
    let body = match settings.dialect {
        _ if !is_duel => table(settings, standings),
        Dialect::Fastchess => heading(settings) + &fastchess_duel(standings),
        Dialect::Cutechess => cutechess_duel(standings.evidence(0), standings.sampling()),
    };
    let test = standings.sprt().map(|status| test_line(settings.dialect, &status)).unwrap_or_default();
    if settings.dialect == Dialect::Fastchess { [RULE, &body, &test, RULE].concat() } else { body + &test }
}

/// What follows the last ratings.
fn closing(settings: &Settings, summary: &Summary, elapsed: Option<Duration>) -> String {
    let (mut lines, is_fastchess) = (String::new(), settings.dialect == Dialect::Fastchess);
    if is_fastchess {
        if let Some(status @ SprtStatus { accepted: Some(verdict), .. }) = &summary.sprt {
            lines += &format!("SPRT ({}) completed - {verdict:?} was accepted\n", bounds(status));
        }
        for engine in summary.forfeits.iter().filter(|engine| engine.flag_falls + engine.disconnects > 0) {
            let (name, timeouts, crashes) = (&engine.name, engine.flag_falls, engine.disconnects);
            lines += &format!("Player: {name}\n  Timeouts: {timeouts}\n  Crashed: {crashes}\n");
        }
    }
    if let Some(elapsed) = elapsed {
        lines += "Finished match\n";
        if is_fastchess {
            lines += &format!("Total Time: {} (hours:minutes:seconds)\n", ClockFace::Stopwatch.show(elapsed.as_secs()));
        }
    }
    lines
}

/// A few words for beside the progress bar.
pub fn glance(standings: &Standings) -> String {
    let elo = standings.evidence(0).sample(standings.sampling()).elo();
    let llr = standings.sprt().map(|status| format!(", LLR {}", fixed(status.llr, 2))).unwrap_or_default();
    format!("{}: Elo {}{llr}", standings.settings().engines[0].name, estimate(elo, 1))
}

fn each_engine(settings: &Settings, describe: impl Fn(usize) -> String) -> String {
    let each: Vec<_> = (0..settings.engines.len()).map(describe).collect();
    if each.iter().all(|text| *text == each[0]) { each[0].clone() } else { each.join(" - ") }
}

fn heading(settings: &Settings) -> String {
    let engines = &settings.engines;
    let amount = |amount: Option<i64>, unit| amount.map_or("NULL".into(), |amount| format!("{amount}{unit}"));
    let mut facts = vec![
        each_engine(settings, |engine| settings.limit_label(engine)),
        each_engine(settings, |engine| amount(engines[engine].profile.threads, "t")),
        each_engine(settings, |engine| amount(engines[engine].profile.hash_megabytes, "MB")),
    ];
    facts.extend(settings.openings_name());
    format!("Results of {} vs {} ({}):\n", engines[0].name, engines[1].name, facts.join(", "))
}

fn fastchess_duel(standings: &Standings) -> String {
    let (record, sampling) = (standings.evidence(0), standings.sampling());
    let (games, pairs, sample) = (standings.record(0).games, record.pairs, record.sample(sampling));
    let (mut pairs_ratio, mut pair_counts) = (String::new(), String::new());
    if sampling == Sampling::Pairs {
        pairs_ratio = format!(", PairsRatio: {}", fixed(pairs.pairs_ratio(), 2));
        pair_counts = format!("Ptnml(0-2): {:?}, WL/DD Ratio: {}\n", pairs.counts, fixed(pairs.wl_dd_ratio(), 2));
    }
    let [los, drawn, score] =
        [sample.los(), draw_ratio(record, sampling), games.score()].map(|share| percent(share, 2));
    let (total, points) = (games.games(), games.points());
    [
        format!("Elo: {}, nElo: {}\n", estimate(sample.elo(), 2), estimate(sample.normalised_elo(), 2)),
        format!("LOS: {los} %, DrawRatio: {drawn} %{pairs_ratio}\n"),
        format!("Games: {total}, Wins: {}, Losses: {}, Draws: {}, ", games.wins, games.losses, games.draws),
        format!("Points: {points:.1} ({score} %)\n"),
        pair_counts,
    ]
    .concat()
}

fn cutechess_duel(record: PlayerResults, sampling: Sampling) -> String {
    let [los, drawn] =
        [record.games.los_from_decisive_games(), record.games.draw_ratio()].map(|share| percent(share, 1));
    format!("Elo difference: {}, LOS: {los} %, DrawRatio: {drawn} %\n", estimate(record.sample(sampling).elo(), 1))
}

/// Each engine's performance against the field.
fn table(settings: &Settings, standings: &Standings) -> String {
    let sampling = standings.sampling();
    let mut rows: Vec<_> = settings
        .engines
        .iter()
        .enumerate()
        .map(|(index, e)| (&e.name, standings.evidence(index), standings.record(index).games))
        .collect();
    // An engine without a game has no score, and comes last.
    rows.sort_by(|(_, a, _), (_, b, _)| b.games.score().max(-1.0).total_cmp(&a.games.score().max(-1.0)));
    let width = rows.iter().map(|(name, ..)| name.chars().count()).fold(NAME_WIDTH, usize::max);
    let line = |rank: &str, name: &str, cells: [String; 8]| {
        let [elo, error, nelo, nelo_error, games, score, drawn, pairs] = cells;
        match settings.dialect {
            Dialect::Fastchess => format!(
                "{rank:>4} {name:<width$} {elo:>10} {error:>10} {nelo:>10} {nelo_error:>10} {games:>10} {score:>10} \
                 {drawn:>10} {pairs:>20}\n"
            ),
            Dialect::Cutechess => {
                format!("{rank:>4} {name:<width$} {elo:>7} {error:>7} {games:>7} {score:>7} {drawn:>7}\n")
            }
        }
    };
    let headings = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw", "Ptnml(0-2)"];
    let (mut table, decimals) =
        (line("Rank", "Name", headings.map(String::from)), if settings.dialect == Dialect::Fastchess { 2 } else { 0 });
    for (rank, (name, record, played)) in (1..).zip(rows) {
        let (elo, nelo) = (record.sample(sampling).elo(), record.sample(sampling).normalised_elo());
        let [elo, error, nelo, nelo_error] =
            [elo.value, elo.error, nelo.value, nelo.error].map(|value| fixed(value, decimals));
        let [score, drawn] = [played.score(), draw_ratio(record, sampling)].map(|share| percent(share, 1) + "%");
        let pairs = if sampling == Sampling::Pairs { format!("{:?}", record.pairs.counts) } else { String::new() };
        let games = played.games().to_string();
        table += &line(&format!("{rank}"), name, [elo, error, nelo, nelo_error, games, score, drawn, pairs]);
    }
    table
}

fn test_line(dialect: Dialect, status: &SprtStatus) -> String {
    let [llr, lower, upper] = [status.llr, status.lower_bound, status.upper_bound].map(|value| fixed(value, 2));
    let way = percent(status.llr / if status.llr < 0.0 { -status.lower_bound } else { status.upper_bound }, 1);
    match dialect {
        Dialect::Fastchess => format!("LLR: {llr} ({way}%) ({lower}, {upper}) {}\n", bounds(status)),
        Dialect::Cutechess => {
            let verdict = status.accepted.map(|verdict| format!(" - {verdict:?} was accepted")).unwrap_or_default();
            format!("SPRT: llr {llr} ({way}%), lbound {lower}, ubound {upper}{verdict}\n")
        }
    }
}

fn bounds(status: &SprtStatus) -> String {
    format!("[{:.2}, {:.2}]", status.test.elo0, status.test.elo1)
}

fn draw_ratio(record: PlayerResults, sampling: Sampling) -> f64 {
    if sampling == Sampling::Pairs { record.pairs.draw_ratio() } else { record.games.draw_ratio() }
}

fn estimate(estimate: Elo, decimals: usize) -> String {
    let error = if estimate.value.is_nan() { f64::NAN } else { estimate.error };
    format!("{} +/- {}", fixed(estimate.value, decimals), fixed(error, decimals))
}

fn percent(share: f64, decimals: usize) -> String {
    fixed(100.0 * share, decimals)
}

/// As C prints it.
fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() { "nan".into() } else { format!("{value:.decimals$}") }
}
