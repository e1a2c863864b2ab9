//! The ratings as text for a terminal.

use std::io::{self, Write};

use zeitnot_stats::Wdl;
use zeitnot_stats::tournament::{ByColour, Duel, Standing, Tournament};
use zeitnot_workflows::rate::LogSummary;

use crate::text::write_table;

/// As many as fit across a wide terminal.
const MAX_CROSSTABLE_PLAYERS: usize = 12;

/// The one column of each table that is text.
const NAME_COLUMN: usize = 1;

pub fn write(out: &mut impl Write, tournament: &Tournament) -> io::Result<()> {
    let several = tournament.players.last().is_some_and(|player| player.group > 1);
    for group in tournament.players.chunk_by(|a, b| a.group == b.group) {
        if several {
            writeln!(out, "Group {}", group[0].group)?;
        }
        write_ratings(out, group, tournament.elo_decimals())?;
        writeln!(out)?;
    }
    if !tournament.players.is_empty() {
        write_crosstable(out, tournament)?;
        writeln!(out)?;
    }
    writeln!(out, "{}", totals(tournament.results))?;
    if let Some(edge) = tournament.white_edge {
        writeln!(out, "White's edge: {} +/- {} Elo", fixed(edge.value, 1), fixed(edge.error, 1))?;
    }
    tournament.duel.as_ref().map_or(Ok(()), |duel| write_duel(out, duel))
}

pub fn write_log(out: &mut impl Write, log: &LogSummary) -> io::Result<()> {
    writeln!(out, "\n{}: {}, Unfinished: {}", log.file, totals(log.results), log.unfinished)?;
    let rows = log.engines().into_iter().map(|(seat, engine)| {
        let Wdl { wins, draws, losses } = engine.results;
        let counts = [wins, draws, losses, engine.mates, engine.resignations, engine.flag_falls];
        [seat.into(), engine.name.clone()].into_iter().chain(counts.map(|count| count.to_string())).collect()
    });
    let headings = ["Engine", "Name", "wins", "draws", "losses", "mates", "resignations", "flag falls"];
    write_table(out, &[NAME_COLUMN], headings.map(String::from).into(), rows)
}

fn totals(results: ByColour) -> String {
    let ByColour { white_wins, draws, black_wins } = results;
    format!("Games: {}, White wins: {white_wins}, Black wins: {black_wins}, Draws: {draws}", results.games())
}

fn write_ratings(out: &mut impl Write, players: &[Standing], decimals: usize) -> io::Result<()> {
    let elo = |value: f64| fixed(value, decimals);
    let rows = players.iter().map(|player| {
        vec![
            player.rank.to_string(),
            player.name.clone(),
            elo(player.elo),
            elo(player.plus.unwrap_or(f64::INFINITY)),
            elo(player.minus.unwrap_or(f64::INFINITY)),
            player.games.to_string(),
            format!("{:.1}%", 100.0 * player.score),
            elo(player.opponent_elo),
            format!("{:.1}%", 100.0 * player.results.draw_ratio()),
        ]
    });
    let headings = ["Rank", "Name", "Elo", "+", "-", "games", "score", "oppo.", "draws"];
    write_table(out, &[NAME_COLUMN], headings.map(String::from).into(), rows)
}

fn write_crosstable(out: &mut impl Write, tournament: &Tournament) -> io::Result<()> {
    let players = &tournament.players[..tournament.players.len().min(MAX_CROSSTABLE_PLAYERS)];
    let whose = if players.len() < tournament.players.len() {
        format!(" of the first {}", players.len())
    } else {
        String::new()
    };
    writeln!(out, "Crosstable{whose} (points/games)")?;
    let rows = tournament.results_among(players).into_iter().enumerate().map(|(row, cells)| {
        let cells = cells.into_iter().enumerate().map(|(column, cell)| match cell {
            Some(results) => format!("{}/{}", results.points(), results.games()),
            None => if row == column { "x" } else { "." }.into(),
        });
        [format!("#{}", row + 1), players[row].name.clone()].into_iter().chain(cells).collect()
    });
    let numbers = (1..=players.len()).map(|number| format!("#{number}"));
    write_table(out, &[NAME_COLUMN], [String::new(), String::new()].into_iter().chain(numbers).collect(), rows)
}

fn write_duel(out: &mut impl Write, duel: &Duel) -> io::Result<()> {
    let [elo, nelo] =
        [duel.elo, duel.normalized_elo].map(|elo| format!("{} +/- {}", fixed(elo.value, 2), fixed(elo.error, 2)));
    let (player, opponent) = (&duel.encounter.player, &duel.encounter.opponent);
    writeln!(out, "{player} vs {opponent}: Elo: {elo}, nElo: {nelo}, LOS: {:.2} %", 100.0 * duel.los)?;
    duel.pairs.map_or(Ok(()), |pairs| writeln!(out, "Ptnml(0-2): {pairs:?}"))
}

/// Never `-0` or `NaN`.
fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    if value.is_nan() { "?".into() } else { format!("{:.decimals$}", (value * scale).round() / scale + 0.0) }
}
