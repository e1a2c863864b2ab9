//! Black's fair clock: for some players, and as a bid.

use zeitnot_armageddon::people::{Opponent, UsualFormat};
use zeitnot_armageddon::{Answer, Basis, Bid, CostSource, FairClock, Method, Near, Verdict, in_words, reading};
use zeitnot_rules::TimeControl;
use zeitnot_stats::Estimate;

use super::charts::{around_even, banded, clock_ticks, in_percent, plain};
use super::{Section, Summary, share};
use crate::chart::LineChart;
use crate::number::percent;
use crate::page::Headline;

pub(super) fn base(clock: &TimeControl) -> String {
    reading(clock.stages()[0].base as f64 / 1000.0)
}

pub(super) fn between([low, high]: [f64; 2]) -> String {
    format!("{} to {}", reading(low), reading(high))
}

pub(super) fn interval(fair: &FairClock) -> Option<String> {
    Some(between([fair.black_seconds_low?, fair.black_seconds_high?]))
}

/// The cost of time, and what other costs would give unless it has an interval of its own.
fn other_costs(basis: &Basis, fair: &FairClock) -> Option<String> {
    if let Some(cost) = basis.time_cost.filter(|cost| cost.source == CostSource::People) {
        return Some(cost.in_words());
    }
    let [half, twice] = [fair.black_seconds_at_half_cost, fair.black_seconds_at_twice_cost]
        .map(|seconds| seconds.map_or("no clock".to_owned(), reading));
    let cost = basis.time_cost?.in_words();
    Some(format!("{cost} At half that figure {half} would be fair for Black, and at twice that figure {twice}."))
}

fn near(games: u64, near: &Near) -> String {
    let results = near.results;
    let [won, drew, lost] = [results.white_wins, results.draws, results.black_wins]
        .map(|count| format!("{count} ({})", percent(count as f64 / results.games().max(1) as f64, 0)));
    let (from, to, near) = (reading(near.from_seconds), reading(near.to_seconds), results.games());
    format!(
        "{games} games were played. In the {near} where Black had {from} to {to}, White won {won}, drew {drew} and lost {lost}."
    )
}

fn usual_formats(formats: &[UsualFormat]) -> Option<String> {
    let each = formats.iter().map(|format| {
        format!("{} at {} against {}", share(format.white_wins), base(&format.white_clock), base(&format.black_clock))
    });
    let list = each.reduce(|one, other| format!("{one}, and {other}"))?;
    Some(format!("With the usual clocks and no increment, White would win {list}."))
}

fn unequal(rating: u32, opponent: &Opponent, white: &TimeControl) -> impl Iterator<Item = String> {
    let chances = opponent.as_white.zip(opponent.as_black).map(|chances| {
        let [white, black] = <[_; 2]>::from(chances).map(share);
        format!("The player rated {rating} goes through {white} of the time as White, and {black} as Black.")
    });
    let (stronger, weaker) = (rating.max(opponent.rating), rating.min(opponent.rating));
    let odds = match &opponent.time_odds {
        Some(odds) => format!(
            "An ordinary game is even if the player rated {weaker} has {} and the one rated {stronger} has {} (95%: {}).",
            base(white),
            base(&odds.clock),
            between([odds.seconds.low, odds.seconds.high])
        ),
        None => format!("No time odds make an ordinary game even at {white}. Try a smaller increment, or none."),
    };
    chances.into_iter().chain([odds])
}

pub fn answer(answer: &Answer) -> Summary {
    let (white, fair) = (in_words(&answer.white_clock), &answer.fair);
    let rated = answer.rating.filter(|_| answer.basis.rating_pool.is_some());
    let other = answer.opponent.as_ref().map(|opponent| format!(" and {}", opponent.rating)).unwrap_or_default();
    let whom = match (rated, answer.basis.method) {
        (Some(rating), _) => format!(" between players rated {rating}{other}"),
        (None, Method::Published) => " by the published method".to_owned(),
        _ => String::new(),
    };
    let regulation = answer.regulation.clone();
    let mut summary = Summary { title: format!("Fair clocks{whom}"), regulation, ..Summary::default() };
    if let Some((black, interval)) = fair.black_clock.as_ref().zip(interval(fair)) {
        summary.opening = vec![
            format!("A fair Armageddon game{whom}, in which a draw counts as a win for Black:"),
            String::new(),
            format!("    White  {white}"),
            format!("    Black  {}", in_words(black)),
            String::new(),
        ];
        summary.headlines = vec![
            Headline::new("White", base(&answer.white_clock), white),
            Headline::new("Black", base(black), in_words(black)),
        ];
        let caveat = match fair.verdict {
            Verdict::Imprecise => " It is wider than was asked, since here Black's clock changes little.",
            _ => "",
        };
        if let Some(range) = fair.balanced_seconds.map(between) {
            summary.findings.push(format!("White wins 47% to 53% of the games when Black has {range}."));
        }
        let luck =
            fair.simulation_seconds.map(between).map(|luck| format!(" The simulation's luck alone gives {luck}."));
        let luck = luck.unwrap_or_default();
        summary.findings.push(format!("The 95% interval for Black's time is {interval}.{luck}{caveat}"));
    } else {
        let [least, most] = answer.searched_seconds.map(reading);
        summary.findings.push(format!("No clock from {least} to {most} is fair for Black when White has {white}."));
        summary.findings.push(match fair.verdict {
            Verdict::FavoursWhite => format!("White wins more than half even when Black has {most}."),
            _ => format!("White wins less than half even when Black has only {least}. Try a smaller increment."),
        });
    }
    summary.findings.extend(answer.near.as_ref().map(|games| near(answer.games, games)));
    summary.findings.extend(other_costs(&answer.basis, fair));
    summary.findings.extend(usual_formats(&answer.usual_formats));
    if let Some((rating, opponent)) = answer.rating.zip(answer.opponent.as_ref()) {
        summary.findings.extend(unequal(rating, opponent, &answer.white_clock));
    }
    if let Some((first, last)) = answer.curve.first().zip(answer.curve.last()) {
        let points = answer.curve.iter().map(|at| {
            (at.black_seconds, in_percent(Estimate { value: at.white_win_probability, low: at.low, high: at.high }))
        });
        let chart = around_even("Black's clock", "White wins, %", vec![banded("White wins", points)]);
        let chart = LineChart { x_ticks: clock_ticks(first.black_seconds, last.black_seconds), ..chart };
        summary.sections.push(Section::new("White's chance", "The fit to the games, with its band.").chart(chart));
    }
    summary.resting_on(&answer.basis, answer.games)
}

pub fn bid(bid: &Bid) -> Summary {
    let title = format!("Bidding for Black: {} against {}", bid.rating, bid.opponent_rating);
    let mut summary = Summary { title, facts: vec![("White", bid.white_clock.to_string())], ..Summary::default() };
    let white = in_words(&bid.white_clock);
    match (&bid.lowest.black_clock, interval(&bid.lowest), bid.win_probability) {
        (Some(black), Some(interval), Some(chance)) => {
            let chance = percent(chance, 0);
            summary.opening =
                vec![format!("Take Black with {} or more. With less, take White.", base(black)), String::new()];
            summary.headlines = vec![
                Headline::new("Bid down to", base(black), "With less, take White"),
                Headline::new("Your chance there", &chance, "With either colour"),
            ];
            summary.findings.push(format!(
                "White has {white}. The 95% interval for the bid is {interval}. At that bid a player rated {} goes \
                 through {chance} of the time against one rated {}, with either colour.",
                bid.rating, bid.opponent_rating
            ));
        }
        _ => summary.findings.push(match bid.lowest.verdict {
            Verdict::FavoursWhite => format!("Take White at any bid: with {white}, White is better off."),
            _ => format!("Take Black at any bid: when White has {white}, the increment is enough."),
        }),
    }
    summary.findings.extend(other_costs(&bid.basis, &bid.lowest));
    let series = vec![
        plain("You take Black with that clock", bid.chances.iter().map(|at| (at.black_seconds, 100.0 * at.as_black))),
        plain("Your opponent does", bid.chances.iter().map(|at| (at.black_seconds, 100.0 * at.as_white))),
    ];
    let longest = bid.chances.last().map_or(0.0, |last| last.black_seconds);
    let x_ticks = clock_ticks(bid.chances.first().map_or(0.0, |first| first.black_seconds), longest);
    let chart = LineChart { x_ticks, ..around_even("The winning bid", "Your chance, %", series) };
    let rows = bid.chances.iter().skip(3).step_by(4);
    let rows = rows.map(|at| [reading(at.black_seconds), percent(at.as_black, 0), percent(at.as_white, 0)]);
    let section = Section::new("Your chance against the bid", "Go on bidding while Black is the better side.");
    summary.sections.push(section.chart(chart).grid(["Black's clock", "As Black", "As White"], rows));
    summary.resting_on(&bid.basis, bid.games)
}
