//! The fair-play report.

mod charts;
pub mod grids;

use maud::{Markup, Render, html};
use zeitnot_analysis::fairplay::{Findings, Player, rarity};

use crate::number::{count, or_unknown, signed};
use crate::page::{Headline, cautions, headlines, page, section, with_styles};

/// The players who get a part of their own. The rest have their rows.
const MOST_PARTS: usize = 10;
/// The tables have many columns.
const STYLE: &str =
    "th, td { padding-inline: 6px; } table { font-size: 13px; } h2.player { margin-top: 56px; font-size: 24px; }
p.summary { margin-top: 16px; font-size: 16px; }";

pub fn report(findings: &Findings) -> String {
    let players = &findings.players;
    let title = match &players[..] {
        [only] => only.name.clone(),
        _ => format!("{} players", count(players.len() as u64)),
    };
    let standing = charts::standing(players).map(|chart| {
        section(
            "Beside honest players",
            "Half of all honest players are right of 0, and one in a hundred is right of 2.3.",
            &chart,
        )
    });
    let body = html! {
        (section("What these figures can and cannot show", "", &cautions(findings.cautions)))
        @if let [only] = &players[..] {
            (part(only, standing))
        } @else {
            @if let Some(standing) = standing { (standing) }
            (section("Players", OVERVIEW_GUIDE, &grids::overview(players).render()))
            @for player in players.iter().take(MOST_PARTS) {
                h2.player { (player.name) }
                (part(player, None))
            }
            @if players.len() > MOST_PARTS {
                section { p.guide { "Only the table's first " (MOST_PARTS) " players are shown in full. --player shows any other." } }
            }
        }
    };
    with_styles(&page("Fair-play figures", &title, &grids::facts(findings), &body), &[STYLE])
}

const OVERVIEW_GUIDE: &str =
    "“1 in” is how rare the z is for one honest player. The reading also allows for how many were screened.";

fn part(player: &Player, standing: Option<Markup>) -> Markup {
    let measures = &player.measures;
    let figures = [
        Headline::new("Games", count(player.games), format!("{} moves counted", count(measures.figures.moves))),
        Headline::new("Rating", or_unknown(measures.rating, |rating| rating.to_string()), &measures.pool),
        Headline::new(
            "Rating from the moves",
            or_unknown(measures.rating_estimate, |rating| rating.to_string()),
            grids::rating_interval(measures).map(|interval| format!("95%: {interval}")).unwrap_or_default(),
        ),
        Headline::new(
            "z",
            or_unknown(measures.z, |z| signed(z, 1)),
            measures
                .one_in
                .filter(|&one_in| one_in >= 2.0)
                .map(|one_in| format!("1 honest player in {}", rarity(one_in)))
                .unwrap_or_default(),
        ),
    ];
    html! {
        (headlines(&figures))
        p.summary { (player.summary) }
        (cautions(&player.notes))
        @if let Some(standing) = standing { (standing) }
        @if let Some(chart) = charts::ranks(measures) {
            (section("The engine's choices", "Where each move stood in the engine's list.", &chart.render()))
        }
        @if measures.figures.moves > 0 {
            (section("Plain figures", "They depend on the positions as much as on the player. Intervals allow for one game's moves being alike.", &grids::figures(measures).render()))
            (section("Losses", "The share of moves that fall short of the engine's best by over each amount.", &charts::losses(&measures.figures).render()))
        }
        @if !player.depths.is_empty() {
            (section("By depth", "Bands are 95% intervals. An estimate and a z need a baseline for that depth.", &html! {
                (grids::depths(player)) (charts::depths(player))
            }))
        }
    }
}
