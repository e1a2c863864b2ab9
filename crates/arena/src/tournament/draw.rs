//! Pairs each round of a Swiss or a knockout from the results of those before it.

use std::ops::Range;

use serde::Serialize;
use zeitnot_stats::GameResult;

use super::swiss::{self, Contender};
use crate::{Format, OpeningPolicy, Pairing, Schedule};

pub(super) struct Draw {
    /// Of the games that the schedule has drawn, as far as they are known.
    results: Vec<GameResult>,
    /// The rounds that have been drawn.
    rounds: u64,
    /// In a Swiss, how often each engine has sat out.
    byes: Vec<u64>,
    /// In a knockout, the places of each round. Neighbours meet, and an empty place is a bye.
    brackets: Vec<Vec<Option<usize>>>,
}

/// How a Swiss or a knockout stands. The serialised names are those of `--json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Placings {
    Swiss(Vec<Placing>),
    Knockout(Vec<Tie>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placing {
    pub name: String,
    pub points: f64,
    /// The sum of its opponents' points.
    pub buchholz: f64,
    pub byes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tie {
    /// From 1.
    pub round: u64,
    /// The higher seed is first.
    pub names: [String; 2],
    /// Without the Armageddon.
    pub points: [f64; 2],
    pub went_to_armageddon: bool,
    pub winner: Option<String>,
}

/// Seeds in the order in which the best two can meet only in the final, and the best get the byes.
fn first_bracket(engines: usize) -> Vec<Option<usize>> {
    let mut seeds = vec![0];
    while seeds.len() < engines {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| (seed < engines).then_some(seed)).collect()
}

/// The places of a bracket that have a game, each with its higher seed first.
fn ties(bracket: &[Option<usize>]) -> impl Iterator<Item = [usize; 2]> {
    bracket.chunks_exact(2).filter_map(|two| two[0].zip(two[1])).map(|(a, b)| [a.min(b), a.max(b)])
}

impl Draw {
    /// Draws the first round, if the format has a draw.
    pub fn new(schedule: &mut Schedule) -> Draw {
        schedule.drawn.clear();
        let mut draw = Draw { results: Vec::new(), rounds: 0, byes: vec![0; schedule.engines], brackets: Vec::new() };
        draw.advance(schedule);
        draw
    }

    /// The games that have been drawn, and still lack a result.
    pub fn waiting(&self, schedule: &Schedule) -> Range<u64> {
        self.results.len() as u64..schedule.drawn.len() as u64
    }

    /// Takes in games in order. After a missing one, nothing more can be drawn.
    pub fn add(&mut self, schedule: &mut Schedule, game: u64, result: GameResult) {
        if self.waiting(schedule).next() == Some(game) {
            self.results.push(result);
            if self.waiting(schedule).is_empty() {
                self.advance(schedule);
            }
        }
    }

    fn advance(&mut self, schedule: &mut Schedule) {
        match schedule.format {
            Format::Swiss if self.rounds < schedule.rounds => {
                let (tables, bye) = swiss::pair(&self.contenders(schedule));
                bye.into_iter().for_each(|engine| self.byes[engine] += 1);
                self.start_round(schedule, tables);
            }
            Format::Knockout { .. } => self.advance_knockout(schedule),
            _ => {}
        }
    }

    fn advance_knockout(&mut self, schedule: &mut Schedule) {
        let Some(bracket) = self.brackets.last() else {
            return self.start_bracket(schedule, first_bracket(schedule.engines));
        };
        let level: Vec<_> = ties(bracket).filter(|&tie| self.winner(schedule, tie).is_none()).collect();
        // Draw odds are worth more to an engine than time, so the higher seed gets them.
        for &[black, white] in &level {
            let (round, opening) = (self.rounds - 1, next_opening(schedule));
            schedule.drawn.push(Pairing { white, black, round, opening, meeting: schedule.games, is_tiebreak: true });
        }
        if level.is_empty() && bracket.len() > 2 {
            let through = |two: &[Option<usize>]| match two[0].zip(two[1]) {
                Some((a, b)) => self.winner(schedule, [a, b]),
                None => two[0].or(two[1]),
            };
            let next = bracket.chunks(2).map(through).collect();
            self.start_bracket(schedule, next);
        }
    }

    fn start_bracket(&mut self, schedule: &mut Schedule, bracket: Vec<Option<usize>>) {
        self.start_round(schedule, ties(&bracket).collect());
        self.brackets.push(bracket);
    }

    /// The first of each two has White first.
    fn start_round(&mut self, schedule: &mut Schedule, tables: Vec<[usize; 2]>) {
        let (round, of_the_round) = (self.rounds, next_opening(schedule));
        for [first, second] in tables {
            let (met, own) = (self.between(schedule, [first, second]).count() as u64, next_opening(schedule));
            for game in 0..schedule.games {
                let opening = match schedule.policy {
                    OpeningPolicy::Default => own + game / schedule.repeat,
                    OpeningPolicy::Encounter => own,
                    OpeningPolicy::Round => of_the_round,
                };
                let is_swapped = (schedule.swap && game % 2 == 1) != schedule.reverse;
                let (white, black) = if is_swapped { (second, first) } else { (first, second) };
                schedule.drawn.push(Pairing { white, black, round, opening, meeting: met + game, is_tiebreak: false });
            }
        }
        self.rounds += 1;
    }

    /// Each game that has a result, with White's half points and Black's.
    fn played<'a>(&'a self, schedule: &'a Schedule) -> impl Iterator<Item = (&'a Pairing, [u64; 2])> {
        schedule.drawn.iter().zip(self.results.iter().map(|result| match result {
            GameResult::WhiteWins => [2, 0],
            GameResult::Draw => [1, 1],
            GameResult::BlackWins => [0, 2],
        }))
    }

    /// The same for those two engines' games, with the half points in their order.
    fn between<'a>(&'a self, schedule: &'a Schedule, two: [usize; 2]) -> impl Iterator<Item = (&'a Pairing, [u64; 2])> {
        self.played(schedule).filter_map(move |(game, [white, black])| match [game.white, game.black] {
            seated if seated == two => Some((game, [white, black])),
            seated if seated == [two[1], two[0]] => Some((game, [black, white])),
            _ => None,
        })
    }

    fn winner(&self, schedule: &Schedule, tie: [usize; 2]) -> Option<usize> {
        let games = self.between(schedule, tie);
        let (count, [a, b]) =
            games.fold((0, [0, 0]), |(count, [a, b]), (_, got)| (count + 1, [a + got[0], b + got[1]]));
        (count >= schedule.games && a != b).then(|| tie[usize::from(b > a)])
    }

    /// A bye counts as winning all its games.
    fn contenders(&self, schedule: &Schedule) -> Vec<Contender> {
        let rested = |&byes| Contender { byes, half_points: 2 * byes * schedule.games, ..Contender::default() };
        let mut all: Vec<_> = self.byes.iter().map(rested).collect();
        for (game, half_points) in self.played(schedule) {
            for (own, other, got, colour) in
                [(game.white, game.black, half_points[0], 1), (game.black, game.white, half_points[1], -1)]
            {
                let contender = &mut all[own];
                (contender.half_points, contender.whites) = (contender.half_points + got, contender.whites + colour);
                if game.meeting.is_multiple_of(schedule.games) {
                    contender.opponents.push(other);
                    contender.began_with = colour;
                }
            }
        }
        all
    }

    pub fn placings(&self, schedule: &Schedule, names: &[&str]) -> Option<Placings> {
        match schedule.format {
            Format::Swiss => Some(Placings::Swiss(self.table(schedule, names))),
            Format::Knockout { .. } => {
                let all = (1..).zip(&self.brackets).flat_map(|(round, it)| ties(it).map(move |tie| (round, tie)));
                Some(Placings::Knockout(all.map(|(round, tie)| self.tie(schedule, names, round, tie)).collect()))
            }
            _ => None,
        }
    }

    fn table(&self, schedule: &Schedule, names: &[&str]) -> Vec<Placing> {
        let all = self.contenders(schedule);
        let points = |engine: usize| all[engine].half_points as f64 / 2.0;
        let placing = |(engine, contender): (usize, &Contender)| Placing {
            name: names[engine].into(),
            points: points(engine),
            buchholz: contender.opponents.iter().fold(0.0, |sum, &other| sum + points(other)),
            byes: contender.byes,
        };
        let mut table: Vec<_> = all.iter().enumerate().map(placing).collect();
        table.sort_by(|a, b| b.points.total_cmp(&a.points).then(b.buchholz.total_cmp(&a.buchholz)));
        table
    }

    fn tie(&self, schedule: &Schedule, names: &[&str], round: u64, tie: [usize; 2]) -> Tie {
        let regular = || self.between(schedule, tie).filter(|(game, _)| !game.is_tiebreak);
        Tie {
            round,
            names: tie.map(|engine| names[engine].into()),
            points: [0, 1].map(|side| regular().map(|(_, got)| got[side]).sum::<u64>() as f64 / 2.0),
            went_to_armageddon: self.between(schedule, tie).any(|(game, _)| game.is_tiebreak),
            winner: self.winner(schedule, tie).map(|engine| names[engine].into()),
        }
    }
}

fn next_opening(schedule: &Schedule) -> u64 {
    schedule.drawn.last().map_or(0, |game| game.opening + 1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use zeitnot_jobs::job_seed;

    use super::*;
    use crate::tournament::{Entrant, Settings};

    const NAMES: [&str; 16] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p"];

    fn play(format: Format, counts: [u64; 3], result: impl Fn(u64, Pairing) -> GameResult) -> (Schedule, Placings) {
        let [engines, rounds, games] = counts;
        let usual = Settings::new(vec![Entrant::default(); engines as usize], rounds).schedule;
        let mut schedule = Schedule { format, games, repeat: games, ..usual };
        let mut draw = Draw::new(&mut schedule);
        while let Some(game) = draw.waiting(&schedule).next() {
            let result = result(game, schedule.pairing(game));
            draw.add(&mut schedule, game, result);
        }
        assert_eq!(schedule.total(), schedule.drawn.len() as u64);
        let placings = draw.placings(&schedule, &NAMES).unwrap();
        (schedule, placings)
    }

    fn by_seed(_: u64, game: Pairing) -> GameResult {
        if game.white < game.black { GameResult::WhiteWins } else { GameResult::BlackWins }
    }

    fn knockout(engines: u64, result: impl Fn(u64, Pairing) -> GameResult) -> (Schedule, String) {
        let (schedule, Placings::Knockout(ties)) =
            play(Format::Knockout { black_percent: 60 }, [engines, 1, 2], result)
        else {
            panic!()
        };
        let text = |tie: &Tie| format!("{}{}>{}", tie.round, tie.names.concat(), tie.winner.as_ref().unwrap());
        (schedule, ties.iter().map(text).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn the_top_seeds_get_the_byes_and_meet_last() {
        assert_eq!(knockout(8, by_seed).1, "1ah>a 1de>d 1bg>b 1cf>c 2ad>a 2bc>b 3ab>a");
        assert_eq!(knockout(5, by_seed).1, "1de>d 2ad>a 2bc>b 3ab>a");
    }

    #[test]
    fn only_a_level_tie_goes_to_an_armageddon_with_a_new_opening() {
        // White wins every game of the last seed's, so its ties are level, and it has White in the Armageddon.
        let (schedule, ties) =
            knockout(
                4,
                |number, game| {
                    if game.white.max(game.black) == 3 { GameResult::WhiteWins } else { by_seed(number, game) }
                },
            );
        assert_eq!(ties, "1ad>d 1bc>b 2bd>d");
        let games: Vec<_> = schedule.drawn.iter().map(|game| (game.opening, game.is_tiebreak)).collect();
        let regular = |opening| [(opening, false); 2];
        assert_eq!(games, [&regular(0)[..], &regular(1), &[(2, true)], &regular(3), &[(4, true)]].concat());
    }

    #[test]
    fn a_swiss_pairs_the_top_half_with_the_bottom_half_of_each_score() {
        let (schedule, Placings::Swiss(table)) = play(Format::Swiss, [8, 3, 1], by_seed) else { panic!() };
        let pair = |game: &Pairing| [NAMES[game.white.min(game.black)], NAMES[game.white.max(game.black)]].concat();
        let pairs: Vec<_> = schedule.drawn.iter().map(pair).collect();
        assert_eq!(pairs.join(" "), "ae bf cg dh ac bd eg fh ab ce df gh");
        // a met e, c and b, which scored 1, 2 and 2.
        assert_eq!(table[0], Placing { name: "a".into(), points: 3.0, buchholz: 5.0, byes: 0 });
    }

    #[test]
    fn in_any_swiss_nobody_meets_or_rests_twice_and_colours_stay_near_even() {
        for seed in 0..200 {
            let engines = 4 + seed % 13;
            let (rounds, results) = (engines / 2, [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins]);
            let (schedule, Placings::Swiss(table)) =
                play(Format::Swiss, [engines, rounds, 1], |game, _| results[job_seed(seed, game) as usize % 3])
            else {
                panic!()
            };
            let games = &schedule.drawn;
            let met: BTreeSet<_> = games.iter().map(|it| (it.white.min(it.black), it.white.max(it.black))).collect();
            let seated: BTreeSet<_> =
                games.iter().flat_map(|it| [(it.round, it.white), (it.round, it.black)]).collect();
            assert_eq!([met.len(), seated.len() / 2], [games.len(); 2], "{seed}");
            assert!(table.iter().all(|placing| placing.byes <= 1), "{seed}");
            assert_eq!(table.iter().map(|placing| placing.points).sum::<f64>(), (rounds * engines.div_ceil(2)) as f64);
            for engine in 0..engines as usize {
                let lead: i64 =
                    games.iter().map(|it| i64::from(it.white == engine) - i64::from(it.black == engine)).sum();
                assert!(lead.abs() <= 3, "{seed}");
            }
        }
    }

    #[test]
    fn a_swiss_with_more_rounds_than_opponents_goes_on_with_rematches() {
        let (schedule, _) = play(Format::Swiss, [4, 6, 2], by_seed);
        let meetings: Vec<_> = schedule.drawn.iter().map(|game| game.meeting).collect();
        assert_eq!(meetings, [[0, 1].repeat(6), [2, 3].repeat(6)].concat());
    }
}
