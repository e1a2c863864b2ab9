//! Adding up games, one at a time, into each player's figures.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{Color, Game, Outcome, San, Variant};
use zeitnot_stats::{Estimate, Ratio, student_95, wilson_95};

use super::habits::{Count, Habits};
use super::measure::Kind;
use super::sacrifice::Sacrifice;
use super::{Figure, Measure, NotedSacrifice, PlayerStyle, Styles};

const SACRIFICES_NOTED: usize = 5;

#[derive(Debug, thiserror::Error)]
#[error("style is measured in chess and Chess960, not in {0}")]
pub struct UnmeasuredVariant(Variant);

/// Its size grows with the players, not with the games.
pub struct Tally<'a> {
    is_wanted: &'a dyn Fn(&str) -> bool,
    games: u64,
    /// With their figures, if those are wanted.
    players: BTreeMap<String, Option<Box<Player>>>,
}

#[derive(Default)]
struct Player {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    own: [Total; Measure::ALL.len()],
    opponents: [Total; Measure::ALL.len()],
    sacrifices: Vec<NotedSacrifice>,
}

/// One measure over many games.
#[derive(Clone, Copy, Default)]
struct Total {
    count: Count,
    /// Those that gave an occasion.
    games: u64,
    ratio: Ratio,
}

impl Default for Tally<'_> {
    fn default() -> Self {
        Tally::of(&|_| true)
    }
}

impl<'a> Tally<'a> {
    /// Measures the players whose names are wanted, and keeps only the names of the others.
    pub fn of(is_wanted: &'a dyn Fn(&str) -> bool) -> Tally<'a> {
        Tally { is_wanted, games: 0, players: BTreeMap::new() }
    }

    /// A game with no moves, such as a forfeit, is passed over. A player with no name is called by colour.
    pub fn add(&mut self, pgn: &PgnGame) -> Result<(), UnmeasuredVariant> {
        let (game, variant) = (pgn.main_line(), pgn.start().variant());
        if !variant.is_orthodox() {
            return Err(UnmeasuredVariant(variant));
        }
        if game.moves().is_empty() {
            return Ok(());
        }
        self.games += 1;
        // A null move cuts the game short, and the result is not that of the part before it.
        let outcome = pgn.tags.outcome().filter(|_| pgn.plies().all(|ply| ply.played.is_some()));
        let habits = LazyCell::new(|| Color::ALL.map(|color| Habits::of(&game, color, outcome)));
        for color in Color::ALL {
            let entry = self.players.entry(name(pgn, color));
            let Some(player) = entry.or_insert_with_key(|name| (self.is_wanted)(name).then(Box::default)) else {
                continue;
            };
            player.games += 1;
            player.wins += u64::from(outcome == Some(Outcome::Win(color)));
            player.draws += u64::from(outcome == Some(Outcome::Draw));
            player.losses += u64::from(outcome == Some(Outcome::Win(!color)));
            for (totals, side) in [(&mut player.own, color), (&mut player.opponents, !color)] {
                totals.iter_mut().zip(habits[side.index()].counts).for_each(|(total, count)| total.add(count));
            }
            if let Some((sacrifice, outcome)) = habits[color.index()].sacrifice.zip(outcome) {
                player.sacrifices.push(note(pgn, &game, sacrifice, outcome));
                player.sacrifices.sort_by_key(|noted| Reverse(noted.pawns));
                player.sacrifices.truncate(SACRIFICES_NOTED);
            }
        }
        Ok(())
    }

    /// Everyone who has played, measured or not.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.players.keys().map(String::as_str)
    }

    pub fn styles(self) -> Styles {
        let figures = |totals: [Total; _]| Measure::ALL.map(|it| (it, totals[it as usize].figure(it.kind()))).into();
        let style = |(name, player): (String, Option<Box<Player>>)| {
            let Player { games, wins, draws, losses, own, opponents, sacrifices: largest_sacrifices } = *player?;
            let (measures, opponents) = (figures(own), figures(opponents));
            Some(PlayerStyle { name, games, wins, draws, losses, measures, opponents, largest_sacrifices })
        };
        let mut players: Vec<PlayerStyle> = self.players.into_iter().filter_map(style).collect();
        players.sort_by_key(|player| Reverse(player.games));
        Styles { games: self.games, players }
    }
}

fn name(pgn: &PgnGame, color: Color) -> String {
    pgn.tags.player(color).map_or_else(|| color.to_string(), str::to_owned)
}

fn note(pgn: &PgnGame, game: &Game, Sacrifice { pawns, ply }: Sacrifice, outcome: Outcome) -> NotedSacrifice {
    let position = &game.positions()[ply];
    let (dots, san) = (position.turn().pick(".", "..."), San::from_move(game.moves()[ply], position));
    NotedSacrifice {
        pawns,
        offered_by: format!("{}{dots} {san}", position.fullmove_number()),
        game: pgn.number(),
        opponent: name(pgn, !position.turn()),
        date: pgn.tags.date().map(|date| date.to_string()),
        result: outcome.to_string(),
    }
}

impl Total {
    fn add(&mut self, Count { sum, occasions }: Count) {
        self.count.sum += sum;
        self.count.occasions += occasions;
        self.games += u64::from(occasions > 0);
        self.ratio.add_group(sum as f64, occasions as f64);
    }

    fn figure(&self, kind: Kind) -> Figure {
        let Count { sum, occasions } = self.count;
        let interval = match kind {
            Kind::GameShare => (occasions > 0).then(|| wilson_95(sum, occasions)),
            Kind::MoveShare => self.interval_of_mean().map(|ends| ends.map(|end| end.clamp(0.0, 1.0))),
            Kind::Mean => self.interval_of_mean().map(|ends| ends.map(|end| end.max(1.0))),
        };
        let value = if occasions > 0 { sum as f64 / occasions as f64 } else { f64::NAN };
        Figure { estimate: Estimate::within(value, interval), sum, count: occasions }
    }

    /// The moves of one game are alike, so the error comes from how much the games differ.
    fn interval_of_mean(&self) -> Option<[f64; 2]> {
        let (mean, error) = self.ratio.estimate().filter(|(_, error)| *error > 1e-6)?;
        let spread = student_95(self.games - 1) * error;
        Some([mean - spread, mean + spread])
    }
}
