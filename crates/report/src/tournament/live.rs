//! A match while it is being played. The page loads itself again, so it needs no script.

use maud::{Markup, html};
use zeitnot_arena::tournament::{LiveGame, Summary};
use zeitnot_rules::{ClockFace, ClockUnit, Color};

use super::{charts, duel_headlines, placings, tables};
use crate::chart::Colour;
use crate::diagram::{self, diagram_for};
use crate::number::{compact, count};
use crate::page::{headlines, page, section, with_styles};

const KIND: &str = "Match in play";
/// A big machine plays more games than anybody can follow.
const MOST_BOARDS: usize = 24;

pub fn live_page(summary: &Summary, facts: &[(String, String)], games: &[LiveGame]) -> String {
    let tournament = &summary.tournament;
    let title = format!("{} of {} games played", count(tournament.games), count(summary.planned_games));
    let more = games.len().saturating_sub(MOST_BOARDS);
    let guide = format!(
        "Scores are from White's view, with the depth.{}",
        if more > 0 { format!(" {more} more games are in play.") } else { String::new() }
    );
    let boards = html! { div.games { @for game in games.iter().take(MOST_BOARDS) { (board(game)) } } };
    let body = html! {
        @if let Some(duel) = &tournament.duel {
            h2 { (duel.encounter.player) " vs " (duel.encounter.opponent) }
            (headlines(&duel_headlines(duel)))
        }
        (section("Games", if games.is_empty() { "No game is being played here." } else { &guide }, &boards))
        (placings::placings(summary.placings.as_ref()))
        @if tournament.games > 0 { (tables::ratings(tournament)) (charts::history(tournament)) }
    };
    let facts: Vec<_> = facts.iter().map(|(label, fact)| (label.as_str(), fact.clone())).collect();
    reloading(&with_styles(&page(KIND, &title, &facts, &body), &[diagram::STYLE, include_str!("live.css")]))
}

/// For the time before the first game.
pub fn waiting_page() -> String {
    reloading(&page(KIND, "Starting the engines", &[], &html! {}))
}

fn reloading(page: &str) -> String {
    page.replacen("<title>", r#"<meta http-equiv="refresh" content="1"><title>"#, 1)
}

fn board(game: &LiveGame) -> Markup {
    let arrows: Vec<_> = game.last_move.map(|played| (played, Colour::Series(0))).into_iter().collect();
    html! {
        figure.game {
            figcaption {
                "Game " (game.number + 1) ", move " (game.position.fullmove_number())
                @if game.is_armageddon { ", Armageddon" }
            }
            (side(game, Color::Black))
            (diagram_for(Color::White, &game.position, &arrows))
            (side(game, Color::White))
        }
    }
}

fn side(game: &LiveGame, color: Color) -> Markup {
    let own = &game.sides[color.index()];
    let clock = game.clock(color).map(|(left, unit)| match unit {
        ClockUnit::Nodes => format!("{} nodes", compact(left as f64)),
        ClockUnit::Milliseconds => format!("{}.{}", ClockFace::Minutes.show(left / 1000), left % 1000 / 100),
    });
    html! {
        p.side.moving[game.position.turn() == color] {
            span.name title=(own.name) { (own.name) }
            @if let Some((score, depth)) = own.score { span.score { (score.in_pawns()) "/" (depth) } }
            @if let Some(clock) = clock { span.clock { (clock) } }
        }
    }
}
