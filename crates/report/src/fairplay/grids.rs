//! The tables of a fair-play report as plain text, which the terminal shows too.

use zeitnot_analysis::fairplay::{Figure, Findings, GameRow, Measures, Player, Points, Telling, Verdict, rarity};
use zeitnot_stats::Estimate;

use crate::number::{count, fixed, or_unknown, percent, points, signed};
use crate::table::Grid;

const MEASURES: [&str; 10] = ["Moves", "CV", "AE", "T1", "T2", "T3", "Rating", "Estimate (95%)", "z", "1 in"];

/// The settings that the figures depend on.
pub fn facts(findings: &Findings) -> Vec<(&'static str, String)> {
    let limit = findings.players.first().map(|player| ("Each position", player.measures.limit.clone()));
    let baselines = findings.baselines.iter().map(|used| {
        let ([low, high], games, players) = (used.ratings, count(used.games as u64), count(used.players as u64));
        (
            "Baseline",
            format!("{} at {}: {games} games by {players} players rated {low} to {high}", used.pool, used.limit),
        )
    });
    let mut facts: Vec<_> = [("Engine", findings.engine.clone())].into_iter().chain(limit).chain(baselines).collect();
    facts.push(match findings.baselines.is_empty() {
        true => ("Baseline", "none, so there are only plain figures".into()),
        false => ("Players screened", count(findings.screening.screened)),
    });
    facts.extend((findings.screening.looks > 1).then(|| ("Looks allowed for", count(findings.screening.looks))));
    facts
}

pub fn reading(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::TooFewMoves => "too few moves",
        Verdict::UnclearSpeed => "speed unclear",
        Verdict::NoBaseline => "no baseline",
        Verdict::NoRating => "no rating",
        Verdict::RatingOutsideBaseline => "rating out of range",
        Verdict::Ordinary => "ordinary",
        Verdict::Watch => "watch",
        Verdict::Unusual => "unusual",
    }
}

/// A row for each player.
pub fn overview(players: &[Player]) -> Grid {
    let row = |player: &Player| {
        let heading = [player.name.clone(), reading(player.measures.verdict).into(), count(player.games)];
        heading.into_iter().chain(cells(&player.measures)).collect()
    };
    // The reading comes first, so that a narrow window cuts off only figures.
    Grid::new(&[&["Player", "Reading", "Games"], &MEASURES[..]].concat(), players.iter().map(row))
}

/// A row for each game.
pub fn games(player: &Player) -> Grid {
    let row = |(game, number): (&GameRow, u64)| {
        vec![
            format!("{number}. {}", game.opponent),
            or_unknown(game.opponent_rating, |rating| rating.to_string()),
            or_unknown(game.round.as_ref().or(game.date.as_ref()), String::clone),
            game.colour.to_string(),
            or_unknown(game.points, points),
            count(game.moves),
            or_unknown(game.cv, |cv| fixed(cv, 2)),
            or_unknown(game.ae, |ae| fixed(ae, 1)),
            or_unknown(game.z, |z| signed(z, 1)),
        ]
    };
    let headings = ["Opponent", "Rated", "Round or day", "Colour", "Points", "Moves", "CV", "AE", "z"];
    Grid::new(&headings, player.by_game.iter().zip(1..).map(row))
}

/// Such as `6.5 of 9, where the rating expects 4.2`.
pub fn score(player: &Player) -> Option<String> {
    let Points { games, scored, expected } = player.points?;
    Some(format!("{} of {games}, where the rating expects {}", points(scored), fixed(expected, 1)))
}

/// Such as `35% (95%: 20% to 50%)`, for a player who stands out. For any other it would only mislead.
pub fn engine_share(measures: &Measures) -> Option<String> {
    let Estimate { value, low, high } = measures.engine_share.filter(|_| measures.verdict.stands_out())?;
    Some(format!("{} (95%: {} to {})", percent(value, 0), percent(low, 0), percent(high, 0)))
}

/// Where a move was played, and what it says.
pub fn telling(player: &Player, one: &Telling, is_bad: bool) -> [String; 2] {
    let found_by = if one.found_by < 0.005 { "Under 1%".to_owned() } else { percent(one.found_by.min(0.99), 0) };
    let what = match is_bad {
        true => format!(
            "It lost {} pawns. {found_by} of such players find {}.",
            fixed(f64::from(one.loss) / 100.0, 1),
            one.best
        ),
        false => format!("{found_by} of such players find it."),
    };
    let time = one.seconds.zip(one.usual_seconds).map(|(taken, usual)| {
        let [taken, usual] = [taken, usual].map(|seconds| fixed(seconds.into(), usize::from(seconds < 10.0)));
        format!(" It took {taken} s, where they take {usual} s.")
    });
    let place = format!("{}, game {} against {}", one.label, one.game, player.by_game[one.game - 1].opponent);
    [place, what + &time.unwrap_or_default()]
}

/// A row for each limit.
pub fn depths(player: &Player) -> Grid {
    let rows =
        player.depths.iter().map(|measures| [measures.limit.clone()].into_iter().chain(cells(measures)).collect());
    Grid::new(&[&["Limit"], &MEASURES[..]].concat(), rows)
}

/// A row for each plain figure, with its interval.
pub fn figures(measures: &Measures) -> Grid {
    let figures = &measures.figures;
    let row = |name: &str, figure: Option<Figure>, show: fn(f64) -> String| {
        let figure = figure?;
        let interval = or_unknown(figure.estimate.interval(), |[low, high]| format!("{} to {}", show(low), show(high)));
        Some(vec![name.to_owned(), show(figure.estimate.value), interval, count(figure.moves)])
    };
    let share = |share| percent(share, 1);
    let named = [
        row("CV: as good as the engine's best", figures.cv, |cv| fixed(cv, 2)),
        row("AE: mean error, in centipawns", figures.ae, |ae| fixed(ae, 1)),
        row("T1: its first choice", figures.t1, share),
        row("T2: one of its first two", figures.t2, share),
        row("T3: one of its first three", figures.t3, share),
    ];
    let bands = figures.losses.iter().map(|band| row(&format!("Loses over {}", band.over), Some(band.share), share));
    Grid::new(&["Figure", "Value", "95% interval", "Moves"], named.into_iter().chain(bands).flatten())
}

/// Such as `1850 to 2410`.
pub fn rating_interval(measures: &Measures) -> Option<String> {
    Some(format!("{} to {}", measures.rating_low?, measures.rating_high?))
}

fn cells(measures: &Measures) -> [String; MEASURES.len()] {
    let figures = &measures.figures;
    let share = |figure: Option<Figure>| figure.map(|figure| percent(figure.estimate.value, 0));
    let estimate =
        || Some(format!("{} ({}–{})", measures.rating_estimate?, measures.rating_low?, measures.rating_high?));
    [
        Some(count(figures.moves)),
        figures.cv.map(|cv| fixed(cv.estimate.value, 2)),
        figures.ae.map(|ae| fixed(ae.estimate.value, 1)),
        share(figures.t1),
        share(figures.t2),
        share(figures.t3),
        measures.rating.map(|rating| rating.to_string()),
        estimate(),
        measures.z.map(|z| signed(z, 1)),
        measures.one_in.map(rarity),
    ]
    .map(|cell| or_unknown(cell, |text| text))
}
