//! Checks games, and writes them again in export form.

use std::io::Write;

use zeitnot_formats::pgn::Notation;

use crate::{Context, Source};

pub struct Request {
    pub sources: Vec<Source>,
    pub notation: Notation,
}

/// Says how many games it wrote.
pub fn run(request: &Request, context: &Context, out: &mut dyn Write) -> anyhow::Result<u64> {
    let (mut text, mut count) = (String::new(), 0);
    for game in context.files(&request.sources).flat_map(|input| context.games(input)) {
        text.clear();
        game.append_to(&mut text, request.notation);
        out.write_all(text.as_bytes())?;
        count += 1;
    }
    context.check_cancelled()?;
    out.flush()?;
    Ok(count)
}
