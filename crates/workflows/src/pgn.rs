//! Checks games, and writes those that are wanted again in export form.

use std::io::Write;

use zeitnot_coach::find::Filter;
use zeitnot_formats::pgn::{Notation, PgnGame};
use zeitnot_lookup::Opening;

use crate::{Context, Source};

pub struct Request {
    pub sources: Vec<Source>,
    pub notation: Notation,
    pub filter: Filter,
    /// Sets the tags `ECO` and `Opening`.
    pub names_openings: bool,
}

/// Says how many games it wrote.
pub fn run(request: &Request, context: &Context, out: &mut dyn Write) -> anyhow::Result<u64> {
    let (mut text, mut count) = (String::new(), 0);
    let games = context.files(&request.sources).flat_map(|input| context.games(input));
    for mut game in games.filter(|game| request.filter.passes(game)) {
        if request.names_openings {
            name_opening(&mut game);
        }
        text.clear();
        game.append_to(&mut text, request.notation);
        out.write_all(text.as_bytes())?;
        count += 1;
    }
    context.check_cancelled()?;
    out.flush()?;
    Ok(count)
}

fn name_opening(game: &mut PgnGame) {
    if let Some(Opening { eco, name }) = Opening::of(game.main_line().positions()) {
        game.tags.set("ECO", eco);
        game.tags.set("Opening", name);
        // They would go on from another program's name.
        ["Variation", "SubVariation"].into_iter().for_each(|tag| game.tags.remove(tag));
    }
}
