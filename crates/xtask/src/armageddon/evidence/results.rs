//! Real results beside the surface's: at equal clocks, and in Armageddon.

use std::ops::Range;

use anyhow::{Context, Result};
use zeitnot_armageddon::people::{ELITE, Evidence, Outlook, Surface};
use zeitnot_armageddon::{Format, Results, Winner, reading};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::Color;
use zeitnot_stats::Estimate;

use super::{Table, Use, percent};
use crate::armageddon::games::clock;
use crate::corpus::{Corpus, read_games};
use crate::markdown::with_interval;

/// Players within this many points are equals.
const NEAR: u32 = 100;
pub const EQUAL_CLOCKS: &str = "White's wins and draws, %";
const ARMAGEDDON: &str = "White's wins in Armageddon, %";

struct Source {
    name: &'static str,
    files: &'static [&'static str],
    /// The files do not say, so this is the usual one.
    clock: &'static str,
    usage: Use,
    bands: &'static [Range<u32>],
}

const SOURCES: [Source; 4] = [
    Source {
        name: "Blitz at a board",
        files: &["people/board-blitz.pgn.zst"],
        clock: "3+2",
        usage: Use::Fitted,
        bands: &[2200..2400, 2400..2600, 2600..2900],
    },
    Source {
        name: "Rapid at a board",
        files: &["people/board-rapid.pgn.zst"],
        clock: "15+10",
        usage: Use::Fitted,
        bands: &[2000..2300, 2300..2600, 2600..2900],
    },
    Source {
        name: "World Blitz 2015 and 2017",
        files: &["games/world-blitz-2015.pgn", "games/world-blitz-2017.pgn"],
        clock: "3+2",
        usage: Use::Foreseen,
        bands: &[2300..2550, 2550..2700, 2700..2900],
    },
    Source {
        name: "Titled Tuesday",
        files: &["games/titled-tuesday.pgn"],
        clock: "3+1",
        usage: Use::Foreseen,
        bands: &[2000..2300, 2300..2500, 2500..2900],
    },
];

fn mean_rating(pgn: &PgnGame, widest_gap: u32) -> Option<u32> {
    let (white, black) = pgn.tags.rating(Color::White).zip(pgn.tags.rating(Color::Black))?;
    (white.abs_diff(black) <= widest_gap).then(|| white.midpoint(black))
}

pub fn results<'a>(games: impl IntoIterator<Item = &'a PgnGame>) -> Results {
    games.into_iter().filter_map(|pgn| pgn.tags.outcome().map(Winner::from)).collect()
}

impl Table {
    /// `model` has White's wins, and the share of draws.
    pub(super) fn add_results(&mut self, games: &str, usage: Use, real: Results, model: (Estimate, f64)) {
        let shares = [[real.white_share().value, real.draw_share().value], [model.0.value, model.1]];
        let holds = (0..2).all(|figure| (shares[0][figure] - shares[1][figure]).abs() <= 0.05);
        let games = format!("{games} ({})", real.games());
        self.add(EQUAL_CLOCKS, &games, usage, shares.map(|pair| pair.map(percent).join(", ")), holds);
        self.note_white_wins(real.white_share(), model.0);
    }

    fn add_armageddon(&mut self, games: &str, usage: Use, real: Results, model: Estimate, remark: &str) {
        let (wins, in_percent) = (real.white_share(), |share: Estimate| with_interval(share.map(|it| 100.0 * it)));
        let (games, figures) =
            (format!("{games} ({})", real.games()), [in_percent(wins), percent(model.value) + remark]);
        self.add(ARMAGEDDON, &games, usage, figures, (wins.low..=wins.high).contains(&model.value));
        self.note_white_wins(wins, model);
    }
}

pub fn compare(corpus: &Corpus, surface: &Surface, table: &mut Table) -> Result<()> {
    // The model's own error is what is being measured, so its intervals must hold only luck.
    let mut surface = surface.clone();
    surface.evidence = Evidence { white_wins: 0.0, time_cost: 0.0, ..surface.evidence };
    let at_mean_of = |ratings: &[u32]| {
        Outlook::new(&surface, ratings.iter().sum::<u32>().checked_div(ratings.len() as u32).unwrap_or(ELITE), None)
    };
    for source in &SOURCES {
        let files = source.files.iter().map(|file| read_games(&corpus.data.join(file)));
        let games = files.collect::<Result<Vec<_>>>()?.concat();
        for band in source.bands {
            let rated = games.iter().filter_map(|pgn| Some((pgn, mean_rating(pgn, NEAR)?)));
            let (games, ratings): (Vec<_>, Vec<_>) = rated.filter(|(_, rating)| band.contains(rating)).unzip();
            let [white, black] = at_mean_of(&ratings).wins_at_equal_clocks(&clock(source.clock));
            let name = format!("{}, {}-{}", source.name, band.start, band.end - 1);
            table.add_results(&name, source.usage, results(games), (white, 1.0 - white.value - black.value));
        }
    }

    let norway = corpus.read("armageddon-norway.pgn")?;
    let clocks = Format::named("norway-2025").context("Norway's format")?.clocks();
    for (years, usage) in [(2019..=2022, Use::Fitted), (2023..=2025, Use::Foreseen)] {
        let is_then = |pgn: &&PgnGame| pgn.tags.date().is_some_and(|date| years.contains(&date.year));
        let ratings: Vec<_> = norway.iter().filter(is_then).filter_map(|pgn| mean_rating(pgn, u32::MAX)).collect();
        let (name, real) =
            (format!("Norway, {} to {}", years.start(), years.end()), results(norway.iter().filter(is_then)));
        table.add_armageddon(&name, usage, real, at_mean_of(&ratings).white_wins(&clocks, 0.0), "");
    }

    // By a viewer's count. Draws and Black's wins were not told apart.
    let (elite, clocks) = (at_mean_of(&[ELITE]), ["15m", "568s"].map(clock));
    let fair = elite.fair_clock(&clocks[0], 1)?.black_seconds.map_or("no clock".to_owned(), reading);
    let (name, real) = (
        "Champions Chess Tour 2023, 15:00 against a mean bid of 9:28",
        Results { white_wins: 13, draws: 0, black_wins: 10 },
    );
    table.add_armageddon(name, Use::Foreseen, real, elite.white_wins(&clocks, 0.0), &format!(", and would bid {fair}"));
    Ok(())
}
