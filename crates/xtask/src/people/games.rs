//! Games of a level against itself, beside real games of that rating and clock.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::witness_game;
use zeitnot_analysis::predict::End;
use zeitnot_arena::{GameRecord, Termination};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Engine, Limits};
use zeitnot_rules::{Color, Game, Outcome, UciMove};

use super::bands::{self, BANDS, Band, mean_rating};
use super::{level, mean_with_reach, start, terms};
use crate::cache::search_each;
use crate::markdown::{headings, row};

/// In centipawns.
const BLUNDER: i16 = 150;
const WITNESS_NODES: u64 = 4000;
const LINE_PLIES: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Not our own engine, which would be kind to the levels
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    witness: PathBuf,
    /// How many games of each kind it judges
    #[arg(long, default_value_t = 100)]
    witnessed: usize,
    /// Only these bands, by their places from 0
    #[arg(long, value_delimiter = ',')]
    bands: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Facts {
    opening: Vec<String>,
    plies: usize,
    /// Any draw counts as agreed.
    end: Option<End>,
    /// The seconds left after each ply.
    clocks: Vec<f64>,
    gains: Vec<i16>,
    /// By colour: whether that player's habits count.
    counts: [bool; 2],
    /// How far the game's end counts. It is the loser who resigns or plays on.
    end_weight: f64,
}

impl Facts {
    fn new(game: &Game, end: Option<End>, outcome: Option<Outcome>, clocks: Vec<f64>, counts: [bool; 2]) -> Facts {
        let uci = |&played| UciMove::from_move(played, game.start().variant()).to_string();
        let share_of_loss = |side: Color| outcome.map_or(0.0, |outcome| outcome.points_for(!side));
        Facts {
            opening: game.moves().iter().take(LINE_PLIES).map(uci).collect(),
            plies: game.moves().len(),
            end: if outcome == Some(Outcome::Draw) { Some(End::Agreement) } else { end },
            clocks,
            gains: Vec::new(),
            counts,
            end_weight: Color::ALL.into_iter().filter(|side| counts[side.index()]).map(share_of_loss).sum(),
        }
    }

    fn of_people(pgn: &PgnGame, regulars: &BTreeSet<String>) -> Facts {
        let (game, clocks) = (pgn.main_line(), pgn.plies().map_while(|ply| ply.clock()).map(|left| left.as_secs_f64()));
        let counts = Color::ALL.map(|side| pgn.tags.player(side).is_none_or(|name| !regulars.contains(name)));
        Facts::new(&game, End::of(&pgn.tags, &game), pgn.tags.outcome(), clocks.collect(), counts)
    }

    fn of_levels(record: &GameRecord) -> Facts {
        let end = match record.end {
            Termination::Resignation => End::Resignation,
            Termination::Forfeit(..) => End::Flag,
            _ => End::Mate,
        };
        let clocks = record.moves.iter().map_while(|one| one.clock).map(|left| left as f64 / 1000.0);
        Facts::new(&record.game, Some(end), Some(record.outcome), clocks.collect(), [true; 2])
    }
}

fn gains(witness: &mut dyn Engine, game: &Game, counts: [bool; 2]) -> Result<Vec<i16>> {
    let sides: Vec<_> = Color::ALL.into_iter().filter(|side| counts[side.index()]).collect();
    Ok(witness_game(witness, (&Limits::nodes(WITNESS_NODES), &Control::default()), game, 0, &sides)?)
}

pub fn compare(args: &super::Args, own: &Args) -> Result<()> {
    let (witness, mut files) = (Player::named(&own.witness).with("Hash", 1), BTreeMap::new());
    headings(&[
        "Games",
        "Of",
        "1. e4, 1. d4",
        "Ten lines",
        "Length",
        "Mean loss",
        "Blunders",
        "Mate, resigned, time, drawn",
        "Clock at 20, 40",
    ]);
    for (_, band) in BANDS.iter().enumerate().filter(|(place, _)| own.bands.is_empty() || own.bands.contains(place)) {
        if let std::collections::btree_map::Entry::Vacant(slot) = files.entry(band.pool) {
            slot.insert(bands::read(&args.corpus, band.pool)?);
        }
        let real: Vec<_> = files[&band.pool].iter().filter(|pgn| band.holds(pgn)).collect();
        let regulars = bands::regulars(&files[&band.pool]);
        let mut people: Vec<_> = real.iter().map(|pgn| Facts::of_people(pgn, &regulars)).collect();
        // Spread evenly over the file, which may be in order of rating.
        let sample: Vec<_> = (0..own.witnessed).map(|index| index * real.len() / own.witnessed).collect();
        let context = args.corpus.cache.context(&format!("people-{}-{}", band.name(), own.witnessed));
        let witnessed = search_each(&sample, std::slice::from_ref(&witness), &context, |engines, &index, _| {
            gains(&mut *engines[0], &real[index].main_line(), people[index].counts)
        })?;
        sample.iter().zip(witnessed).for_each(|(&index, gains)| people[index].gains = gains);

        let rating = real.iter().filter_map(|pgn| mean_rating(pgn)).sum::<u32>() / real.len() as u32;
        let (players, terms) =
            ([level(band.pool, rating), level(band.pool, rating), witness.clone()], &terms(band.clock)?);
        let context = args.context(&format!("{}-{}", band.name(), own.witnessed));
        let levels = search_each(&Vec::from_iter(0..args.games), &players, &context, |engines, &number, job| {
            let record = args.play(engines.get_disjoint_mut([0, 1])?, &start(), [terms; 2], job, rating)?;
            let gains =
                (number < own.witnessed).then(|| gains(&mut *engines[2], &record.game, [true; 2])).transpose()?;
            Ok(Facts { gains: gains.unwrap_or_default(), ..Facts::of_levels(&record) })
        })?;
        let lines = commonest_lines(&people);
        show(band, format!("{} ({})", band.name(), people.len()), "People", &people, &lines);
        show(band, String::new(), &format!("Level {rating}"), &levels, &lines);
    }
    Ok(())
}

fn commonest_lines(games: &[Facts]) -> Vec<&[String]> {
    let mut counts = BTreeMap::<&[String], usize>::new();
    games
        .iter()
        .filter(|game| game.plies >= LINE_PLIES)
        .for_each(|game| *counts.entry(&game.opening).or_default() += 1);
    let mut lines: Vec<_> = counts.into_iter().collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.1));
    lines.into_iter().take(10).map(|line| line.0).collect()
}

fn show(band: &Band, name: String, whose: &str, games: &[Facts], lines: &[&[String]]) {
    let percent = |weight: fn(&Facts) -> f64, holds: &dyn Fn(&Facts) -> bool| {
        let part: f64 = games.iter().filter(|game| holds(game)).map(weight).sum();
        format!("{:.0}", (100.0 * part / games.iter().map(weight).sum::<f64>()).abs())
    };
    let median = |mut figures: Vec<f64>| {
        figures.sort_by(f64::total_cmp);
        figures.get(figures.len() / 2).map_or_else(String::new, |median| format!("{median:.0}"))
    };
    let opens_with =
        |first| percent(|game| game.counts[0].into(), &|game| game.opening.first().is_some_and(|it| it == first));
    let of_gains = |each: fn(i16) -> f64| {
        mean_with_reach(games.iter().map(|game| (game.gains.iter().copied().map(each).sum(), game.gains.len() as f64)))
    };
    let clock_at = |base: f64, number: usize| {
        let left =
            |game: &Facts, side: usize| game.clocks.get(2 * number - 2 + side).copied().filter(|_| game.counts[side]);
        median(
            games
                .iter()
                .flat_map(|game| [0, 1].map(|side| left(game, side)))
                .flatten()
                .map(|it| 100.0 * it / base)
                .collect(),
        )
    };
    row(&[
        name,
        whose.to_owned(),
        ["e2e4", "d2d4"].map(opens_with).join(", "),
        percent(|_| 1.0, &|game| lines.contains(&&game.opening[..])),
        median(games.iter().map(|game| game.plies.div_ceil(2) as f64).collect()),
        of_gains(|gain| -f64::from(gain)),
        of_gains(|gain| 100.0 * f64::from(gain <= -BLUNDER)),
        [End::Mate, End::Resignation, End::Flag, End::Agreement]
            .map(|end| percent(|game| game.end_weight, &|game| game.end == Some(end)))
            .join(", "),
        band.base_seconds().map_or_else(String::new, |base| [20, 40].map(|number| clock_at(base, number)).join(", ")),
    ]);
}
