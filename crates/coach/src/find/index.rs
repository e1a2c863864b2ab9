//! A library's entries in memory. A search looks at each, and plays through only those that its sketch lets pass.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::mpsc;
use std::thread;

use zeitnot_analysis::names::Words;

use super::filter::Sieve;
use super::{Entry, Filter};

/// The games that a thread sifts at a time.
const BATCH: usize = 4096;

#[derive(Default)]
pub struct Index {
    /// By rising id.
    games: Vec<Filed>,
    names: Texts<Words>,
    openings: Texts<Box<str>>,
}

struct Filed {
    id: i64,
    collection: i64,
    entry: Entry<u32>,
}

/// Each different text once, in the form in which it is compared.
struct Texts<Form> {
    numbers: HashMap<Box<str>, u32>,
    forms: Vec<Form>,
}

impl<Form> Default for Texts<Form> {
    fn default() -> Self {
        Texts { numbers: HashMap::new(), forms: Vec::new() }
    }
}

impl<Form> Texts<Form> {
    fn number(&mut self, text: String, form: fn(&str) -> Form) -> u32 {
        *self.numbers.entry(text.into()).or_insert_with_key(|text| {
            self.forms.push(form(text));
            self.forms.len() as u32 - 1
        })
    }

    /// By number, whether each fits what is wanted. Nothing, if nothing is.
    fn fitting<Wanted>(&self, wanted: Option<Wanted>, fits: fn(&Form, &Wanted) -> bool) -> Vec<bool> {
        wanted.map_or_else(Vec::new, |wanted| self.forms.iter().map(|form| fits(form, &wanted)).collect())
    }
}

/// A game that passed.
pub struct Hit<'a> {
    pub id: i64,
    /// Where it has the position or the material that was asked for.
    pub ply: usize,
    /// The move that was played there.
    pub(super) next: Option<u16>,
    pub(super) entry: &'a Entry<u32>,
}

impl Index {
    pub fn last_id(&self) -> Option<i64> {
        self.games.last().map(|game| game.id)
    }

    /// Adds a game, or replaces the one of that id.
    pub fn put(&mut self, id: i64, collection: i64, entry: Entry) {
        let Entry { names, ratings, date, outcome, speed, opening, start, moves, sketch } = entry;
        let names = names.map(|name| self.names.number(name, Words::of));
        let opening = self.openings.number(opening, |text| text.into());
        let entry = Entry { names, ratings, date, outcome, speed, opening, start, moves, sketch };
        let game = Filed { id, collection, entry };
        match self.games.binary_search_by_key(&id, |game| game.id) {
            Ok(place) => self.games[place] = game,
            Err(place) => self.games.insert(place, game),
        }
    }

    /// The ids must rise.
    pub fn remove(&mut self, ids: &[i64]) {
        if !ids.is_empty() {
            self.games.retain(|game| ids.binary_search(&game.id).is_err());
        }
    }

    /// The names that have the most games, the busiest first.
    pub fn busiest_players(&self, most: usize) -> Vec<String> {
        let mut games = vec![0_u32; self.names.forms.len()];
        self.games.iter().flat_map(|game| game.entry.names).for_each(|name| games[name as usize] += 1);
        let counted = self.names.numbers.iter().map(|(name, &number)| (Reverse(games[number as usize]), name));
        let mut names: Vec<_> = counted.filter(|(games, name)| games.0 > 0 && !name.is_empty()).collect();
        names.sort_unstable();
        names.into_iter().take(most).map(|(_, name)| name.to_string()).collect()
    }

    /// Hands over the games that pass, by rising id. `is_open` is asked of each id and its collection first, in that order.
    pub fn search<'a>(
        &'a self,
        filter: &Filter,
        is_open: &mut dyn FnMut(i64, i64) -> bool,
        take: &mut dyn FnMut(Hit<'_>),
    ) {
        let players = self.names.fitting(filter.player.as_deref().map(Words::of), Words::include);
        let openings = self.openings.fitting(filter.opening.as_ref(), |name, wanted| wanted.fits(name));
        let sieve = Sieve::new(filter, |&name: &u32| players[name as usize], |&name: &u32| openings[name as usize]);
        let helpers = thread::available_parallelism().map_or(1, usize::from).min(self.games.len().div_ceil(BATCH));
        let open: Vec<_> = self.games.iter().filter(|game| is_open(game.id, game.collection)).collect();
        let sift = |batch: &[&'a Filed]| -> Vec<Hit<'a>> {
            let hit = |&Filed { id, entry, .. }: &&'a Filed| {
                sieve.sift(entry).map(|ply| Hit { id: *id, ply, next: entry.moves.get(ply).copied(), entry })
            };
            batch.iter().filter_map(hit).collect()
        };
        // The threads take turns at the batches, so their hits are handed over in order while they go on.
        thread::scope(|scope| {
            let start = |first: usize| {
                let ((sender, receiver), open, sift) = (mpsc::sync_channel(2), &open, &sift);
                scope.spawn(move || {
                    open.chunks(BATCH).skip(first).step_by(helpers).all(|it| sender.send(sift(it)).is_ok())
                });
                receiver
            };
            let receivers: Vec<_> = (0..helpers).map(start).collect();
            receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()).flatten().for_each(take);
        });
    }
}
