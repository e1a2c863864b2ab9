//! Picks the sides of games that are analysed, and where their book ends.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use zeitnot_analysis::fairplay::{guess_pool, is_unclear};
use zeitnot_analysis::names::{name_key, no_such_player, player_name};
use zeitnot_analysis::scoring::Subject;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_lookup::Book;
use zeitnot_rules::{Color, Game};

use super::baselines::Baselines;
use super::{Games, rating};
use crate::pipeline::{Judge, Selection};
use crate::{Context, UsageError};

pub(super) struct Players<'a> {
    purpose: Purpose<'a>,
    context: &'a Context,
    book: Option<Book>,
    /// Every name in the input, by its key.
    seen: BTreeMap<String, String>,
    /// The sides that were picked, by the pool that their tags suggest.
    pools: BTreeMap<String, u64>,
    /// By event.
    rounds: BTreeMap<String, BTreeSet<u32>>,
    /// The place of the first source of earlier games, and whether it has been reached.
    first_earlier: usize,
    is_in_earlier: bool,
    has_unnamed: bool,
    /// The games of those who were picked that had come before.
    pub repeats: u64,
}

enum Purpose<'a> {
    /// With no names, everyone is wanted.
    Inquiry {
        names: &'a [String],
        baselines: &'a Baselines<'a>,
    },
    Baseline {
        is_pool_given: bool,
    },
}

impl<'a> Players<'a> {
    pub fn named(
        names: &'a [String],
        games: &Games,
        baselines: &'a Baselines<'a>,
        context: &'a Context,
    ) -> anyhow::Result<Players<'a>> {
        Players::new(Purpose::Inquiry { names, baselines }, games, context)
    }

    /// Everyone who has a name and a rating.
    pub fn rated(games: &Games, context: &'a Context) -> anyhow::Result<Players<'a>> {
        Players::new(Purpose::Baseline { is_pool_given: games.pool.is_some() }, games, context)
    }

    fn new(purpose: Purpose<'a>, games: &Games, context: &'a Context) -> anyhow::Result<Players<'a>> {
        let book = games.book.as_ref().map(Book::open).transpose()?;
        Ok(Players {
            purpose,
            context,
            book,
            seen: BTreeMap::new(),
            pools: BTreeMap::new(),
            rounds: BTreeMap::new(),
            first_earlier: games.sources.len(),
            is_in_earlier: false,
            has_unnamed: false,
            repeats: 0,
        })
    }

    /// Whoever was picked, they were picked from among all of these.
    pub fn in_files(&self) -> u64 {
        self.seen.len() as u64
    }

    /// Those of the longest event.
    pub fn rounds(&self) -> u64 {
        self.rounds.values().map(|rounds| rounds.len() as u64).max().unwrap_or(1)
    }

    pub fn commonest_pool(&self) -> &str {
        self.pools.iter().max_by_key(|(_, sides)| **sides).map_or("", |(pool, _)| pool)
    }

    fn wants(&mut self, pgn: &PgnGame, side: Color, is_repeat: bool) -> bool {
        let (name, is_named) = (player_name(&pgn.tags, side), pgn.tags.player(side).is_some());
        let key = name_key(name);
        let is_wanted = match self.purpose {
            Purpose::Inquiry { names, .. } => names.is_empty() || names.iter().any(|name| name_key(name) == key),
            Purpose::Baseline { .. } => is_named && rating(&pgn.tags, side).is_some(),
        };
        if self.is_in_earlier {
            return is_wanted && is_named && self.seen.contains_key(&key);
        }
        if let Some(round) = pgn.tags.known("Round").and_then(|round| round.split('.').next()?.parse().ok()) {
            self.rounds.entry(pgn.tags.get("Event").unwrap_or_default().to_owned()).or_default().insert(round);
        }
        self.seen.entry(key).or_insert_with(|| name.to_owned());
        if is_wanted && !is_repeat {
            *self.pools.entry(guess_pool(pgn)).or_default() += 1;
            self.has_unnamed |= !is_named;
        }
        is_wanted
    }
}

impl Selection for Players<'_> {
    fn start_file(&mut self, file: usize) {
        self.is_in_earlier = file >= self.first_earlier;
    }

    fn subjects(&mut self, pgn: &PgnGame, is_repeat: bool) -> Vec<Subject> {
        let sides: Vec<_> = Color::ALL.into_iter().filter(|&side| self.wants(pgn, side, is_repeat)).collect();
        self.repeats += u64::from(is_repeat && !sides.is_empty());
        let subject = |side| {
            let Subject { game, book_plies, .. } = Subject::of(pgn);
            let book_plies = self.book.as_ref().map(|book| plies_in(book, &game)).or(book_plies);
            Subject { game, book_plies, side: Some(side) }
        };
        sides.into_iter().map(subject).collect()
    }

    fn approve(&self, judge: &Judge) -> anyhow::Result<()> {
        self.context.tell_of_repeats(self.repeats);
        ensure!(!self.seen.is_empty(), "there is no game to analyse");
        match self.purpose {
            Purpose::Inquiry { names, baselines } => {
                if let Some(name) = names.iter().find(|name| !self.seen.contains_key(&name_key(name))) {
                    bail!(no_such_player(name, self.seen.values().map(String::as_str)));
                }
                if self.has_unnamed {
                    self.context.warn("some players have no name, and are pooled by colour as if they were two people");
                }
                baselines.check(judge, self.context, &self.pools)?;
            }
            Purpose::Baseline { is_pool_given } => {
                ensure!(!self.pools.is_empty(), "no player has both a name and an Elo tag, which a baseline needs");
                let cause = "the tags do not tell how fast these games were played; name their pool with --pool";
                ensure!(is_pool_given || !is_unclear(self.commonest_pool()), UsageError(cause.into()));
                if self.pools.len() > 1 && !is_pool_given {
                    let pools: Vec<_> = self.pools.iter().map(|(pool, sides)| format!("{pool} ({sides})")).collect();
                    self.context.warn(format_args!(
                        "the games look like several pools, and are fitted as one: {}",
                        pools.join(", ")
                    ));
                }
            }
        }
        Ok(())
    }
}

/// As far as the last move that the book has, since a game may leave it and transpose back.
fn plies_in(book: &Book, whole: &Game) -> usize {
    let (mut game, mut plies) = (Game::new(whole.start().clone()), 0);
    for &played in whole.moves() {
        if book.moves(&game).iter().any(|known| known.played == played) {
            plies = game.moves().len() + 1;
        }
        game.play(played);
    }
    plies
}
