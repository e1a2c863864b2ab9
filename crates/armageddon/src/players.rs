//! The games of the people whom a stand-in is to match.

use std::collections::{BTreeMap, BTreeSet};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::gains::COUNTED_MOVES;
use zeitnot_analysis::predict::{Turn, turns};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{Color, Game, TimeControl};

use crate::clocks::from_tag;
use crate::{Results, Winner};

/// Mismatches are seldom drawn, so only games within this gap in rating show how often equals draw.
const NEAR_EQUALS: u32 = 200;
/// A larger file is sampled: more games would narrow nothing, since the engine's ladder has fewer.
const MOST_GAMES: usize = 1000;
/// So that a file of many different clocks cannot fill the memory.
const MOST_CLOCKS: usize = 1000;

#[derive(Clone)]
pub(crate) struct PlayersGame {
    pub game: Game,
    /// Those whose rating is high enough.
    pub sides: Vec<Color>,
    /// White's and Black's.
    pub names: [Option<String>; 2],
    /// Empty unless they were asked for.
    pub turns: Vec<Turn>,
}

/// An even sample of the games in which someone has the rating asked for.
pub struct Players {
    pub(crate) source: String,
    pub(crate) min_elo: Option<u32>,
    pub(crate) games: Vec<PlayersGame>,
    pub(crate) eligible: u64,
    /// Of the eligible games between near equals.
    pub(crate) results: Results,
    keeps_endings: bool,
    keeps_turns: bool,
    /// Stands for each game's own `TimeControl`.
    clock_tag: Option<String>,
    highest_rating: Option<u32>,
    clock_tags: BTreeMap<String, u64>,
    tagged: u64,
    rng: ChaCha8Rng,
}

impl Players {
    /// `source` names the games in the answer.
    pub fn new(source: &str, min_elo: Option<u32>, seed: u64) -> Players {
        Players {
            source: source.to_owned(),
            min_elo,
            games: Vec::new(),
            eligible: 0,
            results: Results::default(),
            keeps_endings: false,
            keeps_turns: false,
            clock_tag: None,
            highest_rating: None,
            clock_tags: BTreeMap::new(),
            tagged: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Keeps the moves that calibration does not count, as the study needs.
    pub fn with_endings(self) -> Players {
        Players { keeps_endings: true, ..self }
    }

    /// Keeps what the model of people must know of each move. A `clock` holds for all the games, whatever they say.
    pub fn with_turns(self, clock: Option<&TimeControl>) -> Players {
        Players { keeps_turns: true, clock_tag: clock.and_then(TimeControl::to_pgn), ..self }
    }

    fn turns_of(&self, pgn: &PgnGame, plies: usize) -> Vec<Turn> {
        let mut pgn = pgn.clone();
        self.clock_tag.iter().for_each(|tag| pgn.tags.set("TimeControl", tag));
        turns(&pgn, None).0.into_iter().take(plies).collect()
    }

    /// Takes the game if it is standard chess, long enough, and has a player with the rating.
    pub fn consider(&mut self, pgn: &PgnGame) {
        let ratings = Color::ALL.map(|side| pgn.tags.rating(side));
        self.highest_rating = self.highest_rating.max(ratings[0]).max(ratings[1]);
        let sides: Vec<Color> = Color::ALL.into_iter().filter(|side| ratings[side.index()] >= self.min_elo).collect();
        if sides.is_empty() || !pgn.start().variant().is_standard() {
            return;
        }
        let mut game = pgn.main_line();
        if game.position().fullmove_number() <= *COUNTED_MOVES.start() {
            return;
        }
        while !self.keeps_endings
            && game.position().fullmove_number() > COUNTED_MOVES.end() + 1
            && game.undo().is_some()
        {}
        if let Some(tag) = pgn.tags.known("TimeControl") {
            self.tagged += 1;
            if self.clock_tags.len() < MOST_CLOCKS || self.clock_tags.contains_key(tag) {
                *self.clock_tags.entry(tag.to_owned()).or_default() += 1;
            }
        }
        if ratings[0].zip(ratings[1]).is_none_or(|(white, black)| white.abs_diff(black) <= NEAR_EQUALS) {
            self.results.extend(pgn.tags.outcome().map(Winner::from));
        }
        let names = Color::ALL.map(|side| pgn.tags.player(side).filter(|_| sides.contains(&side)).map(str::to_owned));
        self.eligible += 1;
        let is_full = self.games.len() == MOST_GAMES;
        let place = if is_full { self.rng.random_range(0..self.eligible) as usize } else { self.games.len() };
        if place < MOST_GAMES {
            let turns = if self.keeps_turns { self.turns_of(pgn, game.moves().len()) } else { Vec::new() };
            self.games.splice(place..place + usize::from(is_full), [PlayersGame { game, sides, names, turns }]);
        }
    }

    /// Why these games cannot be measured, if they cannot.
    pub fn shortcoming(&self) -> Option<String> {
        let wanted = self.min_elo.map(|least| format!(" with a player rated {least} or more")).unwrap_or_default();
        let hint = match (self.min_elo, self.highest_rating) {
            (Some(_), None) => "; no game has a WhiteElo or BlackElo tag".to_owned(),
            (Some(_), Some(highest)) => format!("; the highest rating is {highest}"),
            (None, _) => String::new(),
        };
        let (source, found, moves) = (&self.source, self.eligible, COUNTED_MOVES.start());
        (found < 2).then(|| {
            format!("{source}: at least 2 games of {moves} moves or more{wanted} are needed, and it has {found}{hint}")
        })
    }

    /// The commonest clock in the games' tags, and the share of the tagged games that have it.
    pub fn usual_clock(&self) -> Option<(TimeControl, f64)> {
        let (tag, &games) = self.clock_tags.iter().max_by_key(|&(_, games)| games)?;
        let clock = from_tag(tag)?;
        let is_usable = clock.stages()[0].base > 0 && clock.to_pgn().is_some();
        is_usable.then(|| (clock, games as f64 / self.tagged as f64))
    }

    /// The games, each with the sides that count.
    pub fn games(&self) -> impl Iterator<Item = (&Game, &[Color])> {
        self.games.iter().map(|taken| (&taken.game, &taken.sides[..]))
    }

    /// Those of all the games.
    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.games.iter().flat_map(|taken| &taken.turns)
    }

    pub(crate) fn people(&self) -> usize {
        self.games.iter().flat_map(|taken| taken.names.iter().flatten()).collect::<BTreeSet<_>>().len()
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_formats::Input;
    use zeitnot_formats::pgn::Reader;

    use super::*;

    #[test]
    fn the_usual_clock_is_still_counted_after_too_many_others() {
        let text = format!("{} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(5));
        let mut game = Reader::new(Input::from_text("game", &text), drop).next().unwrap().unwrap();
        let mut players = Players::new("games", None, 0);
        for seconds in (1..=1500).chain([300; 500]) {
            game.tags.set("TimeControl", seconds);
            players.consider(&game);
        }
        assert_eq!(players.usual_clock(), Some((from_tag("300").unwrap(), 501.0 / 2000.0)));
    }
}
