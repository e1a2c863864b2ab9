mod find;
mod own;
mod player;
mod repertoire;

use zeitnot_coach::{Gathering, OwnGames};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};

fn games(text: &str) -> Vec<PgnGame> {
    Reader::new(Input::from_text("games.pgn", text), drop).map(Result::unwrap).collect()
}

fn gather(name: &str, games: &[PgnGame]) -> Result<OwnGames, String> {
    let mut gathering = Gathering::new(name);
    games.iter().for_each(|game| gathering.add(game));
    gathering.finish()
}
