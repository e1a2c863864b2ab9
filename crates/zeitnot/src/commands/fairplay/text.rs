//! The findings, for a terminal.

use std::io::{self, Write};

use zeitnot_analysis::fairplay::{Findings, Player};
use zeitnot_formats::counted;
use zeitnot_report::fairplay::grids;
use zeitnot_report::number::signed;
use zeitnot_report::table::Grid;

use crate::text::{write_paragraph, write_point, write_table};

/// With more players, only those who stand out are given in full.
const MOST_IN_FULL: usize = 4;
const MOVES_SHOWN: usize = 3;

pub(super) fn write(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    grids::facts(findings).iter().try_for_each(|(label, value)| writeln!(out, "{label}: {value}"))?;
    let players = &findings.players;
    if players.len() > 1 {
        writeln!(out)?;
        write_paragraph(out, &findings.summary)?;
        write_grid(out, grids::overview(players))?;
    }
    for player in players {
        if players.len() <= MOST_IN_FULL || player.measures.verdict.stands_out() {
            write_player(out, player)?;
        } else if !player.depths.is_empty() {
            writeln!(out, "\n{}", player.name)?;
            write_grid(out, grids::depths(player))?;
        }
    }
    if players.len() > MOST_IN_FULL {
        writeln!(
            out,
            "\n\"1 in\" is how rare the z is for one honest player. \"Unusual\" is rare even among all who were screened."
        )?;
        writeln!(out, "--player NAME or --json gives a player's games, moves and intervals.")?;
    }
    writeln!(out, "\nWhat these figures can and cannot show")?;
    findings.cautions.iter().try_for_each(|caution| write_point(out, &format!("{caution}.")))
}

fn write_player(out: &mut impl Write, player: &Player) -> io::Result<()> {
    let measures = &player.measures;

    writeln!(
        out,
        "\n{}: {}, {}, {}",
        player.name,
        counted(player.games, "game"),
        counted(measures.figures.moves, "move"),
        measures.pool
    )?;
    if let Some((estimate, interval)) = measures.rating_estimate.zip(grids::rating_interval(measures)) {
        writeln!(out, "Rating from the moves: {estimate} (95%: {interval})")?;
    }
    measures.z.iter().try_for_each(|&z| writeln!(out, "z: {}", signed(z, 2)))?;
    grids::score(player).iter().try_for_each(|score| writeln!(out, "Score: {score}"))?;
    grids::engine_share(measures)
        .iter()
        .try_for_each(|share| writeln!(out, "Share of moves, if an engine had helped: {share}"))?;
    write_paragraph(out, &player.summary)?;
    player.earlier.iter().try_for_each(|earlier| write_paragraph(out, &earlier.in_words()))?;
    player.notes.iter().try_for_each(|note| write_point(out, &format!("{note}.")))?;
    write_grid(out, grids::games(player))?;
    let weightiest =
        player.weightiest_moves.iter().take(MOVES_SHOWN).map(|one| grids::telling(player, one, false).join(": "));
    write_points(out, "The moves that weigh most", weightiest.collect())?;
    write_points(out, "What speaks for the player", player.in_favour.iter().map(|it| format!("{it}.")).collect())?;
    write_grid(out, grids::figures(measures))?;
    write_grid(out, grids::depths(player))
}

fn write_points(out: &mut impl Write, title: &str, points: Vec<String>) -> io::Result<()> {
    if !points.is_empty() {
        writeln!(out, "\n{title}")?;
    }
    points.iter().try_for_each(|point| write_point(out, point))
}

fn write_grid(out: &mut impl Write, grid: Grid) -> io::Result<()> {
    if grid.rows.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_table(out, &[0], grid.headings, grid.rows.into_iter())
}
