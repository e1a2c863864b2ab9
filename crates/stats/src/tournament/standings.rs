//! Turns a tally into its table, crosstable and duel.

use std::cmp::Reverse;

use super::{Crosstable, Duel, Encounter, EndingCount, History, Method, Standing, Tally, Tournament, warning};
use crate::Sampling;
use crate::pool::{Fit, Pairing};

/// Ratings this close are tied, and listed by name.
const TIE: f64 = 1e-4;

pub(super) fn tournament(tally: &Tally, method: &Method) -> Tournament {
    let fit = Fit::new(tally.players.len(), &tally.pairings);
    let anchor = method.anchor.clone().filter(|anchor| tally.record(&anchor.name).games.games() > 0);
    let (anchored, base) =
        anchor.as_ref().map_or((None, 0.0), |anchor| (Some(tally.numbers[&anchor.name]), anchor.elo));
    let elos: Vec<_> = (0..tally.players.len()).map(|player| base + fit.elo(player, anchored)).collect();

    let mut table: Vec<_> = (0..elos.len()).filter(|&player| tally.players[player].record.games.games() > 0).collect();
    table.sort_by_key(|&p| (fit.group_of(p), Reverse((elos[p] / TIE).round() as i64), &tally.players[p].name));

    let duel = duel(tally, method);
    let history = match duel {
        Some(_) => tally.snapshots.duel(&tally.snapshot(), method),
        None => History::pool(tally, &table, anchored, base),
    };
    let mut endings: Vec<_> = tally
        .endings
        .iter()
        .map(|(reason, &results)| EndingCount { reason: reason.clone(), results: results.into() })
        .collect();
    endings.sort_by_key(|ending| Reverse(ending.results.games()));
    Tournament {
        games: tally.games(),
        results: tally.results.into(),
        white_edge: fit.white_edge(),
        anchor,
        players: standings(tally, &table, &fit, anchored, &elos),
        crosstable: Crosstable {
            pairings: tally.pairings.clone(),
            players: table.iter().map(|&number| (tally.players[number].name.clone(), number)).collect(),
        },
        endings,
        warnings: warning::find(tally, &fit, duel.as_ref()),
        duel,
        history,
    }
}

fn standings(tally: &Tally, table: &[usize], fit: &Fit, anchor: Option<usize>, elos: &[f64]) -> Vec<Standing> {
    let mut opposition = vec![0.0; elos.len()];
    for Pairing { white, black, results } in tally.pairings.iter() {
        opposition[white] += results.games() as f64 * elos[black];
        opposition[black] += results.games() as f64 * elos[white];
    }
    let groups = table.chunk_by(|&a, &b| fit.group_of(a) == fit.group_of(b));
    let rows = groups.flat_map(|group| group.iter().enumerate()).map(|(place, &number)| {
        let player = &tally.players[number];
        let (results, error) = (player.record.games, fit.error(number, anchor));
        let reach = |one_way: u64| (one_way < results.games() || anchor == Some(number)).then_some(error);
        Standing {
            rank: place + 1,
            group: fit.group_of(number) + 1,
            name: player.name.clone(),
            elo: elos[number],
            plus: reach(results.wins),
            minus: reach(results.losses),
            games: results.games(),
            results,
            score: results.score(),
            opponent_elo: opposition[number] / results.games() as f64,
            mean_depth: player.effort.mean_depth(),
            nodes_per_second: player.effort.nodes_per_second(),
            seconds_per_move: player.effort.seconds_per_move(),
        }
    });
    let mut standings = Vec::with_capacity(table.len());
    standings.extend(rows);
    standings
}

fn duel(tally: &Tally, method: &Method) -> Option<Duel> {
    let [first, second] = &tally.players[..] else { return None };
    let sample = first.record.sample(method.sampling);
    Some(Duel {
        encounter: Encounter { player: first.name.clone(), opponent: second.name.clone(), results: first.record.games },
        pairs: (method.sampling == Sampling::Pairs).then_some(first.record.pairs.counts),
        elo: sample.elo(),
        normalized_elo: sample.normalised_elo(),
        los: sample.los(),
        sprt: method.sprt.map(|test| test.status(&sample)),
    })
}
