//! Who plays whom, with which colour and opening, as a function of a game's number.

use serde::{Deserialize, Serialize};

use crate::Dialect;
use crate::dialect::is_default;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    RoundRobin,
    /// Each of the first `seeds` engines plays every later one; in cutechess, every one that is no seed.
    Gauntlet {
        seeds: usize,
    },
    Swiss,
    /// A level tie goes to an Armageddon game, in which Black has this much of its usual time.
    Knockout {
        black_percent: u32,
    },
}

impl Format {
    /// Whether each round is paired from the results of those before it.
    pub fn is_drawn(self) -> bool {
        matches!(self, Format::Swiss | Format::Knockout { .. })
    }
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningPolicy {
    /// After [`Schedule::repeat`] games of the same two engines.
    #[default]
    Default,
    Encounter,
    Round,
}

/// In each round, each two engines that meet have one encounter of `games` games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// At least two. The other counts are at least one.
    pub engines: usize,
    pub format: Format,
    pub rounds: u64,
    pub games: u64,
    /// The games that share an opening.
    pub repeat: u64,
    pub policy: OpeningPolicy,
    /// Colours change from game to game.
    pub swap: bool,
    /// The later engine starts with White.
    pub reverse: bool,
    /// Whose order of encounters, and of their colours and openings, is followed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Dialect,
    /// The games of a Swiss or a knockout, as far as its standings have drawn them.
    #[serde(skip)]
    pub drawn: Vec<Pairing>,
}

/// One game. Everything is counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub white: usize,
    pub black: usize,
    /// The round of PGN's tag. cutechess has several in each of a schedule's, so that nobody has two opponents in one.
    pub round: u64,
    pub opening: u64,
    /// How many games these two have had before.
    pub meeting: u64,
    /// It is the Armageddon that decides a level tie.
    pub is_tiebreak: bool,
}

/// The engine that has White first, the other, and their round within a cycle.
type Encounter = (usize, usize, u64);

impl Schedule {
    /// The number of games, or `u64::MAX` if that is less. A tie-break counts once it has been drawn.
    pub fn total(&self) -> u64 {
        let (rounds, encounters, tiebreaks) = match self.format {
            Format::Swiss => (self.rounds, self.engines / 2, 0),
            Format::Knockout { .. } => {
                (1, self.engines.saturating_sub(1), self.drawn.iter().filter(|game| game.is_tiebreak).count())
            }
            _ => (self.rounds, self.encounters().count(), 0),
        };
        rounds.saturating_mul(self.games).saturating_mul(encounters as u64).saturating_add(tiebreaks as u64)
    }

    /// Whether each two engines' games come in twos that share an opening and swap colours.
    pub fn has_pairs(&self) -> bool {
        let sharing = if self.policy == OpeningPolicy::Default { self.repeat } else { self.games };
        self.swap && sharing.is_multiple_of(2) && (!self.encounters_stand_alone() || self.games.is_multiple_of(2))
    }

    /// Whether each encounter starts with a new opening, and is reversed anew, as in cutechess whenever the engines change.
    fn encounters_stand_alone(&self) -> bool {
        self.format.is_drawn() || (self.order == Dialect::Cutechess && self.engines > 2)
    }

    /// In this many games for each opening of a list, every pairing gets from it all the games that it ever will.
    pub fn games_for_each_opening(&self) -> u64 {
        let stands_alone = self.encounters_stand_alone();
        let sharing = if self.policy == OpeningPolicy::Default && !stands_alone { self.repeat } else { self.games };
        // An odd number leaves the other colours for the list's second turn.
        let turns = if (self.swap || stands_alone) && !self.has_pairs() { 2 } else { 1 };
        sharing.saturating_mul(turns * self.encounters().count() as u64)
    }

    pub fn pairing(&self, game: u64) -> Pairing {
        if self.format.is_drawn() {
            return self.drawn[game as usize];
        }
        let per_cycle = self.encounters().count() as u64;
        let encounter = game / self.games;
        let (cycle, place) = (encounter / per_cycle, encounter % per_cycle);
        let (rounds_per_cycle, mut encounters) = self.cycle();
        let (first, second, round) = encounters.nth(place as usize).expect("the place is within the cycle");
        let (round, meeting) = (cycle * rounds_per_cycle + round, cycle * self.games + game % self.games);
        let stands_alone = self.encounters_stand_alone();
        let opening = match self.policy {
            OpeningPolicy::Default if stands_alone => {
                encounter * self.games.div_ceil(self.repeat) + game % self.games / self.repeat
            }
            OpeningPolicy::Default => meeting / self.repeat * per_cycle + place,
            // To cutechess, a match of two is one encounter.
            OpeningPolicy::Encounter if self.order == Dialect::Cutechess && !stands_alone => 0,
            OpeningPolicy::Encounter => encounter,
            OpeningPolicy::Round => round,
        };
        let reversed = self.reverse && (!stands_alone || cycle.is_multiple_of(2));
        let swapped = (self.swap && meeting % 2 == 1) != reversed;
        let (white, black) = if swapped { (second, first) } else { (first, second) };
        Pairing { white, black, round, opening, meeting, is_tiebreak: false }
    }

    /// Each two engines that meet, in the order in which they do. In a Swiss or a knockout, all that may.
    pub(crate) fn encounters(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cycle().1.map(|(first, second, _)| (first, second))
    }

    /// The rounds in which all those meet once, and their encounters.
    fn cycle(&self) -> (u64, Box<dyn Iterator<Item = Encounter>>) {
        let engines = self.engines;
        let leaders = match (self.format, self.order) {
            (Format::RoundRobin, Dialect::Cutechess) => {
                let rounds = engines.next_multiple_of(2).saturating_sub(1);
                return (rounds as u64, Box::new((0..rounds).flat_map(move |round| circle(engines, round))));
            }
            (Format::RoundRobin | Format::Swiss | Format::Knockout { .. }, _) => engines,
            (Format::Gauntlet { seeds }, _) => seeds.min(engines.saturating_sub(1)),
        };
        let least_opponent = if self.order == Dialect::Cutechess && !self.format.is_drawn() { leaders } else { 0 };
        let opponents =
            move |first: usize| (least_opponent.max(first + 1)..engines).map(move |second| (first, second, 0));
        (1, Box::new((0..leaders).flat_map(opponents)))
    }
}

/// One round of the circle method: the first engine keeps its seat, the others move on by one each round, and each
/// plays the one opposite. With an odd number, one faces an empty seat.
fn circle(engines: usize, round: usize) -> impl Iterator<Item = Encounter> {
    let moving = engines.next_multiple_of(2) - 1;
    let at = move |seat: usize| if seat == 0 { 0 } else { 1 + (seat - 1 + moving - round) % moving };
    let tables = (0..moving.div_ceil(2)).map(move |seat| (at(seat), at(moving - seat), round as u64));
    tables.filter(move |&(first, second, _)| first.max(second) < engines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(engines: usize, games: u64, repeat: u64) -> Schedule {
        let (format, policy) = (Format::RoundRobin, OpeningPolicy::Default);
        Schedule {
            engines,
            format,
            rounds: 2,
            games,
            repeat,
            policy,
            swap: true,
            reverse: false,
            order: Dialect::Fastchess,
            drawn: Vec::new(),
        }
    }

    fn list(schedule: &Schedule) -> String {
        let games = (0..schedule.total()).map(|game| schedule.pairing(game));
        games.map(|game| format!("{}{}:{}", game.white, game.black, game.opening)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_pair_shares_its_opening_with_the_first_engine_white_first() {
        assert_eq!(list(&schedule(2, 2, 2)), "01:0 10:0 01:1 10:1");
        assert_eq!(list(&Schedule { reverse: true, ..schedule(2, 2, 2) }), "10:0 01:0 10:1 01:1");
        assert_eq!(list(&Schedule { swap: false, ..schedule(2, 2, 1) }), "01:0 01:1 01:2 01:3");
    }

    fn cutechess(engines: usize, games: u64, repeat: u64) -> Schedule {
        Schedule { order: Dialect::Cutechess, ..schedule(engines, games, repeat) }
    }

    // The lists for cutechess were worked by hand from its rules.
    #[test]
    fn cutechess_pairs_by_the_circle_method_and_counts_its_rounds() {
        let by_round = |engines| Schedule { policy: OpeningPolicy::Round, ..cutechess(engines, 1, 1) };
        assert_eq!(list(&by_round(2)), "01:0 10:1");
        assert_eq!(list(&by_round(3)), "12:0 02:1 01:2 21:3 20:4 10:5");
        assert_eq!(list(&by_round(4)), "03:0 12:0 02:1 31:1 01:2 23:2 30:3 21:3 20:4 13:4 10:5 32:5");
        assert_eq!(list(&Schedule { rounds: 1, ..by_round(5) }), "14:0 23:0 04:1 12:1 03:2 42:2 02:3 31:3 01:4 34:4");
    }

    #[test]
    fn in_cutechess_only_a_change_of_engines_starts_an_encounter() {
        assert_eq!(list(&cutechess(2, 1, 2)), "01:0 10:0");
        assert_eq!(list(&cutechess(3, 1, 2)), "12:0 02:1 01:2 21:3 20:4 10:5");
        assert_eq!([2, 3].map(|engines| cutechess(engines, 1, 2).has_pairs()), [true, false]);
        assert_eq!(list(&Schedule { rounds: 1, ..cutechess(3, 3, 2) }), "12:0 21:0 12:1 02:2 20:2 02:3 01:4 10:4 01:5");
        assert_eq!(list(&Schedule { policy: OpeningPolicy::Encounter, ..cutechess(2, 2, 1) }), "01:0 10:0 01:0 10:0");
        assert_eq!(list(&Schedule { reverse: true, ..cutechess(2, 1, 1) }), "10:0 01:1");
        assert_eq!(list(&Schedule { reverse: true, ..cutechess(3, 1, 1) }), "21:0 20:1 10:2 21:3 20:4 10:5");
    }

    #[test]
    fn in_cutechess_no_game_is_new_once_each_opening_has_had_its_turn() {
        for (engines, games, repeat, swap) in [(2, 1, 2, true), (3, 4, 2, true), (3, 3, 1, true), (4, 1, 1, false)] {
            let schedule = Schedule { swap, reverse: true, ..cutechess(engines, games, repeat) };
            let distinct = |turns: u64| {
                let games = (0..turns * 7 * schedule.games_for_each_opening()).map(|game| schedule.pairing(game));
                games.map(|game| (game.white, game.black, game.opening % 7)).collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(distinct(1), distinct(4), "{schedule:?}");
        }
    }

    #[test]
    fn seeds_meet_each_other_in_fastchess_but_not_in_cutechess() {
        let gauntlet =
            |order, seeds| Schedule { format: Format::Gauntlet { seeds }, rounds: 1, order, ..schedule(4, 1, 1) };
        assert_eq!(list(&gauntlet(Dialect::Fastchess, 2)), "01:0 02:1 03:2 12:3 13:4");
        assert_eq!(list(&gauntlet(Dialect::Cutechess, 2)), "02:0 03:1 12:2 13:3");
        assert_eq!(list(&gauntlet(Dialect::Cutechess, 9)), "03:0 13:1 23:2");
    }

    #[test]
    fn pairs_span_rounds_of_one_game() {
        assert_eq!(list(&schedule(3, 1, 2)), "01:0 02:1 12:2 10:0 20:1 21:2");
    }

    #[test]
    fn a_gauntlet_leaves_out_games_between_the_others() {
        let gauntlet =
            Schedule { format: Format::Gauntlet { seeds: 1 }, policy: OpeningPolicy::Round, ..schedule(3, 2, 2) };
        assert_eq!(list(&gauntlet), "01:0 10:0 02:0 20:0 01:1 10:1 02:1 20:1");
    }
}
