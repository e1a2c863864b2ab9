//! The report that compares players' styles.

use maud::{Markup, PreEscaped, Render, html};
use zeitnot_analysis::style::{Figure, Measure, PlayerStyle, Styles};

use crate::chart::interval_mark;
use crate::number::{UNKNOWN, count, fixed};
use crate::page::{cautions, page, section};
use crate::table::{Align, Cell, Table};

/// More would make a page that nobody reads.
const MOST_PLAYERS: usize = 12;
/// Under this, most intervals overlap.
const FEW_GAMES: u64 = 30;
/// The same widths in every measure's table.
const ALIGNED_COLUMNS: &str = ".measure th:first-child { width: 32% } .measure th + th { width: 17% }";

/// A figure's value and its interval, as text.
pub fn style_cells(measure: Measure, figure: &Figure) -> [String; 2] {
    let number = |value| fixed(measure.in_unit(value), measure.decimals());
    let interval = figure.estimate.interval().map(|[low, high]| format!("{} to {}", number(low), number(high)));
    [figure.estimate.known().map(number), interval].map(|text| text.unwrap_or_else(|| UNKNOWN.to_owned()))
}

/// A whole HTML file.
pub fn style_report(styles: &Styles) -> String {
    let players = &styles.players[..styles.players.len().min(MOST_PLAYERS)];
    let title = match players {
        [one] => one.name.clone(),
        [one, other] => format!("{} and {}", one.name, other.name),
        _ => format!("The styles of {} players", players.len()),
    };
    let mut warnings = Vec::new();
    if players.len() < styles.players.len() {
        let all = count(styles.players.len() as u64);
        warnings.push(format!("Of {all} players, the {MOST_PLAYERS} with the most games are shown"));
    }
    if players.iter().any(|player| player.games < FEW_GAMES) {
        warnings.push(format!("With under {FEW_GAMES} games, only a large difference shows: mind the intervals"));
    }
    let body = html! {
        (cautions(&warnings))
        (section("Players", "", &results(players).render()))
        style { (PreEscaped(ALIGNED_COLUMNS)) }
        @for measure in Measure::ALL {
            (section(measure.name(), measure.meaning(), &html! { div.measure { (compare(players, measure)) } }))
        }
        (sacrifices(players))
    };
    page("Style report", &title, &[("Games read", count(styles.games)), ("Intervals", "95%".to_owned())], &body)
}

fn results(players: &[PlayerStyle]) -> Table {
    let right = ["Games", "Wins", "Draws", "Losses"].map(|heading| (heading, Align::Right));
    let row = |player: &PlayerStyle| {
        let counts = [player.games, player.wins, player.draws, player.losses].map(|number| Cell::new(count(number)));
        [Cell::new(&player.name)].into_iter().chain(counts).collect()
    };
    Table::new(&[&[("Player", Align::Left)], &right[..]].concat(), players.iter().map(row))
}

/// A lone player is set against the opponents; several are set against each other.
fn compare(players: &[PlayerStyle], measure: Measure) -> Table {
    let mut rows: Vec<(&str, &Figure)> =
        players.iter().map(|player| (player.name.as_str(), &player.measures[&measure])).collect();
    match players {
        [player] => rows.push(("Opponents", &player.opponents[&measure])),
        _ => rows.sort_by(|a, b| b.1.estimate.known().unwrap_or(-1.0).total_cmp(&a.1.estimate.known().unwrap_or(-1.0))),
    }
    let ends = || {
        rows.iter()
            .flat_map(|(_, figure)| figure.estimate.interval().into_iter().flatten().chain(figure.estimate.known()))
    };
    let scale = ends().fold(f64::INFINITY, f64::min)..=ends().fold(f64::NEG_INFINITY, f64::max);
    let row = |&(name, figure): &(&str, &Figure)| {
        let [value, interval] = style_cells(measure, figure);
        let mark = figure.estimate.known().map(|value| {
            let [low, high] = figure.estimate.interval().unwrap_or([value; 2]);
            interval_mark(value, low..=high, &scale)
        });
        let mark = html! { @if let Some(mark) = mark { (mark) } };
        vec![Cell::new(name), Cell::strong(value), Cell::new(interval), Cell::new(mark), Cell::new(count(figure.count))]
    };
    let columns = [
        ("Player", Align::Left),
        (measure.unit(), Align::Right),
        ("Interval", Align::Right),
        ("", Align::Centre),
        ("Sample", Align::Right),
    ];
    Table::new(&columns, rows.iter().map(row))
}

fn sacrifices(players: &[PlayerStyle]) -> Markup {
    let each = (MOST_PLAYERS / players.len().max(1)).max(1);
    let rows = players.iter().flat_map(|player| {
        player.largest_sacrifices.iter().take(each).map(|noted| {
            let date = noted.date.as_deref().map_or(UNKNOWN, |date| date.trim_end_matches(['.', '?']));
            let (pawns, game) = (noted.pawns.to_string(), count(noted.game));
            [&*player.name, &noted.opponent, &noted.offered_by, &pawns, &noted.result, date, &game]
                .map(Cell::new)
                .into()
        })
    });
    let left = ["Player", "Opponent"].map(|heading| (heading, Align::Left));
    let right = ["Offered by", "Pawns", "Result", "Date", "Game"].map(|heading| (heading, Align::Right));
    let table = Table::new(&[&left[..], &right].concat(), rows);
    let guide = "The last move before the material was taken, and the game's place in its file.";
    html! { @if !table.rows.is_empty() { (section("The largest sacrifices", guide, &table.render())) } }
}
