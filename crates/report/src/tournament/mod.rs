//! The report of a match, a tournament or a pool of rated games.

mod charts;
mod live;
mod placings;
mod tables;

use maud::html;
use zeitnot_arena::tournament::{Placings, Summary};
use zeitnot_stats::Verdict;
use zeitnot_stats::tournament::{Duel, Tournament};

pub use self::live::{live_page, waiting_page};
pub use self::placings::placings_grid;
use crate::number::{UNKNOWN, count, fixed, percent, signed};
use crate::page::{Headline, cautions, headlines, page};

/// A whole HTML file. `facts` are labelled settings to show under the title, such as the time control.
pub fn tournament_report(tournament: &Tournament, facts: &[(&str, String)]) -> String {
    report(tournament, None, facts)
}

/// The same for games that we ran, which may have been a Swiss or a knockout.
pub fn match_report(summary: &Summary, facts: &[(&str, String)]) -> String {
    report(&summary.tournament, summary.placings.as_ref(), facts)
}

fn report(tournament: &Tournament, placings: Option<&Placings>, facts: &[(&str, String)]) -> String {
    let (kind, title, figures) = match &tournament.duel {
        Some(duel) => {
            ("Match report", format!("{} vs {}", duel.encounter.player, duel.encounter.opponent), duel_headlines(duel))
        }
        None => (
            "Tournament report",
            format!("Ratings of {} players", count(tournament.players.len() as u64)),
            pool_headlines(tournament),
        ),
    };
    let body = html! {
        (headlines(&figures))
        (cautions(&tournament.warnings))
        (placings::placings(placings))
        (tables::ratings(tournament))
        (tables::crosstable(tournament))
        (charts::history(tournament))
        (charts::pairs(tournament))
        (charts::endings(tournament))
        (tables::search(tournament))
    };
    page(kind, &title, facts, &body)
}

fn duel_headlines(duel: &Duel) -> Vec<Headline> {
    let results = duel.encounter.results;
    let record = format!("+{} ={} −{}", results.wins, results.draws, results.losses);
    let varies = duel.varies();
    let if_varies = |figure: String| if varies { figure } else { UNKNOWN.into() };
    let error = |error: f64| match varies && error.is_finite() {
        true => format!("± {} (95%)", fixed(error, 1)),
        false => "too few games for an error".into(),
    };
    let normalized = duel.normalized_elo;
    let mut figures = vec![
        Headline::new("Elo difference", signed(duel.elo.value, 1), error(duel.elo.error)),
        Headline::new("Normalised Elo", if_varies(signed(normalized.value, 1)), error(normalized.error)),
        Headline::new(format!("Score in {} games", count(results.games())), percent(results.score(), 1), record),
        Headline::new("LOS", if_varies(percent(duel.los, 1)), "likelihood of superiority"),
    ];
    figures.extend(duel.sprt.map(|status| {
        let verdict = match status.accepted {
            Some(Verdict::H1) => "Passed",
            Some(Verdict::H0) => "Failed",
            None => "Undecided",
        };
        let [llr, lower, upper] = [status.llr, status.lower_bound, status.upper_bound].map(|value| fixed(value, 2));
        Headline::new(
            format!("SPRT [{}, {}]", status.test.elo0, status.test.elo1),
            verdict,
            format!("LLR {llr} ({lower},\u{a0}{upper})"),
        )
    }));
    figures
}

fn pool_headlines(tournament: &Tournament) -> Vec<Headline> {
    let results = tournament.results;
    let share = |games: u64| percent(games as f64 / tournament.games as f64, 1);
    let (edge, error) = match tournament.white_edge {
        Some(edge) => (signed(edge.value, 1), format!("± {} Elo (95%)", fixed(edge.error, 1))),
        None => (UNKNOWN.into(), "not measurable".into()),
    };
    let outcome = |label, games| Headline::new(label, share(games), format!("{} of the games", count(games)));
    vec![
        Headline::new("Games", count(tournament.games), "with a result"),
        outcome("White wins", results.white_wins),
        outcome("Draws", results.draws),
        outcome("Black wins", results.black_wins),
        Headline::new("White's edge", edge, error),
    ]
}
