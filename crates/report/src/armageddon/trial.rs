//! Whether one format is fair.

use zeitnot_armageddon::{Effort, Fairness, Method, Scaled, Trial};

use super::charts::{around_even, in_percent, mark, plain};
use super::{Section, Summary, span};
use crate::chart::LineChart;
use crate::number::{compact, count, fixed, or_unknown, percent};
use crate::page::Headline;

pub fn trial(trial: &Trial) -> Summary {
    let main = &trial.main;
    let (title, verdict) = match trial.verdict {
        Fairness::Fair => ("Fair", "This format is fair, to within five points."),
        Fairness::FavoursWhite => ("Favours White", "This format favours White. Give Black more time."),
        Fairness::FavoursBlack => ("Favours Black", "This format favours Black. Give Black less time."),
        Fairness::Undecided if main.games == 0 => {
            ("Too close to call", "This format may be fair: what is known cannot tell it from a fair one.")
        }
        Fairness::Undecided => {
            ("Too close to call", "These games cannot tell this format from a fair one; more --games may.")
        }
    };
    let (chance, interval, results) = (percent(main.white_win_probability, 1), span(main.low, main.high), main.results);
    let [won, drew, lost] = [results.white_wins, results.draws, results.black_wins].map(count);
    let whom = match trial.rating.zip(trial.opponent_rating) {
        Some((white, black)) if white == black => format!(" between players rated {white}"),
        Some((white, black)) => format!(", White rated {white} and Black {black}"),
        None => String::new(),
    };
    let title_of_page = format!("{} against {}{whom}", main.white_clock, main.black_clock);
    let mut summary = Summary {
        headlines: vec![
            Headline::new("Verdict", title, "A draw counts for Black"),
            Headline::new("White's chance", &chance, &interval),
        ],
        opening: vec![
            verdict.to_owned(),
            String::new(),
            format!("With {title_of_page}, White's chance is {chance} (95%: {interval})."),
        ],
        title: title_of_page,
        ..Summary::default()
    };
    if main.games > 0 {
        let (games, counts) = (format!("{} games", count(main.games)), format!("{won}, {drew}, {lost}"));
        summary
            .opening
            .push(format!("Of {games} White won {won}, drew {drew} and lost {lost}. A draw counts for Black."));
        summary.headlines.push(Headline::new("White's wins, draws, losses", counts, games));
    }
    summary.findings.extend(remarks(trial));
    if 10 * main.distinct_games < 9 * main.games {
        let distinct = count(main.distinct_games);
        summary
            .cautions
            .push(format!("Only {distinct} of the games differ, which widens the interval; give more openings."));
    }
    summary.sections.extend((main.games > 0 || trial.scales.len() > 1).then(|| scales(&trial.scales)));
    summary.resting_on(&trial.basis, trial.scales.iter().map(|scaled| scaled.games).sum())
}

fn remarks(trial: &Trial) -> impl Iterator<Item = String> {
    let [white, black] = [trial.main.white, trial.main.black].map(|effort| effort.flag_falls);
    let others =
        trial.white_win_probability_at_half_cost.zip(trial.white_win_probability_at_twice_cost).map(|(half, twice)| {
            let [half, twice] = [half, twice].map(|chance| percent(chance, 0));
            format!(" At half that figure White's chance would be about {half}, and at twice that figure {twice}.")
        });
    let (cost, is_by_people) = (trial.basis.time_cost, trial.basis.method == Method::People);
    // A cost that has an interval is already in White's.
    let others = others.filter(|_| cost.is_some_and(|cost| cost.low.is_none()));
    [
        (trial.rating != trial.opponent_rating)
            .then(|| "The verdict, and any games, are for equal players.".to_owned()),
        (white + black > 0).then(|| format!("White's flag fell in {white} games, and Black's in {black}.")),
        trial.contempt.map(|contempt| {
            format!("White played with {contempt} more contempt for a draw, and Black with as much less.")
        }),
        (trial.draw_aware && !is_by_people).then(|| "Both sides scored a draw as a loss for White.".to_owned()),
        cost.map(|cost| cost.in_words() + &others.unwrap_or_default()),
    ]
    .into_iter()
    .flatten()
}

fn expected(scales: &[Scaled]) -> Section {
    let rows = scales.iter().map(|scaled| {
        let [white, black] = [&scaled.white_clock, &scaled.black_clock].map(ToString::to_string);
        [white, black, percent(scaled.white_win_probability, 1), span(scaled.low, scaled.high)]
    });
    Section::new("At each size", "").grid(["White", "Black", "White wins", "95% interval"], rows)
}

fn played(scales: &[Scaled]) -> Section {
    let rows = scales.iter().map(|scaled| {
        let both = |figure: fn(Effort) -> String| format!("{} / {}", figure(scaled.white), figure(scaled.black));
        [
            scaled.white_clock.to_string(),
            scaled.black_clock.to_string(),
            percent(scaled.white_win_probability, 1),
            span(scaled.low, scaled.high),
            percent(scaled.results.draw_share().value, 0),
            both(|effort| or_unknown(effort.mean_depth, |depth| fixed(depth, 1))),
            both(|effort| or_unknown(effort.nodes_per_second, compact)),
        ]
    });
    let guide =
        "Depth and nodes a second are means, for White / Black. These intervals cover only the luck of the games.";
    Section::new("The games", guide)
        .grid(["White", "Black", "White wins", "95% interval", "Draws", "Depth", "Speed"], rows)
}

fn scales(scales: &[Scaled]) -> Section {
    let has_games = scales[0].games > 0;
    let section = if has_games { played(scales) } else { expected(scales) };
    if scales.len() < 2 {
        return section;
    }
    let wins = |scaled: &Scaled| in_percent(scaled.chance());
    let draws = scales.iter().map(|scaled| (scaled.scale.ln(), 100.0 * scaled.results.draw_share().value));
    let mut series = vec![plain("White wins", scales.iter().map(|scaled| (scaled.scale.ln(), wins(scaled).value)))];
    series.extend(has_games.then(|| plain("Draws", draws)));
    section.chart(LineChart {
        marks: scales.iter().map(|scaled| mark(0, scaled.scale.ln(), wins(scaled))).collect(),
        x_ticks: scales.iter().map(|scaled| (scaled.scale.ln(), format!("×{}", scaled.scale))).collect(),
        ..around_even("The size of both clocks", "Games, %", series)
    })
}
