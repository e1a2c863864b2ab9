//! Online games, beside games of the model at the same ratings and clocks.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use zeitnot_analysis::predict::{End, turns};
use zeitnot_arena::Termination;
use zeitnot_armageddon::{Results, Side, Winner};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_people::{Pool, Speed};
use zeitnot_rules::{BareUnit, Color, TimeControl};

use super::results::results;
use super::{Table, Use, percent};
use crate::corpus::Corpus;
use crate::people::bands::{self, BANDS, is_whole, mean_rating};

/// The model's results in so many games, and the share of them that were lost on time.
fn twins(corpus: &Corpus, name: &str, pool: Pool, real: &[&PgnGame], games: u64) -> Result<(Results, f64)> {
    let terms = |pgn: &&PgnGame| {
        Some((mean_rating(pgn)?, TimeControl::parse(pgn.tags.known("TimeControl")?, BareUnit::Seconds).ok()?))
    };
    let terms: Vec<_> = real.iter().filter_map(terms).collect();
    ensure!(!terms.is_empty(), "there is no game of {name}");
    let played = corpus.play_people(name, crc32fast::hash(name.as_bytes()).into(), |runner| {
        runner.round(name, games, |worker, job, index| {
            let (rating, clock) = terms[index as usize * terms.len() / games as usize].clone();
            let side = Side::person(rating.min(2800), None, clock).with("Rating Pool", Some(pool.name()));
            let record = worker.play(job, [side.clone(), side], None)?;
            Ok((Winner::from(record.outcome), matches!(record.end, Termination::Forfeit(..))))
        })
    })?;
    let flags = played.iter().filter(|&&(winner, is_flag)| is_flag && winner != Winner::Nobody).count();
    Ok((played.iter().map(|game| game.0).collect(), flags as f64 / games as f64))
}

/// It is the loser who runs out of time, so the defeats of the regulars are left out.
fn add_flags(table: &mut Table, name: &str, usage: Use, real: &[&PgnGame], regulars: &BTreeSet<String>, model: f64) {
    let (mut lost, mut on_time) = (0.0, 0.0);
    for (pgn, side) in real.iter().flat_map(|pgn| Color::ALL.map(|side| (pgn, side))) {
        if pgn.tags.player(side).is_none_or(|name| !regulars.contains(name)) {
            let share = pgn.tags.outcome().map_or(0.0, |outcome| outcome.points_for(!side));
            lost += share;
            on_time += f64::from(share == 1.0 && End::of(&pgn.tags, &pgn.main_line()) == Some(End::Flag));
        }
    }
    let (name, people) = (format!("{name} ({})", real.len()), on_time / lost);
    table.add(
        "Losses on time, %",
        &name,
        usage,
        [people, model].map(percent),
        (model / people - 1.0).abs() <= 1.0 / 3.0,
    );
}

pub fn compare(corpus: &Corpus, table: &mut Table, games: u64) -> Result<()> {
    for pool in [Pool::ChessCom, Pool::Lichess] {
        let all = bands::read(corpus, pool)?;
        for band in BANDS.iter().filter(|band| band.pool == pool) {
            let real: Vec<_> = all.iter().filter(|pgn| band.holds(pgn)).collect();
            let flags = twins(corpus, &band.name(), pool, &real, games)?.1;
            add_flags(table, &band.name(), Use::Fitted, &real, &bands::regulars(&all), flags);
        }
    }
    let unseen = corpus.read("lichess-all-ratings.pgn")?;
    for speed in [Speed::Bullet, Speed::Blitz, Speed::Rapid] {
        let fits = |pgn: &&PgnGame| mean_rating(pgn).is_some() && is_whole(pgn) && turns(pgn, None).1.speed == speed;
        let (real, name): (Vec<_>, _) =
            (unseen.iter().filter(fits).collect(), format!("Lichess {}, all ratings", speed.name()));
        let (model, flags) = twins(corpus, &name, Pool::Lichess, &real, 2 * games)?;
        add_flags(table, &name, Use::Foreseen, &real, &BTreeSet::new(), flags);
        table.add_results(&name, Use::Foreseen, results(real), (model.white_share(), model.draw_share().value));
    }
    // This file has no draws, and does not say how its games ended.
    let masters = corpus.read("lichess-2300-up.pgn")?;
    for (tag, clock) in [("180+0", "3+0"), ("180+2", "3+2")] {
        let fits = |pgn: &&PgnGame| mean_rating(pgn).is_some() && pgn.tags.known("TimeControl") == Some(tag);
        let (real, name): (Vec<_>, _) = (masters.iter().filter(fits).collect(), format!("Lichess from 2300, {clock}"));
        let (model, _) = twins(corpus, &name, Pool::Lichess, &real, 2 * games)?;
        let shares = [results(real.iter().copied()), Results { draws: 0, ..model }].map(|it| it.white_share().value);
        let (name, holds) = (format!("{name} ({})", real.len()), (shares[0] - shares[1]).abs() <= 0.05);
        table.add("White's wins in decided games, %", &name, Use::Foreseen, shares.map(percent), holds);
    }
    Ok(())
}
