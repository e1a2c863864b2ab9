//! All that a report says about a person. It speaks of how common a figure is, and never of why it came about.

use zeitnot_formats::counted;
use zeitnot_stats::chance_of_any;

use super::evidence::LAG;
use super::findings::Luck;
use super::{Baseline, Earlier, Evidence, FEWEST_MOVES, LEVEL, Measures, Player, Points, Screening, Verdict};

pub const CAUTIONS: [&str; 4] = [
    "These figures show how closely moves match one engine at one limit. They cannot show why, and are no proof of how anyone played",
    "Honest players stand out too: through preparation, simple positions, a good day, or a rating that lags their strength, as juniors' often do",
    "An ordinary figure clears nobody: help on a move or two of each game seldom shows",
    "Games that were picked because they looked striking will stand out. Use all of a player's games from an event or a period",
];

/// Rarer than this, the normal curve is not to be trusted for people.
const RAREST: f64 = 10_000.0;
/// Under this many moves, only a very large difference shows.
const THIN: u64 = 150;

/// The N of "1 in N", to two digits.
pub fn rarity(one_in: f64) -> String {
    let unit = 10_f64.powf((one_in.log10().floor() - 1.0).max(0.0));
    match one_in > RAREST {
        true => format!("over {RAREST}"),
        false => format!("{}", (one_in / unit).round() * unit),
    }
}

fn one_in(number: f64, what: &str) -> String {
    match number > RAREST {
        true => format!("fewer than 1 {what} in {RAREST}"),
        false => format!("about 1 {what} in {}", rarity(number)),
    }
}

/// Of the whole field.
pub(super) fn headline(players: &[Player], luck: Luck) -> String {
    let with = |verdict| players.iter().filter(|player| player.measures.verdict == verdict).count() as u64;
    let (unusual, watch, ordinary) = (with(Verdict::Unusual), with(Verdict::Watch), with(Verdict::Ordinary));
    let unjudged = match players.len() as u64 - unusual - watch - ordinary {
        0 => String::new(),
        count => format!(" {} no verdict.", counted(count, "player") + if count == 1 { " has" } else { " have" }),
    };
    let are = |count: u64, what: &str| {
        (count > 0).then(|| format!("{} {} {what}", counted(count, "player"), if count == 1 { "is" } else { "are" }))
    };
    let standing: Vec<_> = [are(unusual, "unusual"), are(watch, "to be watched")].into_iter().flatten().collect();
    let field = match luck.lift {
        Some(lift) => format!(
            "The whole field plays above its ratings, as one with many juniors does: its middle z is {lift:+.1}. Among {} such",
            luck.players
        ),
        None => format!("Among {}", luck.players),
    };
    let luck = match luck.expected {
        expected @ 0.095.. => format!("{field} honest players, luck alone would put about {expected:.1} on this list."),
        _ => "Luck alone puts 1 honest player in 100 on this list.".to_owned(),
    };
    match (standing.is_empty(), ordinary) {
        (false, _) => format!("{}. {luck}{unjudged}", standing.join(", and ")),
        (true, 0) => "Nobody here can be compared with honest players.".to_owned(),
        (true, _) => format!("Nobody with a verdict stands out.{unjudged}"),
    }
}

pub(super) fn summary(measures: &Measures, Screening { screened, looks }: Screening) -> String {
    let (pool, rating) = (&measures.pool, measures.rating.unwrap_or_default());
    let (alone, among) = (measures.one_in.unwrap_or(1.0), measures.one_in_screened.unwrap_or(1.0));
    let opening = match measures.verdict {
        Verdict::TooFewMoves => {
            return format!("Too few moves to compare with anyone: that takes {FEWEST_MOVES}, in undecided positions.");
        }
        Verdict::UnclearSpeed => {
            return "The tags do not tell how fast these games were played, so there is no verdict. --pool settles it, \
                    as in --pool otb-classical."
                .into();
        }
        Verdict::NoBaseline => {
            return format!(
                "There is no baseline for {pool} with this engine and limit, so no rating estimate and no z-score."
            );
        }
        Verdict::NoRating => {
            return "Too few of the moves come with a rating, so there is no z-score. --rating gives one.".into();
        }
        Verdict::RatingOutsideBaseline => {
            return format!("The {pool} baseline has too few players rated near {rating}, so there is no z-score.");
        }
        Verdict::Ordinary => "Nothing stands out",
        Verdict::Watch => "One to watch, since this is rare for one player, though not for a whole screening",
        Verdict::Unusual => "Unusual, which is a reason to look further and no more",
    };
    if alone < 2.0 {
        return format!("{opening}: most honest players rated {rating} match the engine at least this well.");
    }
    let field = match (screened, looks) {
        (1, _) => format!("With {looks} looks at one honest player"),
        (_, 1) => format!("Among {screened} honest players"),
        _ => format!("Among {screened} honest players, with {looks} looks at each"),
    };
    let screening = match among < 2.0 {
        _ if screened == 1 && looks == 1 => String::new(),
        true => format!(" {field}, that is to be expected."),
        false => format!(" {field}, that happens in {}.", one_in(among, "screening")),
    };
    format!("{opening}: at a rating of {rating}, {} looks like this.{screening}", one_in(alone, "honest player"))
}

/// Only what does. `without_best` is the z of all games but the most striking one.
pub(super) fn in_favour(
    evidence: &Evidence,
    baseline: &Baseline,
    without_best: Option<f64>,
    points: Option<Points>,
    earlier: Option<&Earlier>,
) -> Vec<String> {
    let stands_out = |z: f64| chance_of_any(z, 1) <= LEVEL;
    let common = |z: Option<f64>| {
        let z = z.filter(|&z| !stands_out(z) && evidence.z(baseline).is_some_and(stands_out))?;
        Some(one_in((1.0 / chance_of_any(z, 1)).max(2.0), "honest player"))
    };
    let (mistakes, hard) = (evidence.mistakes, evidence.hard);
    let sentences = [
        common(evidence.z_if_underrated(baseline))
            .map(|who| format!("If the rating were {LAG} points too low, as a junior's can be, {who} would look like this")),
        common(without_best).map(|who| format!("Without the most striking game, {who} would look like this")),
        (mistakes.done > 0).then(|| {
            let moves = counted(mistakes.done, "move");
            format!("{moves} lost a pawn's worth or more, where honest players would make {:.0} such", mistakes.expected)
        }),
        (hard.done < hard.chances).then(|| {
            let (missed, expected) = (hard.chances - hard.done, hard.chances as f64 - hard.expected);
            let chances = counted(hard.chances, "position");
            format!("The player missed the best move in {missed} of {chances} where it was hard to find and mattered; honest players would miss {expected:.0}")
        }),
        points.filter(|it| it.scored <= it.expected).map(|_| "The score is no higher than the rating expects".to_owned()),
        earlier.and_then(|it| it.p_value).filter(|&chance| chance > 0.05).map(|_| "The player's own earlier games are much like these".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

impl Earlier {
    pub fn in_words(&self) -> String {
        let games = counted(self.games, "earlier game");
        match self.rating_estimate.zip(self.p_value) {
            None => {
                format!("The {games} in this pool cannot be compared: that takes {FEWEST_MOVES} moves with a rating.")
            }
            Some((estimate, chance)) => {
                let change = match 1.0 / chance {
                    ..2.0 => "These games are no closer to the engine".to_owned(),
                    rarity => format!("Such a rise comes to {}", one_in(rarity, "honest player")),
                };
                format!("In {games}, the moves were those of a player rated about {estimate}. {change}.")
            }
        }
    }
}

/// `elsewhere` counts the player's games in other pools.
pub(super) fn notes(measures: &Measures, baseline: Option<&Baseline>, elsewhere: u64) -> Vec<String> {
    let Some(baseline) = baseline else { return Vec::new() };
    let (pool, [lowest, highest]) = (&measures.pool, baseline.ratings);
    let notes = [
        (elsewhere > 0).then(|| format!("Games that do not look like {pool} ({elsewhere}) count only in the plain figures")),
        measures.z.filter(|_| measures.compared_moves < THIN).map(|_| format!("With under {THIN} moves, only a very large difference would show")),
        measures.rating_estimate.filter(|&estimate| !baseline.covers(estimate.into())).map(|_| {
            format!("The estimate is beyond the baseline's players, who are rated {lowest} to {highest}, so it is only a direction")
        }),
    ];
    notes.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarity_claims_two_digits_at_most() {
        assert_eq!([1.2, 7.6, 43.4, 127.0, 9949.0, 1e300].map(rarity), ["1", "8", "43", "130", "9900", "over 10000"]);
    }
}
