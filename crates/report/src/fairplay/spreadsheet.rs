//! The findings as CSV. What is not known is an empty cell.

use zeitnot_analysis::fairplay::{Figure, Findings, GameRow, Player};
use zeitnot_formats::inert;

use super::grids::reading;

const PLAYERS: &str = "player,verdict,p_value,z,games,points,expected_points,moves,cv,ae,t1,t2,t3,pool,rating,\
                       rating_estimate,rating_low,rating_high,engine_share,earlier_p_value";
const GAMES: &str = "player,game,event,date,round,colour,opponent,rating,opponent_rating,points,moves,cv,ae,z";

pub fn players(findings: &Findings) -> Vec<u8> {
    let row = |player: &Player| {
        let (measures, figures) = (&player.measures, &player.measures.figures);
        let value = |figure: Option<Figure>| decimal(figure.map(|figure| figure.estimate.value));
        vec![
            inert(&player.name),
            reading(measures.verdict).to_owned(),
            chance(measures.p_value),
            decimal(measures.z),
            player.games.to_string(),
            plain(player.points.map(|points| points.scored)),
            decimal(player.points.map(|points| points.expected)),
            figures.moves.to_string(),
            value(figures.cv),
            value(figures.ae),
            value(figures.t1),
            value(figures.t2),
            value(figures.t3),
            inert(&measures.pool),
            plain(measures.rating),
            plain(measures.rating_estimate),
            plain(measures.rating_low),
            plain(measures.rating_high),
            decimal(measures.engine_share.map(|share| share.value)),
            chance(player.earlier.as_ref().and_then(|earlier| earlier.p_value)),
        ]
    };
    table(PLAYERS, findings.players.iter().map(row))
}

pub fn games(findings: &Findings) -> Vec<u8> {
    let row = |player: &Player, game: &GameRow, number: u64| {
        let [event, date, round] = [&game.event, &game.date, &game.round].map(|tag| plain(tag.as_deref().map(inert)));
        vec![
            inert(&player.name),
            number.to_string(),
            event,
            date,
            round,
            game.colour.pick("white", "black").to_owned(),
            inert(&game.opponent),
            plain(game.rating),
            plain(game.opponent_rating),
            plain(game.points),
            game.moves.to_string(),
            decimal(game.cv),
            decimal(game.ae),
            decimal(game.z),
        ]
    };
    let games =
        findings.players.iter().flat_map(|player| player.by_game.iter().zip(1..).map(move |game| (player, game)));
    table(GAMES, games.map(|(player, (game, number))| row(player, game, number)))
}

fn table(columns: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(format!("{columns}\n").into_bytes());
    rows.for_each(|row| writer.write_record(row).expect("the rows are equally long"));
    writer.into_inner().expect("memory takes any text")
}

fn plain(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn decimal(value: Option<f64>) -> String {
    plain(value.map(|value| format!("{value:.3}")))
}

fn chance(value: Option<f64>) -> String {
    plain(value.map(|value| format!("{value:.2e}")))
}
