//! All that a player's games say together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use zeitnot_analysis::review::{Phase, color_name};
use zeitnot_puzzles::{Heading, Theme};
use zeitnot_rules::Color;

use super::example::{Example, examples};
use super::findings::{Finding, findings};
use super::scrutiny::Weighed;
use super::{Area, Beside, Compared, Scrutiny, Studied};
use crate::{OwnGame, OwnGames, Record};

#[derive(Debug, Serialize)]
pub struct Profile {
    pub player: String,
    /// The latest. Each game is compared at its own.
    pub rating: u32,
    pub pool: &'static str,
    #[serde(flatten)]
    pub record: Record,
    /// The latest games, from which all but the results come.
    pub games_analysed: usize,
    pub findings: Vec<Finding>,
    /// The most avoidable mistakes of any kind.
    pub examples: Vec<Example>,
    pub colours: Vec<Group>,
    pub speeds: Vec<Group>,
    pub months: Vec<Group>,
    /// By the name without its variation, the most played first.
    pub opening_families: Vec<Group>,
    pub openings: Vec<OpeningRecord>,
    /// All the moves, and then each phase, time trouble, and won and lost positions.
    pub parts: Vec<Part>,
    pub tactics: Vec<Tactics>,
    pub won_positions_won: Option<Compared>,
    pub lost_positions_saved: Option<Compared>,
    pub lost_on_time: Option<Compared>,
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    /// The mean of the moves', from 0 to 100.
    pub accuracy: Option<Compared>,
}

#[derive(Debug, Serialize)]
pub struct OpeningRecord {
    /// None for games that reach no named position.
    pub eco: Option<&'static str>,
    #[serde(serialize_with = "color_name")]
    pub colour: Color,
    #[serde(flatten)]
    pub group: Group,
}

#[derive(Debug, Serialize)]
pub struct Part {
    pub name: &'static str,
    pub accuracy: Compared,
    /// The winning chances lost a move, from 0 to 100.
    pub loss: Compared,
    /// The share of moves that lose 10 or more.
    pub mistakes: Compared,
    pub seconds: Option<Compared>,
}

#[derive(Debug, Serialize)]
pub struct Tactics {
    pub name: String,
    pub missed: Compared,
}

type Member<'a> = (&'a OwnGame, Option<&'a Scrutiny>);

const UNNAMED: &str = "Unnamed";

impl Profile {
    /// `scrutinies` has a place for each game.
    pub fn new(own: &OwnGames, scrutinies: &[Option<Scrutiny>], unrated: Option<u32>) -> Profile {
        let members: Vec<Member<'_>> = own.games.iter().zip(scrutinies.iter().map(Option::as_ref)).collect();
        let studied: Vec<Studied<'_>> = members.iter().filter_map(|&(game, it)| Some((game, it?))).collect();
        let of_games =
            |figure: fn(&Scrutiny) -> Option<Beside>| Compared::of(studied.iter().filter_map(|it| figure(it.1)));
        let month = |game: &OwnGame| game.date().map(|date| (date.year, date.month));
        let family = |game: &OwnGame| (game.opening.map_or(UNNAMED, |it| it.family()), game.colour.index());
        let mut opening_families =
            named(&members, |game| Some(family(game)), |(family, side)| format!("{family}, as {}", Color::ALL[side]));
        opening_families.sort_by_key(|group| Reverse(group.record.games));
        let situation = own.situation(unrated);
        Profile {
            player: own.name.clone(),
            rating: situation.ratings[0],
            pool: situation.pool.name(),
            record: Record::of(&own.games),
            games_analysed: studied.len(),
            findings: findings(&studied),
            examples: examples(&studied, |_, _| true),
            colours: named(&members, |game| Some(game.colour.index()), |side| Color::ALL[side].to_string()),
            speeds: named(&members, |game| game.speed, |speed| speed.name().to_owned()),
            months: named(&members, month, |(year, month)| {
                month.map_or(year.to_string(), |month| format!("{year}-{month:02}"))
            }),
            opening_families,
            openings: openings(&members),
            parts: parts(&studied),
            tactics: tactics(&studied),
            won_positions_won: of_games(|it| it.converted),
            lost_positions_saved: of_games(|it| it.saved),
            lost_on_time: of_games(|it| it.flagged),
        }
    }
}

impl Profile {
    /// The findings' positions as a set of puzzles in PGN, or with no finding the most avoidable mistakes.
    pub fn practice(&self) -> String {
        let of_findings = self.findings.iter().map(|finding| (finding.title.as_str(), &finding.examples));
        let sets = of_findings.chain(self.findings.is_empty().then_some(("Avoidable mistakes", &self.examples)));
        let puzzles =
            sets.flat_map(|(title, examples)| examples.iter().filter_map(move |it| Some((title, it.puzzle()?))));
        let heading = |title: &str| Heading { title: title.to_owned(), ..Heading::default() };
        puzzles.zip(1..).map(|((title, puzzle), number)| puzzle.to_pgn(&heading(title), number).to_string()).collect()
    }
}

impl Group {
    fn of(name: String, members: &[Member<'_>]) -> Group {
        let moves = members.iter().filter_map(|member| member.1).flat_map(|scrutiny| &scrutiny.moves);
        let accuracy = Compared::of(moves.map(|one| one.accuracy));
        Group { name, record: Record::of(members.iter().map(|member| member.0)), accuracy }
    }
}

fn sorted<'a, Key: Ord>(
    members: &[Member<'a>],
    key: impl Fn(&OwnGame) -> Option<Key>,
) -> BTreeMap<Key, Vec<Member<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (key, member) in members.iter().filter_map(|member| Some((key(member.0)?, member))) {
        groups.entry(key).or_default().push(*member);
    }
    groups
}

fn named<Key: Ord>(
    members: &[Member<'_>],
    key: impl Fn(&OwnGame) -> Option<Key>,
    name: fn(Key) -> String,
) -> Vec<Group> {
    sorted(members, key).into_iter().map(|(key, members)| Group::of(name(key), &members)).collect()
}

fn openings(members: &[Member<'_>]) -> Vec<OpeningRecord> {
    let groups = sorted(members, |game| Some((game.opening, game.colour.index()))).into_iter();
    let mut openings: Vec<_> = groups
        .map(|((opening, side), members)| OpeningRecord {
            eco: opening.map(|opening| opening.eco),
            colour: Color::ALL[side],
            group: Group::of(opening.map_or(UNNAMED, |opening| opening.name).to_owned(), &members),
        })
        .collect();
    openings.sort_by_key(|opening| Reverse(opening.group.record.games));
    openings
}

/// With no area, all the moves.
fn moves_in<'a>(games: &[Studied<'a>], area: Option<&Area>) -> Vec<&'a Weighed> {
    let of_game = |&(game, scrutiny): &Studied<'a>| {
        scrutiny.moves.iter().filter(move |one| area.is_none_or(|area| area.holds(game, one)))
    };
    games.iter().flat_map(of_game).collect()
}

fn parts(games: &[Studied<'_>]) -> Vec<Part> {
    let phases = Phase::ALL.map(|phase| (phase.name(), Some(Area::Phase(phase))));
    let others = [("Time trouble", Area::TimeTrouble), ("When winning", Area::Winning), ("When losing", Area::Losing)];
    let part = |(name, area): (&'static str, Option<Area>)| {
        let moves = moves_in(games, area.as_ref());
        let mean = |figure: fn(&Weighed) -> Option<Beside>| Compared::of(moves.iter().filter_map(|one| figure(one)));
        Some(Part {
            name,
            accuracy: mean(|one| Some(one.accuracy))?,
            loss: mean(|one| Some(one.loss()))?,
            mistakes: mean(|one| Some(one.mistake))?,
            seconds: mean(|one| one.seconds),
        })
    };
    let all = [("All moves", None)].into_iter().chain(phases).chain(others.map(|(name, area)| (name, Some(area))));
    all.filter_map(part).collect()
}

fn tactics(games: &[Studied<'_>]) -> Vec<Tactics> {
    let of_kind = |kind: Option<_>| {
        let name = kind.as_ref().map_or_else(|| "all".to_owned(), Theme::label);
        let missed = Compared::of(moves_in(games, Some(&Area::Tactics(kind))).iter().map(|one| one.mistake))?;
        Some(Tactics { name, missed })
    };
    [None].into_iter().chain(Area::TACTICS.map(Some)).filter_map(of_kind).collect()
}
