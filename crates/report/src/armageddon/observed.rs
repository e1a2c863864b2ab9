//! What happened in real games.

use zeitnot_armageddon::observed::{Observed, Share, Skipped, TimeLeft, TimeOdds, games_for};

use super::charts::plain;
use super::{Section, Summary, share, span};
use crate::chart::{Bound, Colour, LineChart};
use crate::number::{count, fixed, or_unknown, percent, signed};
use crate::page::Headline;

/// The JSON has them all.
const MOST_EVENTS: usize = 40;
/// A figure with a wider interval than this many Elo is no better than a guess.
const USABLE_WIDTH: f64 = 150.0;

pub fn observed(observed: &Observed) -> Summary {
    let mut summary = Summary { title: "What really happened".into(), ..Summary::default() };
    let all = &observed.share;
    if all.games == 0 {
        summary
            .findings
            .push("No game here is an Armageddon with more time for White; --all takes every game.".to_owned());
    } else {
        summary.headlines.push(Headline::new(
            "White won",
            percent(all.white_win_probability, 1),
            span(all.low, all.high),
        ));
        summary.headlines.extend(
            all.between_equals
                .map(|even| Headline::new("Between equals", percent(even.value, 1), span(even.low, even.high))),
        );
        summary.findings.extend([overall(all), verdict(observed)]);
        summary.sections.push(events(observed));
    }
    summary.findings.extend(skipped(observed.skipped));
    if observed.taken_on_trust > 0 {
        let games = count(observed.taken_on_trust);
        summary
            .cautions
            .push(format!("{games} games have no clocks and no name to show it, and are taken to be Armageddons."));
    }
    if 4 * observed.skipped.more_time_for_black > all.games && all.games > 0 {
        summary.cautions.push(
            "Black often had more time too, so these look like ordinary games at odds, not Armageddons.".to_owned(),
        );
    }
    if let Some(odds) = &observed.time_odds {
        time_odds(&mut summary, odds);
    }
    summary.sections.extend((observed.time_left.len() > 1).then(|| time_left(&observed.time_left)));
    summary
}

fn overall(all: &Share) -> String {
    let [games, won, drew, lost] =
        [all.games, all.results.white_wins, all.results.draws, all.results.black_wins].map(count);
    let (chance, interval) = (percent(all.white_win_probability, 1), span(all.low, all.high));
    let rated = all.mean_rating_lead.zip(all.between_equals).map(|(lead, even)| {
        format!(
            " White's mean lead in rating was {}; between equals the share would be {}.",
            signed(lead, 0),
            share(even)
        )
    });
    format!(
        "White won {won} of {games} games, drew {drew} and lost {lost}: {chance} (95%: {interval}).{}",
        rated.unwrap_or_default()
    )
}

fn verdict(observed: &Observed) -> String {
    let all = &observed.share;
    let fine = format!("Telling to within two points takes {} games.", count(games_for(0.02)));
    match observed.games_to_tell {
        _ if all.low > 0.5 => format!("White won more than luck explains. {fine}"),
        _ if all.high < 0.5 => format!("White won less than luck explains. {fine}"),
        Some(games) if games > all.games => {
            format!(
                "That could be a fair format's luck: at this share it would take about {} games to tell. {fine}",
                count(games)
            )
        }
        _ => format!("That could be a fair format's luck. {fine}"),
    }
}

fn skipped(skipped: Skipped) -> Option<String> {
    let kinds = [
        (skipped.equal_clocks, "at equal clocks"),
        (skipped.more_time_for_black, "with more time for Black"),
        (skipped.unmarked, "without the clocks or the name that mark the others"),
        (skipped.repeated, "that an earlier file had"),
        (skipped.unfinished, "without a result"),
    ];
    let kinds: Vec<_> =
        kinds.iter().filter(|kind| kind.0 > 0).map(|(games, why)| format!("{} {why}", count(*games))).collect();
    (!kinds.is_empty()).then(|| format!("Games left out of the share: {}.", kinds.join("; ")))
}

fn events(observed: &Observed) -> Section {
    let mut events: Vec<_> = observed.events.iter().collect();
    let mut guide = String::new();
    if events.len() > MOST_EVENTS {
        guide = format!("The {MOST_EVENTS} largest of {}.", count(events.len() as u64));
        events.sort_by_key(|event| std::cmp::Reverse(event.share.games));
    }
    let rows = events.into_iter().take(MOST_EVENTS).map(|event| {
        let (all, results) = (&event.share, event.share.results);
        [
            event.event.clone(),
            or_unknown(event.year, |year| year.to_string()),
            count(all.games),
            format!("+{} ={} -{}", results.white_wins, results.draws, results.black_wins),
            share(results.white_share()),
            or_unknown(all.between_equals, share),
        ]
    });
    Section::new("By event", guide)
        .grid(["Event", "Year", "Games", "White's results", "White wins", "Between equals"], rows)
}

fn time_odds(summary: &mut Summary, odds: &TimeOdds) {
    let (cost, interval) =
        (fixed(odds.elo_per_doubling, 0), format!("{} to {}", fixed(odds.low, 0), fixed(odds.high, 0)));
    let is_one_sided = odds.games_with_less_for_white == 0;
    let advice = match odds.elo_per_doubling {
        _ if odds.high - odds.low > USABLE_WIDTH => "That is too unsure to use.".to_owned(),
        5.0..=1000.0 => format!("Give --elo-per-doubling {cost} to use that figure."),
        _ => "No fair clock follows from such a figure.".to_owned(),
    };
    summary.headlines.push(Headline::new("Half the time cost", format!("{cost} Elo"), &interval));
    summary.findings.push(format!(
        "Half the time cost {cost} Elo (95%: {interval}), by {} games at odds and {} at equal clocks. {advice}",
        count(odds.games_with_less_for_white + odds.games_with_less_for_black),
        count(odds.games_at_equal_clocks),
    ));
    if is_one_sided {
        summary.cautions.push(
            "Only Black ever had less time. If a draw counted for Black too, the cost of time is mixed with that of \
             playing for another result."
                .to_owned(),
        );
    }
}

fn time_left(moves: &[TimeLeft]) -> Section {
    let series =
        |name, seconds: fn(&TimeLeft) -> f64| plain(name, moves.iter().map(|at| (at.move_number.into(), seconds(at))));
    let chart = LineChart {
        x_label: "Move".into(),
        y_label: "Seconds left".into(),
        series: vec![series("White", |at| at.white_seconds), series("Black", |at| at.black_seconds)],
        bounds: vec![Bound { y: 0.0, label: "Flag".into(), colour: Colour::Bad }],
        x_is_count: true,
        ..LineChart::default()
    };
    let rows = moves.iter().filter(|at| at.move_number == 1 || at.move_number % 10 == 0).map(|at| {
        let [white, black] = [at.white_seconds, at.black_seconds].map(zeitnot_armageddon::reading);
        [at.move_number.to_string(), white, black, count(at.games)]
    });
    Section::new("Time left", "Means over the games at the commonest clocks that were still going on.")
        .chart(chart)
        .grid(["Move", "White", "Black", "Games"], rows)
}
