//! Gives each player's figures from games that have been analysed.

use std::collections::BTreeSet;

use anyhow::Result;
use zeitnot_compat::barnes::{AnalysedGame, Figures, Selection, XmlReader};
use zeitnot_rules::Color;

use crate::{Context, Source};

pub struct Request {
    /// The XML of an analysis.
    pub sources: Vec<Source>,
    pub selection: Selection,
}

/// Hands `take` each game that has a line to list, with its lines. Says how many games it read.
pub fn run(
    Request { sources, selection }: &Request,
    context: &Context,
    mut take: impl FnMut(&AnalysedGame, &[Figures]) -> Result<()>,
) -> Result<u64> {
    let (mut read, mut met) = (0, BTreeSet::new());
    let files = context.files(sources).filter_map(|input| context.keep(XmlReader::new(input)));
    for game in files.flatten().filter_map(|game| context.keep(game)) {
        context.check_cancelled()?;
        if !selection.players.is_empty() {
            met.extend(Color::ALL.map(|color| game.tags.player(color).unwrap_or("?").to_owned()));
        }
        let lines = selection.lines(&game, read);
        read += 1;
        if !lines.is_empty() {
            take(&game, &lines)?;
        }
    }
    selection.missing_players(&met).for_each(|message| context.warn(message));
    Ok(read)
}
