//! The fair-play report.

mod charts;
pub mod grids;
pub mod spreadsheet;

use maud::{Markup, Render, html};
use zeitnot_analysis::fairplay::{Findings, Player, Telling, rarity};

use crate::chart::Colour;
use crate::diagram;
use crate::number::{count, or_unknown, signed};
use crate::page::{Headline, cautions, headlines, page, section, with_styles};

/// The players who get a part of their own, unless more stand out. The rest have their rows.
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
    let standing_out = players.partition_point(|player| player.measures.verdict.stands_out());
    let in_full = MOST_PARTS.max(standing_out);
    let body = html! {
        @if players.len() > 1 {
            p.summary { b { (findings.summary) } }
            @if standing_out > 0 { (section("Who stands out", STANDING_GUIDE, &grids::overview(&players[..standing_out]).render())) }
        }
        (section("What these figures can and cannot show", "", &cautions(findings.cautions)))
        @if let [only] = &players[..] {
            (part(only, standing))
        } @else {
            @if let Some(standing) = standing { (standing) }
            (section("Players", OVERVIEW_GUIDE, &grids::overview(players).render()))
            @for player in players.iter().take(in_full) {
                h2.player { (player.name) }
                (part(player, None))
            }
            @if players.len() > in_full {
                section { p.guide { "Only the table's first " (in_full) " players are shown in full. --player shows any other." } }
            }
        }
    };
    with_styles(
        &page("Fair-play figures", &title, &grids::facts(findings), &body),
        &[diagram::STYLE, diagram::EXAMPLES_STYLE, STYLE],
    )
}

const STANDING_GUIDE: &str = "“Watch” is rare for one player, but not for a field of this size. “Unusual” is rare even for \
    the field. Either is a reason to look further, and never proof.";

const OVERVIEW_GUIDE: &str =
    "“1 in” is how rare the z is for one honest player. The reading also allows for how many were screened.";

fn diagrams(player: &Player, moves: &[Telling], are_bad: bool) -> Markup {
    html! {
        div.examples {
            @for one in moves {
                @let ([played, best], [place, text]) = (one.moves, grids::telling(player, one, are_bad));
                @let arrows = if are_bad { vec![(played, Colour::Bad), (best, Colour::Good)] } else { vec![(played, Colour::Series(0))] };
                figure { (diagram::diagram(&one.position, &arrows)) figcaption { b { (place) } br; (text) } }
            }
        }
    }
}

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
        @if let Some(score) = grids::score(player) { p { "The player scored " (score) "." } }
        @if let Some(share) = grids::engine_share(measures) { p { "If an engine had helped, the share of moves that fits best would be " (share) "." } }
        @if let Some(earlier) = &player.earlier { p { (earlier.in_words()) } }
        (cautions(&player.notes))
        (section("Game by game", "One game says little: an honest player has a z over 2 in about one game of 40.", &grids::games(player).render()))
        @if !player.weightiest_moves.is_empty() {
            (section("The moves that weigh most", "An engine likes them, and few players of this rating find them. Every honest player finds some.", &diagrams(player, &player.weightiest_moves, false)))
        }
        @if !player.in_favour.is_empty() {
            (section("What speaks for the player", "", &html! { (cautions(&player.in_favour)) (diagrams(player, &player.worst_moves, true)) }))
        }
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
