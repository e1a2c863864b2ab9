//! Counting the positions of games and of other books, and writing those that are good enough.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};

use zeitnot_rules::{Color, Game, Move, Outcome, Position, Variant};

use super::key::Key;
use super::ledger::Ledger;
use super::polyglot::{self, Entry, Keyed, Polyglot};
use super::table::Table;
use super::{Book, Content, Form, MOST_POSITIONS, Results, native, text};

/// Which positions are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    /// The fewest games with a result.
    pub least_results: u64,
    /// By [`Color::index`](zeitnot_rules::Color::index): the least percentage won by the side that moved there.
    pub least_wins: [f64; 2],
    /// A position with no result at all is written too.
    pub keeps_unknown: bool,
}

impl Filter {
    fn keeps(&self, key: Key, results: Results) -> bool {
        let mover = !key.turn();
        match results.total() {
            0 => self.keeps_unknown,
            total => total >= self.least_results && results.wins_at_least(mover, self.least_wins[mover.index()]),
        }
    }
}

struct Tally {
    results: Results,
    /// The last game that reached the position, which counts once however often it returns.
    game: u32,
    /// The latest of the ways into it, or [`NO_WAY`].
    way: u32,
}

/// A move into a position, which only Polyglot stores. Those into one position are linked; most have one.
struct Way {
    entry: Entry,
    earlier: u32,
}

const NO_WAY: u32 = u32::MAX;

/// A book in the making.
pub struct Builder {
    form: Form,
    most_positions: usize,
    positions: Ledger<Tally>,
    /// The present game's positions, each with the move into it if the form stores those.
    steps: Vec<(Key, Option<Entry>)>,
    ways: Vec<Way>,
    games: u32,
    examined: u64,
    has_overflowed: bool,
}

impl Builder {
    /// Once it holds `most_positions` it takes no new one, but goes on counting the results of those that it has.
    pub fn new(form: Form, most_positions: usize) -> Builder {
        let most_positions = most_positions.min(MOST_POSITIONS);
        Builder {
            form,
            most_positions,
            positions: Ledger::new(),
            steps: Vec::new(),
            ways: Vec::new(),
            games: 0,
            examined: 0,
            has_overflowed: false,
        }
    }

    /// The positions that it was shown, counting each time.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// The different positions that it holds.
    pub fn unique(&self) -> u64 {
        self.positions.entries.len() as u64
    }

    /// Whether it had no room for some position.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Adds the result to each position that the moves, which must be legal in standard chess, lead to.
    pub fn add_game(&mut self, start: &Position, moves: impl Iterator<Item = Move>, outcome: Option<Outcome>) {
        self.add_moves_of(None, start, moves, outcome);
    }

    /// The same for only one side's moves, if a side is given. Polyglot then weighs a move by its games and not by its
    /// results, so that the book plays as that side did.
    pub fn add_moves_of(
        &mut self,
        side: Option<Color>,
        start: &Position,
        moves: impl Iterator<Item = Move>,
        outcome: Option<Outcome>,
    ) {
        debug_assert!(start.variant().is_standard());
        self.games = self.games.wrapping_add(1);
        let results = Results::of(outcome);
        let mut steps = std::mem::take(&mut self.steps);
        if self.form == Form::Polyglot {
            let mut now = Keyed::new(start.clone());
            steps.extend(moves.map(|played| {
                let weight = if side.is_some() { 1 } else { results.half_points(now.position.turn()) };
                let entry = Entry::new(now.key, played, weight);
                now = now.after(played);
                (Key::of(&now.position), Some(entry))
            }));
        } else {
            let mut position = start.clone();
            steps.extend(moves.map(|played| {
                position.play(played);
                (Key::of(&position), None)
            }));
        }
        if let Some(side) = side {
            steps.retain(|(key, _)| key.turn() != side);
        }
        self.positions.expect(steps.iter().map(|step| step.0));
        for (key, entry) in steps.drain(..) {
            if let Some((index, entry)) = self.count(key, results).zip(entry) {
                self.add_way(index, entry);
            }
        }
        self.steps = steps;
    }

    /// Adds a book's positions. Gives the number of a Polyglot book's moves that could not be found.
    pub fn add_book(&mut self, book: &Book) -> usize {
        match &book.0 {
            Content::Positions(table) => {
                self.add_table(table);
                0
            }
            Content::Moves(polyglot) => polyglot.entries.len() - self.add_polyglot(polyglot),
        }
    }

    /// The position's index, unless this game has been there before or there is no room.
    #[inline]
    fn count(&mut self, key: Key, results: Results) -> Option<usize> {
        self.examined += 1;
        match self.positions.find(key) {
            Ok(index) => {
                let (_, tally) = &mut self.positions.entries[index];
                (std::mem::replace(&mut tally.game, self.games) != self.games).then(|| {
                    tally.results += results;
                    index
                })
            }
            Err(_) if self.positions.entries.len() == self.most_positions => {
                self.has_overflowed = true;
                None
            }
            Err(vacancy) => Some(self.positions.fill(vacancy, Tally { results, game: self.games, way: NO_WAY })),
        }
    }

    #[inline]
    fn add_way(&mut self, index: usize, entry: Entry) {
        let latest = &mut self.positions.entries[index].1.way;
        let mut next = *latest;
        while let Some(way) = self.ways.get_mut(next as usize) {
            if (way.entry.key, way.entry.code) == (entry.key, entry.code) {
                way.entry.weight = way.entry.weight.saturating_add(entry.weight);
                return;
            }
            next = way.earlier;
        }
        let earlier = std::mem::replace(latest, self.ways.len() as u32);
        self.ways.push(Way { entry, earlier });
    }

    fn add_table(&mut self, table: &Table) {
        self.games = self.games.wrapping_add(1);
        for (key, results) in table.positions() {
            self.count(key, results);
        }
        if self.form != Form::Polyglot {
            return;
        }
        let start = Position::start(Variant::Chess);
        let start_key = Key::of(&start);
        let others = table.positions().filter(|&(key, _)| key != start_key).filter_map(|(key, _)| key.position());
        let mut pinned = Vec::new();
        for game in [start].into_iter().chain(others).map(Game::new) {
            pinned.extend(self.add_ways_from(table, &game));
        }
        let mut seen = HashSet::new();
        while let Some(game) = pinned.pop() {
            if seen.insert(polyglot::polyglot_key(&game)) {
                pinned.extend(self.add_ways_from(table, &game));
            }
        }
    }

    /// Adds the moves that the table has at the end of the game. It gives the games that go on from there to a position
    /// with a second key, since Polyglot counts an en passant capture even by a pinned pawn.
    fn add_ways_from(&mut self, table: &Table, game: &Game) -> Vec<Game> {
        let (now, mut pinned) = (polyglot::polyglot_key(game), Vec::new());
        for offer in table.moves(game).into_iter().filter(|offer| offer.weight > 0) {
            let next = game.position().after(offer.played);
            let Ok(index) = self.positions.find(Key::of(&next)) else { continue };
            self.add_way(index, Entry::new(now, offer.played, offer.weight));
            if polyglot::has_illegal_en_passant(&next, offer.played) {
                let mut longer = game.clone();
                longer.play(offer.played);
                pinned.push(longer);
            }
        }
        pinned
    }

    /// A key does not give its position, so the book is explored from the start. It may hold only one side's moves, so
    /// any legal move is followed that leads to a position of the book's. Gives the number of entries that were found.
    fn add_polyglot(&mut self, book: &Polyglot) -> usize {
        let start = Keyed::new(Position::start(Variant::Chess));
        let (mut seen, mut queue, mut found) = (HashSet::from([start.key]), VecDeque::from([start]), 0);
        while let Some(now) = queue.pop_front() {
            let mut offered = Vec::new();
            for entry in book.entries_at(now.key) {
                let Some(played) = polyglot::decode(entry.code, &now.position) else { continue };
                offered.push(played);
                found += 1;
                self.games = self.games.wrapping_add(1);
                if entry.weight > 0
                    && let Some(index) = self.count(Key::of(&now.position.after(played)), Results::default())
                {
                    self.add_way(index, Entry::new(now.key, played, entry.weight.into()));
                }
            }
            for played in &now.position.legal_moves() {
                let next = now.after(played);
                let is_known = offered.contains(&played) || book.entries_at(next.key).next().is_some();
                if is_known && seen.insert(next.key) {
                    queue.push_back(next);
                }
            }
        }
        found
    }

    /// How many positions the filter keeps.
    pub fn kept(&self, filter: &Filter) -> u64 {
        self.keep(filter).count() as u64
    }

    fn keep(&self, filter: &Filter) -> impl Iterator<Item = &(Key, Tally)> {
        self.positions.entries.iter().filter(|(key, tally)| filter.keeps(*key, tally.results))
    }

    /// Writes the positions that the filter keeps. The same input gives the same bytes.
    pub fn write(self, filter: &Filter, out: &mut impl Write) -> io::Result<()> {
        if self.form == Form::Polyglot {
            let way = |index: u32| self.ways.get(index as usize);
            let ways_in =
                |(_, tally): &(Key, Tally)| std::iter::successors(way(tally.way), move |last| way(last.earlier));
            let entries = self.keep(filter).flat_map(ways_in).map(|way| way.entry).collect();
            return out.write_all(&Polyglot::new(entries).to_bytes());
        }
        let kept = self.positions.entries.into_iter().map(|(key, tally)| (key, tally.results));
        let mut kept: Vec<_> = kept.filter(|&(key, results)| filter.keeps(key, results)).collect();
        if self.form == Form::Text {
            return text::write(kept, out);
        }
        kept.sort_unstable_by_key(|&(key, _)| key);
        out.write_all(&native::write(&kept))
    }
}
