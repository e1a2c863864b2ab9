//! What makes a table of ratings less trustworthy than it looks.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::tally::Player;
use super::{Duel, Tally};
use crate::pool::Fit;

/// A message names this many players, or groups; the JSON has them all.
const NAMED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Warning {
    /// No game joins these groups.
    Disconnected {
        groups: Vec<Vec<String>>,
    },
    PerfectScore {
        players: Vec<String>,
    },
    ZeroScore {
        players: Vec<String>,
    },
    /// Their scores are not perfect, but only games that all went one way join them to most of their group.
    OneSided {
        players: Vec<String>,
    },
    /// They had the same colour in each of several games.
    FixedColours {
        players: Vec<String>,
    },
    WhiteEdgeUnknown,
    SelfPlay {
        games: u64,
    },
    RoughErrors,
    /// Every game or pair of a duel had the same score, which is neither perfect nor zero.
    NoVariance,
}

pub(super) fn find(tally: &Tally, fit: &Fit, duel: Option<&Duel>) -> Vec<Warning> {
    let name = |number: &usize| tally.players[*number].name.clone();
    let games = |player: &Player| player.record.games.games();
    let those = |test: &dyn Fn(usize, &Player) -> bool| {
        let found =
            tally.players.iter().enumerate().filter(|&(number, player)| games(player) > 0 && test(number, player));
        Some(found.map(|(number, _)| name(&number)).collect::<Vec<_>>()).filter(|names| !names.is_empty())
    };
    let groups: Vec<Vec<_>> =
        fit.groups().filter(|group| group.len() > 1).map(|group| group.iter().map(name).collect()).collect();
    let any_rated = !groups.is_empty();
    let cores: Vec<_> = fit.groups().map(|group| largest_circle(group, fit.circles())).collect();
    let outside_core = |number: usize| Some(fit.circles()[number]) != cores[fit.group_of(number)];
    let mixed = |player: &Player| player.record.games.wins.max(player.record.games.losses) < games(player);
    let one_colour = |player: &Player| games(player) > 1 && [0, games(player)].contains(&player.games_as_white);
    [
        (groups.len() > 1).then_some(Warning::Disconnected { groups }),
        those(&|_, player| player.record.games.wins == games(player)).map(|players| Warning::PerfectScore { players }),
        those(&|_, player| player.record.games.losses == games(player)).map(|players| Warning::ZeroScore { players }),
        those(&|number, player| mixed(player) && outside_core(number)).map(|players| Warning::OneSided { players }),
        those(&|_, player| one_colour(player)).map(|players| Warning::FixedColours { players }),
        (any_rated && fit.white_edge().is_none()).then_some(Warning::WhiteEdgeUnknown),
        (tally.self_play > 0).then_some(Warning::SelfPlay { games: tally.self_play }),
        fit.has_rough_errors().then_some(Warning::RoughErrors),
        duel.filter(|duel| !duel.varies() && duel.elo.value.is_finite()).map(|_| Warning::NoVariance),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The label of the group's largest circle, unless nobody in it has exchanged points.
fn largest_circle(group: &[usize], circles: &[usize]) -> Option<usize> {
    let mut sizes = HashMap::new();
    group.iter().for_each(|&player| *sizes.entry(circles[player]).or_insert(0) += 1);
    sizes
        .into_iter()
        .filter(|&(_, size)| size > 1)
        .max_by_key(|&(circle, size)| (size, circle))
        .map(|(circle, _)| circle)
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disconnected { groups } => {
                let first: Vec<_> =
                    groups.iter().map(|group| format!("{} players with {:?}", group.len(), group[0])).collect();
                let (count, first) = (groups.len(), list(first.into_iter()));
                write!(
                    f,
                    "{count} disconnected groups ({first}): no game joins them, so compare ratings only within a group"
                )
            }
            Self::PerfectScore { players } => {
                write!(f, "perfect score: {} won every game, so the rating has no upper limit", names(players))
            }
            Self::ZeroScore { players } => {
                write!(f, "zero score: {} lost every game, so the rating has no lower limit", names(players))
            }
            Self::OneSided { players } => write!(
                f,
                "one-sided results: only games that all went one way link {} to the rest, so the gap may be far wider",
                names(players)
            ),
            Self::FixedColours { players } => write!(
                f,
                "fixed colours: {} always had the same colour, which mixes White's edge with strength",
                names(players)
            ),
            Self::WhiteEdgeUnknown => {
                write!(f, "these games cannot tell White's edge from strength, so it is taken as 0")
            }
            Self::SelfPlay { games } => {
                write!(f, "both sides have the same name in {games} of the games, which therefore rate nobody")
            }
            Self::RoughErrors => {
                write!(f, "the pool is so large that its errors leave out the opponents' own uncertainty")
            }
            Self::NoVariance => {
                write!(f, "the match's results are all alike, so its error and its LOS mean nothing yet")
            }
        }
    }
}

/// Quoted, since names hold commas.
fn names(players: &[String]) -> String {
    list(players.iter().map(|name| format!("{name:?}")))
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(NAMED);
    let mut items: Vec<_> = items.take(NAMED).collect();
    items.extend((more > 0).then(|| format!("{more} more")));
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
