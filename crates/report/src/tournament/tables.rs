//! A tournament's tables: ratings, crosstable, and depth and speed.

use maud::{Markup, Render, html};
use zeitnot_stats::Wdl;
use zeitnot_stats::tournament::{Standing, Tournament};

use crate::chart::{Colour, interval_mark};
use crate::number::{compact, count, fixed, or_unknown, percent, points};
use crate::page::section;
use crate::table::Align::{Centre, Left, Right};
use crate::table::{Cell, Table};

/// As many as fit across a page.
const MAX_CROSSTABLE_PLAYERS: usize = 20;

pub(super) fn ratings(tournament: &Tournament) -> Markup {
    let players = &tournament.players;
    let reach = |reach: Option<f64>| reach.unwrap_or(f64::INFINITY);
    let ends = || players.iter().flat_map(|p| [p.elo - p.minus.unwrap_or(0.0), p.elo + p.plus.unwrap_or(0.0)]);
    let scale = ends().fold(f64::INFINITY, f64::min)..=ends().fold(f64::NEG_INFINITY, f64::max);
    let decimals = tournament.elo_decimals();
    let row = |player: &Standing| {
        vec![
            Cell::new(player.rank),
            Cell::new(&player.name),
            Cell::strong(fixed(player.elo, decimals)),
            Cell::new(fixed(reach(player.plus), decimals)),
            Cell::new(fixed(reach(player.minus), decimals)),
            Cell::new(interval_mark(
                player.elo,
                player.elo - reach(player.minus)..=player.elo + reach(player.plus),
                &scale,
            )),
            Cell::new(count(player.games)),
            Cell::new(percent(player.score, 1)).hint(record(player.results)),
            Cell::new(fixed(player.opponent_elo, decimals)),
            Cell::new(percent(player.results.draw_ratio(), 1)),
        ]
    };
    let columns = [
        ("Rank", Right),
        ("Name", Left),
        ("Elo", Right),
        ("+", Right),
        ("−", Right),
        ("95% interval", Centre),
        ("Games", Right),
        ("Score", Right),
        ("Oppo.", Right),
        ("Draws", Right),
    ];
    let several = players.last().is_some_and(|player| player.group > 1);
    let tables = html! {
        @for group in players.chunk_by(|a, b| a.group == b.group) {
            @if several { h3 { "Group " (group[0].group) } }
            (Table::new(&columns, group.iter().map(row)))
        }
    };
    let zero = match &tournament.anchor {
        Some(anchor) => format!("{} is fixed at {}.", anchor.name, anchor.elo),
        None => "Ratings average 0.".into(),
    };
    let edge =
        tournament.white_edge.map(|edge| format!(" They allow for White's edge of {} Elo.", fixed(edge.value, 0)));
    let guide = format!("{zero}{} Oppo. is the opponents' average rating.", edge.unwrap_or_default());
    section("Ratings", &guide, &tables)
}

pub(super) fn crosstable(tournament: &Tournament) -> Markup {
    let players = &tournament.players[..tournament.players.len().min(MAX_CROSSTABLE_PLAYERS)];
    let cells = tournament.results_among(players);
    let cell = |row: usize, column: usize| match cells[row][column] {
        _ if row == column => Cell::new("").shaded(Colour::Neutral, 0.25),
        None => Cell::new(""),
        Some(results) => {
            let lead = results.score() - 0.5;
            let games = results.games();
            Cell::new(html! { (points(results.points())) @if games > 1 { small { " of " (count(games)) } } })
                .shaded(if lead > 0.0 { Colour::Good } else { Colour::Bad }, lead.abs() * 0.7)
                .hint(format!("{} against {}: {}", players[row].name, players[column].name, record(results)))
        }
    };
    let rows = players.iter().enumerate().map(|(row, player)| {
        let heads = [Cell::new(row + 1), Cell::new(&player.name)];
        heads.into_iter().chain((0..players.len()).map(|column| cell(row, column))).collect()
    });
    let mut table = Table::new(&[("", Right), ("Name", Left)], rows);
    table.columns.extend((1..=players.len()).map(|number| (number.to_string(), Centre)));
    let mut guide =
        "The points that each row took from each column, and their games if they played more than one.".to_owned();
    if players.len() < tournament.players.len() {
        guide += &format!(" Only the first {} players are shown.", players.len());
    }
    section("Crosstable", &guide, &table.render())
}

pub(super) fn search(tournament: &Tournament) -> Markup {
    let show = |figure: Option<f64>, format: fn(f64) -> String| Cell::new(or_unknown(figure, format));
    let engines = tournament.players.iter().filter(|player| player.mean_depth.or(player.seconds_per_move).is_some());
    let rows = engines.map(|player| {
        vec![
            Cell::new(&player.name),
            show(player.mean_depth, |depth| fixed(depth, 1)),
            show(player.nodes_per_second, compact),
            show(player.seconds_per_move, |seconds| {
                if seconds < 1.0 { compact(1e3 * seconds) + " ms" } else { fixed(seconds, 2) + " s" }
            }),
        ]
    });
    let table =
        Table::new(&[("Engine", Left), ("Depth", Right), ("Nodes a second", Right), ("Time a move", Right)], rows);
    html! {
        @if !table.rows.is_empty() {
            (section("Depth and speed", "Averages over the moves that each engine searched.", &table.render()))
        }
    }
}

fn record(results: Wdl) -> String {
    format!("{} won, {} drawn, {} lost", results.wins, results.draws, results.losses)
}
